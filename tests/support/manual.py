"""The manual's examples."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
_FILE_NAME = re.compile(r"(?:#|//) (\w+\.\w+)\n")


def _blocks(language):
    text = "".join(page.read_text() for page in sorted(DOCS.glob("*.md")))
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def examples(language):
    """Return those that stand alone."""
    return [text for text in _blocks(language) if not _FILE_NAME.match(text)]


def save_files(folder):
    """Save those that begin with a file name, as a reader would."""
    for text in _blocks("(?:toml|python|verilog|c)"):
        if name := _FILE_NAME.match(text):
            (folder / name[1]).write_text(text)
    return folder
