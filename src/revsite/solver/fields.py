"""A problem's fields, from the text as typed to a kind's own record, and to a JSON Schema."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

import numpy as np
from msgspec import Struct, structs

from revsite import limits
from revsite.solver.expressions.evaluation import bind, evaluate, finished
from revsite.solver.expressions.parsing import NAME, RESERVED, parse
from revsite.solver.numbers.exact import LimitError, check_entries, decimal, spend, whole
from revsite.solver.numbers.typo_hints import remedy
from revsite.solver.numbers.values import Scalar, Shape, Value
from revsite.solver.operations.array_functions import Array, as_array
from revsite.solver.statement import SolveError
from revsite.spelling import suggest

Path: TypeAlias = tuple[str | int, ...]

# What parsing and printing a character of an expression costs, in steps of arithmetic.
_CHARACTER_STEPS = 3


class Rank(Struct, frozen=True):
    """Marks a field as numbers, with from `least` to `most` axes."""

    least: int
    most: int
    example: str


class Between(Struct, frozen=True):
    least: int
    most: int = 10**12


Real: TypeAlias = Annotated[Scalar, Rank(0, 0, "one number, such as 0.5")]
Vector: TypeAlias = Annotated[Array, Rank(1, 1, "a list of numbers, such as [1, 2]")]
Rows: TypeAlias = Annotated[Array, Rank(1, 2, "a list of rows, such as [[1, 2], [3, 4]]")]
Numbers: TypeAlias = Annotated[Value, Rank(0, 8, "a number or a list of numbers")]
Count: TypeAlias = Annotated[int, Between(1)]
Margin: TypeAlias = Annotated[int, Between(0)]


class Fields(Struct, frozen=True, kw_only=True):
    """The fields of a kind, or of one of its parts."""


class Shorthand(Fields, frozen=True):
    """May be written as just the value of its first field."""


class _Type(Struct, frozen=True):
    read: Callable[[Any, Path], Any]
    schema: dict[str, Any]


def read(record: type, data: Any) -> Any:
    return _type(record).read(data, ())


def schema(record: type) -> dict[str, Any]:
    return _type(record).schema


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    """Gives `path` to a fault raised inside that has none."""
    try:
        yield
    except SolveError as error:
        error.path = error.path or path
        raise


def numbers(data: Any, path: Path) -> Any:
    """A number, a constant expression such as 1/3, or nested lists of them."""
    if isinstance(data, np.ndarray | Fraction):
        return data
    if type(data) is int:
        return whole(data)
    if isinstance(data, list):
        if len(path) > limits.NESTING // 2:
            raise LimitError("these lists are nested too deeply", "Use fewer axes.", path)
        rows, count = [], 0
        for index, entry in enumerate(data):
            rows.append(row := numbers(entry, (*path, index)))
            shape = getattr(row, "shape", ())
            if shape != getattr(rows[0], "shape", ()):
                fix = "Give every row the same number of entries."
                raise SolveError("this row is not the same size as the first", fix, (*path, index))
            if (count := count + (row.size if shape else 1)) > limits.ARRAY_ENTRIES:
                with at(*path):
                    check_entries(count)
        return as_array(rows)
    if isinstance(data, str | float):
        try:
            exact = decimal(text := str(data).strip())
            spend(_CHARACTER_STEPS * len(text) if exact is None else 0)
            value = finished(evaluate(bind(parse(text), ()), {})) if exact is None else exact
        except LimitError as error:
            raise LimitError(error.message, error.fix, path) from None
        except SolveError as error:
            if error.message == "division by zero":
                raise SolveError(error.message, error.fix, path) from None
        else:
            return numbers(list(value), path) if isinstance(value, Shape) else value
    wrong = _wrong(data, "a number, such as 0.5, -3 or 1/3", path)
    raise SolveError(
        wrong.message, remedy(data, wrong.fix) if type(data) is str else wrong.fix, path
    )


def _wrong(data: Any, wanted: str, path: Path) -> SolveError:
    field = next((part for part in reversed(path) if isinstance(part, str)), "this")
    found = {dict: "a mapping", list: "this list", NoneType: "empty"}.get(type(data))
    found = found or f'"{str(data)[:60]}"'
    return SolveError(f'"{field}" cannot be {found}', f"Write {wanted}.", path)


@cache
def _type(hint: Any) -> _Type:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        mark = arguments[1]
        return _numeric(mark) if isinstance(mark, Rank) else _whole(mark)
    if origin in (Union, UnionType):
        # `X | None` marks a field that may be left out, not one that may be empty.
        return _type(arguments[0])
    if origin is Literal:
        return _choice(arguments)
    if origin is tuple:
        return _list(_type(arguments[0]))
    if origin is dict:
        return _names(_type(arguments[1]))
    if hint is str:
        return _Type(_text, {"type": ["string", "number"]})
    return _record(hint)


def _text(data: Any, path: Path) -> str:
    if isinstance(data, list):
        raise _wrong(data, "it in quotes, since a bracket at the start makes a list", path)
    if not isinstance(data, str | int | float):
        raise _wrong(data, "some text", path)
    spend(_CHARACTER_STEPS * len(str(data)))
    return str(data)


def _numeric(rank: Rank) -> _Type:
    def convert(data: Any, path: Path) -> Any:
        value = numbers(data, path)
        axes = getattr(value, "ndim", 0)
        if not rank.least <= axes <= rank.most or (axes and not value.size):
            raise _wrong(data, rank.example, path)
        return value

    return _Type(
        convert, {"type": ["string"] + ["number"] * (not rank.least) + ["array"] * bool(rank.most)}
    )


def _whole(bounds: Between) -> _Type:
    def convert(data: Any, path: Path) -> int:
        value = data if type(data) is int else numbers(data, path)
        if not isinstance(value, int | Fraction) or value.denominator != 1:
            raise _wrong(data, "a whole number", path)
        if not bounds.least <= value <= bounds.most:
            raise _wrong(data, f"a whole number from {bounds.least:,} to {bounds.most:,}", path)
        return int(value)

    limits_of = {"minimum": bounds.least, "maximum": bounds.most}
    return _Type(convert, {"type": ["integer", "string"], **limits_of})


def _choice(choices: tuple[str, ...]) -> _Type:
    spellings = {choice.lower(): choice for choice in choices}

    def convert(data: Any, path: Path) -> str:
        if (choice := spellings.get(str(data).lower())) is None:
            error = _wrong(data, "one of " + ", ".join(choices), path)
            raise SolveError(error.message, suggest(str(data), choices, error.fix), path)
        return choice

    return _Type(convert, {"enum": list(choices)})


def _list(member: _Type) -> _Type:
    def convert(data: Any, path: Path) -> tuple[Any, ...]:
        if not isinstance(data, list):
            return (member.read(data, path),)
        if len(data) > limits.CELLS:
            raise LimitError(f"this list has over {limits.CELLS:,} entries", "Shorten it.", path)
        return tuple([member.read(entry, (*path, index)) for index, entry in enumerate(data)])

    return _Type(convert, {"anyOf": [{"type": "array", "items": member.schema}, member.schema]})


def _names(member: _Type) -> _Type:
    def convert(data: Any, path: Path) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise _wrong(data, "names with their values, such as {x: 3, y: 2}", path)
        if len(data) > limits.CELLS:
            raise LimitError(f"there are over {limits.CELLS:,} names", "Use fewer.", path)
        for name in data:
            check_name(name, (*path, name))
        return {name: member.read(entry, (*path, name)) for name, entry in data.items()}

    return _Type(convert, {"type": "object", "additionalProperties": member.schema})


def check_name(name: str, path: Path) -> None:
    if not re.fullmatch(NAME, name) or name in (*RESERVED, "inputs", "mistakes"):
        fix = "Choose another, of letters, digits and underscores, that starts with a letter."
        if "(" in name or "'" in name:
            fix += " In a `formula`, `tex` sets how it prints."
        if name[:1].isdigit():
            fix = "If this is the end of a number, write the number with a point and no commas."
        raise SolveError(f'"{name}" cannot be a name', fix, path)


def _record(record: type[Struct]) -> _Type:
    members = {field.name: _type(field.type) for field in structs.fields(record)}
    required = [field.name for field in structs.fields(record) if field.required]
    first = next(iter(members)) if issubclass(record, Shorthand) else None

    def convert(data: Any, path: Path) -> Struct:
        if not isinstance(data, dict):
            if first is None:
                raise _wrong(data, f"a mapping with the fields {', '.join(members)}", path)
            return record(**{first: members[first].read(data, path)})
        for name in data:
            if name not in members:
                fix = suggest(name, members, f"The fields are {', '.join(members)}.")
                raise SolveError(f'no field called "{name}"', fix, (*path, name))
        for name in required:
            if name not in data:
                raise SolveError(f'"{name}" is missing', f"Add `{name}:`.", path)
        return record(**{k: members[k].read(entry, (*path, k)) for k, entry in data.items()})

    properties = {name: member.schema for name, member in members.items()}
    full = {"type": "object", "properties": properties, "required": required}
    closed = full | {"additionalProperties": False}
    return _Type(convert, {"anyOf": [closed, properties[first]]} if first else closed)
