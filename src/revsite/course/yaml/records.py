"""Reading a record from a file's YAML, with each error on its line."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import Struct

from revsite import fields
from revsite.course.file_context import FileContext, JoinedLines
from revsite.course.yaml import quoting_errors
from revsite.course.yaml.nodes import Node, Scalar, Sequence, is_blank, line_at
from revsite.fields import FieldError, Path, Source

Record = TypeVar("Record", bound=Struct)
Result = TypeVar("Result")


class YamlSource(Source):
    """Each error becomes a diagnostic on its line, and reading goes on."""

    def __init__(self, root: Node, context: FileContext) -> None:
        self.root = root
        self.context = context

    def report(self, error: FieldError) -> None:
        self.context.fault(line_at(self.root, error.path), error.message, error.fix)

    def check(self, data: Any, path: Path) -> None:
        if isinstance(data, Sequence):
            quoting_errors.check_commas(data, self.context, texts=True)

    def check_prose(self, data: Any) -> None:
        if isinstance(data, Scalar):
            quoting_errors.check_comment(data, self.context)

    def is_blank(self, data: Any) -> bool:
        return is_blank(data)

    def suggest(self, name: str, known: Iterable[str], otherwise: str) -> str:
        return self.context.suggest(name, known, otherwise)


def read_record(record: type[Record], node: Node, context: FileContext) -> Record | None:
    """None after faults that leave too little to make one."""
    return fields.read(record, node, YamlSource(node, context))


def markdown(
    node: Scalar, context: FileContext, read: Callable[[str, int, FileContext], Result]
) -> Result:
    """What `read` makes of a Markdown field. Its lines are the file's, even if YAML joined them."""
    outer = context.joined_lines
    context.joined_lines = JoinedLines(node.source, node.line) if node.source else None
    result = read(str(node), node.line + (node.style in ("|", ">")), context)
    context.joined_lines = outer
    return result
