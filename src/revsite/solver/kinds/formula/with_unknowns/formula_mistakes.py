"""The mistakes that a formula invites, read off its expression and its `check`."""

from collections.abc import Iterator
from contextlib import suppress

from revsite.i18n import N_
from revsite.solver.algebra import sampling
from revsite.solver.algebra.symbolic_evaluation import Algebra
from revsite.solver.expressions.evaluation import parts, rewrite
from revsite.solver.expressions.nodes import Call, Expression, Name, call, number
from revsite.solver.expressions.symbolic import Scalars, Symbolic
from revsite.solver.kinds.formula import inferred_mistakes
from revsite.solver.operations.table import ALGEBRA_ROWS, REARRANGING
from revsite.solver.statement_and_errors import SolveError

_HALF_OF_PRODUCT_RULE = (
    N_("Half of the product rule"),
    N_("Each factor takes its turn to be differentiated, so there are two terms."),
)
_OF_DERIVATIVES = {
    "no_chain_rule": (
        N_("Missed chain rule"),
        N_("Multiply by the derivative of the inner function as well."),
    ),
    "no_product_rule": (
        N_("Factors differentiated separately"),
        N_("Use the product rule, $(uv)' = u'v + uv'$, or the quotient rule."),
    ),
    "first_factor_only": _HALF_OF_PRODUCT_RULE,
    "second_factor_only": _HALF_OF_PRODUCT_RULE,
    "power_kept": (N_("Power not lowered"), N_("The derivative of $x^n$ is $n x^{n-1}$.")),
}
MISTAKES = (
    _OF_DERIVATIVES
    | {
        "differentiated": (
            N_("Differentiated instead of integrated"),
            N_("Look for a formula whose derivative is the one given."),
        ),
        "missing_transpose": (
            N_("Missing transpose"),
            N_("A matrix here must be transposed. Write each shape, and see which sizes meet."),
        ),
        "transposed_result": (
            N_("Result transposed"),
            N_("That is the transpose of the answer. Check which shape is wanted."),
        ),
        "factors_swapped": (
            N_("Matrices in the wrong order"),
            N_("The order matters in a matrix product: $AB$ is not $BA$."),
        ),
        "opposite_sign": (
            N_("Lost minus sign"),
            N_(
                "That is the answer with the opposite sign. Follow each minus through your working."
            ),
        ),
        "doubled": (N_("Twice too large"), N_("Look for a factor of 2 that should cancel.")),
        "halved": (N_("Lost factor of 2"), N_("A square gives a factor of 2 in its derivative.")),
    }
    | inferred_mistakes.MISTAKES
)
# These are made on a calculator, and not in writing a formula.
_OF_CALCULATORS = ("log10", "natural_log", "degrees", "radians")


def without_rearranging(expression: Expression) -> Expression:
    """The same formula, as far as marking can tell, and quicker to work out."""
    return rewrite(
        expression,
        lambda x: x.operands[0] if isinstance(x, Call) and x.operation in REARRANGING else x,
    )


def has_calculus(expression: Expression) -> bool:
    return any(isinstance(x, Call) and x.operation in ALGEBRA_ROWS for x in parts(expression))


def inferred(
    algebra: Algebra, written: Expression, check: Expression | None, right: Symbolic
) -> Iterator[tuple[str, Expression]]:
    """The more particular ones come first. Some may not fit, or may equal the right formula."""
    written = without_rearranging(written)
    for source in (written, check):
        match source and without_rearranging(source):
            case Call("derivative", (f, by)):
                for name in _OF_DERIVATIVES if not right.shape else ():
                    with suppress(SolveError):
                        yield (
                            name,
                            algebra.derivative(algebra.resolved(f), algebra.variable(by), name),
                        )
                if any(map(_is_square, parts(algebra.resolved(f)))):
                    yield "doubled", number(2) * right.general
                    yield "halved", right.general / 2
            case Call("integral", (f, x)):
                yield "differentiated", call("derivative", f, x)
    calls = [part for part in dict.fromkeys(parts(right.general)) if isinstance(part, Call)]
    for part in (each for each in calls if each.operation == "transpose"):
        yield "missing_transpose", _replaced(right.general, part, part.operands[0])
    for part in (each for each in calls if each.operation == "matmul"):
        yield (
            "factors_swapped",
            _replaced(right.general, part, call("matmul", *part.operands[::-1])),
        )
    if len(sampling.squeezed(right.shape)) == 2:
        yield "transposed_result", call("transpose", right.general)
    yield "opposite_sign", -right.general
    if not has_calculus(written) and not right.shape:
        forms = inferred_mistakes.mistaken_forms(written)
        yield from ((name, form) for name, form in forms if name not in _OF_CALCULATORS)


def distinct(
    algebra: Algebra, right: Symbolic, forms: list[tuple[str, Expression]]
) -> dict[str, Symbolic]:
    """Each mistake's formula, less those that have none or that equal one before."""
    found: dict[str, Symbolic] = {}
    seen = [_compared(algebra, right, right.integral_in)]
    for name, form in forms:
        with suppress(SolveError):
            if name not in found:
                wrong = algebra.formula(form, right.unknowns)
                own, at = _compared(algebra, wrong, right.integral_in), algebra.points(number(0))
                if not any(sampling.are_equal(each, own, at) for each in seen):
                    found[name] = wrong
                    seen.append(own)
    return found


def _compared(algebra: Algebra, formula: Symbolic, integral_in: str) -> Scalars:
    closed = formula.expression
    return algebra.scalars(algebra.derivative(closed, Name(integral_in)) if integral_in else closed)


def _is_square(part: Expression) -> bool:
    return isinstance(part, Call) and part.operation == "power" and part.operands[1] == number(2)


def _replaced(whole: Expression, old: Expression, new: Expression) -> Expression:
    return rewrite(whole, lambda part: new if part == old else part)
