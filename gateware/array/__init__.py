"""A mesh of small, identical, general-purpose processors, after Liu and Baas."""
