"""YAML as it was typed: text, lists and mappings that also know their lines.

Every scalar is text, so `No` and `0.10` survive. A node is a `str`, `list` or `dict`, so that
`revsite.fields` reads it as it reads plain data.
"""

from typing import Any, TypeAlias

from revsite.fields import Path


class Scalar(str):
    """`source` is what was typed, where YAML joined its lines. `comment` follows unquoted text."""

    __slots__ = ("comment", "line", "source", "style")

    line: int
    style: str
    source: str
    comment: bool

    @staticmethod
    def at(
        line: int, text: str = "", style: str = "", source: str = "", comment: bool = False
    ) -> "Scalar":
        node = Scalar(text)
        node.line, node.style, node.source, node.comment = line, style, source, comment
        return node


class Sequence(list["Node"]):
    """`unspaced` has the positions of the entries that follow a comma with no space."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.unspaced: list[int] = []


class Mapping(dict[str, "Node"]):
    def __init__(self, line: int) -> None:
        self.line = line
        self.key_lines: dict[str, int] = {}

    def put(self, key: str, value: "Node", line: int) -> None:
        self[key], self.key_lines[key] = value, line

    def line_of(self, key: str) -> int:
        return self.key_lines.get(key, self.line)


Node: TypeAlias = Scalar | Sequence | Mapping


def is_blank(node: Node | None) -> bool:
    return node is None or (isinstance(node, Scalar) and not node and not node.comment)


def data(node: Any) -> Any:
    """`node` as plain text, lists and mappings."""
    if isinstance(node, dict):
        return {key: data(value) for key, value in node.items()}
    return [data(entry) for entry in node] if isinstance(node, list) else str(node)


def line_at(node: Node, path: Path) -> int:
    """The line of the value at `path`, or of the nearest one that holds it."""
    line = node.line
    for part in path:
        if isinstance(node, Mapping) and isinstance(part, str) and part in node:
            line, node = node.key_lines[part], node[part]
        elif isinstance(node, Sequence) and isinstance(part, int):
            node = node[part]
            line = node.line
        else:
            break
    return line


def lines(node: Node, prefix: str = "") -> dict[str, int]:
    """The line of everything under `node`, by dotted path."""
    found: dict[str, int] = {}
    if isinstance(node, Mapping):
        for key, value in node.items():
            found[prefix + key] = node.key_lines[key]
            found |= lines(value, f"{prefix}{key[:100]}.")
    elif isinstance(node, Sequence):
        for index, entry in enumerate(node):
            found[f"{prefix}{index}"] = entry.line
            found |= lines(entry, f"{prefix}{index}.")
    return found
