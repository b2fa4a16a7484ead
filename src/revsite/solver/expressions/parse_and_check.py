"""From an author's text to a checked expression, for a `formula` step, `N:` and `\\val` alike.

`read("v*sin(a)", "m/s", known, conventions)` gives `v*sin(radians(a))`, where `known` holds `v`,
and `a` with the unit deg.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from revsite.solver.expressions.angles import Known
from revsite.solver.expressions.conventions import settle
from revsite.solver.expressions.evaluation import bind, evaluate, finished, rewrite
from revsite.solver.expressions.nodes import Call, Expression
from revsite.solver.expressions.parsing import CONVERT, DEGREE_SIGN, parse
from revsite.solver.expressions.unit_check import with_units
from revsite.solver.numbers.word_values import words_in
from revsite.solver.statement_and_errors import Conventions, SolveError

__all__ = ["Known", "constant", "in_force", "read", "under"]

_conventions: ContextVar[Conventions | None] = ContextVar("conventions", default=None)


def read(text: str, unit: str, known: Mapping[str, Known], conventions: Conventions) -> Expression:
    """`unit` is the one stated for the result, if any."""
    expression = settle(bind(parse(text, marked=True), known), unit, known, conventions)
    if CONVERT in text or _has_units(known):
        expression = with_units(expression, text, unit, known)
    return rewrite(expression, _without_degree_sign) if "°" in text or "º" in text else expression


@contextmanager
def under(conventions: Conventions) -> Iterator[None]:
    """Puts the course's conventions in force, for expressions deep in a problem's fields."""
    token = _conventions.set(conventions)
    try:
        yield
    finally:
        _conventions.reset(token)


def in_force() -> Conventions:
    return _conventions.get() or Conventions()


def constant(text: str) -> Any:
    """The value of a field that is written as an expression, such as `1/3` or `ln(2)`."""
    if text.endswith(("°", "º")):
        # Only the value is kept, so nothing would say that it is in degrees.
        raise SolveError(f'"{text}" is not a plain number')
    value = finished(evaluate(read(text, "", {}, in_force()), {}))
    if words_in(value):
        raise SolveError(f"{text} is not a number")
    return value


def _has_units(known: Mapping[str, Known]) -> bool:
    scopes = {id(each.earlier): each.earlier for each in known.values() if each.earlier}
    return any(each.unit for scope in (known, *scopes.values()) for each in scope.values())


def _without_degree_sign(part: Expression) -> Expression:
    return part.operands[0] if isinstance(part, Call) and part.operation == DEGREE_SIGN else part
