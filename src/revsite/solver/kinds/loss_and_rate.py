"""What the kinds that train share: the learning rate, the target and the losses."""

from revsite.i18n import N_
from revsite.solver.expressions.nodes import Expression, Name, number
from revsite.solver.numbers.exact import ONE
from revsite.solver.numbers.values import Scalar
from revsite.solver.operations.array_functions import Array
from revsite.solver.operations.scalar_functions import add, order
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder, total

UPHILL = (N_("Step in the wrong direction"), N_("Descent subtracts the rate times the gradient."))
LOG10 = (N_("Log base 10"), N_(r"Cross-entropy uses the natural logarithm, $\ln$."))

SQUARED = {"half_sse": r"\frac{1}{2} \sum", "sse": r"\sum", "mse": r"\frac{1}{n} \sum"}
"""What stands before the square in each loss's formula."""

SLOPES = {"half_sse": "", "sse": "2 ", "mse": r"\frac{2}{n} "}


def learning_rate(sheet: WorksheetBuilder, rate: Scalar) -> Name:
    if rate <= 0:
        raise SolveError("the learning rate must be above 0", "Try 0.1.", ("rate",))
    return sheet.given("rate", r"\eta", rate)


def check_probabilities(rows: Array, add_up: bool, fix: str) -> None:
    outside = rows.min() < 0 or rows.max() > 1
    if outside or (add_up and any(order(add(*row), ONE) for row in rows)):
        raise SolveError("the target is not a set of probabilities", fix, ("target",))


def squared(loss: str, errors: list[Expression]) -> Expression:
    squares = total([error**2 for error in errors])
    return squares if loss == "sse" else squares / (len(errors) if loss == "mse" else 2)


def scaled(loss: str, gradient: Expression, count: int) -> Expression:
    """The gradient of `loss` over `count` errors, given that of half their sum of squares."""
    if loss == "half_sse":
        return gradient
    return (number(2) if loss == "sse" else number(2) / count) * gradient
