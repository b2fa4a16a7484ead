"""The figures that an author lists under `show`, with one variant's values in them.

`{table: [x, y]}` becomes a `DataTable` with two columns. Unlike a built-in kind's drawing, these
hold values and not cells, since they may be any expression.
"""

from typing import TypeAlias

from msgspec import Struct

from revsite.solver.expressions.evaluation import evaluate
from revsite.solver.expressions.nodes import Expression
from revsite.solver.expressions.tex import Words
from revsite.solver.numbers.exact import metered
from revsite.solver.numbers.values import Scalar
from revsite.solver.statement_and_errors import SolveError

Pair: TypeAlias = tuple[Scalar, Scalar]

# What `x` means in a curve: the position along the horizontal axis.
ACROSS = "x@across"


class Figure(Struct, frozen=True, kw_only=True):
    """One that stands with the solution is concealed until the cell `after` is worked."""

    caption: Words = ()
    after: str = ""


class DataTable(Figure, frozen=True):
    """`rows` and `columns` are headings, and either may be empty."""

    entries: tuple[tuple[Scalar, ...], ...]
    row_heading: Words
    rows: tuple[Words, ...]
    columns: tuple[Words, ...]


class BarChart(DataTable, frozen=True):
    """Each entry has a bar. `shaded` says which rows are picked out, if any are."""

    shaded: tuple[bool, ...] = ()


class Curve(Struct, frozen=True):
    """An `expression` whose only name is `ACROSS`. It is sampled only if it comes to be drawn."""

    label: Words
    expression: Expression

    def at(self, x: float) -> float | None:
        """None where it has no value."""
        try:
            with metered():
                return float(evaluate(self.expression, {ACROSS: x}))
        except (SolveError, OverflowError):
            return None


class Plot(Figure, frozen=True):
    """`classes` has a name for each of `points`, if they have classes. Curves run over `span`.

    The area under the first curve is shaded wherever `shade` is not 0.
    """

    x_label: str
    y_label: str
    points: tuple[Pair, ...] = ()
    classes: tuple[Scalar, ...] = ()
    class_label: Words = ()
    crosses: tuple[Pair, ...] = ()
    cross_label: Words = ()
    arrows: tuple[Pair, ...] = ()
    arrow_label: Words = ()
    curves: tuple[Curve, ...] = ()
    span: Pair | None = None
    shade: Curve | None = None


class ShownFigures(Struct, frozen=True):
    """`stated` has the expressions whose values the `question` figures show."""

    question: tuple[Figure, ...]
    solution: tuple[Figure, ...]
    stated: tuple[Expression, ...] = ()
