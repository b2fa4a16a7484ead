"""The solved form of a problem. Steps, figure, citations and marking are all views of it."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from numpy.typing import NDArray

from revsite.solver.worksheet.figure_data import Drawing

Scalar: TypeAlias = Fraction | float
Value: TypeAlias = Scalar | NDArray[Any]


class Term(Struct, frozen=True):
    """Lets a kind write its expressions as arithmetic: `w * x + b`."""

    def __add__(self, other: "Term | int") -> "Call":
        return call("add", self, other)

    def __sub__(self, other: "Term | int") -> "Call":
        return call("subtract", self, other)

    def __mul__(self, other: "Term | int") -> "Call":
        return call("multiply", self, other)

    def __truediv__(self, other: "Term | int") -> "Call":
        return call("divide", self, other)

    def __pow__(self, other: "Term | int") -> "Call":
        return call("power", self, other)

    def __neg__(self) -> "Call":
        return call("negative", self)


class Number(Term, frozen=True):
    value: Scalar


class Name(Term, frozen=True):
    cell: str


class Call(Term, frozen=True):
    """`operation` names a row of the table of operations. `keywords` name the last operands."""

    operation: str
    operands: "tuple[Expression, ...]"
    keywords: tuple[str, ...] = ()


Expression: TypeAlias = Number | Name | Call


@lru_cache(maxsize=256)
def number(value: int) -> Number:
    return Number(Fraction(value))


def call(operation: str, *operands: Any) -> Call:
    """`operands` are expressions or plain integers."""
    return Call(operation, tuple([number(x) if type(x) is int else x for x in operands]))


class Shape(tuple[Any, ...]):
    """Sizes by axis. Unlike a vector, it prints as 5 × 3."""


class Flag(Struct, frozen=True):
    """In a tree of results, a cell whose 1 or 0 means yes or no."""

    cell: str


class Tex(Struct, frozen=True):
    source: str


Words: TypeAlias = tuple[str | Tex, ...]
"""Plain text with formulas in it."""


class Cell(Struct, frozen=True):
    """A value and the expression, over earlier cells, that gives it. An input has none.

    A `terse` cell's line goes straight to the numbers, since its step's rule has the symbols.
    """

    name: str
    symbol: str
    expression: Expression | None
    value: Value
    unit: str = ""
    terse: bool = False


class Ask(Struct, frozen=True):
    """One labelled answer: a box per cell, in rows.

    A `shape` has a box per axis, and a `yes_no` cell holds 1 or 0. A `formula` array is one
    cell with a box per entry. `final` answers are those asked when the steps are not.
    """

    label: Words
    rows: tuple[tuple[str, ...], ...]
    form: Literal["number", "shape", "array", "yes_no"] = "number"
    final: bool = False


class Table(Struct, frozen=True):
    header: tuple[Words, ...]
    rows: tuple[tuple[Words, ...], ...]


class Step(Struct, frozen=True):
    """A rule, then a printed line for each of `cells`, then a remark on the result.

    `title` and `rule` show before the answer, so they give no result away. Consecutive steps
    share a `section`, such as "Forward pass". `focus` names the parts of the figure to light up.
    """

    title: Words
    rule: Words
    cells: tuple[str, ...]
    asks: tuple[Ask, ...] = ()
    remark: Words = ()
    table: Table | None = None
    section: str = ""
    folded: bool = False
    focus: tuple[str, ...] = ()


class Mistake(Struct, frozen=True):
    """A known error: `name` is cited, `label` is shown, and `cells` replace the right ones."""

    name: str
    label: str
    advice: Words
    cells: dict[str, Expression]


class Worksheet(Struct, frozen=True):
    """`cells` are in the order of working. `results` and `inputs` are trees for citing.

    Their leaves name cells, so that the same tree serves for what a mistake gives. `places` is
    what answers are asked to and printed at, unless significant `figures` are. `branches` says
    which way each choice went, and `tied` that one was a dead heat: fresh numbers cover the first
    and avoid the second.
    """

    kind: str
    title: str
    question: tuple[Words, ...]
    cells: dict[str, Cell]
    steps: tuple[Step, ...]
    results: dict[str, Any]
    inputs: dict[str, Any]
    places: int
    mistakes: tuple[Mistake, ...] = ()
    drawing: Drawing | None = None
    branches: tuple[tuple[str, bool], ...] = ()
    tied: bool = False
    figures: int = 0
