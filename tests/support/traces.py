"""Runs a line with two keys from one saved state, and compares all that is left in the SoC."""

from random import Random

KEYS = [f"{Random(seed).getrandbits(250):064x}" for seed in (1, 2)]


def outcomes(lab, line_of, interrupt=lambda: None, keys=KEYS):
    """Return, for each key, what the firmware said, its cycles and its state when idle again."""
    lab.do("save")
    found = []
    for key in keys:
        lab.do("restore")
        lab.type(line_of(key))
        typing = lab.idle()[1]
        lab.type("\n")
        interrupt()
        said, running = lab.idle()
        assert key[-16:] not in said
        found.append((said, typing + running, lab.state()))
    return found


def leaves_a_trace(lab, line_of, interrupt=lambda: None):
    """Return whether any of the state depends on the key. The time must not."""
    _, cycles, states = zip(*outcomes(lab, line_of, interrupt), strict=True)
    assert len(set(cycles)) == 1
    return len(set(states)) > 1


def costs_from_one_state(lab, lines):
    lab.do("save")
    found = set()
    for line in lines:
        lab.do("restore")
        reply = lab.ask(line)
        found.add((reply["cycles"], reply["total_cycles"]))
    return found


def holds(state, key):
    """Look for any 8 bytes of it: as text, and in either byte order."""
    data = bytes.fromhex(key)
    forms = key.encode(), data, data[::-1]
    return any(form[at : at + 8] in state for form in forms for at in range(len(form) - 7))
