"""A step's `check`: its two expressions must agree at every sample point."""

import numpy as np

from revsite.solver.algebra import sampling
from revsite.solver.algebra.symbolic_evaluation import Algebra
from revsite.solver.expressions.evaluation import distinct_names
from revsite.solver.expressions.nodes import Expression, Name, call
from revsite.solver.statement_and_errors import FalseCheckError


def confirm(algebra: Algebra, written: Expression, check: Expression, integral_in: str) -> None:
    """Antiderivatives, in the unknown `integral_in`, agree if their derivatives do."""
    sides = [algebra.resolved(written), algebra.resolved(check)]
    shapes = [list(algebra.scalars(side).shape) for side in sides]
    if sampling.squeezed(shapes[0]) != sampling.squeezed(shapes[1]):
        message = f"this step has shape {shapes[0]}, but its `check` has shape {shapes[1]}"
        fix = "Look for a missing transpose. A gradient has the shape of its unknown."
        raise FalseCheckError(message, fix)
    own, other = map(algebra.table, sides)
    lacking = sampling.defined(other) & ~sampling.defined(own)
    both = sampling.defined(other) & sampling.defined(own)
    if integral_in:
        own, other = (algebra.table(algebra.derivative(x, Name(integral_in))) for x in sides)
    names = [x for x in distinct_names(call("list", *sides)) if x in algebra.unknowns]
    at = sampling.points([algebra.unknowns[name] for name in names])

    def place(point: int) -> str:
        if not at or len(at) > len(names):
            return ""
        return " at " + ", ".join(f"{name} = {each[point]:.4g}" for name, each in at.items())

    if (wrong := sampling.differing(own, other)).any():
        point = int(np.argmax(wrong))
        entry = np.argmax(abs(own[:, point] - other[:, point]))
        what = "its derivative" if integral_in else "an entry" if len(own) > 1 else "it"
        raise FalseCheckError(
            f"this step does not equal its `check`:{place(point)} {what} is "
            f"{own[entry, point]:.10g}, and the check gives {other[entry, point]:.10g}",
            "Correct one of them. If they are equal only over a range, give that range in `vars`.",
        )
    if lacking.any() or both.sum() < sampling.ENOUGH:
        where = place(int(np.argmax(lacking if lacking.any() else ~both)))
        raise FalseCheckError(
            f"this step or its `check` has no value{where or ' at some points'}",
            "In `vars`, give each unknown a range in which both have values, such as 0..5.",
        )
