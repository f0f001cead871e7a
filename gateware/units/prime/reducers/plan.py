"""How a sum T is reduced by a prime p that has few signed bits, with the result of any other way.

That result is T's upper half plus U = (its lower half + q*p)/R, where q = -T/p modulo R. The
division is exact, so U follows from the bits of q*p above R and a few guard bits below, which are
shifted copies of q. If -1/p has few signed bits too, q is made of shifted copies of T. Otherwise it
comes from the second trip through the core, as for any prime.
"""

from dataclasses import dataclass
from functools import cache

from litepair.gateware.engine.datapath import LIMB_BITS, LimbDatapath
from litepair.gateware.units.prime.limbs.core import HALF_BITS
from litepair.gateware.units.prime.limbs.plan import Plan
from litepair.gateware.units.prime.reducers.additions import Bits, Load, Network, Term, ready_cycle

# The signed bits that a prime may have, and that -1/p may have if q is to be made of shifts.
MAX_WEIGHT = 8
# Cutting the terms and T short loses less than MAX_WEIGHT + 1 in the last of these.
GUARD_BITS = 4


@dataclass(frozen=True, kw_only=True)
class Reduction:
    """A network whose inputs are the lower half limbs of a trip's sum. Cycles count from T's trip.

    With the guard bits of T added to it, `addend` has U above its own guard bits.
    """

    plan: Plan
    trips: int  # The inputs are those of the last.
    loads: tuple[Load | None, ...]
    addend: Bits
    done_cycle: int  # In which `addend` shows.


def signed_bits(value: int) -> dict[int, bool]:
    """Return the places of a positive number's non-adjacent form, and whether each is negative."""
    places = (3 * value ^ value) >> 1
    return {at: bool(value >> at + 1 & 1) for at in range(places.bit_length()) if places >> at & 1}


@cache
def reduction_by(prime: int) -> Reduction:
    """Plan it for the fewest limbs that hold the prime."""
    plan = Plan(LimbDatapath(bits=prime.bit_length()).digits)
    width, network = plan.limbs * LIMB_BITS, Network(hold_cycles=len(plan.passes))
    inverse = signed_bits(-pow(prime, -1, 1 << width) % (1 << width))
    inverse.pop(width, None)
    trips = 1 if len(inverse) <= MAX_WEIGHT and not all(inverse.values()) else 2

    q: Bits = ()
    for place in range(2 * plan.limbs):
        ready = (trips - 1) * plan.trip_distance + plan.half_cycle(place)
        q += network.input(HALF_BITS[place % 2], ready)
    if trips == 1:
        terms = [Term(((0,) * at + q)[:width], negative) for at, negative in inverse.items()]
        q = network.total(terms, width)

    terms = [
        Term(q[width - GUARD_BITS - at :], negative) for at, negative in signed_bits(prime).items()
    ]
    # This makes up for the most that the positive terms and T can lose by being cut short.
    allowance = 1 + sum(not each.is_negative for each in terms)
    terms.append(Term(tuple(allowance >> at & 1 for at in range(GUARD_BITS))))
    addend = network.total(terms, prime.bit_length() + 1 + GUARD_BITS)
    # T's upper half takes a cycle to pass through its queue.
    done_cycle = max(ready_cycle(addend), plan.done_cycle + 1)
    addend = network.shown(addend, done_cycle)
    return Reduction(
        plan=plan, trips=trips, loads=tuple(network.loads), addend=addend, done_cycle=done_cycle
    )
