"""The one way to read what an author writes in YAML: settings, pages, items and problems.

A record declares its fields once. `read` turns typed text into the record, and `schema` gives the
JSON Schema of the same declaration. This package knows neither YAML nor NumPy.

    class Exam(Fields, frozen=True):
        minutes: Annotated[int, Whole(1, 1440), About("How long a paper lasts.")] = 60
        tags: tuple[str, ...] = ()

    read(Exam, {"minutes": "90", "tags": "hard"}, Source())  # Exam(minutes=90, tags=("hard",))
    read(Exam, {"minuets": "90"}, Source())
    # FieldError: no field called "minuets", fix 'Did you mean "minutes"?', path ("minuets",)

A field's annotation is `str`, `bool`, a `Literal`, `tuple[X, ...]`, `dict[str, X]`, `Any`, another
record (or itself), or `Annotated` with a `FieldType`. `X | None` may be left out.
"""

from revsite.fields.errors import FieldError, Path, Source, wrong_value
from revsite.fields.records import (
    About,
    Deferred,
    Fields,
    OtherFields,
    Shorthand,
    properties,
    read,
    read_as,
    schema,
    schema_of,
)
from revsite.fields.values import Custom, FieldType, JsonSchema, ListOf, Text, Truth, Whole

__all__ = [
    "About",
    "Custom",
    "Deferred",
    "FieldError",
    "FieldType",
    "Fields",
    "JsonSchema",
    "ListOf",
    "OtherFields",
    "Path",
    "Shorthand",
    "Source",
    "Text",
    "Truth",
    "Whole",
    "properties",
    "read",
    "read_as",
    "schema",
    "schema_of",
    "wrong_value",
]
