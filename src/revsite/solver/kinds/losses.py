"""The squared-error losses that courses use. They differ by a factor, and so do their gradients."""

from revsite.solver.working import total
from revsite.solver.worksheet import Expression, number

SQUARED = {
    "half_sse": ("half the sum of squared errors", r"\frac{1}{2} \sum"),
    "sse": ("the sum of squared errors", r"\sum"),
    "mse": ("the mean squared error", r"\frac{1}{n} \sum"),
}
"""Each loss's name, and what stands before the square in its formula."""

SLOPES = {"half_sse": "", "sse": "2 ", "mse": r"\frac{2}{n} "}


def squared(loss: str, errors: list[Expression]) -> Expression:
    squares = total([error**2 for error in errors])
    return squares if loss == "sse" else squares / (len(errors) if loss == "mse" else 2)


def scaled(loss: str, gradient: Expression, count: int) -> Expression:
    """The gradient of `loss` over `count` errors, given that of half their sum of squares."""
    if loss == "half_sse":
        return gradient
    return (number(2) if loss == "sse" else number(2) / count) * gradient
