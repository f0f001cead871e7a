"""The library's files depend on each other in one direction."""

import re
from graphlib import TopologicalSorter

from litepair.host.flow.sources import package_path

LIBRARY = package_path("firmware") / "lib"


def private_includes(path):
    return re.findall(r'#include "(?!litepair)(.+)\.h"', path.read_text())


def test_no_files_include_each_other_in_a_circle():
    graph = {}
    for path in LIBRARY.rglob("*.[ch]"):
        name = str(path.relative_to(LIBRARY).with_suffix(""))
        graph.setdefault(name, set()).update({*private_includes(path)} - {name})
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("core/job") < order.index("core/split") < order.index("core/driver")


def test_the_core_includes_nothing_above_it_and_nothing_includes_the_console():
    for path in LIBRARY.rglob("*.[ch]"):
        folders = {name.partition("/")[0] for name in private_includes(path)}
        assert path.parent.name != "core" or folders <= {"core"}, path
        assert path.parent.name == "console" or "console" not in folders, path
