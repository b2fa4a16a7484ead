r"""An input that `\val` cites prints as exactly the number that the answers are worked from.

With `inputs: {p: 1/3}`, `\val{p}` is 1/3 and `\val{100*p}` is 100/3, while a result is 0.33.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from revsite.solver.expressions.exact_forms import as_typed
from revsite.solver.expressions.nodes import Call, Expression, Name, Number
from revsite.solver.expressions.parsing import parse
from revsite.solver.expressions.tex import symbol_piece, tex, typed_tex
from revsite.solver.numbers.exact import FLOAT_DIGITS
from revsite.solver.numbers.formatting import Shown, digits, matrix_tex, show
from revsite.solver.numbers.values import Scalar
from revsite.solver.numbers.word_values import Word
from revsite.solver.operations.operation import SUM
from revsite.solver.worksheet.model import Worksheet


def is_input(expression: str, sheets: Mapping[str, Worksheet], local: Worksheet | None) -> bool:
    """Also true of an input's entries, and of an input scaled by a power of ten."""

    def cited(part: Expression) -> bool:
        match part:
            case Call("index", (array, *_)):
                return cited(array)
            case Call("multiply" | "divide", (scaled, Number(by))) | Call(
                "multiply", (Number(by), scaled)
            ):
                return str(by).rstrip("0") == "1" and cited(scaled)
            case Name(name):
                first, *rest = name.split(".")
                if rest and first in sheets:
                    return rest[0] == "inputs"
                if local is None or first in local.results:
                    return False
                return first == "inputs" or first in local.inputs
        return False

    return cited(parse(expression))


def in_full(value: Any) -> Shown | None:
    """None for anything but numbers."""
    if isinstance(value, np.ndarray) and value.size and all(map(_is_number, value.flat)):
        entries = np.frompyfunc(lambda entry: _number(entry).tex, 1, 1)(value)
        return Shown(show(value).text, matrix_tex(entries.tolist()), needs_maths=True)
    return _number(value) if _is_number(value) else None


def _is_number(value: object) -> bool:
    return isinstance(value, Fraction | float) and type(value) is not Word


def _number(value: Scalar) -> Shown:
    if isinstance(value, Fraction):
        if (shown := digits(value, 0, 2 * FLOAT_DIGITS).shown).exact:
            return shown
        return Shown(str(value).replace("-", "−"), typed_tex(value), negative=value < 0)
    if (typed := as_typed(value)) is None:
        return show(value, "10s")
    written = tex(typed, symbol_piece)
    if symbol_piece(written.removeprefix("-"))[1] == SUM:
        written = rf"\left({written}\right)"
    return Shown(show(value, "10s").text, written, needs_maths=True)
