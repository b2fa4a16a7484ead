"""Each cell as a line of working: its rule, the numbers put in, the result.

Every line checks on a calculator. Where the operands as first printed would not give the printed
result they get more digits, and where no number of digits will do they are given as fractions.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import numpy as np
from msgspec import Struct

from revsite.latex import text_tex
from revsite.solver.expressions import tex as notation
from revsite.solver.expressions.angles import is_degrees
from revsite.solver.expressions.evaluation import evaluate, names_in
from revsite.solver.expressions.nodes import Expression
from revsite.solver.expressions.tex import Piece, fraction_tex, number_piece, symbol_piece
from revsite.solver.numbers.exact import FLOAT_DIGITS, metered, ratio, units
from revsite.solver.numbers.formatting import digits, matrix_tex, places_for, show
from revsite.solver.numbers.values import Scalar, Shape, Value
from revsite.solver.operations.operation import ATOM
from revsite.solver.statement import SolveError
from revsite.solver.worksheet.model import Cell, Worksheet
from revsite.solver.worksheet.unrolling import entry_name, unrolled

_MOST_ENTRIES_PUT_IN, _MOST_ENTRIES_SHOWN = 36, 150
_AS_FRACTIONS = FLOAT_DIGITS + 1


class _Operand(Struct, frozen=True):
    """A value as it is printed, and as a reader would key it in."""

    piece: Piece
    keyed: Any
    exact: bool
    entries: tuple[Piece, ...] = ()


def lines(sheet: Worksheet) -> dict[str, tuple[str, ...]]:
    """The line of each cell that a step prints, in pieces between which it may wrap."""
    printer = _Printer(sheet)
    with metered():
        return {name: printer.line(sheet.cells[name]) for s in sheet.steps for name in s.cells}


def given_tex(value: Value) -> str:
    """An input as the question states it."""
    return _given(value).piece[0]


def stated(symbol: str, value: Value) -> str:
    """An input with its symbol. One that was typed as `pi/4` can only be given roughly."""
    printed = _given(value)
    tex = printed.piece[0]
    # Braces keep 3 × 10⁸ on one line.
    tex = f"{{{tex}}}" if r"\times" in tex else tex
    return f"{symbol} = {tex}" if printed.exact else rf"{symbol} \approx {tex}"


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
        self.operands: dict[tuple[str, int], _Operand] = {}

    def line(self, cell: Cell) -> tuple[str, ...]:
        pieces = [cell.symbol]
        said = {cell.symbol}

        def say(tex: str, exact: bool) -> None:
            if tex not in said:
                said.add(tex)
                pieces.append(f"= {tex}" if exact else rf"\approx {tex}")

        exact = True
        if cell.expression is not None:
            if not cell.terse:
                say(notation.tex(cell.expression, self.symbol), True)
            if put_in := self.put_in(cell.expression, cell.value):
                exact = put_in[1]
                say(*put_in)
        if isinstance(cell.value, np.ndarray) and cell.value.size > _MOST_ENTRIES_SHOWN:
            return (*pieces, rf"\quad \text{{with shape }} {show(Shape(cell.value.shape)).tex}")
        first = self.operand(cell.name, 0)
        say(first.piece[0], exact and first.exact)
        if isinstance(cell.value, Fraction) and "frac" in first.piece[0]:
            shown = show(cell.value, "", self.places, self.figures)
            say(shown.tex, exact and shown.exact)
        if cell.unit:
            pieces[-1] += unit_tex(cell.unit)
        return tuple(pieces)

    def symbol(self, name: str) -> Piece:
        return symbol_piece(self.cells[name].symbol)

    def operand(self, name: str, extra: int) -> _Operand:
        if (found := self.operands.get((name, extra))) is None:
            cell = self.cells[name]
            typed = cell.expression is None
            found = _operand(
                cell.value, lambda entry: _scalar(entry, self.places, extra, typed, self.figures)
            )
            self.operands[name, extra] = found
        return found

    def put_in(self, expression: Expression, result: Value) -> tuple[str, bool] | None:
        """The expression with numbers for its names, and whether they are all exact."""
        names = names_in(expression)
        arrays = [(x, v) for x in names if type(v := self.cells[x].value) is np.ndarray]
        written = expression
        if arrays:
            if sum(array.size for _, array in arrays) > _MOST_ENTRIES_PUT_IN:
                return None
            written = (
                unrolled(expression, tuple((x, array.shape) for x, array in arrays)) or written
            )
        for extra in range(_AS_FRACTIONS + 1):
            operands = {name: self.operand(name, extra) for name in names}
            exact = all(operand.exact for operand in operands.values())
            if exact or self.checks(expression, operands, result):
                pieces = {name: operand.piece for name, operand in operands.items()}
                for name, _ in arrays:
                    entries = enumerate(operands[name].entries)
                    pieces |= {entry_name(name, index): piece for index, piece in entries}
                return notation.tex(written, pieces.__getitem__), exact
        return None

    def checks(self, expression: Expression, operands: dict[str, _Operand], result: Value) -> bool:
        try:
            got = evaluate(expression, {name: each.keyed for name, each in operands.items()})
        except SolveError:
            return False
        if not isinstance(result, np.ndarray):
            return not isinstance(got, np.ndarray) and self.agrees(got, result)
        return np.shape(got) == result.shape and all(map(self.agrees, np.ravel(got), result.flat))

    def agrees(self, got: Scalar, result: Scalar) -> bool:
        printed = digits(result, self.places, figures=self.figures)
        asked = places_for(result, self.figures) if self.figures else self.places
        scientific = printed.shown.needs_maths and not self.figures
        places = printed.places if scientific else max(printed.places, asked)
        return units(*ratio(got), places) == units(*ratio(printed.value), places)


def _given(value: Value) -> _Operand:
    return _operand(value, lambda entry: _scalar(entry, 4, 0, True))


def _scalar(value: Scalar, places: int, extra: int, typed: bool, figures: int = 0) -> _Operand:
    if typed and not isinstance(value, float):
        return _Operand(number_piece(notation.typed_tex(value)), value, True)
    printed = digits(value, places, extra, figures)
    if not printed.shown.exact and not isinstance(value, float):
        simple = value.denominator < 100 and abs(value.numerator) < 1000
        if simple or extra == _AS_FRACTIONS:
            return _Operand(number_piece(fraction_tex(value)), value, True)
    return _Operand(number_piece(printed.shown.tex), printed.value, printed.shown.exact)


def _operand(value: Value, scalar: Callable[[Scalar], _Operand]) -> _Operand:
    if not isinstance(value, np.ndarray):
        return scalar(value)
    entries = [scalar(entry) for entry in value.flat]
    texs = np.array([entry.piece[0] for entry in entries], dtype=object).reshape(value.shape)
    keyed = np.array([entry.keyed for entry in entries], dtype=object).reshape(value.shape)
    pieces = tuple(entry.piece for entry in entries)
    return _Operand((matrix_tex(texs.tolist()), ATOM), keyed, all(x.exact for x in entries), pieces)
