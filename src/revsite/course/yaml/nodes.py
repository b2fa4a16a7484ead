"""YAML as it was typed: every scalar is text, and every node has its line."""

from typing import Any, TypeAlias

from msgspec import Struct


class Scalar(Struct, frozen=True):
    """`source` is what was typed, where YAML joined its lines. `comment` follows unquoted text."""

    text: str
    line: int
    style: str = ""
    source: str = ""
    comment: bool = False


class Sequence(Struct, frozen=True):
    """`tight` has the positions of the entries that follow a comma with no space."""

    entries: "list[Node]"
    line: int
    tight: list[int] = []


class Mapping(Struct, frozen=True):
    entries: "dict[str, Node]"
    line: int
    key_lines: dict[str, int] = {}


Node: TypeAlias = Scalar | Sequence | Mapping


def data(node: Node) -> Any:
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Sequence):
        return [data(entry) for entry in node.entries]
    return {key: data(value) for key, value in node.entries.items()}


def lines(node: Node, prefix: str = "") -> dict[str, int]:
    """The line of everything under `node`, by dotted path."""
    found: dict[str, int] = {}
    if isinstance(node, Mapping):
        for key, value in node.entries.items():
            found[prefix + key] = node.key_lines[key]
            found |= lines(value, f"{prefix}{key[:100]}.")
    elif isinstance(node, Sequence):
        for index, entry in enumerate(node.entries):
            found[f"{prefix}{index}"] = entry.line
            found |= lines(entry, f"{prefix}{index}.")
    return found
