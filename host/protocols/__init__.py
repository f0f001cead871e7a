"""One module for each protocol, with its whole declaration. Each is found by itself."""
