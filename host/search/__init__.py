"""`litepair search`: finds the best engine, formula and clock for some operations."""
