"""Records: from a class's annotations to the reading of its fields, and to its JSON Schema."""

from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Struct, structs

from revsite.fields.errors import FieldError, Path, Source, wrong_value
from revsite.fields.values import (
    UNREADABLE,
    Choice,
    FieldType,
    JsonSchema,
    ListOf,
    MappingOf,
    Text,
    Truth,
)
from revsite.message_formatting import quoted

Record = TypeVar("Record", bound=Struct)

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


class Fields(Struct, frozen=True, kw_only=True):
    """A record that an author writes. `known_as` maps other tools' names for its fields to ours."""

    known_as: ClassVar[dict[str, str]] = {}

    @classmethod
    def expand(cls, data: dict[str, Any], path: Path) -> dict[str, Any]:
        """Rewrites other spellings as the declared fields, before those are read."""
        return data

    def check(self, path: Path) -> None:
        """Raises FieldError if the fields, each right in itself, do not agree."""


class Shorthand(Fields, frozen=True):
    """May be written as just the value of its first field."""


class About(Struct, frozen=True):
    """Annotates a field with what an editor shows, and a value to suggest when it is missing."""

    description: str = ""
    example: str = ""


class OtherFields(FieldType):
    """Annotates the one field that takes, unread, every name that its record does not declare."""

    def record_schema(self, declared: list[str], definitions: JsonSchema) -> JsonSchema:
        """What the record's schema says of those names."""
        return {}


class Deferred(FieldType):
    """A value that is kept as written, to be read as `hint` later."""

    def __init__(self, hint: Any) -> None:
        self.hint = hint

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        return _field_type(self.hint).schema(definitions)


def read(record: type[Record], data: Any, source: Source) -> Record | None:
    """None only if `source` lets errors pass, and they leave too little to make the record."""
    value = _field_type(record).read_or_report(data, (), source)
    return None if value is UNREADABLE else value


def read_as(hint: Any, data: Any, path: Path, source: Source) -> Any:
    """For a `FieldType` whose value holds others."""
    return _field_type(hint).read_or_report(data, path, source)


def schema_of(hint: Any, definitions: JsonSchema) -> JsonSchema:
    return _field_type(hint).schema(definitions)


def schema(record: type[Struct], title: str) -> JsonSchema:
    definitions: JsonSchema = {}
    root = _RecordType(record).own_schema(definitions)
    return {"$schema": _DIALECT, "title": title, **root, "$defs": definitions}


def properties(record: type[Struct], definitions: JsonSchema) -> tuple[JsonSchema, list[str]]:
    """The schema of each field and the required names, for a record written inside another."""
    own = _RecordType(record).own_schema(definitions)
    return own["properties"], own["required"]


@cache
def _field_type(hint: Any) -> FieldType:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        marked = [each for each in arguments[1:] if isinstance(each, FieldType)]
        return marked[-1] if marked else _field_type(arguments[0])
    if origin in (Union, UnionType):
        (only,) = (each for each in arguments if each is not NoneType)
        return _field_type(only)
    if origin is Literal:
        return Choice(arguments)
    if origin is tuple:
        return ListOf(_field_type(arguments[0]))
    if origin is dict:
        return MappingOf(_field_type(arguments[1]))
    return {str: Text(), bool: Truth(), Any: FieldType()}.get(hint) or _RecordType(hint)


class _Member(Struct, frozen=True):
    type: FieldType
    about: About
    required: bool
    default: Any


def _member(field: structs.FieldInfo) -> _Member:
    marks = getattr(field.type, "__metadata__", ())
    about = next((each for each in marks if isinstance(each, About)), About())
    kind = _field_type(field.type)
    if isinstance(kind, _RecordType) and isinstance(field.default, Struct):
        kind = _RecordType(kind.record, field.default)
    return _Member(kind, about, field.required, field.default)


class _RecordType(FieldType):
    """A record that is some field's default supplies the values that the author leaves out."""

    def __init__(self, record: type[Struct], default: Struct | None = None) -> None:
        self.record = record
        self._defaults = {} if default is None else structs.asdict(default)
        self._shorthand = issubclass(record, Shorthand)
        self._expand = getattr(record, "expand", Fields.expand)

    @cached_property
    def _all_members(self) -> dict[str, _Member]:
        """Found on first use, so that a record may hold records of its own type."""
        return {field.encode_name: _member(field) for field in structs.fields(self.record)}

    @cached_property
    def _renamed(self) -> dict[str, str]:
        """The attribute of each field that is written as a word of Python's, such as `for`."""
        fields = structs.fields(self.record)
        return {each.encode_name: each.name for each in fields if each.encode_name != each.name}

    @cached_property
    def _others(self) -> str | None:
        members = self._all_members.items()
        return next((name for name, each in members if isinstance(each.type, OtherFields)), None)

    @cached_property
    def _members(self) -> dict[str, _Member]:
        return {name: each for name, each in self._all_members.items() if name != self._others}

    @cached_property
    def _required(self) -> list[str]:
        return [name for name, each in self._members.items() if each.required]

    def read(self, data: Any, path: Path, source: Source) -> Any:
        members, short = self._members, not isinstance(data, dict)
        if short and not self._shorthand:
            wanted = f'the fields ({", ".join(members)}) as "name: value", each on its own line'
            raise wrong_value(data, wanted, path)
        written = self._expand({next(iter(members)): data} if short else data, path)
        values, others = self._defaults.copy(), {}
        if not written.keys() <= members.keys():
            others = {name: entry for name, entry in written.items() if name not in members}
            for name in () if self._others else others:
                source.report(self._unknown(name, path, source))
        given = [
            name
            for name in written
            if name in members and (short or not source.is_blank(written[name]))
        ]
        for name in given:
            place = path if short else (*path, name)
            value = members[name].type.read_or_report(written[name], place, source)
            if value is not UNREADABLE:
                values[name] = value
        if missing := [name for name in self._required if name not in values]:
            # An unknown name, already reported, is probably one of these mistyped.
            for name in missing if self._others or not others else ():
                if name not in given:
                    line = f"{name}: {members[name].about.example}".strip()
                    source.report(FieldError(f'"{name}" is missing', f"Add `{line}`.", path))
            values |= {name: members[name].type.stand_in(data) for name in missing}
            if any(values[name] is UNREADABLE for name in missing):
                return UNREADABLE
        if self._others:
            values[self._others] = others
        if renamed := self._renamed:
            values = {renamed.get(name, name): value for name, value in values.items()}
        record = self.record(**values)
        if isinstance(record, Fields):
            record.check(path)
        return record

    def _unknown(self, name: str, path: Path, source: Source) -> FieldError:
        if ours := getattr(self.record, "known_as", {}).get(name):
            fix = f'Here it is called "{ours}".'
        elif " " in name and not source.suggest(name, self._members, ""):
            fix = 'Text with ": " in it reads as a field. Put it in single quotes.'
        else:
            fix = source.suggest(name, self._members, f"The fields are {', '.join(self._members)}.")
        return FieldError(f"no field called {quoted(name)}", fix, (*path, name))

    def schema(self, definitions: JsonSchema) -> JsonSchema:
        name = f"{self.record.__module__}.{self.record.__name__}".removeprefix("revsite.")
        if name not in definitions:
            definitions[name] = {}  # Taken first, in case the record holds itself.
            definitions[name] = self.own_schema(definitions)
        reference = {"$ref": f"#/$defs/{name}"}
        first = next(iter(self._members.values()))
        return (
            {"anyOf": [reference, first.type.schema(definitions)]} if self._shorthand else reference
        )

    def own_schema(self, definitions: JsonSchema) -> JsonSchema:
        fields = {name: _described(each, definitions) for name, each in self._members.items()}
        others = self._all_members[self._others].type if self._others else None
        rest = (
            others.record_schema(list(fields), definitions)
            if isinstance(others, OtherFields)
            else {"additionalProperties": False}
        )
        return {"type": "object", "properties": fields, "required": self._required, **rest}


def _described(member: _Member, definitions: JsonSchema) -> JsonSchema:
    described = dict(member.type.schema(definitions))
    if member.about.description:
        described["description"] = member.about.description
    if isinstance(member.default, int | str) and member.default != "":
        described["default"] = member.default
    return described
