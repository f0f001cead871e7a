"""The Wishbone front end: control registers and the job runner."""
