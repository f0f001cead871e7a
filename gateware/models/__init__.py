"""What the units compute, on plain integers: the models that they are held to."""
