"""From an author's text to a checked expression, for a `formula` step, `N:` and `\\val` alike.

`read("v*sin(radians(a))", "m/s", known, conventions)` gives the product of `v` and that sine,
where `known` holds `v` and `a`.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from revsite.solver.expressions.angles import check_angles
from revsite.solver.expressions.evaluation import bind
from revsite.solver.expressions.nodes import Expression
from revsite.solver.expressions.parsing import parse
from revsite.solver.statement import Conventions


class Known(Struct, frozen=True):
    """What a name stands for. `expression` is a step's, over earlier names; an input has none."""

    value: Any
    unit: str = ""
    expression: Expression | None = None


def read(text: str, unit: str, known: Mapping[str, Known], conventions: Conventions) -> Expression:
    """`unit` is the one stated for the result, if any."""
    expression = bind(parse(text), known)
    check_angles(expression, unit, known)
    return expression
