"""`litepair cache`."""

import json
from collections import Counter
from typing import Annotated

import typer

from litepair.host.errors import InputError
from litepair.host.flow.cache import cache_root
from litepair.host.flow.cache_bound import GIGABYTE, LIMIT_VARIABLE, entries, limit_bytes, prune


def cache(
    to_limit: Annotated[
        bool, typer.Option("--prune", help="Remove what was used longest ago, down to the limit.")
    ] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Remove all that is not in use.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show where the cache of builds is and what it holds, or make it smaller."""
    if to_limit and clear:
        raise InputError("give --prune or --clear, not both")
    root, limit = cache_root(), limit_bytes()
    target = 0 if clear else limit
    removed = prune(root, target) if to_limit or clear else []
    freed = sum(entry.size for entry in removed)
    counts, sizes = Counter[str](), Counter[str]()
    for entry in entries(root):
        counts[entry.folder.parent.name] += 1
        sizes[entry.folder.parent.name] += entry.size

    if as_json:
        kinds = {kind: {"entries": counts[kind], "bytes": sizes[kind]} for kind in sorted(sizes)}
        totals = {"entries": counts.total(), "bytes": sizes.total(), "limit_bytes": limit}
        gone = {"removed_entries": len(removed), "removed_bytes": freed}
        print(json.dumps({"ok": True, "folder": str(root), **totals, **gone, "kinds": kinds}))
        return
    print(root)
    for kind, size in sizes.most_common():
        print(f"  {kind:<14}{_amount(counts[kind], size)}")
    print(f"In all: {_amount(counts.total(), sizes.total())}.")
    print(f"The limit is {limit / GIGABYTE:g} GB; {LIMIT_VARIABLE} sets it.")
    if to_limit or clear:
        print(f"Removed {_amount(len(removed), freed)}.")
        if sizes.total() > target:
            print("What remains is in use, or may not be removed.")


def _amount(count: int, size: int) -> str:
    return f"{size / 1e6:,.1f} MB in {count:,} {'entry' if count == 1 else 'entries'}"
