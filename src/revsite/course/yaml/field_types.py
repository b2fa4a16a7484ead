"""Reading records from a file's YAML, and the types of field that pages and settings share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias, TypeVar

from msgspec import Struct

from revsite import fields, limits
from revsite.course.file_context import FileContext, JoinedLines, folded_space
from revsite.course.markdown.public_text import public_text
from revsite.course.yaml import quoting_errors
from revsite.course.yaml.nodes import Node, Scalar, Sequence, is_blank, line_at
from revsite.fields import About, FieldError, FieldType, JsonSchema, Path, Source, Text, Whole

Record = TypeVar("Record", bound=Struct)
Result = TypeVar("Result")


@dataclass
class YamlSource(Source):
    """Each error becomes a diagnostic on its line, and reading goes on."""

    root: Node
    context: FileContext

    def report(self, error: FieldError) -> None:
        self.context.fault(line_at(self.root, error.path), error.message, error.fix)

    def check(self, data: Any, path: Path) -> None:
        if isinstance(data, Sequence):
            quoting_errors.check_commas(data, self.context, texts=True)

    def is_blank(self, data: Any) -> bool:
        return is_blank(data)

    def suggest(self, name: str, known: Iterable[str], otherwise: str) -> str:
        return self.context.suggest(name, known, otherwise)


def read_record(record: type[Record], node: Node, context: FileContext) -> Record | None:
    """None after faults that leave too little to make one."""
    return fields.read(record, node, YamlSource(node, context))


class Words(Text):
    """Text for students, less any private comments. In it, " #" is more likely meant than not."""

    def read(self, data: Any, path: Path, source: Source) -> str:
        if isinstance(data, Scalar) and isinstance(source, YamlSource):
            quoting_errors.check_comment(data, source.context)
        return public_text(super().read(data, path, source))


@dataclass(eq=False)
class Located(FieldType):
    """Text that stays a node, because what is made of it needs its line."""

    prose: bool = False

    def read(self, data: Any, path: Path, source: Source) -> Any:
        Text().read(data, path, source)
        if self.prose and isinstance(source, YamlSource):
            quoting_errors.check_comment(data, source.context)
        return data

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return Text().schema(definitions)

    def stand_in(self, data: Any) -> Scalar:
        return Scalar.at(data.line, "?")


@dataclass(eq=False)
class Labels(FieldType):
    """A list of short texts without repeats, or one alone. With `commas`, that may hold several."""

    commas: bool = False

    def read(self, data: Any, path: Path, source: Source) -> tuple[str, ...]:
        texts = fields.ListOf(Text() if self.commas else Words()).read(data, path, source)
        if self.commas and isinstance(data, str):
            texts = tuple(data.split(","))
        return tuple(dict.fromkeys(filter(None, map(folded_space, texts))))

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return fields.ListOf(Text()).schema(definitions)


BLANK = Scalar.at(0)

Markdown: TypeAlias = Annotated[Scalar, Located(prose=True)]
Marks: TypeAlias = Annotated[int | None, Whole(1, limits.MARKS), About("Its worth in an exam.")]
Tags: TypeAlias = Annotated[
    tuple[str, ...], Labels(commas=True), About("Labels to filter by, or draw an exam from.")
]


def markdown(
    node: Scalar, context: FileContext, read: Callable[[str, int, FileContext], Result]
) -> Result:
    """What `read` makes of a Markdown field. Its lines are the file's, even if YAML joined them."""
    outer = context.joined_lines
    context.joined_lines = JoinedLines(node.source, node.line) if node.source else None
    result = read(str(node), node.line + (node.style in ("|", ">")), context)
    context.joined_lines = outer
    return result
