"""Zephyr's tick, threads and line editor tell nothing of a key, and keep nothing of it."""

import pytest

from litepair.host.flow.soc.firmware import ZEPHYR
from litepair.host.link.reply import Reply
from support.firmwares import needs_zephyr
from support.laboratory import DESIGN, laboratory
from support.secrets import LINES
from support.traces import KEYS, leaves_a_trace, outcomes

pytestmark = needs_zephyr

TICK_CYCLES, PHASES = DESIGN.clock_hz // 1000, 20
# A table of characters would hold digits and letters in different lines of the cache.
UNLIKE_KEYS = ["0123456789" * 6 + "0123", "abcdef" * 10 + "abcd"]
LEFT, HOME = "\x1b[D", "\x01"
ERASURES = {
    "Ctrl-C": "\x03",
    "Ctrl-U": "\x15",
    "Ctrl-W": "\x17",
    "Ctrl-K": HOME + "\x0b",
    "Backspace": "\b" * 64,
    "Delete": LEFT * 64 + "\x1b[3~" * 64,
    "Ctrl-C in a long line": " " * 512 + "\x03",
}


@pytest.fixture(scope="module")
def lab():
    with laboratory(firmware=ZEPHYR) as lab:
        yield lab


def inserted(key):
    """Only what is typed left of the line's end goes through the editor a character at a time."""
    return f"ecmul b163 0{LEFT}{key[-39:]}"


SECRET_LINES = LINES | {"inserted": inserted}


def at_each_phase(lab, line_of, keys):
    """Yield the keys' costs, times and states, with the tick at each of its phases in turn."""
    for phase in range(PHASES):
        lab.do("save")
        saids, times, states = zip(*outcomes(lab, line_of, keys=keys), strict=True)
        costs = [Reply((said,)).fields["total_cycles"] for said in saids]
        yield phase, set(costs), set(times), set(states)
        lab.do("restore")
        lab.do("step", TICK_CYCLES // PHASES)


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.slow] * (x != "ecmul b163")) for x in SECRET_LINES]
)
def test_at_no_phase_of_the_tick_does_the_time_or_the_state_depend_on_the_key(lab, name):
    keys, seen = [f"0{key[1:]}" for key in UNLIKE_KEYS], set()
    for phase, costs, times, states in at_each_phase(lab, SECRET_LINES[name], keys):
        assert (len(costs), len(times), len(states)) == (1, 1, 1), phase
        seen |= costs
    assert len(seen) > 1, "the tick did not move"


def erasure_leaves_a_trace(lab, erasure):
    """No line end follows, so it is the erasure itself that must be wiped."""
    lab.do("save")
    states = set()
    for key in KEYS:
        lab.do("restore")
        lab.type(f"ping {key}{erasure}")
        lab.idle()
        states.add(lab.state())
    lab.ask("\x03ping 00")
    return len(states) > 1


@pytest.mark.parametrize("name", ERASURES)
def test_an_erased_key_is_gone_at_once(lab, name):
    assert not erasure_leaves_a_trace(lab, ERASURES[name])


def test_a_key_that_is_still_in_the_editor_would_show(lab):
    assert erasure_leaves_a_trace(lab, "")


def test_the_idle_cpu_wakes_only_for_the_tick(lab):
    lab.do("step", TICK_CYCLES)
    cycles = 10 * TICK_CYCLES
    assert 0 < int(lab.do("awake", cycles)[0]) < 0.015 * cycles


def timing_shows(lab):
    return any(len(x) > 1 for _, _, x, _ in at_each_phase(lab, inserted, UNLIKE_KEYS))


def state_shows(lab):
    return any(len(x) > 1 for *_, x in at_each_phase(lab, LINES["ecdsa sign"], KEYS))


def erasure_shows(lab):
    return any(erasure_leaves_a_trace(lab, each) for each in ERASURES.values())


def reset_shows(lab):
    def reset():
        lab.do("step", 41_000)
        lab.do("reset")

    return leaves_a_trace(lab, LINES["ecdsa sign"], reset)


TAKEN_OUT = {
    "tests without a table": (timing_shows, "CMakeLists.txt", "shell/libc)", "shell)"),
    "interrupt stack": (
        state_shows,
        "wipe.c",
        "(void *)deepest, top - deepest",
        "(void *)deepest, 0",
    ),
    "shell's stack": (erasure_shows, "shell/backend.c", "lp_port_wipe();", ""),
    "editor": (erasure_shows, "shell/backend.c", "wipe_editor(console_shell->ctx);", ""),
    "registers at reset": (reset_shows, "CMakeLists.txt", "-Wl,--wrap=z_prep_c", ""),
}


@pytest.mark.slow
@pytest.mark.parametrize("part", TAKEN_OUT)
def test_each_protection_is_needed(part):
    shows, file, old, new = TAKEN_OUT[part]
    with laboratory((f"zephyr/{file}", old, new), firmware=ZEPHYR) as lab:
        assert shows(lab)
