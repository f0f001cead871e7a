"""The host tool: algorithms, compiler, build flows, console link and sweeps."""
