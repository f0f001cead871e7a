"""Writes generated files into a user's folder."""

from collections.abc import Mapping
from pathlib import Path

from litepair.host.errors import InputError


def make_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file, and must be a folder")
    folder.mkdir(parents=True, exist_ok=True)


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """`files` is text by relative path. Whatever else the folder holds stays."""
    for name, text in files.items():
        make_folder((folder / name).parent)
        (folder / name).write_text(text, encoding="utf-8")
