"""Byte streams to the firmware's console, and its line protocol."""
