"""AES, SHA-512 and RSA: the yardsticks that curves are compared with."""
