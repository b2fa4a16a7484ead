"""The types of single values, and of lists and mappings of them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from revsite.fields.errors import FieldError, Path, Source, wrong_value
from revsite.patterns import regex

JsonSchema: TypeAlias = dict[str, Any]

# In place of a value whose error has been reported.
UNREADABLE: Any = object()

_LARGEST = 10**12
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE = regex(r"([-+]?[0-9]{1,15})(?:\.0{1,2})?")


class FieldType:
    """How a value is read, and how an editor should check it. This base takes anything as it is."""

    def read(self, data: Any, path: Path, source: Source) -> Any:
        """Raises FieldError for a value that is wrong."""
        return data

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        """A record adds itself to `definitions`, which become the document's `$defs`."""
        return {}

    def stand_in(self, data: Any) -> Any:
        """Takes the place of a wrong value, so that one mistake gives only one error."""
        return UNREADABLE

    def read_or_report(self, data: Any, path: Path, source: Source) -> Any:
        try:
            return self.read(data, path, source)
        except FieldError as error:
            source.report(error)
            return self.stand_in(data)


class Text(FieldType):
    def read(self, data: Any, path: Path, source: Source) -> str:
        if not isinstance(data, str | int | float):
            wanted = "text. Put it in single quotes if it starts with a bracket or has a colon"
            raise wrong_value(data, wanted, path)
        source.check(data, path)
        return str(data).strip()

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        # An editor's YAML parser sees numbers and truth values where we see text.
        return {"type": ["string", "number", "boolean"]}


class Truth(FieldType):
    def read(self, data: Any, path: Path, source: Source) -> bool:
        if (value := _TRUTH.get(str(data).strip().lower())) is None:
            raise wrong_value(data, "true or false", path)
        return value

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"type": "boolean"}


class Whole(FieldType):
    def __init__(self, least: int, most: int = _LARGEST) -> None:
        self.least = least
        self.most = most

    def read(self, data: Any, path: Path, source: Source) -> int:
        value = data if type(data) is int else self.parse(data, path)
        if value is None or not self.least <= value <= self.most:
            bounded = value is not None or self.most < _LARGEST
            bounds = f" from {self.least:,} to {self.most:,}" if bounded else ""
            raise wrong_value(data, f"a whole number{bounds}", path)
        return value

    def parse(self, data: Any, path: Path) -> int | None:
        found = _WHOLE.fullmatch(str(data).strip())
        return int(found[1]) if found else None

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


class Choice(FieldType):
    """One of a `Literal`'s values, in any letter case."""

    def __init__(self, choices: Iterable[str | int]) -> None:
        self._choices = {str(choice).lower(): choice for choice in choices}

    def read(self, data: Any, path: Path, source: Source) -> str | int:
        if (choice := self._choices.get(str(data).strip().lower())) is None:
            *others, last = names = [str(each) for each in self._choices.values()]
            error = wrong_value(data, f"{', '.join(others)} or {last}" if others else last, path)
            error.fix = f"{source.suggest(str(data), names, '')} {error.fix}".lstrip()
            raise error
        return choice

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        choices = self._choices.values()
        numbers = [int(each) for each in choices if isinstance(each, str) and each.isdecimal()]
        return {"enum": [*choices, *numbers]}


class Custom(FieldType):
    """A type with a spelling of its own, such as a date."""

    def __init__(self, parse: Callable[[Any, Path, Source], Any], json_schema: JsonSchema) -> None:
        self.parse = parse
        self.json_schema = json_schema

    def read(self, data: Any, path: Path, source: Source) -> Any:
        return self.parse(data, path, source)

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return self.json_schema


class ListOf(FieldType):
    """A list, or one entry alone."""

    def __init__(self, entry: FieldType) -> None:
        self.entry = entry

    def read(self, data: Any, path: Path, source: Source) -> tuple[Any, ...]:
        read = self.entry.read_or_report
        if isinstance(data, list):
            source.check(data, path)
            entries = [read(each, (*path, index), source) for index, each in enumerate(data)]
        else:
            entries = [read(data, path, source)]
        return tuple([each for each in entries if each is not UNREADABLE])

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        entry = self.entry.schema(definitions)
        return {"anyOf": [{"type": "array", "items": entry}, entry]}


class MappingOf(FieldType):
    """Values under names of the author's choosing."""

    def __init__(self, value: FieldType) -> None:
        self.value = value

    def read(self, data: Any, path: Path, source: Source) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise wrong_value(data, "names with their values, such as {x: 3, y: 2}", path)
        source.check(data, path)
        read = self.value.read_or_report
        values = {name: read(each, (*path, name), source) for name, each in data.items()}
        return {name: value for name, value in values.items() if value is not UNREADABLE}

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return {"type": "object", "additionalProperties": self.value.schema(definitions)}
