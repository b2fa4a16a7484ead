"""An inexact number as its author typed it, such as `pi/4`, read off how it was worked out."""

from fractions import Fraction

from revsite.solver.expressions.nodes import Expression, Number, call
from revsite.solver.numbers.inexact import Inexact, total
from revsite.solver.numbers.values import Scalar
from revsite.solver.operations import scalar_functions

# The operation that each of these steps of an inexact number's working is.
_OPERATIONS = {
    "fmul": "multiply",
    "fdiv": "divide",
    "fneg": "negative",
    "log": "log",
    total: "add",
    scalar_functions.precise_exp: "exp",
    scalar_functions.precise_power: "power",
}
_DEEPEST = 4


def as_typed(value: Scalar, depth: int = _DEEPEST) -> Expression | None:
    """None if that took other operations, or more than `depth` of them in a row."""
    if isinstance(value, Fraction):
        return Number(value)
    if value is scalar_functions.PI or value is scalar_functions.E:
        return call("pi" if value is scalar_functions.PI else "e")
    if type(value) is not Inexact or not depth or value.precise not in _OPERATIONS:
        return None
    operands = [x for each in value.operands if (x := as_typed(each, depth - 1)) is not None]
    name = _OPERATIONS[value.precise]
    if len(operands) < len(value.operands):
        return None
    if name == "power" and value.operands[1] == Fraction(1, 2):
        return call("sqrt", operands[0])
    return call(name, *operands)
