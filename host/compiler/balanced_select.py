"""A select whose switching does not depend on its choice, made of three plain ones.

A wire switches less when a value follows itself. So a plain select shows its choice wherever the
result passes just before or after one of the two candidates: on a read port, in the adder, on
the way back, or in its own register. A balanced one has a select between zeros on each side of it,
with the same flag. Each wire then goes from zero to the result and back, whichever that is.

Its operands are the two candidates, the flag, a constant zero, and a constant to which the last
zero is written. The first zero clears the result's register.
"""

from dataclasses import replace

from litepair.gateware.engine.operations import SELECT

BALANCED_SELECT = replace(SELECT, name="balanced_select")
