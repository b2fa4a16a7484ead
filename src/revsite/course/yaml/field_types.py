"""The types of field that pages and settings share.

A cached build imports this with the settings' record, so it loads none of the readers.
"""

from typing import Annotated, Any, TypeAlias

from revsite import fields, limits
from revsite.course.yaml.nodes import Scalar
from revsite.fields import About, FieldType, JsonSchema, Path, Source, Text, Whole
from revsite.message_formatting import folded_space


class Words(Text):
    """Text for students, less any private comments. In it, " #" is more likely meant than not."""

    def read(self, data: Any, path: Path, source: Source) -> str:
        source.check_prose(data)
        text = super().read(data, path, source)
        if "%" not in text and "<!--" not in text:
            return text
        from revsite.course.markdown.public_text import public_text

        return public_text(text)


class Located(FieldType):
    """Text that stays a node, because what is made of it needs its line."""

    def __init__(self, prose: bool = False) -> None:
        self.prose = prose

    def read(self, data: Any, path: Path, source: Source) -> Any:
        if not isinstance(data, Scalar):
            Text().read(data, path, source)  # Raises the error for a list or a mapping.
        elif self.prose:
            source.check_prose(data)
        return data

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return Text().schema(definitions)

    def stand_in(self, data: Any) -> Scalar:
        return Scalar.at(data.line, "?")


class Labels(FieldType):
    """A list of short texts without repeats, or one alone. With `commas`, that may hold several."""

    def __init__(self, commas: bool = False) -> None:
        self.commas = commas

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
