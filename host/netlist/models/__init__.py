"""What each cell of an FPGA or of a cell library does, and how long it takes."""
