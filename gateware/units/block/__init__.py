"""The units of AES and SHA-512."""
