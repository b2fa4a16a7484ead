"""YAML text as nodes: `a: [No, 0.10]` is a `Mapping` of a `Sequence` of two `Scalar`s, as typed.

PyYAML's C composer recurses without bound and keeps the last of two equal keys, so the tree is
built here from its parser's events.
"""

import re
from typing import Any, NamedTuple

import yaml

from revsite import limits
from revsite.course.file_context import FileContext
from revsite.course.yaml import quoting_errors
from revsite.course.yaml.nodes import Mapping, Node, Scalar, Sequence
from revsite.message_formatting import quoted
from revsite.patterns import regex

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# Matches a # that may be cutting text short. With two spaces before and one after, it is meant.
_COMMENT = regex(r"(?![ \t]{2,}# )[ \t]+#")


class _TooLarge(Exception):
    pass


class _Anchored(NamedTuple):
    node: Node
    nodes: int
    characters: int
    height: int


def parse(source: str, first_line: int, context: FileContext) -> Node | None:
    """The document in `source`, or None after a fault that leaves none."""
    composer = _Composer(source, first_line, context)
    try:
        return composer.document()
    except yaml.MarkedYAMLError as error:
        quoting_errors.report(error, composer.lines, first_line, context)
    except yaml.YAMLError as error:
        found = re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", source)
        line = first_line + source.count("\n", 0, found.start() if found else 0)
        reason = getattr(error, "reason", "it cannot be read")
        context.fault(line, f"this is not valid YAML: {reason}", "Retype the line.")
    except _TooLarge:
        pass
    return None


class _Composer:
    def __init__(self, source: str, first_line: int, context: FileContext) -> None:
        self.lines = source.split("\n")
        self._events: Any = yaml.parse(source, _LOADER)
        self._first_line = first_line
        self._context = context
        self._anchors: dict[str, _Anchored] = {}
        self._unused: dict[str, int] = {}
        self._nodes = self._characters = self._deepest = 0

    def document(self) -> Node:
        root: Node = Mapping(self._first_line)
        seen = False
        for event in self._events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self._node(event, 0)
            if isinstance(node, Scalar) and not node:
                continue
            if seen:
                fix = 'Remove the "---" above it, or move it to a file of its own.'
                self._context.fault(node.line, "a second YAML document starts here", fix)
                break
            root, seen = node, True
        for name, line in self._unused.items():
            quoting_errors.needs_quotes(
                line, f"YAML takes {quoted('&' + name)} as a label and drops it", self._context
            )
        return root

    def _node(self, event: Any, depth: int) -> Node:
        line = self._first_line + event.start_mark.line
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", line, depth)
        nodes, characters, deepest = self._nodes, self._characters, self._deepest
        self._deepest = 0
        self._count(1, depth, line)
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            message = f"YAML takes {quoted(event.tag)} as a type and drops it"
            quoting_errors.needs_quotes(line, message, self._context)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, line)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self._sequence(bool(event.flow_style), line, depth)
        else:
            node = self._mapping(bool(event.flow_style), line, depth)
        if event.anchor:
            size = self._nodes - nodes, self._characters - characters, self._deepest - depth
            self._anchors[event.anchor] = _Anchored(node, *size)
            if isinstance(node, Scalar):
                self._unused[event.anchor] = line
        self._deepest = max(self._deepest, deepest)
        return node

    def _count(self, nodes: int, depth: int, line: int) -> None:
        self._nodes += nodes
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            self._context.too_deep(line)
            raise _TooLarge
        if self._nodes > limits.YAML_NODES:
            message = f"this YAML has more than {limits.YAML_NODES:,} values, counting aliases"
            self._context.fault(line, message, "Split the page, or use fewer aliases.")
            raise _TooLarge

    def _alias(self, name: str, line: int, depth: int) -> Node:
        if name not in self._anchors:
            message = f"YAML takes {quoted('*' + name)} as an alias, and there is no such label"
            quoting_errors.needs_quotes(line, message, self._context)
            return Scalar.at(line, f"*{name}")
        self._unused.pop(name, None)
        node, nodes, characters, height = self._anchors[name]
        self._count(nodes, depth + height, line)
        self._characters += characters
        if not self._context.may_repeat(characters, line):
            raise _TooLarge
        return node

    def _scalar(self, event: Any, line: int) -> Scalar:
        text, style, start, end = event.value, event.style or "", event.start_mark, event.end_mark
        self._characters += len(text)
        source = ""
        if style == '"' or (end.line > start.line and style != "|"):
            source = self._between(start, end)
        if style == '"':
            quoting_errors.check_escapes(source, line, self._context)
            source = source.replace("\\\\", "\\") if "\n" in source or "\n" in text else ""
            text = text.replace("\0", "")
        row = self.lines[end.line] if end.line < len(self.lines) else ""
        comment = not style and bool(_COMMENT.match(row, end.column))
        return Scalar.at(line, text, style, source, comment)

    def _between(self, start: Any, end: Any) -> str:
        rows = self.lines[start.line : end.line + 1] or [""]
        if end.line < len(self.lines):
            rows[-1] = rows[-1][start.column if len(rows) == 1 else 0 : end.column]
        if end.line > start.line:
            rows[0] = rows[0][start.column :]
        return "\n".join(rows)

    def _sequence(self, flow: bool, line: int, depth: int) -> Sequence:
        node, last = Sequence(line), None
        for event in self._events:
            if isinstance(event, yaml.SequenceEndEvent):
                break
            if flow and last == (event.start_mark.line, event.start_mark.column - 1):
                node.unspaced.append(len(node))
            last = (event.end_mark.line, event.end_mark.column)
            node.append(self._node(event, depth + 1))
        if flow:
            quoting_errors.check_commas(node, self._context)
        return node

    def _mapping(self, flow: bool, line: int, depth: int) -> Mapping:
        node = Mapping(line)
        merged: list[Node] = []
        for event in self._events:
            if isinstance(event, yaml.MappingEndEvent):
                break
            key = self._node(event, depth + 1)
            value = self._node(next(self._events), depth + 1)
            if not isinstance(key, Scalar):
                quoting_errors.needs_quotes(
                    key.line, "YAML takes these brackets as data, not text", self._context
                )
            elif flow and isinstance(value, Scalar) and not (value or value.style):
                quoting_errors.cut_by_comma(key, self._context)
            elif key == "<<" and not key.style and not isinstance(value, Scalar):
                merged += value if isinstance(value, Sequence) else [value]
            elif key in node:
                self._context.fault(
                    key.line,
                    f"{quoted(key)} is already given on line {node.key_lines[key]}",
                    'Keep one, or start a new entry with "- ".',
                )
            else:
                node.put(str(key), value, key.line)
        for other in merged:
            if not isinstance(other, Mapping):
                self._context.fault(other.line, '"<<" takes only fields', "Point it at a mapping.")
                continue
            for name, value in other.items():
                if name not in node:
                    node.put(name, value, other.key_lines[name])
        return node
