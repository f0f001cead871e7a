"""A core alone: its Verilog, and the test bench that runs jobs on it."""
