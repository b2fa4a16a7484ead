"""A formula as the browser marks it, in formula/logic/typed_formulas.js.

For the key `2*x`, the record has the `key` ["multiply", 2, "x"], and the unknown x with its range.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, structs

from revsite.marking.browser_trees import Tree, tree
from revsite.solver.expressions import symbolic
from revsite.solver.expressions.evaluation import names_in
from revsite.solver.expressions.to_scalars import entry_names
from revsite.solver.statement_and_errors import Conventions
from revsite.solver.worksheet.model import FormulaKey, Mistake, Worksheet

_LOG_BASES = {"10": 10, "2": 2}


class Scalars(Struct, frozen=True, omit_defaults=True):
    shape: tuple[int, ...]
    entries: list[Tree]
    parts: list[tuple[str, Tree]] = []


class Named(Struct, frozen=True, omit_defaults=True):
    """What an entry may name. Trees call its entries by its `cells`. A formula is `of` unknowns."""

    name: str
    tex: str
    shape: tuple[int, ...]
    cells: tuple[str, ...]
    of: tuple[str, ...] = ()


class Unknown(Named, frozen=True, kw_only=True):
    low: float
    high: float
    whole: bool = False


class Formula(Struct, frozen=True, omit_defaults=True):
    """typed_formulas.js describes each field, and a test holds the two to one shape."""

    key: Scalars
    unknowns: list[Unknown]
    places: int
    figures: int = 0
    names: list[Named] = []
    integrated: str = ""
    log: int = 0
    mistakes: list[tuple[int, Scalars]] = []
    follow: Scalars | None = None


def formula(
    key: FormulaKey,
    unknowns: Iterable[symbolic.Unknown],
    mistakes: Sequence[Mistake],
    conventions: Conventions,
    names: Iterable[Named] = (),
) -> Formula:
    return Formula(
        _scalars(key.key),
        list(map(_unknown, unknowns)),
        conventions.places,
        conventions.figures,
        list(names),
        key.integral_in,
        _LOG_BASES.get(conventions.log or "", 0),
        [
            (index, _scalars(key.mistakes[each.name]))
            for index, each in enumerate(mistakes)
            if each.name in key.mistakes
        ],
        _scalars(key.follow) if key.follow else None,
    )


def of_sheet(sheet: Worksheet, conventions: Conventions) -> dict[str, Formula]:
    conventions = structs.replace(conventions, places=sheet.places, figures=sheet.figures)
    return {
        cell: formula(
            key,
            sheet.unknowns.values(),
            sheet.mistakes,
            conventions,
            [each for each in _named(key, sheet) if len(each.shape) <= 2],
        )
        for cell, key in sheet.formulas.items()
    }


def cells_used(sheet: Worksheet) -> Iterator[str]:
    """The names in all that the browser needs to follow the sheet's formulas."""
    expressions = list(sheet.from_formulas.values())
    for key in sheet.formulas.values():
        yield from (cell for each in _named(key, sheet) for cell in each.cells)
        if key.follow:
            expressions += [*key.follow.entries, *dict(key.follow.parts).values()]
    for expression in expressions:
        yield from names_in(expression)


def _named(key: FormulaKey, sheet: Worksheet) -> Iterator[Named]:
    for name, held in key.names.items():
        if grid := sheet.grids.get(held):
            yield Named(name, grid.symbol, grid.shape, grid.cells)
        elif isinstance(value := sheet.cells[held].value, symbolic.Symbolic):
            cells, of = entry_names(held, value.shape), tuple(x.name for x in value.unknowns)
            yield Named(name, sheet.cells[held].symbol, value.shape, cells, of)
        else:
            yield Named(name, sheet.cells[held].symbol, (), (held,))


def _unknown(x: symbolic.Unknown) -> Unknown:
    cells = entry_names(x.name, x.shape)
    return Unknown(x.name, x.symbol, x.shape, cells, low=x.low, high=x.high, whole=x.whole)


def _scalars(scalars: symbolic.Scalars) -> Scalars:
    parts = [(name, tree(each)) for name, each in scalars.parts]
    return Scalars(scalars.shape, list(map(tree, scalars.entries)), parts)
