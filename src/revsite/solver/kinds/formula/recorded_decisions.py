"""What the working of a formula read off its numbers, so that other numbers can follow it.

`let: {y: 2*x, z: {expr: y + 1, when: y > 4}}` with `x` at 3 reads the cells `x` and `y`, then the
test `y > 4` with the outcome True, then the cell `z`. Any `x` with the same outcomes has the same
steps. So whatever decides a step, or is put into its words, must be noted here: see refill.py.
"""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import Struct

from revsite.solver.expressions.evaluation import evaluate, parts
from revsite.solver.expressions.nodes import Call, Expression, Number, call
from revsite.solver.numbers.exact import LimitError, Truth
from revsite.solver.numbers.word_values import Word, words_in
from revsite.solver.operations.array_functions import as_array
from revsite.solver.operations.scalar_functions import order
from revsite.solver.statement_and_errors import SolveError

# A word, or a yes or no, is asked in another way than a number.
_FORMS: dict[type, str] = {Truth: "truth", Word: "word"}


class Reading(Struct, frozen=True):
    """`outcome` takes from a value all that the steps depend on.

    It defines a `cell`, or else decides something. A written input has no `expression`.
    """

    cell: str
    expression: Expression | None
    value: Any
    outcome: Callable[[Any], Hashable]


class Trace(Struct):
    """`printed` has the values that stand in the steps' words, and `choices` those that branch.

    Unless it is `reusable`, other numbers may print differently even so, as a mask does.
    `names` has the last cell of each name, and `givens` writes the question's first paragraph.
    """

    readings: list[Reading] = []
    printed: list[Reading] = []
    choices: list[tuple[str, Expression, Any]] = []
    reusable: bool = True
    names: dict[str, str] = {}
    givens: Callable[[dict[str, Any]], list[str]] | None = None
    is_open: bool = True

    def decided(self, expression: Expression, value: Any, outcome: Callable[[Any], Any]) -> None:
        self.defined("", expression, value, outcome)

    def defined(
        self, cell: str, expression: Expression | None, value: Any, outcome: Callable[[Any], Any]
    ) -> None:
        if self.is_open:
            self.readings.append(Reading(cell, expression, value, outcome))

    def worded(self, expression: Expression, value: Any) -> None:
        self.printed.append(Reading("", expression, value, exactly))


def form_of(value: Any) -> Hashable:
    """Its shape, and whether it holds numbers, words, or yes and no."""
    if type(value) is np.ndarray:
        return value.shape, frozenset(map(_FORMS.get, map(type, value.flat)))
    return _FORMS.get(type(value))


def form_and_words(value: Any) -> Hashable:
    """Words become options and labels. An inexact angle, such as pi/4, may be read as radians."""
    if type(value) is np.ndarray or type(value) is Word:
        inexact = any(isinstance(entry, float) for entry in as_array(value).flat)
        return form_of(value), tuple(words_in(value)), inexact
    return type(value) is Truth, isinstance(value, float)


def exactly(value: Any) -> Hashable:
    return repr(as_array(value).tolist())


def ways_taken(
    cell: str, expression: Expression, first_option: Any, values: dict[str, Any]
) -> tuple[list[tuple[str, bool]], bool]:
    """Which way a step such as `max(a, b)` went, and whether it or an `argmax` was a dead heat."""
    ways, tied = [] if first_option is None else [values[cell] == first_option], False
    for part in choosing_parts(expression):
        try:
            match part:
                case Call("min" | "max" | "relu" | "step", sides) if part == expression:
                    a, b, *more = (*(evaluate(side, values) for side in sides), 0.0, 0.0)
                    if len(more) < 3 and not np.ndim(a) and not np.ndim(b):
                        ways.append(order(a, b) > 0)
                        tied |= not order(a, b)
                case Call("argmax" | "argmin" as name, (array, *settings), keywords):
                    best = Call("a" + name[3:], (array, *settings), keywords)
                    tied |= _has_tie(array, best, values)
        except LimitError:
            raise
        except SolveError:
            continue
    return [(cell, way) for way in ways], tied


@lru_cache(maxsize=1024)
def choosing_parts(expression: Expression) -> list[Expression]:
    choosing = ("min", "max", "relu", "step", "argmax", "argmin")
    return [x for x in parts(expression) if isinstance(x, Call) and x.operation in choosing]


def _has_tie(array: Expression, best: Call, values: dict[str, Any]) -> bool:
    keywords = dict(zip(best.keywords, best.operands[1:], strict=True)) | {
        "keepdims": Number(Fraction(1))
    }
    peaks = Call(best.operation, (array, *keywords.values()), tuple(keywords))
    count = evaluate(call("sum", call("equal", array, peaks)), values)
    return bool(count > np.size(evaluate(peaks, values)))
