"""Each cell as a line of working: its rule, the numbers put in, the result.

Every line checks on a calculator. Where the operands as first printed would not give the printed
result they get more digits, and where no number of digits will do they are given as fractions.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from revsite.latex import text_tex
from revsite.solver.expressions import tex as notation
from revsite.solver.expressions.angles import is_degrees
from revsite.solver.expressions.evaluation import evaluate, names_in
from revsite.solver.expressions.expansion import is_entry, is_silent
from revsite.solver.expressions.nodes import Call, Expression, Number
from revsite.solver.expressions.tex import Piece, fraction_tex, number_piece, symbol_piece
from revsite.solver.numbers.exact import FLOAT_DIGITS, ends_within, metered, ratio, units
from revsite.solver.numbers.formatting import digits, matrix_tex, places_for, show
from revsite.solver.numbers.values import Scalar, Shape, Value
from revsite.solver.operations.array_functions import as_array
from revsite.solver.statement import SolveError
from revsite.solver.worksheet.model import Cell, Grid, Worksheet

_MOST_ENTRIES_SHOWN = 150
_AS_FRACTIONS = FLOAT_DIGITS + 1


class _Operand(Struct, frozen=True):
    """A value as it is printed, and as a reader would key it in."""

    piece: Piece
    keyed: Scalar
    exact: bool


def lines(sheet: Worksheet) -> dict[str, tuple[str, ...]]:
    """The line of each cell or grid that a step prints, in pieces between which it may wrap."""
    printer = _Printer(sheet)
    with metered():
        return {name: printer.line(name) for s in sheet.steps for name in s.cells}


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
        self.operands: dict[tuple[str, int], _Operand] = {}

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
        return tuple(pieces)

    def cell(self, cell: Cell) -> list[tuple[str, bool]]:
        """Each form that its line passes through, and whether that form is exact."""
        forms, exact = [], True
        if cell.expression is not None:
            if not cell.terse:
                forms.append((notation.tex(cell.expression, self.symbol), True))
            if _has_working(cell.expression) and (put_in := self.put_in([cell])):
                [tex], exact = put_in
                forms.append((tex, exact))
        first = self.operand(cell.name, 0)
        forms.append((self.result(cell), exact and first.exact))
        if isinstance(cell.value, Fraction) and "frac" in first.piece[0]:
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

    def result(self, cell: Cell) -> str:
        """Under significant figures a measured result shows them all, as in 2.50."""
        printed, value = self.operand(cell.name, 0), cell.value
        if self.figures and printed.exact and value and "frac" not in printed.piece[0]:
            measured = cell.unit or not ends_within(value, 0)
            places = places_for(value, self.figures)
            if measured and places > 0 and ends_within(value, places - 1):
                return show(value, f"{self.figures}s").tex
        return printed.piece[0]

    def symbol(self, name: str) -> Piece:
        return symbol_piece(self.cells[name].symbol)

    def operand(self, name: str, extra: int) -> _Operand:
        if (found := self.operands.get((name, extra))) is None:
            cell = self.cells[name]
            typed = cell.expression is None
            found = _scalar(cell.value, self.places, extra, typed, self.figures)
            self.operands[name, extra] = found
        return found

    def put_in(self, cells: Sequence[Cell]) -> tuple[list[str], bool] | None:
        """Their expressions with numbers for the names, and whether those are all exact."""
        worked = [(cell.expression, cell.value) for cell in cells if cell.expression is not None]
        names = {name for expression, _ in worked for name in names_in(expression)}
        for extra in range(_AS_FRACTIONS + 1):
            operands = {name: self.operand(name, extra) for name in names}
            exact = all(operand.exact for operand in operands.values())
            if exact or self.checks(worked, {x: each.keyed for x, each in operands.items()}):
                pieces = {name: operand.piece for name, operand in operands.items()}
                shown = [self.shortened(x) if self.grids else x for x, _ in worked]
                return [notation.tex(each, pieces.__getitem__) for each in shown], exact
        return None

    def shortened(self, expression: Expression) -> Expression:
        """An array's working with only the side of each `where` that is taken, and no long sums."""
        return notation.abbreviated(self.taken(expression))

    def taken(self, expression: Expression) -> Expression:
        if not isinstance(expression, Call):
            return expression
        if expression.operation == "where":
            test, *sides = expression.operands
            values = {name: self.cells[name].value for name in names_in(test)}
            if any(map(is_entry, values)):
                return self.taken(sides[0] if evaluate(test, values) else sides[1])
        return Call(expression.operation, tuple(map(self.taken, expression.operands)))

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


def _given(value: Value) -> tuple[str, bool]:
    entries = [_scalar(entry, 4, 0, True) for entry in as_array(value).flat]
    tex = _matrix([entry.piece[0] for entry in entries], as_array(value).shape)
    return tex, all(entry.exact for entry in entries)


def _scalar(value: Scalar, places: int, extra: int, typed: bool, figures: int = 0) -> _Operand:
    if typed and not isinstance(value, float):
        return _Operand(number_piece(notation.typed_tex(value)), value, True)
    printed = digits(value, places, extra, figures)
    if not printed.shown.exact and not isinstance(value, float):
        simple = value.denominator < 100 and abs(value.numerator) < 1000
        if simple or extra == _AS_FRACTIONS:
            return _Operand(number_piece(fraction_tex(value)), value, True)
    return _Operand(number_piece(printed.shown.tex), printed.value, printed.shown.exact)
