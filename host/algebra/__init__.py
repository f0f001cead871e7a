"""The field interface, its integer model, extension towers and curve parameters."""
