"""Records an algorithm as a graph of operations, with a tracer for each kind of field."""
