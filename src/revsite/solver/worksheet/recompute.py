"""Other ways through a worksheet: rounding as one goes, or making a known mistake."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from revsite.solver.expressions.evaluation import evaluate, names_in
from revsite.solver.expressions.nodes import Expression
from revsite.solver.numbers import formatting
from revsite.solver.numbers.exact import ends_within, metered, round_to
from revsite.solver.numbers.values import Scalar, Value
from revsite.solver.operations.array_functions import each
from revsite.solver.statement import SolveError
from revsite.solver.worksheet.model import Mistake, Step, Worksheet

_MOST_EXTRA_PLACES = 4
_FEW_UNITS = 3.5
# Rounding may change an answer by this share of itself: 0.0054 must not be asked as 0.01.
_LOST = 0.2
# Outside these, places are beside the point: such a number is given by its significant figures.
_TINY, VAST = 5e-5, 1e8


def asked_in(step: Step) -> list[str]:
    return [name for ask in step.asks for row in ask.rows for name in row]


def asked(sheet: Worksheet) -> set[str]:
    return {name for step in sheet.steps for name in asked_in(step)}


def entries(value: Value) -> list[Any]:
    return list(value.flat) if isinstance(value, np.ndarray) else [value]


def rounded(sheet: Worksheet) -> dict[str, Value]:
    """What a student gets who rounds each asked cell to the sheet's places and carries it on."""
    values = _rounded(sheet, asked(sheet), sheet.places, sheet.figures)
    return {name: values.get(name, cell.value) for name, cell in sheet.cells.items()}


def mistaken(sheet: Worksheet, mistake: Mistake) -> dict[str, Value]:
    """What the mistake leads to. A cell that it makes impossible, such as log(0), is left out."""
    return _rework(sheet, mistake.cells, lambda _, value: value)


def places_needed(sheet: Worksheet) -> int:
    """The fewest places, from the sheet's own up, at which rounding does not lead astray.

    Straying is measured in the sheet's own last place: a factor of 15 makes 15 times the error
    at any number of places. Where a few more would not help, none are added.
    """
    names = asked(sheet)
    exact = {name: entries(sheet.cells[name].value) for name in names}
    for places in range(sheet.places, sheet.places + _MOST_EXTRA_PLACES + 1):
        if all(ends_within(entry, places) for name in names for entry in exact[name]):
            return places
        route = _rounded(sheet, names, places)
        if all(x in route and _close(exact[x], route[x], sheet.places, places) for x in names):
            return places
    return sheet.places


def figures_needed(sheet: Worksheet) -> int:
    """The same for significant figures, which subtracting two close numbers uses up."""
    names = asked(sheet)
    share = Fraction(_FEW_UNITS) / 10 ** (sheet.figures - 1)

    def close(right: Scalar, got: Scalar) -> bool:
        return not right or abs(Fraction(got) / Fraction(right) - 1) <= share

    for figures in range(sheet.figures, sheet.figures + _MOST_EXTRA_PLACES + 1):
        route = _rounded(sheet, names, sheet.places, figures)
        if all(
            x in route and all(map(close, entries(sheet.cells[x].value), entries(route[x])))
            for x in names
        ):
            return figures
    return sheet.figures


def _close(exact: list[Any], carried: Value, wanted: int, places: int) -> bool:
    try:
        pairs = [(float(a), float(b)) for a, b in zip(exact, entries(carried), strict=True)]
    except (OverflowError, ValueError):
        return exact == entries(carried)
    for right, got in pairs:
        size = abs(right)
        if abs(right - got) > (size / 100 if size >= VAST else _FEW_UNITS * 10.0**-wanted):
            return False
        if places and size >= _TINY and abs(round(size, places) - size) > _LOST * size:
            return False
    return True


def _rounded(sheet: Worksheet, names: set[str], places: int, figures: int = 0) -> dict[str, Value]:
    def carry(name: str, value: Value) -> Value:
        if name not in names:
            return value
        return each(shortened, value) if isinstance(value, np.ndarray) else shortened(value)

    def shortened(value: Scalar) -> Scalar:
        if figures:
            return round_to(value, formatting.places_for(value, figures))
        return value if ends_within(value, places) else formatting.rounded(value, places)

    return _rework(sheet, {}, carry)


def _rework(
    sheet: Worksheet, replaced: Mapping[str, Expression], carry: Callable[[str, Value], Value]
) -> dict[str, Value]:
    values: dict[str, Value] = {}
    changed: set[str] = set()
    with metered():
        for name, cell in sheet.cells.items():
            value, expression = cell.value, replaced.get(name, cell.expression)
            try:
                if expression is not None and (
                    name in replaced or (changed and not changed.isdisjoint(names_in(expression)))
                ):
                    value = evaluate(expression, values)
                values[name] = value = carry(name, value)
            except (SolveError, KeyError):
                changed.add(name)
            if value is not cell.value:
                changed.add(name)
    return values
