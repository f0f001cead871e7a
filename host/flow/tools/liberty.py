"""The standard-cell library: where it is, and what its Liberty file says."""

import ast
import os
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from litepair.host.errors import MissingToolError

VARIABLE = "LITEPAIR_LIBERTY"
DEBIAN_PATH = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"
_STATEMENT = re.compile(r"(\w+)\s*(?::\s*([^;]*);|\(([^)]*)\)\s*([{;]))|}")


@dataclass
class Group:
    """One `kind (name) { ... }` block of a Liberty file, such as a cell or a pin."""

    kind: str
    name: str
    attributes: dict[str, str] = field(default_factory=dict)
    groups: list["Group"] = field(default_factory=list)

    def all(self, kind: str) -> list["Group"]:
        """Return the groups of one kind that lie directly inside this one."""
        return [group for group in self.groups if group.kind == kind]

    def numbers(self, attribute: str) -> list[float]:
        """Return the numbers in an attribute, with a table's rows one after another."""
        return [float(x) for x in re.findall(r"[-+.\de]+", self.attributes[attribute])]


def library_text() -> str:
    """Read the Liberty file that LITEPAIR_LIBERTY names, or else Debian's OSU 0.18 µm one."""
    path = Path(os.environ.get(VARIABLE) or DEBIAN_PATH)
    if not path.is_file():
        raise MissingToolError(
            f"{path} was not found; it has the cells of the asic target. Install it with"
            f" `sudo apt-get install qflow-tech-osu018`, or set {VARIABLE} to a copy of that file."
        )
    return path.read_text()


@cache
def parse_library(text: str) -> Group:
    """Return a Liberty file's outermost group. The result is cached, so do not change it."""
    stack = [Group("file", "")]
    for found in _STATEMENT.finditer(re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)):
        word, value, arguments, ending = found.groups()
        if word is None:
            stack.pop()
        elif ending == "{":
            stack.append(Group(word, arguments))
            stack[-2].groups.append(stack[-1])
        else:
            stack[-1].attributes[word] = (value or arguments).strip('"')
    return stack[0].groups[0]


def truth_table(function: str, inputs: list[str]) -> int:
    """Evaluate a pin's function, in which operands side by side are a product."""
    spelled = re.sub(r"(?<=[\w)]) +(?=[\w(!])", "&", function).replace("!", "~").replace("+", "|")

    def value(node: ast.expr, row: int) -> int:
        match node:
            case ast.Name(name):
                return row >> inputs.index(name) & 1
            case ast.UnaryOp(ast.Invert(), operand):
                return 1 - value(operand, row)
            case ast.BinOp(left, operator, right):
                a, b = value(left, row), value(right, row)
                return {ast.BitAnd: a & b, ast.BitOr: a | b, ast.BitXor: a ^ b}[type(operator)]
        raise ValueError(f"cannot read the function {function}")

    tree = ast.parse(spelled, mode="eval").body
    return sum(value(tree, row) << row for row in range(1 << len(inputs)))
