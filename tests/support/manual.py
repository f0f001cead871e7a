"""The manual's examples."""

import re
import subprocess
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
_FILE_NAME = re.compile(r"(?:#|//) ([\w/]+\.\w+)\n")
TUTORIAL = (DOCS / "tutorial.md").read_text()
MANUAL = "".join(x.read_text() for x in sorted(DOCS.glob("*.md")) if x.name != "tutorial.md")
RELEASE = "901c1d2"


def released_manual():
    """Return the pages of the release as one text, or nothing in a copy without its history."""
    command = ["git", "grep", "-h", "-e", "", RELEASE, "--", "*.md"]
    return subprocess.run(command, cwd=DOCS, capture_output=True, text=True).stdout


def _blocks(language, pages):
    return re.findall(rf"```{language}\n(.*?)```", pages, re.DOTALL)


def examples(language, pages=MANUAL):
    """Return those that stand alone."""
    return [text for text in _blocks(language, pages) if not _FILE_NAME.match(text)]


def save_files(folder, pages=MANUAL):
    """Save those that begin with a file name, as a reader would."""
    for text in _blocks("(?:toml|python|verilog|c)", pages):
        if name := _FILE_NAME.match(text):
            (folder / name[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / name[1]).write_text(text)
    return folder
