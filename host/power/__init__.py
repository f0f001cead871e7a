"""From counted activity to power and energy."""
