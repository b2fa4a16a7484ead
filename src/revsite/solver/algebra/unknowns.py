"""Reads `vars`, which names a problem's or an item's unknowns.

`"x, g: 0..1, X: [3, 2]"`, or the same as a list or a mapping, gives three `Unknown`s.
"""

import math
import re
from fractions import Fraction
from typing import Annotated, Any

from revsite import limits
from revsite.fields import About, Fields, JsonSchema, Path, Source, read_as, schema_of
from revsite.message_formatting import quoted
from revsite.solver.expressions.symbolic import Unknown
from revsite.solver.expressions.tex import symbol
from revsite.solver.field_types import Between, check_name, numbers
from revsite.solver.numbers.exact import LimitError
from revsite.solver.statement_and_errors import SolveError

_EXAMPLE = "Write names, with a range or a shape where needed: x, g: 0..1, X: [3, 2]."
_RANGE = re.compile(r"(whole )?(.+?)\.\.(?!\.)(.+)")
_LARGEST = 10**30


class UnknownFields(Fields, frozen=True):
    range: Annotated[str, About("Such as 0..1, or whole 1..9.")] = ""
    shape: tuple[Annotated[int, Between(1, limits.FORMULA_ENTRIES)], ...] = ()
    tex: Annotated[str, About("Its symbol.")] = ""


def read(data: Any, path: Path, source: Source) -> dict[str, Unknown]:
    found: dict[str, Unknown] = {}
    for name, given in _declared(data, path):
        check_name(name, (*path, name))
        if name in found:
            raise SolveError(f'the unknown "{name}" is named twice', "Keep one.", path)
        if len(found) == limits.FORMULA_UNKNOWNS:
            message = f"there are more than {limits.FORMULA_UNKNOWNS} unknowns"
            raise LimitError(message, "Use fewer, or make some of them one vector.", path)
        if not isinstance(given, dict):
            given = {"shape" if isinstance(given, list) else "range": given} if given else {}
        place = (*path, name)
        found[name] = _unknown(name, read_as(UnknownFields, given, place, source), place)
    return found


def schema(definitions: JsonSchema) -> JsonSchema:
    each = {"anyOf": [{"type": ["string", "array", "null"]}, schema_of(UnknownFields, definitions)]}
    return {"type": ["string", "array", "object"], "additionalProperties": each}


def _declared(data: Any, path: Path) -> list[tuple[str, Any]]:
    if isinstance(data, dict):
        return list(data.items())
    if isinstance(data, list):
        if any(isinstance(each, list) for each in data):
            raise SolveError("a list in `vars` holds only names", _EXAMPLE, path)
        return [pair for each in data for pair in _declared(each, path)]
    if len(text := str(data)) > limits.EXPRESSION_CHARACTERS:
        message = f"`vars` is longer than {limits.EXPRESSION_CHARACTERS:,} characters"
        raise LimitError(message, _EXAMPLE, path)
    return _pairs(text, path)


def _pairs(text: str, path: Path, nested: bool = False) -> list[tuple[str, Any]]:
    """As YAML reads what is between braces."""
    found: list[tuple[str, Any]] = []
    for entry in _split(text, path):
        name, _, rest = (each.strip() for each in entry.partition(":"))
        given: Any = rest
        if rest[:1] + rest[-1:] == "[]":
            given = _split(rest[1:-1], path)
        elif rest[:1] + rest[-1:] == "{}" and not nested:
            given = dict(_pairs(rest[1:-1], path, nested=True))
        found.append((name, given))
    return found


def _split(text: str, path: Path) -> list[str]:
    """At the commas that are outside brackets."""
    entries, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth:
            entries.append("")
        else:
            entries[-1] += character
    if depth or not all(map(str.strip, entries)):
        raise SolveError(f"cannot read the unknowns {quoted(text)}", _EXAMPLE, path)
    return entries


def _unknown(name: str, fields: UnknownFields, path: Path) -> Unknown:
    if len(fields.shape) > 2 or math.prod(fields.shape) > limits.FORMULA_ENTRIES:
        fix = (
            f"Use a vector or a matrix of at most {limits.FORMULA_ENTRIES} entries. "
            "Small sizes that all differ, such as [3, 2], test a formula as well as large ones."
        )
        raise LimitError(f'"{name}" cannot have the shape {list(fields.shape)}', fix, path)
    tex = fields.tex.strip("$ ") or symbol(name)
    if not fields.range:
        return Unknown(name, tex, fields.shape)
    fix = "Write two finite numbers, the smaller first, as in 0..1, 0..2*pi or whole 1..9."
    error = SolveError(f'{quoted(fields.range)} is not a range for "{name}"', fix, path)
    if not (found := _RANGE.fullmatch(fields.range)):
        raise error
    try:
        low, high = (numbers(each.strip(), path) for each in found.groups()[1:])
    except SolveError:
        raise error from None
    if not all(isinstance(x, Fraction | float) and -_LARGEST < x < _LARGEST for x in (low, high)):
        raise error
    if float(low) >= float(high) or (found[1] and (low % 1 or high % 1)):
        raise error
    return Unknown(name, tex, fields.shape, float(low), float(high), bool(found[1]), stated=True)
