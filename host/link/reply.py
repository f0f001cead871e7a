"""A console reply, as text and as typed fields."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

_NUMBERS = frozenset(
    {"cycles", "total_cycles", "runs", "tests", "protocol", "clock_hz"}
    | {"infinity", "valid", "simulated"}
)
_LISTS = frozenset({"curves", "pairings"})


def ends_reply(line: str) -> bool:
    return line.partition(" ")[0] in ("ok", "err")


@dataclass(frozen=True)
class Reply:
    """The `ok` or `err` line, after any lines of text such as `help` prints."""

    lines: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join(self.lines)

    @property
    def succeeded(self) -> bool:
        fields = self.fields
        return fields["ok"] and fields.get("valid") != 0

    @property
    def fields(self) -> dict[str, Any]:
        verdict, _, rest = self.lines[-1].partition(" ")
        if verdict == "err":
            code, _, message = rest.partition(" ")
            return {"ok": False, "code": code, "message": message}
        pairs = (word.partition("=") for word in rest.split())
        text = {"text": list(self.lines[:-1])} if len(self.lines) > 1 else {}
        return {"ok": True, **{key: _typed(key, value) for key, _, value in pairs}, **text}


def _typed(key: str, value: str) -> int | str | list[str]:
    if key in _NUMBERS:
        return int(value)
    if key in _LISTS or "," in value:
        return [] if value == "-" else value.split(",")
    return unquote(value)
