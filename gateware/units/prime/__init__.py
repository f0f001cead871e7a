"""The units of a prime-field engine, and of RSA's."""
