"""From an algorithm to microcode: trace, bound, schedule, allocate, assemble."""
