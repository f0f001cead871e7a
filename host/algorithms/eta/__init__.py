"""The eta_T pairings, in characteristics 2 and 3."""
