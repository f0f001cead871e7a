"""AES-128 encryption on the array, in the eight ways of Liu and Baas."""
