"""A worksheet as the browser marks it: `js/logic/marking.js` reads what this writes.

Every cell is a scalar, so the browser needs only the scalar rows of the table of operations.
A step that an earlier slip cannot be followed into has `"follows": false`.
"""

import math
from collections.abc import Collection, Mapping
from typing import Any, TypeAlias

from revsite.solver.expressions.evaluation import names_in
from revsite.solver.expressions.nodes import Expression, Name, Number
from revsite.solver.numbers import formatting
from revsite.solver.numbers.exact import ends_within
from revsite.solver.numbers.values import Scalar
from revsite.solver.operations import table
from revsite.solver.worksheet import recompute
from revsite.solver.worksheet.model import Ask, Mistake, Worksheet

Tree: TypeAlias = "float | str | list[Tree]"

# A very small or very large answer is wanted to this many significant figures.
FIGURES = 3
_VAST_WHOLE = 1e15


def operations_script() -> str:
    """`revsite.operations`: the scalar rows of the solver's table."""
    rows = "".join(
        f'    "{name}": {source},\n' for name, source in table.browser_spellings().items()
    )
    return (
        '"use strict";\nrevsite.operations = (() => {\n'
        "  const tie = (a, b) => Math.abs(a - b) < 1e-9;\n"
        f"  return {{\n{rows}  }};\n}})();\n"
    )


def rounded_route(sheet: Worksheet) -> dict[str, Scalar]:
    """What rounding each answer and carrying it on gives; nothing, if no answer needs rounding."""
    values = (sheet.cells[name].value for name in recompute.asked(sheet))
    if not sheet.figures and all(ends_within(value, sheet.places) for value in values):
        return {}
    return recompute.rounded(sheet)


def scheme(sheet: Worksheet, rounded: Mapping[str, Scalar]) -> dict[str, Any]:
    answers = _answers(sheet, rounded)
    needed = _needed(sheet)
    inputs: dict[str, float] = {}
    cells: dict[str, Tree] = {}
    for name, cell in sheet.cells.items():
        if name not in needed:
            continue
        if cell.expression is not None:
            cells[name] = _tree(cell.expression)
        else:
            (cells if name in answers else inputs)[name] = _number(cell.value)
    return {
        "places": sheet.places,
        "figures": sheet.figures or FIGURES,
        **({"significant": True} if sheet.figures else {}),
        "steps": [
            {
                "cells": step.cells,
                "focus": step.focus,
                "asks": [_ask(sheet, ask) for ask in step.asks],
                **({} if step.follows else {"follows": False}),
            }
            for step in sheet.steps
        ],
        "cells": list(cells.items()),
        "mistakes": [_mistake(sheet, each, needed) for each in sheet.mistakes],
        "inputs": inputs,
        "answers": answers,
    }


def drifts(exact: Scalar, carried: Scalar, sheet: Worksheet) -> bool:
    """Whether the rounded route ends on another answer than the exact value, rounded."""
    right = _number(exact)
    return abs(right - _number(carried)) > 0.5000001 * 10.0 ** -_places(right, sheet)


def _number(value: Any) -> float:
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _needed(sheet: Worksheet) -> Collection[str]:
    """The cells to send. Of a problem with arrays, only those that lead to an answer."""
    if not sheet.grids:
        return sheet.cells
    needed = recompute.asked(sheet)
    for name, cell in reversed(sheet.cells.items()):
        if name in needed:
            for form in (cell.expression, *[each.cells.get(name) for each in sheet.mistakes]):
                needed.update(names_in(form) if form else ())
    return needed


def _tree(expression: Expression) -> Tree:
    if isinstance(expression, Name):
        return expression.cell
    if isinstance(expression, Number):
        return _number(expression.value)
    if expression.operation == "inf":
        return ["divide", 1, 0]
    return [expression.operation, *map(_tree, expression.operands)]


def _places(value: float, sheet: Worksheet) -> int:
    """The places that a box wants: the sheet's, unless those hide the number or never end."""
    hidden = 0 < abs(value) < 10**-sheet.places / 2
    vast = abs(value) >= (_VAST_WHOLE if isinstance(value, int) else recompute.VAST)
    if (sheet.figures or hidden or vast) and value and math.isfinite(value):
        return formatting.places_for(float(value), sheet.figures or FIGURES)
    return sheet.places


def _answers(sheet: Worksheet, rounded: Mapping[str, Scalar]) -> dict[str, list[float]]:
    """For each box `[exact, rounded, places]`, less what at the end says nothing new."""
    answers = {}
    for name in (name for step in sheet.steps for name in recompute.asked_in(step)):
        exact = _number(sheet.cells[name].value)
        places, carried = _places(exact, sheet), _number(rounded.get(name, exact))
        # Digits that no marking needs are dropped, since they do not compress.
        answer = [round(exact, places + 4), round(carried, places + 4), places]
        if places == sheet.places:
            del answer[2 if drifts(exact, carried, sheet) else 1 :]
        answers[name] = answer
    return answers


def _ask(sheet: Worksheet, ask: Ask) -> dict[str, Any]:
    first = sheet.cells[ask.rows[0][0]]
    described = {"rows": ask.rows, "form": ask.form, "final": ask.final, "unit": first.unit}
    return {field: value for field, value in described.items() if value}


def _mistake(sheet: Worksheet, mistake: Mistake, needed: Collection[str]) -> dict[str, Tree]:
    """The cells that a mistake replaces, and its values for those that cannot be followed."""
    replaced = {name: _tree(each) for name, each in mistake.cells.items() if name in needed}
    if sheet.unfollowed:
        values = recompute.mistaken(sheet, mistake)
        for whole in sheet.unfollowed:
            for name in recompute.cells_of(sheet, whole.name):
                if name in needed and isinstance(sheet.cells[name].expression, Number):
                    replaced[name] = _number(values.get(name, math.nan))
    return replaced
