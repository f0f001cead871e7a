"""A console reply, as text and as typed fields."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

_COUNTS = frozenset(
    {"cycles", "total_cycles", "runs", "tests", "protocol", "clock_hz", "cpu_clock_hz"}
    | {"operations", "samples", "rounds", "infinity", "valid", "simulated", "within_noise"}
    | {"used", "size", "latency", "bits", "recovery", "blinded"}
)
_QUANTITIES = ("_mw", "_uj", "_us", "_ma", "_mohm", "volts", "gain", "divider")
_LISTS = frozenset(
    {"curves", "pairings", "engines", "commands", "calls", "broken"} | {"slots", "kinds", "pubkeys"}
)
_WELL_FORMED = re.compile(r"ok( \w+=[!-~]+)*|err \w+ [ -~]*")


def as_reply_line(line: str | None) -> str | None:
    """Return the `ok` or `err` line that this is, or that Zephyr's shell means by it."""
    if line and line.endswith(": command not found"):
        return "err unknown_command no such command; help lists them"
    return line if line and line.partition(" ")[0] in ("ok", "err") else None


@dataclass(frozen=True)
class Reply:
    """The `ok` or `err` line, after any lines of text such as `help` prints."""

    lines: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join(self.lines)

    @property
    def is_well_formed(self) -> bool:
        """Whether the last line has the form of a reply, and its values can be read."""
        try:
            return bool(_WELL_FORMED.fullmatch(self.lines[-1]) and self.fields)
        except ValueError:
            return False

    @property
    def succeeded(self) -> bool:
        """Whether the reply is `ok`, and is not that of a check that gave `valid=0`."""
        fields = self.fields
        return fields["ok"] and fields.get("valid") != 0

    @property
    def fields(self) -> dict[str, Any]:
        """The reply's values by key, with `ok` as a bool and any earlier lines under `text`.

        An `err` reply has only `ok`, `code` and `message`.
        """
        verdict, _, rest = self.lines[-1].partition(" ")
        if verdict == "err":
            code, _, message = rest.partition(" ")
            return {"ok": False, "code": code, "message": message}
        pairs = (word.partition("=") for word in rest.split())
        text = {"text": list(self.lines[:-1])} if len(self.lines) > 1 else {}
        return {"ok": True, **{key: _typed(key, value) for key, _, value in pairs}, **text}


def hex_numbers(field: str | list[str]) -> list[int]:
    """Return the numbers in a field, which is a list only if it has several."""
    return [int(word, 16) for word in ([field] if isinstance(field, str) else field)]


def _typed(key: str, value: str) -> int | float | str | list[str]:
    if key in _COUNTS:
        return int(value)
    if key.endswith(_QUANTITIES):
        return float(value)
    if key in _LISTS or "," in value:
        return [] if value == "-" else value.split(",")
    return unquote(value)
