"""Other ways through a worksheet: rounding as one goes, or making a known mistake."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from revsite.solver.expressions.evaluation import distinct_names, evaluate, names_in
from revsite.solver.expressions.nodes import Expression, number
from revsite.solver.expressions.to_scalars import entry_names
from revsite.solver.numbers import formatting
from revsite.solver.numbers.exact import ends_within, metered, round_to
from revsite.solver.numbers.values import Scalar
from revsite.solver.numbers.word_values import Word
from revsite.solver.operations.array_functions import as_array
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.model import Mistake, Step, Unfollowed, Worksheet

_MOST_EXTRA_PLACES = 4
_FEW_UNITS = 3.5
# Rounding may change an answer by this share of itself: 0.0054 must not be asked as 0.01.
_LOST = 0.2
# Outside these, places are beside the point: such a number is given by its significant figures.
_TINY, VAST = 5e-5, 1e8


def asks_formula(sheet: Worksheet) -> bool:
    """Whether a student types one. Formulas that are only shown need no script in the browser."""
    return bool(sheet.formulas) and any(
        ask.form == "formula" for step in sheet.steps for ask in step.asks
    )


def asked_in(*steps: Step) -> list[str]:
    return [name for step in steps for ask in step.asks for row in ask.rows for name in row]


def asked(sheet: Worksheet) -> set[str]:
    """The numbers that are asked, and not the formulas."""
    cells = {x for step in sheet.steps for ask in step.asks for row in ask.rows for x in row}
    return cells - sheet.formulas.keys() if sheet.formulas else cells


def cells_of(sheet: Worksheet, name: str) -> tuple[str, ...]:
    """A grid's cells, or a cell alone."""
    return sheet.grids[name].cells if name in sheet.grids else (name,)


def rounded(sheet: Worksheet) -> dict[str, Scalar]:
    """What a student gets who rounds each asked cell to the sheet's places and carries it on."""
    values = _rounded(sheet, asked(sheet), sheet.places, sheet.figures)
    return {name: values.get(name, cell.value) for name, cell in sheet.cells.items()}


def mistaken(sheet: Worksheet, mistake: Mistake) -> dict[str, Scalar]:
    """What the mistake leads to. A cell that it makes impossible, such as log(0), is left out."""
    values: dict[str, Any] = _rework(sheet, mistake.cells, lambda _, value: value, mistake.name)
    # Algebra is not done again here, so what it gave from a value that has changed is left out.
    changed = (
        {name for name, cell in sheet.cells.items() if values.get(name) is not cell.value}
        if sheet.uses
        else set()
    )
    for name, cell in sheet.cells.items() if sheet.uses else ():
        used = [x for each in sheet.uses.get(name, ()) for x in cells_of(sheet, each)]
        if name in mistake.formulas:
            values[name] = mistake.formulas[name]
            changed.add(name)
        elif name not in changed and not changed.isdisjoint(
            used or names_in(cell.expression or number(0))
        ):
            del values[name]
            changed.add(name)
    return values


def places_needed(sheet: Worksheet) -> int:
    """The fewest places, from the sheet's own up, at which rounding does not lead astray.

    Straying is measured in the sheet's own last place: a factor of 15 makes 15 times the error
    at any number of places. Where a few more would not help, none are added.
    """
    names = asked(sheet)
    exact = {name: sheet.cells[name].value for name in names}
    for places in range(sheet.places, sheet.places + _MOST_EXTRA_PLACES + 1):
        if all(ends_within(value, places) for value in exact.values()):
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
        if type(right) is Word:
            return right == got
        return not right or abs(Fraction(got) / Fraction(right) - 1) <= share

    for figures in range(sheet.figures, sheet.figures + _MOST_EXTRA_PLACES + 1):
        route = _rounded(sheet, names, sheet.places, figures)
        if all(x in route and close(sheet.cells[x].value, route[x]) for x in names):
            return figures
    return sheet.figures


def _close(exact: Scalar, carried: Scalar, wanted: int, places: int) -> bool:
    if type(exact) is Word:
        return exact == carried
    if exact is carried and ends_within(exact, places):
        return True
    try:
        right, got = float(exact), float(carried)
    except OverflowError:
        return exact == carried
    size = abs(right)
    if abs(right - got) > (size / 100 if size >= VAST else _FEW_UNITS * 10.0**-wanted):
        return False
    return not (places and size >= _TINY and abs(round(size, places) - size) > _LOST * size)


def _rounded(sheet: Worksheet, names: set[str], places: int, figures: int = 0) -> dict[str, Scalar]:
    def carry(name: str, value: Scalar) -> Scalar:
        if name not in names or type(value) is Word:
            return value
        if figures:
            return round_to(value, formatting.places_for(value, figures))
        return value if ends_within(value, places) else formatting.rounded(value, places)

    return _rework(sheet, {}, carry)


def _rework(
    sheet: Worksheet,
    replaced: Mapping[str, Expression],
    carry: Callable[[str, Scalar], Scalar],
    mistake: str = "",
) -> dict[str, Scalar]:
    values: dict[str, Scalar] = {}
    changed: set[str] = set()
    unfollowed = {name: each for each in sheet.unfollowed for name in cells_of(sheet, each.name)}
    wholes: dict[str, dict[str, Scalar]] = {}
    with metered():
        for name, cell in sheet.cells.items():
            value, expression = cell.value, replaced.get(name, cell.expression)
            try:
                if (whole := unfollowed.get(name)) and (changed or mistake in whole.mistakes):
                    if whole.name not in wholes:
                        wholes[whole.name] = {}
                        wholes[whole.name] = _reworked_whole(sheet, whole, mistake, values)
                    value = wholes[whole.name][name]
                elif expression is not None and (
                    name in replaced
                    or (changed and not changed.isdisjoint(distinct_names(expression)))
                ):
                    value = evaluate(expression, values)
                values[name] = value = carry(name, value)
            except (SolveError, KeyError):
                changed.add(name)
            if value is not cell.value:
                changed.add(name)
    return values


def _reworked_whole(
    sheet: Worksheet, whole: Unfollowed, mistake: str, values: Mapping[str, Scalar]
) -> dict[str, Scalar]:
    """Its cells from `values`, or none if it no longer has the same shape."""

    def gathered(name: str) -> object:
        if (grid := sheet.grids.get(name)) is None:
            return values[name]
        return as_array([values[cell] for cell in grid.cells]).reshape(grid.shape)

    expression = whole.mistakes.get(mistake, whole.expression)
    result = as_array(evaluate(expression, {name: gathered(name) for name in names_in(expression)}))
    cells = entry_names(whole.name, result.shape)
    return (
        dict(zip(cells, result.flat, strict=True)) if cells == cells_of(sheet, whole.name) else {}
    )
