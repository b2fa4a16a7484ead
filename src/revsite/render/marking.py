"""A worksheet as the browser marks it: `js/logic/marking.js` reads what this writes.

The browser works only with scalars. What it cannot work out, such as an array or the norm of
one, is sent as its value, and an array becomes a cell per entry.
"""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from revsite.solver import formatting, operations, routes
from revsite.solver.numbers import ends_within
from revsite.solver.worksheet import Ask, Expression, Mistake, Name, Number, Value, Worksheet

Tree: TypeAlias = "float | str | list[Tree]"

# A very small or very large answer is wanted to this many significant figures.
FIGURES = 3
_VAST_WHOLE = 1e15


class _NotScalarError(Exception):
    """An expression needs arrays, or an operation that the browser lacks."""


def operations_script() -> str:
    """`revsite.operations`: the scalar rows of the solver's table."""
    rows = "".join(f'    "{name}": {source},\n' for name, source in _spellings().items())
    return (
        '"use strict";\nrevsite.operations = (() => {\n'
        "  const tie = (a, b) => Math.abs(a - b) < 1e-9;\n"
        f"  return {{\n{rows}  }};\n}})();\n"
    )


def rounded_route(sheet: Worksheet) -> dict[str, Value]:
    """What rounding each answer and carrying it on gives; nothing, if no answer needs rounding."""
    values = (sheet.cells[name].value for name in routes.asked(sheet))
    exact = (ends_within(entry, sheet.places) for v in values for entry in routes.entries(v))
    if not sheet.figures and all(exact):
        return {}
    return routes.rounded(sheet)


def scheme(sheet: Worksheet, rounded: Mapping[str, Value]) -> dict[str, Any]:
    arrays = {name for name, cell in sheet.cells.items() if isinstance(cell.value, np.ndarray)}
    answers = _answers(sheet, rounded)
    inputs: dict[str, float] = {}
    cells: list[tuple[str, Tree]] = []
    stored = []
    for name, cell in sheet.cells.items():
        if cell.expression is None and name not in answers and name not in arrays:
            inputs[name] = _number(cell.value)
        elif name not in arrays and (tree := _scalar_tree(cell.expression, arrays)) is not None:
            cells.append((name, tree))
        else:
            stored.append(name)
            entries = entries_of(name, cell.value).items()
            cells += [entry for entry in entries if name not in arrays or entry[0] in answers]
    return {
        "places": sheet.places,
        "figures": sheet.figures or FIGURES,
        **({"significant": True} if sheet.figures else {}),
        "steps": [
            {
                "cells": step.cells,
                "focus": step.focus,
                "asks": [_ask(sheet, ask) for ask in step.asks],
            }
            for step in sheet.steps
        ],
        "cells": cells,
        "mistakes": [_mistake(sheet, each, arrays, stored, answers) for each in sheet.mistakes],
        "inputs": inputs,
        "answers": answers,
    }


def entries_of(name: str, value: Value) -> dict[str, float]:
    """A cell's value under the names of its boxes: `x`, or `v#0`, `v#1`, ... for an array."""
    if isinstance(value, np.ndarray):
        return {f"{name}#{index}": _number(entry) for index, entry in enumerate(value.flat)}
    return {name: _number(value)}


def drifts(exact: float, carried: float, sheet: Worksheet) -> bool:
    """Whether the rounded route ends on another answer than the exact value, rounded."""
    return abs(exact - carried) > 0.5000001 * 10.0 ** -_places(exact, sheet)


@cache
def _spellings() -> dict[str, str]:
    return operations.browser_spellings()


def _number(value: Any) -> float:
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _tree(expression: Expression, arrays: set[str]) -> Tree:
    if isinstance(expression, Name):
        if expression.cell in arrays:
            raise _NotScalarError
        return expression.cell
    if isinstance(expression, Number):
        return _number(expression.value)
    if expression.operation not in _spellings():
        raise _NotScalarError
    return [expression.operation, *[_tree(operand, arrays) for operand in expression.operands]]


def _scalar_tree(expression: Expression | None, arrays: set[str]) -> "Tree | None":
    try:
        return None if expression is None else _tree(expression, arrays)
    except _NotScalarError:
        return None


def _places(value: float, sheet: Worksheet) -> int:
    """The places that a box wants: the sheet's, unless those hide the number or never end."""
    hidden = 0 < abs(value) < 10**-sheet.places / 2
    vast = abs(value) >= (_VAST_WHOLE if isinstance(value, int) else routes.VAST)
    if (sheet.figures or hidden or vast) and value and math.isfinite(value):
        return formatting.places_for(float(value), sheet.figures or FIGURES)
    return sheet.places


def _answers(sheet: Worksheet, rounded: Mapping[str, Value]) -> dict[str, list[float]]:
    """For each box `[exact, rounded, places]`, less what at the end says nothing new."""
    answers = {}
    for name in (name for step in sheet.steps for name in routes.asked_in(step)):
        carried = entries_of(name, rounded[name]) if rounded else {}
        for box, exact in entries_of(name, sheet.cells[name].value).items():
            places, other = _places(exact, sheet), carried.get(box, exact)
            # Digits that no marking needs are dropped, since they do not compress.
            answer = [round(exact, places + 4), round(other, places + 4), places]
            if places == sheet.places:
                del answer[2 if drifts(exact, other, sheet) else 1 :]
            answers[box] = answer
    return answers


def _ask(sheet: Worksheet, ask: Ask) -> dict[str, Any]:
    first = sheet.cells[ask.rows[0][0]]
    rows: Any = ask.rows
    if isinstance(first.value, np.ndarray):
        boxes = list(entries_of(first.name, first.value))
        width = first.value.shape[-1] if first.value.ndim else 1
        rows = [boxes[start : start + width] for start in range(0, len(boxes), width or 1)]
    described = {"rows": rows, "form": ask.form, "final": ask.final, "unit": first.unit}
    return {field: value for field, value in described.items() if value}


def _mistake(
    sheet: Worksheet,
    mistake: Mistake,
    arrays: set[str],
    stored: list[str],
    answers: Mapping[str, object],
) -> dict[str, Tree]:
    """The cells that a mistake replaces, and the stored values that it changes."""
    trees = {name: _scalar_tree(each, arrays) for name, each in mistake.cells.items()}
    replaced = {name: t for name, t in trees.items() if t is not None and name not in arrays}
    unworkable = [name for name in dict.fromkeys([*stored, *trees]) if name not in replaced]
    if all(sheet.cells[name].expression is None for name in unworkable):
        return replaced
    values = routes.mistaken(sheet, mistake)
    for name in unworkable:
        entries = entries_of(name, values.get(name, math.nan)).items()
        replaced.update(entry for entry in entries if name not in arrays or entry[0] in answers)
    return replaced
