"""One step of a formula as scalar cells: its entries, the working that they share, its mistakes."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec import Struct

from revsite import i18n
from revsite.i18n import _
from revsite.solver.expressions import array_notation
from revsite.solver.expressions.angles import is_degrees
from revsite.solver.expressions.array_notation import counts_from_zero
from revsite.solver.expressions.evaluation import distinct_names, evaluate, parts, rewrite
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call, number
from revsite.solver.expressions.parse_and_check import Known
from revsite.solver.expressions.symbolic import Symbolic
from revsite.solver.expressions.tex import symbol_piece, tex
from revsite.solver.expressions.to_scalars import (
    Expansion,
    Shapes,
    entry_names,
    expand,
    is_silent,
    shapes_in,
    shared,
)
from revsite.solver.kinds.formula.constant_folding import with_counts
from revsite.solver.kinds.formula.recorded_decisions import Trace, form_of
from revsite.solver.numbers.exact import ZERO, LimitError
from revsite.solver.numbers.word_values import Word, words_in
from revsite.solver.operations.array_functions import as_array, is_mask
from revsite.solver.operations.operation import ATOM
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder
from revsite.solver.worksheet.model import Cell, Grid, Unfollowed

if TYPE_CHECKING:
    from revsite.solver.algebra.symbolic_evaluation import Algebra

MOST_BOXES = 36
# Entries are worked inside their matrix while a row's working has at most this many numbers.
_NUMBERS_IN_A_ROW = 10
# Up to the first count, each entry gets a line. Past it, the second count of them do.
_ALL_LINES, _SOME_LINES = 9, 3


def fits_boxes(value: Any) -> bool:
    shape = getattr(value, "shape", ())
    return 0 < math.prod(shape) <= MOST_BOXES and len(shape) <= 2


class Working(Struct, frozen=True):
    """`rule` is TeX. `lines` name the cells and grids that print, in order."""

    rule: str
    lines: tuple[str, ...]
    remark: str
    follows: bool


class StepWriter:
    """Writes a formula's inputs and steps into a worksheet, and knows them by name.

    An array `A` is the cells `A#0`, `A#1` and so on, whether it is given or worked out.
    """

    def __init__(self, sheet: WorksheetBuilder, trace: Trace) -> None:
        self.sheet, self.trace = sheet, trace
        self.known: dict[str, Known] = {}
        self.values: dict[str, Any] = {}
        self.symbols: dict[str, str] = {}
        self.rules: dict[str, str] = {}
        # Names that depend on what a student enters, and unasked ones that lose track of it.
        self._answers: frozenset[str] = frozenset()
        self._lost: set[str] = set()
        self._words: dict[str, list[Word]] = {}
        # The mistakes that the author names, anywhere in the problem.
        self.own_mistakes: set[str] = set()

    def given(self, name: str, symbol: str, value: Any, unit: str, choices: Sequence[Word]) -> None:
        self.remember(name, symbol, Known(value, unit))
        self._words[name] = list(choices) or words_in(value)
        shape = getattr(value, "shape", ())
        self._add(name, symbol, shape, (None,) * math.prod(shape), _entries(value), unit)

    def step(
        self,
        name: str,
        symbol: str,
        known: Known,
        asked: bool = False,
        shown: bool = False,
        mistakes: Sequence[tuple[str, Expression]] = (),
    ) -> Working:
        """`mistakes` has what each known mistake, by name, puts in the expression's place."""
        expression, value, sheet = known.expression, known.value, self.sheet
        assert expression is not None
        shapes = shapes_in(expression, self.values)
        expansion = self._expanded(name, expression, shapes)
        notation = self._notation(expansion, shapes) if shown else lambda _expression: ""
        printed = []
        for part in expansion.parts:
            values = [self._part_value(entry) for entry in part.entries]
            meaning = notation(part.meaning)
            lines = self._add(part.name, meaning, part.shape, part.entries, values)
            is_position = counts_from_zero(part.meaning) and bool(words_in(value))
            printed += [] if is_position or any(x is math.nan for x in values) else lines
        made = self._add_mistakes(name, mistakes, expansion)
        lines = self._add(
            name, symbol, expansion.shape, expansion.entries, _entries(value), known.unit
        )
        if not expansion.follows:
            sheet.unfollowed.append(Unfollowed(name, expression, made))
            self.trace.reusable = False
        follows = expansion.follows and self.follows(expression)
        self.note_answer(name, asked, bool(made) or self.depends(expression), follows)
        self.remember(name, symbol, known)
        self.trace.defined(name, expression, value, form_of)
        self._words[name] = self.possible_words(expression) if words_in(value) else []
        self.rules[name] = f"{symbol} = {notation(expression)}"
        shortened = 1 < len(lines) <= len(expansion.entries)
        remark = _("The other entries are found in the same way.") if shortened else ""
        return Working(self.rules[name], (*printed, *lines), remark, follows)

    def note_answer(self, name: str, asked: bool, depends: bool, follows: bool) -> None:
        if asked or depends:
            self._answers |= {name}
        if not asked and not follows:
            self._lost.add(name)

    def follows(self, expression: Expression) -> bool:
        """Whether every name in it keeps track of a student's earlier entries."""
        return self._lost.isdisjoint(distinct_names(expression))

    def has_formulas(self, expression: Expression) -> bool:
        return bool(self.sheet.unknowns) and any(
            isinstance(self.values[name], Symbolic) for name in distinct_names(expression)
        )

    def algebra(self) -> "Algebra":
        from revsite.solver.algebra.symbolic_evaluation import Algebra

        return Algebra(self.known)

    def depends(self, expression: Expression) -> bool:
        """Whether it uses anything that a student works out."""
        return not self._answers.isdisjoint(distinct_names(expression))

    def possible_words(self, expression: Expression) -> list[Word]:
        """Every word that it could come to, whatever the numbers."""
        match expression:
            case Name(name):
                return self._words[name]
            case Number(value):
                return words_in(value)
            case Call("where", (_, *sources)):
                pass
            case Call("index", (array, *_)):
                sources = [array]
            case Call(_, operands):
                sources = list(operands)
        return list(dict.fromkeys(x for source in sources for x in self.possible_words(source)))

    def notation(
        self,
        expression: Expression,
        symbols: Mapping[str, str],
        change: Callable[[Expression], Expression] = lambda written: written,
    ) -> str:
        """Its TeX, with `symbols` in place of some cells' own."""
        if self.has_formulas(expression):
            return self.algebra().tex(expression, self.symbols | dict(symbols))
        shown = change(self._written(expression))
        return tex(shown, lambda name: symbol_piece(symbols.get(name) or self.symbols[name]))

    def _written(self, expression: Expression) -> Expression:
        in_degrees = tuple(
            [x for x in distinct_names(expression) if is_degrees(self.known[x].unit)]
        )
        return _written(expression, self.values, in_degrees)

    def _expanded(self, name: str, expression: Expression, shapes: Shapes = ()) -> Expansion:
        counted = with_counts(expression, self.values, self.depends)
        shapes = shapes or shapes_in(expression, self.values)
        answers = self._answers.intersection([each for each, _shape in shapes])
        is_shared = counted is expression and shared(name, counted, shapes, answers)
        self.trace.reusable &= bool(is_shared)
        return expand(name, counted, self.values, shapes, answers)

    def cells(self, name: str) -> Any:
        """A name's cell, or its cells in nested lists."""
        shape = getattr(self.values[name], "shape", ())
        if not shape or name in self.sheet.formulas:
            return Name(name)
        return as_array(list(map(Name, entry_names(name, shape)))).reshape(shape).tolist()

    def _notation(self, expansion: Expansion, shapes: Shapes) -> Callable[[Expression], str]:
        """What gives the TeX of a step's expression, or of a part of it."""
        labels = tuple([(self.symbols[x], self.known[x].unit) for x, _shape in shapes])
        found = _notations(expansion, shapes, labels) if expansion.shared else {}

        def notation(expression: Expression) -> str:
            if expression not in found:
                shown = self._written(expression)
                found[expression] = tex(shown, lambda name: symbol_piece(self.symbols[name]))
            return found[expression]

        return notation

    def remember(self, name: str, symbol: str, known: Known) -> None:
        self.known[name], self.values[name], self.symbols[name] = known, known.value, symbol

    def _part_value(self, entry: Expression) -> Any:
        """Working on the side of a `where` that is ruled out may have no value."""
        try:
            return evaluate(entry, self.sheet.values)
        except LimitError:
            raise
        except SolveError:
            return math.nan

    def _add(
        self,
        name: str,
        symbol: str,
        shape: tuple[int, ...],
        entries: tuple[Expression | None, ...],
        values: list[Any],
        unit: str = "",
    ) -> list[str]:
        """Adds the cells, and gives the names of the lines that print them."""
        if not shape:
            self.sheet.add(Cell(name, symbol, entries[0], values[0], unit, terse=True))
            return [name]
        names, (inline, apart) = entry_names(name, shape), _layout(shape, entries)
        cells = [
            Cell(cell, own_symbol, entry, value, unit, terse=True)
            for cell, own_symbol, entry, value in zip(
                names, _entry_symbols(symbol, shape), entries, values, strict=True
            )
        ]
        self.sheet.add_grid(name, Grid(symbol, shape, names, unit, inline), cells)
        return [*[names[index] for index in apart], name]

    def _add_mistakes(
        self, name: str, forms: Sequence[tuple[str, Expression]], right: Expansion
    ) -> dict[str, Expression]:
        """Only a mistake that fits the answer's boxes is one that a student could enter."""
        sheet, found = self.sheet, {}
        for mistake, form in forms:
            try:
                wrong = self._expanded(name, form)
            except SolveError:
                continue
            if wrong.shape != right.shape or (right.follows and not wrong.follows):
                continue
            found[mistake] = form
            for cell, entry in _changes(name, right, wrong):
                if "~~" in cell and cell not in sheet.cells:
                    # Working that only a mistake needs is 0 until the mistake is made.
                    sheet.add(Cell(cell, "", number(0), ZERO))
                sheet.slip(mistake, cell, entry)
        return found


def _entries(value: Any) -> list[Any]:
    return list(value.flat) if isinstance(value, np.ndarray) else [value]


def _changes(name: str, right: Expansion, wrong: Expansion) -> list[tuple[str, Expression]]:
    """The cells that differ in `wrong`. Its parts get new names unless they are the same."""
    names = entry_names(name, wrong.shape)
    if all(part in right.parts for part in wrong.parts):
        pairs = zip(names, wrong.entries, right.entries, strict=True)
        return [
            (cell, entry) for cell, entry, usual in pairs if entry != usual or not right.follows
        ]
    return _renamed(names, wrong)


@lru_cache(maxsize=1024)
def _renamed(names: tuple[str, ...], wrong: Expansion) -> list[tuple[str, Expression]]:
    cells = [
        pair
        for part in wrong.parts
        for pair in zip(entry_names(part.name, part.shape), part.entries, strict=True)
    ]
    owner = names[0].partition("#")[0]
    spare = {cell: f"{owner}~~{index}" for index, (cell, _entry) in enumerate(cells)}

    def renamed(part: Expression) -> Expression:
        return Name(spare.get(part.cell, part.cell)) if isinstance(part, Name) else part

    cells += zip(names, wrong.entries, strict=True)
    return [(spare.get(cell, cell), rewrite(entry, renamed)) for cell, entry in cells]


@lru_cache(maxsize=1024)
def _layout(
    shape: tuple[int, ...], entries: tuple[Expression | None, ...]
) -> tuple[bool, list[int]]:
    """Whether the entries are worked inside their matrix, or else which get lines of their own."""
    worked = [i for i, x in enumerate(entries) if isinstance(x, Call) and not is_silent(x)]
    if not worked:
        return False, []
    counts = [
        sum([not isinstance(x, Call) for x in parts(entry or number(0))]) for entry in entries
    ]
    simple = max(counts) <= 3 and max(counts) * shape[-1] <= _NUMBERS_IN_A_ROW
    if len(entries) <= MOST_BOXES and (simple or max(counts) <= 2):
        return True, []
    return False, worked if len(worked) <= _ALL_LINES else worked[:_SOME_LINES]


@lru_cache(maxsize=256)
def _entry_symbols(symbol: str, shape: tuple[int, ...]) -> list[str]:
    # A round's number, as in m^{(2)}, leaves room for a subscript.
    base = re.sub(r"\^\{\([{}0-9,]+\)\}$", "", symbol)
    is_plain = symbol_piece(base)[1] == ATOM and not set(base) & set("_ (")
    axes = tuple([size for size in shape if size != 1]) or (1,)
    stem = symbol if is_plain else rf"\left({symbol}\right)"
    return [f"{stem}_{{{','.join([str(i + 1) for i in at])}}}" for at in np.ndindex(axes)]


@i18n.cached(1024)
def _notations(
    expansion: Expansion, shapes: Shapes, labels: tuple[tuple[str, str], ...]
) -> dict[Expression, str]:
    """Where the variants that share an expansion keep its TeX. `labels` are symbols and units."""
    return {}


def _written(
    expression: Expression, values: dict[str, Any], in_degrees: tuple[str, ...]
) -> Expression:
    def value(part: Expression) -> Any:
        try:
            return as_array(evaluate(part, values))
        except SolveError:
            return as_array(ZERO)

    def plain_angle(part: Expression) -> Expression:
        match part:
            # The angle's own value carries the degree sign.
            case Call("sin" | "cos" | "tan" as function, (Call("radians", (Name(angle),)),)):
                if angle in in_degrees:
                    return call(function, Name(angle))
        return part

    shown = array_notation.written(
        expression, lambda x: value(x).shape, lambda x: is_mask(value(x))
    )
    return rewrite(shown, plain_angle)
