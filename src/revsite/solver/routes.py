"""Other ways through a worksheet: rounding as one goes, or making a known mistake."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from revsite.solver import formatting
from revsite.solver.arrays import each
from revsite.solver.expressions import evaluate, names_in
from revsite.solver.numbers import ends_within, metered
from revsite.solver.statement import SolveError
from revsite.solver.worksheet import Expression, Mistake, Value, Worksheet

_MOST_EXTRA_PLACES = 4
_FEW_UNITS = 3.5
# Below this, more places would be absurd: such a number is given by its significant figures.
_TINY = 5e-5


def asked(sheet: Worksheet) -> set[str]:
    return {name for step in sheet.steps for ask in step.asks for row in ask.rows for name in row}


def entries(value: Value) -> list[Any]:
    return list(value.flat) if isinstance(value, np.ndarray) else [value]


def rounded(sheet: Worksheet) -> dict[str, Value]:
    """What a student gets who rounds each asked cell to the sheet's places and carries it on."""
    values = _rounded(sheet, asked(sheet), sheet.places)
    return {name: values.get(name, cell.value) for name, cell in sheet.cells.items()}


def mistaken(sheet: Worksheet, mistake: Mistake) -> dict[str, Value]:
    """What the mistake leads to. A cell that it makes impossible, such as log(0), is left out."""
    return _rework(sheet, mistake.cells, lambda _, value: value)


def places_needed(sheet: Worksheet) -> int:
    """The fewest places, from the sheet's own up, at which rounding does not lead astray.

    Straying is measured in the sheet's own last place: a factor of 15 makes 15 times the error
    at any number of places.
    """
    names = asked(sheet)
    exact = {name: entries(sheet.cells[name].value) for name in names}
    for places in range(sheet.places, sheet.places + _MOST_EXTRA_PLACES):
        if all(ends_within(entry, places) for name in names for entry in exact[name]):
            return places
        route = _rounded(sheet, names, places)
        if all(x in route and _close(exact[x], route[x], sheet.places, places) for x in names):
            return places
    return sheet.places + _MOST_EXTRA_PLACES


def _close(exact: list[Any], carried: Value, wanted: int, places: int) -> bool:
    slack, hidden, others = _FEW_UNITS * 10.0**-wanted, 10.0**-places / 2, entries(carried)
    try:
        pairs = [(float(a), float(b)) for a, b in zip(exact, others, strict=True)]
    except (OverflowError, ValueError):
        return exact == others
    return all(
        abs(a - b) <= max(slack, 1e-6 * abs(a)) and not _TINY <= abs(a) < hidden for a, b in pairs
    )


def _rounded(sheet: Worksheet, names: set[str], places: int) -> dict[str, Value]:
    def carry(name: str, value: Value) -> Value:
        if name not in names:
            return value
        if isinstance(value, np.ndarray):
            return each(lambda entry: carry(name, entry), value)  # type: ignore[arg-type,return-value]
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
