"""A worksheet while a kind is writing it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal

import numpy as np

from revsite import decimal_marks, limits
from revsite.i18n import _, pgettext
from revsite.solver.expressions.evaluation import evaluate
from revsite.solver.expressions.nodes import Call, Expression, Name
from revsite.solver.expressions.symbolic import Symbolic, Unknown
from revsite.solver.expressions.tex import words
from revsite.solver.numbers.exact import LimitError, spend, whole
from revsite.solver.numbers.formatting import show
from revsite.solver.numbers.values import Scalar
from revsite.solver.statement_and_errors import Conventions
from revsite.solver.worksheet.figure_data import Drawing
from revsite.solver.worksheet.model import (
    Ask,
    Cell,
    FormulaKey,
    Grid,
    Mistake,
    Step,
    Table,
    Unfollowed,
    Worksheet,
)

# What keeping and printing a cell costs, in steps of arithmetic.
_CELL_STEPS = 5
_CELL = attrgetter("cell")


class WorksheetBuilder:
    """Text given to its methods has formulas between dollar signs."""

    def __init__(self, kind: str, conventions: Conventions, places: int) -> None:
        self.kind, self.conventions, self.places = kind, conventions, places
        self.cells: dict[str, Cell] = {}
        self.values: dict[str, Any] = {}
        self.grids: dict[str, Grid] = {}
        self.unfollowed: list[Unfollowed] = []
        self._grid_cells = 0
        self.steps: list[Step] = []
        self.section = ""
        self.branches: list[tuple[str, bool]] = []
        self.tied = False
        self.has_parts = False
        self._slips: dict[str, dict[str, Expression]] = {}
        self.unknowns: dict[str, Unknown] = {}
        self.formulas: dict[str, FormulaKey] = {}
        self.from_formulas: dict[str, Expression] = {}
        self.uses: dict[str, tuple[str, ...]] = {}
        self.formula_slips: dict[str, dict[str, Symbolic]] = {}
        self.alternatives: dict[str, tuple[dict[str, Expression], ...]] = {}

    def given(self, name: str, symbol: str, value: Scalar | int, unit: str = "") -> Name:
        return self.add(
            Cell(name, symbol, None, whole(value) if isinstance(value, int) else value, unit)
        )

    def givens(self, name: str, symbol: str, array: Any, first: int = 1) -> Any:
        """A cell per entry, in nested lists. Subscripts count from `first`."""
        values = np.asarray(array, dtype=object)
        names = np.empty(values.size, dtype=object)
        cells, symbols = _entries(name, symbol, values.shape, first)
        names[:] = list(map(self.given, cells, symbols, values.flat))
        return names.reshape(values.shape).tolist()

    def cell(
        self,
        name: str,
        symbol: str,
        expression: Expression,
        terse: bool = False,
        **slips: Expression,
    ) -> Name:
        """`slips` are what known mistakes, by name, put in the expression's place."""
        expression = _interned(expression)
        for mistake, wrong in slips.items():
            if wrong != expression:
                self.slip(mistake, name, _interned(wrong))
        return self.add(
            Cell(name, symbol, expression, evaluate(expression, self.values), "", terse)
        )

    def add(self, cell: Cell) -> Name:
        if len(self.cells) - self._grid_cells >= limits.CELLS:
            fix = "Use smaller inputs: the working is meant to be done by hand."
            raise LimitError(f"this problem has more than {limits.CELLS:,} numbers in it", fix)
        spend(_CELL_STEPS)
        self.cells[cell.name], self.values[cell.name] = cell, cell.value
        return Name(cell.name)

    def add_grid(self, name: str, grid: Grid, cells: Sequence[Cell]) -> None:
        """An array's entries are limited by the arithmetic that they take, not by their count."""
        spend(_CELL_STEPS + len(cells))
        self.grids[name] = grid
        self._grid_cells += len(cells)
        for cell in cells:
            self.cells[cell.name], self.values[cell.name] = cell, cell.value

    def slip(self, mistake: str, cell: str, expression: Expression) -> None:
        self._slips.setdefault(mistake, {})[cell] = expression

    def formula_slip(self, mistake: str, cell: str, wrong: Symbolic) -> None:
        self._slips.setdefault(mistake, {})
        self.formula_slips.setdefault(mistake, {})[cell] = wrong

    def __getitem__(self, name: Name) -> Any:
        return self.values[name.cell]

    def symbol(self, name: Name) -> str:
        return self.cells[name.cell].symbol

    def tex(self, name: Name) -> str:
        return show(self[name], places=self.places).tex

    def text(self, name: Name) -> str:
        return decimal_marks.in_text(show(self[name], places=self.places).text)

    def ask(self, name: Name, final: bool = False) -> Ask:
        return _ask_by_symbol(name.cell, self.cells[name.cell].symbol, final)

    def task(self, request: str, facts: str = "") -> str:
        """What the question asks for. Where the author's parts do the asking, only its `facts`."""
        return facts if self.has_parts else request

    def step(
        self,
        title: str,
        rule: str,
        cells: Iterable[Name],
        asks: Iterable[Ask] = (),
        remark: str = "",
        focus: Iterable[str] = (),
        table: Table | None = None,
        folded: bool = False,
        follows: bool = True,
    ) -> None:
        self.steps.append(
            Step(
                words(title),
                words(rule),
                cell_names(cells),
                tuple(asks),
                words(remark),
                table,
                self.section,
                folded,
                tuple(focus),
                follows,
            )
        )

    def finish(
        self,
        title: str,
        question: Iterable[str],
        results: dict[str, Any],
        inputs: dict[str, Any],
        mistakes: dict[str, tuple[str, str]],
        drawing: Drawing | None = None,
        id_prefix: str = "",
    ) -> Worksheet:
        """`mistakes` has the label and the advice of each one that a slip may have named.

        `id_prefix` sets them apart where their names mean something else in another kind.
        """
        return Worksheet(
            self.kind,
            title,
            tuple(map(words, filter(None, question))),
            self.cells,
            tuple(self.steps),
            results,
            inputs,
            self.places,
            tuple(
                Mistake(
                    name,
                    _(label),
                    words(_(advice)),
                    self._slips[name],
                    id_prefix + name,
                    self.alternatives.get(name, ()),
                    self.formula_slips.get(name, {}),
                )
                for name, (label, advice) in mistakes.items()
                if name in self._slips
            ),
            drawing,
            tuple(self.branches),
            self.tied,
            grids=self.grids,
            unfollowed=tuple(self.unfollowed),
            unknowns=self.unknowns,
            formulas=self.formulas,
            from_formulas=self.from_formulas,
            uses=self.uses,
        )


@lru_cache(maxsize=256)
def _entries(
    name: str, symbol: str, shape: tuple[int, ...], first: int
) -> tuple[list[str], list[str]]:
    """The cell and the symbol of each entry of an array."""
    places = list(np.ndindex(shape))
    subscripts = [",".join([str(index + first) for index in at]) for at in places]
    cells = [".".join([name, *map(str, at)]) for at in places]
    return cells, [f"{symbol}_{{{each}}}" for each in subscripts]


@lru_cache(maxsize=4096)
def _interned(expression: Expression) -> Expression:
    """An earlier variant's equal expression, which the caches downstream find without comparing."""
    return expression


def ask(
    label: str,
    *rows: Iterable[Name],
    form: Literal["number", "shape", "array", "yes_no"] = "number",
    final: bool = False,
) -> Ask:
    return Ask(words(label), tuple(map(cell_names, rows)), form, final)


@lru_cache(maxsize=4096)
def _ask_by_symbol(cell: str, symbol: str, final: bool) -> Ask:
    return ask(f"${symbol}$", [Name(cell)], final=final)


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> Table:
    return Table(tuple(map(words, header)), tuple(tuple(map(words, row)) for row in rows))


def cell_names(names: Iterable[Name]) -> tuple[str, ...]:
    return tuple(map(_CELL, names))


def total(terms: Sequence[Expression]) -> Expression:
    return terms[0] if len(terms) == 1 else Call("add", tuple(terms))


def product(factors: Sequence[Expression]) -> Expression:
    result = factors[0]
    for factor in factors[1:]:
        result = result * factor
    return result


def listed(phrases: Sequence[str]) -> str:
    """As in "a, b and c"."""
    first, *rest = phrases or [""]
    for phrase in rest[:-1]:
        # Translators: The start of a list, as in "a, b and c".
        first = pgettext("list", "{first}, {next}").format(first=first, next=phrase)
    # Translators: The end of a list, as in "a, b and c".
    last = pgettext("list", "{first} and {last}")
    return last.format(first=first, last=rest[-1]) if rest else first
