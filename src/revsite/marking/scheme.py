"""A worksheet as the browser marks it: `js/logic/marking.js` reads what this writes.

The browser works only with scalars. An array becomes a cell per entry, and its arithmetic is
written out. What cannot be, such as a sort or an inverse, is sent as its value.
"""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from revsite.solver.expressions.evaluation import names_in
from revsite.solver.expressions.nodes import Call, Expression, Name, Number
from revsite.solver.numbers import formatting
from revsite.solver.numbers.exact import ends_within
from revsite.solver.numbers.values import Value
from revsite.solver.operations import table
from revsite.solver.worksheet import recompute
from revsite.solver.worksheet.model import Ask, Mistake, Worksheet
from revsite.solver.worksheet.unrolling import entry_name, unrolled

Tree: TypeAlias = "float | str | list[Tree]"
Shapes: TypeAlias = Mapping[str, tuple[int, ...]]

# A very small or very large answer is wanted to this many significant figures.
FIGURES = 3
_VAST_WHOLE = 1e15
# A larger array has no answer boxes, and is not sent.
_MOST_ENTRIES = 64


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
    values = (sheet.cells[name].value for name in recompute.asked(sheet))
    exact = (ends_within(entry, sheet.places) for v in values for entry in recompute.entries(v))
    if not sheet.figures and all(exact):
        return {}
    return recompute.rounded(sheet)


def scheme(sheet: Worksheet, rounded: Mapping[str, Value]) -> dict[str, Any]:
    shapes = {
        name: cell.value.shape
        for name, cell in sheet.cells.items()
        if isinstance(cell.value, np.ndarray)
    }
    answers = _answers(sheet, rounded)
    inputs: dict[str, float] = {}
    cells: dict[str, Tree] = {}
    stored = []
    for name, cell in sheet.cells.items():
        if _is_large(shapes.get(name, ())):
            continue
        if cell.expression is None and name not in answers:
            inputs |= entries_of(name, cell.value)
        elif trees := _trees(name, cell.expression, shapes):
            cells |= trees
        else:
            stored.append(name)
            cells |= entries_of(name, cell.value)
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
        "cells": list(cells.items()),
        "mistakes": [_mistake(sheet, each, shapes, stored) for each in sheet.mistakes],
        "inputs": inputs,
        "answers": answers,
    }


def entries_of(name: str, value: Value) -> dict[str, float]:
    """A cell's value under the names of its boxes: `x`, or `v#0`, `v#1`, ... for an array."""
    if isinstance(value, np.ndarray):
        return {entry_name(name, index): _number(entry) for index, entry in enumerate(value.flat)}
    return {name: _number(value)}


def drifts(exact: float, carried: float, sheet: Worksheet) -> bool:
    """Whether the rounded route ends on another answer than the exact value, rounded."""
    return abs(exact - carried) > 0.5000001 * 10.0 ** -_places(exact, sheet)


@cache
def _spellings() -> dict[str, str]:
    return table.browser_spellings()


def _number(value: Any) -> float:
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _tree(expression: Expression, shapes: Shapes) -> Tree:
    if isinstance(expression, Name):
        if expression.cell in shapes:
            raise _NotScalarError
        return expression.cell
    if isinstance(expression, Number):
        return _number(expression.value)
    if expression.operation not in _spellings():
        raise _NotScalarError
    return [expression.operation, *[_tree(operand, shapes) for operand in expression.operands]]


def _is_large(shape: tuple[int, ...]) -> bool:
    return math.prod(shape) > _MOST_ENTRIES


def _listed(expression: Expression) -> list[Expression]:
    if isinstance(expression, Call) and expression.operation == "list":
        return [entry for operand in expression.operands for entry in _listed(operand)]
    return [expression]


def _trees(name: str, expression: Expression | None, shapes: Shapes) -> dict[str, Tree]:
    """A tree for each of a cell's entries, or none if the browser cannot work it out."""
    if expression and shapes:
        named = tuple((each, shapes[each]) for each in names_in(expression) if each in shapes)
        if any(_is_large(shape) for _, shape in named):
            return {}
        expression = unrolled(expression, named) if named or name in shapes else expression
    try:
        trees = [_tree(entry, shapes) for entry in _listed(expression)] if expression else []
    except _NotScalarError:
        return {}
    if len(trees) != math.prod(shapes.get(name, ())):
        return {}
    if name not in shapes:
        return {name: trees[0]}
    return {entry_name(name, index): tree for index, tree in enumerate(trees)}


def _places(value: float, sheet: Worksheet) -> int:
    """The places that a box wants: the sheet's, unless those hide the number or never end."""
    hidden = 0 < abs(value) < 10**-sheet.places / 2
    vast = abs(value) >= (_VAST_WHOLE if isinstance(value, int) else recompute.VAST)
    if (sheet.figures or hidden or vast) and value and math.isfinite(value):
        return formatting.places_for(float(value), sheet.figures or FIGURES)
    return sheet.places


def _answers(sheet: Worksheet, rounded: Mapping[str, Value]) -> dict[str, list[float]]:
    """For each box `[exact, rounded, places]`, less what at the end says nothing new."""
    answers = {}
    for name in (name for step in sheet.steps for name in recompute.asked_in(step)):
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
    sheet: Worksheet, mistake: Mistake, shapes: Shapes, stored: list[str]
) -> dict[str, Tree]:
    """The cells that a mistake replaces, and the stored values that it changes."""
    trees = {name: _trees(name, each, shapes) for name, each in mistake.cells.items()}
    replaced = {box: tree for each in trees.values() for box, tree in each.items()}
    unworkable = [name for name in dict.fromkeys([*stored, *trees]) if not trees.get(name)]
    if all(sheet.cells[name].expression is None for name in unworkable):
        return replaced
    values = recompute.mistaken(sheet, mistake)
    for name in unworkable:
        if not _is_large(shapes.get(name, ())):
            replaced |= entries_of(name, values.get(name, math.nan))
    return replaced
