"""Each cell as a line of working: its rule, the numbers put in, the result.

Every line checks on a calculator. Where the operands as first printed would not give the printed
result they get more digits, and where no number of digits will do they are given as fractions.
"""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct, structs

from revsite import i18n
from revsite.i18n import N_, _
from revsite.latex import text_tex
from revsite.solver.expressions import tex as notation
from revsite.solver.expressions.angles import is_degrees
from revsite.solver.expressions.array_notation import bare_test
from revsite.solver.expressions.evaluation import distinct_names, evaluate, parts
from revsite.solver.expressions.nodes import Call, Expression, Number
from revsite.solver.expressions.symbolic import Symbolic
from revsite.solver.expressions.tex import Piece, Tex, fraction_tex, number_piece, symbol_piece
from revsite.solver.expressions.to_scalars import is_entry, is_silent
from revsite.solver.numbers.exact import (
    FLOAT_DIGITS,
    ONE,
    Truth,
    ends_within,
    metered,
    quotient,
    ratio,
    units,
)
from revsite.solver.numbers.formatting import digits, matrix_tex, places_for, show
from revsite.solver.numbers.values import Scalar, Shape, Value, Written
from revsite.solver.numbers.word_values import Word
from revsite.solver.operations.array_functions import as_array
from revsite.solver.operations.table import OPERATIONS
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import branches
from revsite.solver.worksheet.model import Cell, Grid, Step, Table, Worksheet

_MOST_ENTRIES_SHOWN = 150
_AS_FRACTIONS = FLOAT_DIGITS + 1
_DECIMAL = re.compile(r"(-?)([0-9.]+)")
_GAP = "\0"
_IS_EXACT, _BLANK, _DIGITS = attrgetter("exact"), attrgetter("blank"), attrgetter("digits")


class _Operand(Struct, frozen=True):
    """A value as it is printed, and as a reader would key it in.

    `blank` is the piece with a gap for a decimal's `digits`, which its brackets do not depend on.
    """

    piece: Piece
    keyed: Scalar
    exact: bool
    blank: Piece
    digits: str


def lines(sheet: Worksheet) -> dict[str, tuple[str, ...]]:
    """The line of each cell or grid that a step prints, in pieces between which it may wrap."""
    printer = _Printer(sheet)
    with metered():
        return {name: printer.line(name) for s in sheet.steps for name in s.cells}


def with_tables(sheet: Worksheet) -> Worksheet:
    """The sheet with the cells of its steps' tables printed."""
    if not any(step.table and step.table.cells for step in sheet.steps):
        return sheet
    printer = _Printer(sheet)

    def printed(step: Step) -> Step:
        if not step.table or not step.table.cells:
            return step
        rows = [
            (*row, *[(Tex(printer.value(name)),) if name else () for name in names])
            for row, names in zip(step.table.rows, step.table.cells, strict=True)
        ]
        return structs.replace(step, table=Table(step.table.header, tuple(rows)))

    return structs.replace(sheet, steps=tuple(map(printed, sheet.steps)))


def given_tex(value: Value) -> str:
    """An input as the question states it."""
    return _given(value)[0]


def stated(symbol: str, value: Value) -> str:
    """An input with its symbol. One that was typed as `pi/4` can only be given roughly."""
    tex, exact = _given(value)
    # Braces keep 3 × 10⁸ on one line.
    tex = f"{{{tex}}}" if r"\times" in tex else tex
    return f"{symbol} = {tex}" if exact else rf"{symbol} \approx {tex}"


def tuple_tex(values: Iterable[Scalar]) -> str:
    entries = list(map(notation.typed_tex, values))
    return entries[0] if len(entries) == 1 else f"({', '.join(entries)})"


@lru_cache(maxsize=256)
def unit_tex(unit: str) -> str:
    """A unit is a label, though `m/s^2` gets its power raised."""
    if is_degrees(unit):
        return r"{}^{\circ}"
    first, *powers = unit.split("^")
    tex = text_tex(first) if first else ""
    for part in powers:
        rest = part.lstrip("-−0123456789")
        power = part[: len(part) - len(rest)].replace("−", "-")
        tex += f"{{}}^{{{power}}}" + (text_tex(rest) if rest else "")
    return tex and rf"\,{tex}"


class _Printer:
    def __init__(self, sheet: Worksheet) -> None:
        self.cells, self.places, self.figures = sheet.cells, sheet.places, sheet.figures
        self.grids = sheet.grids
        self.values = {name: cell.value for name, cell in sheet.cells.items()}
        self.operands: dict[str | tuple[str, int], _Operand] = {}

    def line(self, name: str) -> tuple[str, ...]:
        subject = self.grids.get(name) or self.cells[name]
        forms = self.grid(subject) if isinstance(subject, Grid) else self.cell(subject)
        pieces, said = [subject.symbol], {subject.symbol}
        for tex, exact in forms:
            if tex not in said:
                said.add(tex)
                pieces.append(f"= {tex}" if exact else rf"\approx {tex}")
        if not forms:
            assert isinstance(subject, Grid)
            return subject.symbol, rf"\quad ({show(Shape(subject.shape)).tex})"
        if subject.unit:
            pieces[-1] += unit_tex(subject.unit)
        if isinstance(subject, Cell) and subject.terse and (formula := subject.expression):
            may_have_reasons = type(subject.value) is Truth or branches.has_where(formula)
            pieces += self.reasons(subject, formula) if may_have_reasons else ()
        return tuple(pieces)

    def reasons(self, cell: Cell, expression: Expression) -> list[str]:
        """Why it is yes or no, or took the side of a `where` that it did: "since 0.09 ≥ 0.05"."""
        facts = branches.reasons(expression, self.values, _is_verdict(cell))
        operands = facts and self.enough_digits([(fact, ONE) for fact in facts])
        if not operands:
            return []
        shown = [bare_test(notation.abbreviated(fact)) for fact in facts]
        said = [notation.phrase(N_("since {test}"), test=shown[0])]
        said += [notation.phrase(N_("and {test}"), test=each) for each in shown[1:]]
        return [rf"\quad {notation.tex(each, lambda x: operands[x].piece)}" for each in said]

    def cell(self, cell: Cell) -> list[tuple[str, bool]]:
        """Each form that its line passes through, and whether that form is exact."""
        if type(cell.value) is Truth and _is_verdict(cell):
            return [(_verdict(cell.value), True)]
        if type(cell.value) is Word:
            return [(self.result(cell), True)]
        forms, exact = [(form, True) for form in cell.working] if cell.working else [], True
        if isinstance(cell.value, Symbolic):
            return [*forms, (cell.value.worked_tex, True)]
        if (expression := cell.expression) is not None:
            names, has_working, has_where = _outline(expression)
            if not cell.terse:
                symbols = tuple([self.cells[name].symbol for name in names])
                forms.append((_with_symbols(expression, symbols), True))
            if has_working and not has_where and (used := self.exact_operands(names)):
                forms.append((_with_numbers(expression, used, bool(self.grids)), True))
            elif has_working and (put_in := self.put_in([cell])):
                [tex], exact = put_in
                forms.append((tex, exact))
        first = self.operand(cell.name, 0)
        forms.append((self.result(cell) if self.figures else first.piece[0], exact and first.exact))
        if "frac" in first.piece[0] and isinstance(cell.value, Fraction):
            shown = show(cell.value, "", self.places, self.figures)
            forms.append((shown.tex, exact and shown.exact))
        elif forms[-1][0] != first.piece[0]:
            # 2.5 is not a line of working on the way to 2.50.
            forms = [form for form in forms if form[0] != first.piece[0]]
        return forms

    def grid(self, grid: Grid) -> list[tuple[str, bool]]:
        if len(grid.cells) > _MOST_ENTRIES_SHOWN:
            return []
        cells = [self.cells[name] for name in grid.cells]
        forms, exact = [], True
        if grid.inline and (put_in := self.put_in(cells)):
            entries, exact = put_in
            forms.append((_matrix(entries, grid.shape), exact))
        exact = exact and all(self.operand(name, 0).exact for name in grid.cells)
        return [*forms, (_matrix(list(map(self.result, cells)), grid.shape), exact)]

    def value(self, name: str) -> str:
        """A cell or a grid with no working, and decimals for its fractions."""
        if (grid := self.grids.get(name)) is None:
            cell = self.cells[name]
            shown = show(cell.value, "", self.places, self.figures)
            return _verdict(cell.value) if _is_verdict(cell) else shown.tex
        if len(grid.cells) > _MOST_ENTRIES_SHOWN:
            return r"\cdots"
        return _matrix(list(map(self.value, grid.cells)), grid.shape)

    def result(self, cell: Cell) -> str:
        """Under significant figures a measured result shows them all, as in 2.50."""
        printed, value = self.operand(cell.name, 0), cell.value
        if self.figures and printed.exact and value and "frac" not in printed.piece[0]:
            measured = cell.unit or not ends_within(value, 0)
            places = places_for(value, self.figures)
            if (
                measured
                and type(value) is not Word
                and places > 0
                and ends_within(value, places - 1)
            ):
                return show(value, f"{self.figures}s").tex
        return printed.piece[0]

    def operand(self, name: str, extra: int) -> _Operand:
        key = (name, extra) if extra else name
        if (found := self.operands.get(key)) is None:
            cell = self.cells[name]
            typed = cell.expression is None
            found = _scalar(cell.value, self.places, extra, typed, self.figures)
            if "frac" in found.piece[0] and extra < _AS_FRACTIONS and self.is_among_decimals(cell):
                printed = digits(cell.value, self.places, extra, self.figures)
                found = _operand(printed.shown.tex, printed.value, printed.shown.exact)
            self.operands[key] = found
        return found

    def exact_operands(self, names: Iterable[str]) -> list[_Operand]:
        """None at all if one is rounded. Most lines have none such, and so need no check."""
        used = []
        for name in names:
            used.append(operand := self.operands.get(name) or self.operand(name, 0))
            if not operand.exact:
                return []
        return used

    def is_among_decimals(self, cell: Cell) -> bool:
        """Whether a formula's result comes from decimals, or is in an array with rounded ones.

        There, a simple fraction is a coincidence: (7.73 − 8)/0.154 is −1.753, and not −135/77.
        """
        if cell.expression is None or not cell.terse:
            return False
        grid = self.grids.get(cell.name.partition("#")[0])
        for name in grid.cells if grid else ():
            if not _scalar(self.values[name], self.places, 0, False, self.figures).exact:
                return True
        names, seen, given = [cell.name], {cell.name}, []
        for name in names:
            if (expression := self.cells[name].expression) is None:
                given.append(self.values[name])
            else:
                given += [part.value for part in parts(expression) if isinstance(part, Number)]
                names += [each for each in distinct_names(expression) if each not in seen]
                seen.update(distinct_names(expression))
        fractional = [x for x in given if type(x) is Fraction and not ends_within(x, 0)]
        return bool(fractional) and all(ends_within(x, FLOAT_DIGITS) for x in fractional)

    def put_in(self, cells: Sequence[Cell]) -> tuple[list[str], bool] | None:
        """Their expressions with numbers for the names, and whether those are all exact."""
        worked = [
            (branches.taken(cell.expression, self.values), cell.value)
            for cell in cells
            if cell.expression is not None
        ]
        if (operands := self.enough_digits(worked)) is None:
            return None
        shown = [
            _with_numbers(
                each, [*map(operands.__getitem__, distinct_names(each))], bool(self.grids)
            )
            for each, _value in worked
        ]
        return shown, all(map(_IS_EXACT, operands.values()))

    def enough_digits(self, worked: list[tuple[Expression, Scalar]]) -> dict[str, _Operand] | None:
        """The operands, as printed, from which each expression gives its value."""
        names = [name for expression, _value in worked for name in distinct_names(expression)]
        for extra in range(_AS_FRACTIONS + 1):
            operands = {name: self.operand(name, extra) for name in names}
            exact = all(map(_IS_EXACT, operands.values()))
            if exact or self.checks(worked, {x: each.keyed for x, each in operands.items()}):
                return operands
        return None

    def checks(self, worked: list[tuple[Expression, Scalar]], keyed: dict[str, Scalar]) -> bool:
        try:
            return all(self.agrees(evaluate(each, keyed), result) for each, result in worked)
        except SolveError:
            return False

    def agrees(self, got: Scalar, result: Scalar) -> bool:
        printed = digits(result, self.places, figures=self.figures)
        asked = places_for(result, self.figures) if self.figures else self.places
        scientific = printed.shown.needs_maths and not self.figures
        places = printed.places if scientific else max(printed.places, asked)
        return units(*ratio(got), places) == units(*ratio(printed.value), places)


@i18n.cached(4096)
def _tex(expression: Expression, leaves: tuple[Piece, ...], abbreviate: bool = False) -> str:
    """`leaves` stand for its distinct names, in order."""
    pieces = dict(zip(distinct_names(expression), leaves, strict=True))
    shown = notation.abbreviated(expression) if abbreviate else expression
    return notation.tex(shown, pieces.__getitem__)


@lru_cache(maxsize=4096)
def _outline(expression: Expression) -> tuple[tuple[str, ...], bool, bool]:
    """Its names, whether it has working to show, and whether its values choose what is shown."""
    return distinct_names(expression), _has_working(expression), branches.has_where(expression)


@i18n.cached(4096)
def _with_symbols(expression: Expression, symbols: tuple[str, ...]) -> str:
    return _tex(expression, tuple(map(symbol_piece, symbols)))


def _with_numbers(expression: Expression, used: list[_Operand], abbreviate: bool) -> str:
    """`used` stand for its distinct names, in order."""
    if (form := _with_gaps(expression, tuple(map(_BLANK, used)), abbreviate)) is None:
        return _tex(expression, tuple([each.piece for each in used]), abbreviate)
    return form.format(*map(_DIGITS, used))


@i18n.cached(4096)
def _with_gaps(expression: Expression, blanks: tuple[Piece, ...], abbreviate: bool) -> str | None:
    """Its TeX as a format string, which variants share. None if an operation reads the digits."""
    if any(isinstance(x, Call) and OPERATIONS[x.operation].printed for x in parts(expression)):
        return None
    leaves = [
        (tex.replace(_GAP, f"{_GAP}{index}{_GAP}"), holds)
        for index, (tex, holds) in enumerate(blanks)
    ]
    tex = _tex(expression, tuple(leaves), abbreviate).replace("{", "{{").replace("}", "}}")
    return "".join([f"{{{x}}}" if at % 2 else x for at, x in enumerate(tex.split(_GAP))])


def _is_verdict(cell: Cell) -> bool:
    """Whether it is a formula's comparison. An entry of a mask stays a 1 or a 0."""
    return type(cell.value) is Truth and cell.terse and not is_entry(cell.name)


def _verdict(truth: Scalar) -> str:
    return text_tex(_("yes") if truth else _("no"))


def _has_working(expression: Expression) -> bool:
    """A sort has none, nor has a value that came from no scalar expression."""
    if isinstance(expression, Number):
        return isinstance(expression.value, Fraction)
    return not isinstance(expression, Call) or not is_silent(expression)


def _matrix(entries: list[str], shape: tuple[int, ...]) -> str:
    tex = matrix_tex(as_array(entries).reshape(shape).tolist())
    if not shape or "frac" not in tex:
        return tex
    # Fractions in a matrix are otherwise set small, and touch the rows above and below.
    return tex.replace(r"\frac", r"\dfrac").replace(r" \\ ", r" \\[1em] ")


def _given(value: Value | Written) -> tuple[str, bool]:
    if isinstance(value, Written):
        return value.tex, True
    if type(value) is Truth:
        return _verdict(value), True
    if type(value) is Fraction:
        return _scalar(value, 0, 0, True).piece[0], True
    entries = [_scalar(entry, 4, 0, True) for entry in as_array(value).flat]
    tex = _matrix([entry.piece[0] for entry in entries], as_array(value).shape)
    return tex, all(entry.exact for entry in entries)


def _scalar(value: Scalar, places: int, extra: int, typed: bool, figures: int = 0) -> _Operand:
    if type(value) is Fraction:
        return _fraction(value.as_integer_ratio(), places, extra, typed, figures)
    return _printed(value, places, extra, typed, figures)


@i18n.cached(4096)
def _fraction(
    pair: tuple[int, int], places: int, extra: int, typed: bool, figures: int
) -> _Operand:
    """A fraction is slow to hash, so it is looked up by its two integers."""
    return _printed(quotient(*pair), places, extra, typed, figures)


def _printed(value: Scalar, places: int, extra: int, typed: bool, figures: int) -> _Operand:
    if type(value) is Word or (typed and not isinstance(value, float)):
        return _operand(notation.typed_tex(value), value, True)
    printed = digits(value, places, extra, figures)
    if not printed.shown.exact and not isinstance(value, float):
        simple = value.denominator < 100 and abs(value.numerator) < 1000
        if simple or extra == _AS_FRACTIONS:
            return _operand(fraction_tex(value), value, True)
    return _operand(printed.shown.tex, printed.value, printed.shown.exact)


def _operand(tex: str, keyed: Scalar, exact: bool) -> _Operand:
    piece = number_piece(tex)
    if found := _DECIMAL.fullmatch(tex):
        return _Operand(piece, keyed, exact, (found[1] + _GAP, piece[1]), found[2])
    return _Operand(piece, keyed, exact, piece, "")
