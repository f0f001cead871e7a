"""Splits a line that is too long for the firmware into `begin`, `piece` and `end` lines."""

import re
from collections.abc import Iterator

from litepair.host.errors import RefusalError
from litepair.host.operations.catalogue import COMMANDS
from litepair.host.operations.declaration import Argument, Kind, Operation, Words

MAX_LINE_BYTES = 32768
# Even, so that a string is cut between bytes. Two such words fill a line.
_SPARE_BYTES = 64
_WORD_DIGITS = (MAX_LINE_BYTES - _SPARE_BYTES) // 2
_WITH_COLONS = re.compile(r"(?:[^:]{2}:)+(?:[^:]{2})?")


def lines_for(line: str) -> list[str]:
    """Return the lines that do a line's work: the line itself, if it fits or has no pieces.

    Raise RefusalError for a wrong number of arguments. The firmware judges all else.
    """
    return [line] if len(line) <= MAX_LINE_BYTES else in_pieces(line)


def in_pieces(line: str, word_digits: int = _WORD_DIGITS) -> list[str]:
    """Do the same for a line of any length. No word of a piece has over `word_digits`."""
    name, *words = re.findall(r"[^ \t]+", line)
    command = COMMANDS.get(name.lower())
    operation = command.operation_for(words) if command else None
    if not operation or not operation.piece_words:
        return [line]
    words = words[1:] if operation.word else words
    has_tag = operation.takes_tag and words and words[-1].lower().startswith("dst=")
    tag = [words.pop()] if has_tag else []
    head, rest = Words(), Words()
    for argument, word in zip(_arguments_for(operation, len(words)), words, strict=True):
        plain = _digits(word) if argument.kind is Kind.STRING else word
        (rest if argument.is_long else head).append((argument.name, plain))
    head, rest = operation.intake.arrange(head, rest)
    first = ["begin", name, operation.word, *(word or "-" for _, word in head), *tag]
    pieces = _packed(_named_words(operation, rest, word_digits), 2 * word_digits + _SPARE_BYTES)
    return [" ".join(filter(None, first)), *pieces, f"end {len(pieces)}"]


def _arguments_for(operation: Operation, count: int) -> list[Argument]:
    repeated = [each for each in operation.arguments if each.repeats]
    singles = list(operation.arguments[len(repeated) :])
    times = max(1, (count - len(singles)) // len(repeated)) if repeated else 0
    arguments = times * repeated + singles
    if arguments[-1].is_optional and count < len(arguments):
        arguments.pop()
    if count != len(arguments):
        is_surplus = count > len(arguments) and not repeated
        problem = "too many arguments" if is_surplus else "missing argument"
        raise RefusalError("usage", f"{problem}: {operation.usage}")
    return arguments


def _digits(word: str) -> str:
    """Drop what may surround a string's digits. Anything else stays, for the firmware to refuse."""
    digits = "" if word == "-" else re.sub(r"^0[xX](?=[^-])(?!0[xX])|^0[xX]$", "", word)
    # Misplaced colons could seem in place once the string is cut.
    return digits.replace(":", "" if _WITH_COLONS.fullmatch(digits) else "?")


def _named_words(operation: Operation, words: Words, size: int) -> Iterator[str]:
    sizes = {argument.name: argument.size for argument in operation.piece_words}
    for name, digits in words:
        # What is too long for its size must be refused, and not pass for several items.
        end = 1 if sizes[name] else len(digits) or 1
        for at in range(0, end, size):
            # After a prefix of our own, none among the digits can pass for one.
            yield f"{name}=0x{digits[at : at + size]}"


def _packed(words: Iterator[str], limit: int) -> list[str]:
    lines: list[str] = []
    for word in words:
        if not lines or len(lines[-1]) + 1 + len(word) > limit:
            lines.append(f"piece {len(lines) + 1}")
        lines[-1] += f" {word}"
    return lines
