"""The Python API's values, and the words that stand for them in lines and in replies."""

from collections.abc import Callable
from typing import Any, NamedTuple

from litepair.host.errors import InputError

Fp2 = tuple[int, int]
# None is the point at infinity.
Point = tuple[int, int] | None
G2Point = tuple[Fp2, Fp2] | None
Fields = dict[str, Any]
Argument = str | int | bytes | Fp2
# As an argument, the empty tuple is the generator, and bytes are a point in SEC1's form.
G1Operand = Point | bytes | tuple[()]
Operand = G1Operand | G2Point


class Cost(NamedTuple):
    """What a command took, in cycles of the engines' clock.

    `cycles` counts the engines running microcode. `total_cycles` runs from the parsed line to the
    result, and so adds the CPU's work and the bus transfers.
    """

    cycles: int
    total_cycles: int


class Slot(NamedTuple):
    """A key that the device holds. It may stand for any secret of its kind."""

    name: str
    kind: str  # A curve, or a scheme such as "ed25519".
    public_key: bytes  # On a curve it is SEC1's uncompressed form, which stands for a point.


def secret_word(secret: Any, checked: Callable[[Any], Argument]) -> Argument:
    """Return the name of a slot, or else the secret as `checked` gives it."""
    return f"@{secret.name}" if isinstance(secret, Slot) else checked(secret)


def as_word(argument: Argument) -> str:
    """Return an argument as one word of a line."""
    if isinstance(argument, str):
        if len(argument.split()) != 1 or "#" in argument:
            raise InputError("a name must be one word")
        return argument
    if isinstance(argument, int):
        if argument < 0:
            raise InputError("a number must not be negative")
        return f"{argument:x}"
    if isinstance(argument, tuple | list):
        return ",".join(as_word(checked_number(part)) for part in argument)
    return checked_bytes(argument).hex() or "-"


def checked_number(value: int) -> int:
    """Raise TypeError unless it is an int."""
    if not isinstance(value, int):
        raise TypeError(f"expected an int, not {type(value).__name__}")
    return value


def checked_bytes(value: bytes) -> bytes:
    """Text or a number would pass for hex on the line, and so stand for other bytes."""
    return memoryview(value).tobytes()


def point_words(point: Operand) -> list[Argument]:
    """Return a point's arguments, of which the generator has none."""
    if point is None:
        raise InputError("the point at infinity cannot be an argument")
    if isinstance(point, bytes | bytearray | memoryview):
        return [checked_bytes(point)]
    return [part if isinstance(part, tuple | list) else checked_number(part) for part in point]


def tag_words(tag: bytes | None) -> list[str]:
    """Return the word that gives a domain's tag, if there is one."""
    return [] if tag is None else [f"dst={as_word(checked_bytes(tag))}"]


def read_numbers(value: str | list[str]) -> Any:
    """Return the number in a field, or a tuple if it has several."""
    return int(value, 16) if isinstance(value, str) else tuple(int(part, 16) for part in value)


def read_point(fields: Fields) -> Any:
    """Return the point in a reply."""
    return (
        None if fields.get("infinity") else (read_numbers(fields["x"]), read_numbers(fields["y"]))
    )


def read_bytes(value: str) -> bytes:
    """Return the bytes in a field, where a dash stands for none."""
    return bytes.fromhex(value.removeprefix("-"))
