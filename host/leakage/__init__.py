"""Finds out whether an operation's estimated power gives its secret away."""
