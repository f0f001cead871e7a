"""The tools of the processor array: assembler, mapper, simulator and energy models."""
