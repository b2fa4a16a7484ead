"""An author's `vary`: which fields change, and what each is drawn from.

`vary: {x: 1..6}` on a graph gives `Rule(("inputs", "x"), ("vary", "x"), draw)`, where
`draw(random)` is a whole number from 1 to 6.
"""

import math
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

from msgspec import Struct, structs

from revsite.fields import Path
from revsite.message_formatting import squeezed
from revsite.solver import field_types
from revsite.solver.input_values import input_value
from revsite.solver.numbers.exact import decimal, quotient, with_typed_zeros
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants import built_inputs
from revsite.solver.variants.vary_presets import WORDS, Draw
from revsite.spelling import suggest

_RANGE = re.compile(r"(\S+?) ?\.\. ?([^\s.]\S*)(?: (?:step|by) (\S+))?")
# Left alone, 1-5 would be the one choice −4.
_MISTYPED_RANGE = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?) ?(?:-|–|to|:) ?(-?[0-9]+(?:\.[0-9]+)?)")
_HOW = "Write a range such as 1..6 or 0..1 step 0.25, or a list of choices such as [1, 2, 4]."


class Rule(Struct, frozen=True):
    """`path` leads to the field that changes, and `written` to the rule in the statement.

    One that builds its value from other draws has `build` in place of `draw`.
    """

    path: Path
    written: Path
    draw: Draw | None = None
    build: Callable[[Random, dict[str, Any]], Any] | None = None


def rules(vary: dict[str, Any], data: dict[str, Any], record: type) -> list[Rule]:
    known = dict.fromkeys(_field_names(record)) | data
    inputs = data.get("inputs", {})
    found: list[Rule] = []
    for key, spec in vary.items():
        start = ("inputs",) if key.split(".")[0] in inputs else ()
        if not start and key.split(".")[0] not in known:
            fix = suggest(key, [*inputs, *known], f"It can vary {', '.join(inputs or known)}.")
            raise SolveError(f'there is no "{key}" to vary', fix, ("vary", key))
        found += _rules({key: spec}, inputs if start else known, start, ("vary",))
    return found


@cache
def _field_names(record: type) -> list[str]:
    return [field.name for field in structs.fields(record)]


def _rules(spec: Any, value: Any, path: Path, written: Path) -> Iterator[Rule]:
    if isinstance(value, dict) and "expr" in value and len(path) == 2 and path[0] == "inputs":
        fix = "Vary the inputs that it is computed from."
        raise SolveError(f'"{path[1]}" is computed, so it cannot vary by itself', fix, written)
    if built_inputs.is_built(spec) and len(path) == 2 and path[0] == "inputs":
        path = (*path, "value") if isinstance(value, dict) else path
        yield Rule(path, written, build=built_inputs.builder(spec, written, _draw))
    elif isinstance(spec, dict):
        for key, inner in spec.items():
            at, member = path, value
            for part in re.findall(r"[^.\[\]]+", key) or [key]:
                listed = isinstance(member, list)
                members = {str(i): x for i, x in enumerate(member)} if listed else member
                if not isinstance(members, dict) or part not in members:
                    known = members if isinstance(members, dict) else ()
                    fix = suggest(part, known, "Give it a value in the problem first.")
                    raise SolveError(f'there is no "{key}" to vary', fix, (*written, key))
                at, member = (*at, int(part) if listed else part), members[part]
            yield from _rules(inner, member, at, (*written, key))
    else:
        may_be_label = path[0] != "inputs" or (isinstance(value, dict) and "words" in value)
        if isinstance(value, dict) and "value" in value:
            path, value = (*path, "value"), value["value"]
        draw = _draw(spec, value, written)
        if isinstance(spec, list) and not may_be_label and _is_numeric(value):
            _read_choices(spec, written)
        if with_typed_zeros(value, value) is not value and path[0] == "inputs":
            yield Rule(path, written, lambda random: with_typed_zeros(draw(random), value))
        else:
            yield Rule(path, written, draw)


def _is_numeric(value: Any) -> bool:
    try:
        field_types.numbers(value, ())
    except SolveError:
        return False
    return True


def _read_choices(spec: Any, written: Path) -> None:
    """A draw that cannot be worked is passed over, so a mistyped choice would go unnoticed."""
    if isinstance(spec, list):
        for index, inner in enumerate(spec):
            _read_choices(inner, (*written, index))
    elif not (_is_word(spec) or _has_range(spec)):
        input_value(spec, written)


def _draw(spec: Any, value: Any, written: Path) -> Draw:
    """For an array, a range or a list of numbers serves each entry in turn."""
    if _is_word(spec):
        if value is None:
            fix = "Give it a value in the problem first."
            raise SolveError(f"`{spec}` needs a written value to start from", fix, written)
        with field_types.at(*written):
            return WORDS[spec](value)
    if not isinstance(spec, list):
        if mistyped := _MISTYPED_RANGE.fullmatch(str(spec)):
            fix = f"Write {mistyped[1]}..{mistyped[2]}."
            raise SolveError(f'cannot read "{str(spec)[:60]}" as a range', fix, written)
        one = _range(spec, written) if _has_range(spec) else lambda _: spec
        return (lambda random: _entrywise(one, value, random)) if isinstance(value, list) else one
    if not spec:
        raise SolveError("there is nothing to choose from here", _HOW, written)
    # Lists beside single values cannot be a choice of whole arrays.
    mixed = len({isinstance(inner, list) for inner in spec}) > 1
    if isinstance(value, list) and len(spec) == len(value) and (mixed or _has_draw(spec)):
        pairs = enumerate(zip(spec, value, strict=True))
        slots = [_draw(inner, entry, (*written, index)) for index, (inner, entry) in pairs]
        return lambda random: [slot(random) for slot in slots]
    choices = [_choice(inner, (*written, index)) for index, inner in enumerate(spec)]
    whole = any(isinstance(inner, list) for inner in spec)
    return lambda random: _entrywise(
        lambda r: r.choice(choices)(r), None if whole else value, random
    )


def _choice(spec: Any, written: Path) -> Draw:
    if _is_word(spec):
        fix = f"Write `{spec}` alone, or give a rule for each entry of the list."
        raise SolveError(f"`{spec}` cannot be one of several choices", fix, written)
    if not _has_range(spec):
        return lambda _: spec
    return _draw(spec, spec if isinstance(spec, list) else None, written)


def _entrywise(draw: Draw, value: Any, random: Random) -> Any:
    if isinstance(value, list):
        return [_entrywise(draw, entry, random) for entry in value]
    return draw(random)


def _is_word(spec: Any) -> bool:
    return isinstance(spec, str) and spec in WORDS


def _has_draw(spec: list[Any]) -> bool:
    return any(_has_draw(x) if isinstance(x, list) else _is_word(x) or _has_range(x) for x in spec)


def _has_range(spec: Any) -> bool:
    return any(map(_has_range, spec)) if isinstance(spec, list) else ".." in str(spec)


def _range(spec: Any, written: Path) -> Draw:
    text = squeezed(str(spec).replace("−", "-"))
    found = _RANGE.fullmatch(text) if len(text) < 200 else None
    typed = [part for part in found.groups() if part] if found else []
    with field_types.at(*written):
        bounds: list[Any] = [decimal(part) for part in typed]
    if not bounds or None in bounds:
        raise SolveError(f'cannot read "{text[:60]}" as a range', _HOW, written)
    finest = min(int(Decimal(part).as_tuple().exponent) for part in typed)
    low, high, step = (*bounds, Fraction(10) ** finest)[:3]
    if low > high or step <= 0:
        fix = "Put the smaller number first, and use a step above 0."
        raise SolveError(f'the range "{text}" is empty', fix, written)
    count = (high - low) // step
    # Whole numbers over one denominator are several times quicker than fractions.
    scale = math.lcm(low.denominator, step.denominator)
    first, gap = int(low * scale), int(step * scale)
    return lambda random: quotient(first + gap * random.randrange(count + 1), scale)


def changed(data: dict[str, Any], values: list[tuple[Path, Any]]) -> Any:
    """A copy of `data` with each value put at its path."""
    data = dict(data)
    copies: dict[Path, Any] = {(): data}
    try:
        for path, value in values:
            owner = copies.get(start := path[:-1]) or _copied(start, copies)
            owner[path[-1]] = value
            if path in copies:
                copies = {at: each for at, each in copies.items() if at[: len(path)] != path}
    except (LookupError, TypeError):
        raise SolveError(
            "two of its rules clash", "Vary a list or its entries, not both."
        ) from None
    return data


def _copied(path: Path, copies: dict[Path, Any]) -> Any:
    """What is at `path`, copied unless it is among the `copies` already."""
    if path not in copies:
        owner = _copied(path[:-1], copies)
        found = owner[path[-1]]
        copies[path] = owner[path[-1]] = dict(found) if isinstance(found, dict) else list(found)
    return copies[path]
