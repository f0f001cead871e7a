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


def erasure_shows(lab):
    return any(erasure_leaves_a_trace(lab, each) for each in ERASURES.values())


TAKEN_OUT = {
    "tests without a table": (timing_shows, "CMakeLists.txt", "shell/libc)", "shell)"),
    "shell's stack": (erasure_shows, "shell/backend.c", "lp_port_wipe();", ""),
    "editor": (erasure_shows, "shell/backend.c", "wipe_editor(console_shell->ctx);", ""),
}


@pytest.mark.slow
@pytest.mark.parametrize("part", TAKEN_OUT)
def test_each_protection_is_needed(part):
    shows, file, old, new = TAKEN_OUT[part]
    with laboratory((f"zephyr/{file}", old, new), firmware=ZEPHYR) as lab:
        assert shows(lab)


# Whether a tick or a reset meets a secret in a register that the kernel saves is up to the
# compiler. So these builds hold the line's end in all such registers for a while before they wipe.
SAVED = [f"s{number}" for number in range(1, 12)]
LINGERING = (
    "lib/console/line.c",
    "    lp_wipe_bytes(text, length);",
    f"""__asm__ volatile(
        ".irp name, {", ".join(SAVED)}; mv \\\\name, %0; .endr;"
        "li t0, {TICK_CYCLES}; 1: addi t0, t0, -1; bnez t0, 1b"
        : : "r"(text[length - 1] << 8 | text[length - 2]) : "t0", "{'", "'.join(SAVED)}");
    lp_wipe_bytes(text, length);""",
)


def tick_shows(lab):
    return any(len(x) > 1 for *_, x in at_each_phase(lab, LINES["ecmul b163"], KEYS))


def reset_shows(lab):
    def reset():
        lab.reply()
        lab.do("step", TICK_CYCLES // 2)
        lab.do("reset")

    return leaves_a_trace(lab, LINES["ecmul b163"], reset)


AGAINST_LINGERING = {
    "interrupt stack": (tick_shows, "wipe.c", "deepest, top - deepest", "deepest, 0"),
    "registers at reset": (reset_shows, "CMakeLists.txt", "-Wl,--wrap=z_prep_c", ""),
}


@pytest.mark.slow
def test_a_secret_that_lingers_in_the_registers_leaves_no_trace():
    with laboratory(LINGERING, firmware=ZEPHYR) as lab:
        assert not tick_shows(lab)
        assert not reset_shows(lab)


@pytest.mark.slow
@pytest.mark.parametrize("part", AGAINST_LINGERING)
def test_without_a_protection_it_leaves_one(part):
    shows, file, old, new = AGAINST_LINGERING[part]
    with laboratory(LINGERING, (f"zephyr/{file}", old, new), firmware=ZEPHYR) as lab:
        assert shows(lab)
