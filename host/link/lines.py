"""Turns what users type, paste or pipe into the lines that the firmware gets."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TextIO

from litepair.host.errors import InputError

MAX_CHARACTERS = 2_000_000
_MAX_TEXT = MAX_CHARACTERS + len("\ufeff\r\n")
# As in a shell, a # inside a word starts no comment: a slip must not shorten an operand.
_COMMENT = re.compile(r"(?:^|(?<=[ \t]))#")
# The firmware would blame the word around such a character, which may look like ASCII or nothing.
_FOREIGN_MARK = re.compile(r"[^\w\0-\x7f]")


def command_lines(text: str) -> list[str]:
    """Split text into the lines that the firmware will answer, without comments or blank ones."""
    if "\0" in text[:_MAX_TEXT]:
        raise InputError("it has zero bytes, so it is UTF-16 or no text at all; save it as UTF-8")
    text = text.removeprefix("\ufeff")
    if len(text) > _MAX_TEXT or len(text.rstrip("\r\n")) > MAX_CHARACTERS:
        raise InputError(f"it is over the limit of {MAX_CHARACTERS:,} characters")
    typed = map(_without_erasures, re.split(r"[\r\n]", text))
    lines = [_COMMENT.split(line, maxsplit=1)[0] for line in typed]
    for line in lines:
        # The line itself is not quoted, since it may hold a key.
        if mark := _FOREIGN_MARK.search(line):
            name = unicodedata.name(mark[0], "").lower() or "character that is not UTF-8 text"
            raise InputError(f"retype the {name} at column {mark.start() + 1}")
    return [line for line in lines if line.strip(" \t")]


def lines_of(texts: Iterable[str], origin: str) -> Iterator[str]:
    """Yield each text's command lines. An error names `origin` and the text's number."""
    for number, text in enumerate(texts, start=1):
        try:
            yield from command_lines(text)
        except InputError as error:
            raise InputError(f"{origin} {number}: {error}") from None


def read_lines(stream: TextIO, name: str) -> Iterator[str]:
    """Yield a stream's command lines as they come, and hold little of an endless one."""
    return lines_of(iter(lambda: stream.readline(_MAX_TEXT + 1), ""), f"{name}, line")


def _without_erasures(line: str) -> str:
    kept: list[str] = []
    for character in line:
        if character in "\b\x7f":
            del kept[-1:]
        else:
            kept.append(character)
    return "".join(kept)
