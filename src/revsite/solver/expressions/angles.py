"""Degrees where radians belong: the one slip in a formula that gives a likely-looking number."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from revsite.solver.expressions.evaluation import parts
from revsite.solver.expressions.nodes import Call, Expression, Name, Number
from revsite.solver.numbers.values import Value
from revsite.solver.statement import SolveError

if TYPE_CHECKING:
    from revsite.solver.expressions.reading import Known

# Nobody means a whole number of radians as large as this.
_SURELY_DEGREES = 10


def is_degrees(unit: str) -> bool:
    return unit.lower() in ("°", "º", "deg", "degree", "degrees")


def check_angles(expression: Expression, unit: str, cells: Mapping[str, "Known"]) -> None:
    for part in parts(expression):
        match part:
            case Call("sin" | "cos" | "tan" as function, (angle,)):
                if name := _in_degrees(angle, cells):
                    raise SolveError(
                        f"{function} takes radians, but {name} seems to be in degrees",
                        f"Write radians({name}). If it is in radians, give it `unit: rad`.",
                    )
    match expression:
        case Call("asin" | "acos" | "atan" | "atan2" as inverse) if is_degrees(unit):
            raise SolveError(
                f"{inverse} gives radians, but this step's unit is degrees",
                f"Write degrees({inverse}(...)).",
            )


def _in_degrees(angle: Expression, cells: Mapping[str, "Known"]) -> str:
    """The name or number in `angle` that is in degrees, if there is one."""
    if isinstance(angle, Number):
        return str(angle.value) if _is_large_and_whole(angle.value) else ""
    if isinstance(angle, Name):
        cell = cells[angle.cell]
        if cell.expression is None and not cell.unit and _is_large_and_whole(cell.value):
            return angle.cell
    return next((name for name in _unconverted(angle) if is_degrees(cells[name].unit)), "")


def _is_large_and_whole(value: Value) -> bool:
    return isinstance(value, Fraction) and value.denominator == 1 and abs(value) >= _SURELY_DEGREES


def _unconverted(angle: Expression) -> Iterator[str]:
    """Names that reach the angle by no conversion: as terms, or scaled by a whole number."""
    match angle:
        case Name(name):
            yield name
        case Call("add" | "subtract" | "negative", operands):
            for operand in operands:
                yield from _unconverted(operand)
        case Call("multiply" | "divide", (scaled, Number(factor))) | Call(
            "multiply", (Number(factor), scaled)
        ) if factor in range(1, _SURELY_DEGREES):
            yield from _unconverted(scaled)
