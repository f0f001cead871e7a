"""Places and routes a dataflow graph on the mesh, and draws the outcome."""
