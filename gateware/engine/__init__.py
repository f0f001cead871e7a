"""The statically scheduled engine: its instruction table, parameters and hardware."""
