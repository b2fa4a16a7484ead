"""`to(v, "m/s")` as the arithmetic that a student does: `v/3.6`, if `v` is in km/h.

The number that converts carries the unit that it converts to, so later steps know the unit of the
result, and leaving the conversion out can be named as a mistake.
"""

from fractions import Fraction

from revsite.solver.expressions.nodes import Call, Expression, Number, call
from revsite.solver.numbers.exact import ends_within
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.units import spelling
from revsite.solver.units.conversion import offset, size

# The unit of a plain number, as in `to(rate, "1")`.
PLAIN = "1"
_PI = Call("pi", ())
_MOST_PLACES = 40


def conversion_in(part: Expression) -> tuple[Expression, str] | None:
    """If `part` is a conversion: what it converts, and to which unit."""
    match part:
        case Call("multiply" | "divide" | "add" | "subtract", (value, by)) if value != _PI:
            numbers = by.operands if isinstance(by, Call) and _PI in by.operands else (by,)
            for number in numbers:
                if isinstance(number, Number) and number.unit:
                    return value, number.unit
    return None


def converted(value: Expression, source: spelling.Unit, text: str, difference: bool) -> Expression:
    """`value`, which is in `source`, in the unit `text`. A `difference` of 5 °C is 5 K."""
    target = spelling.parse(text)
    if target is None:
        fix = "docs/units.md lists the units. For any other, multiply by the factor yourself."
        raise SolveError(f'to() does not know the unit "{text}"', fix)
    ratio = size(spelling.product(source, target, -1))
    # In ωr the radians drop out, but between rpm and Hz they are the whole question.
    drops_out = not size(target).dimensions.keys() <= {"radian", "second"}
    if ratio.dimensions.keys() - ({"radian"} if drops_out else set()) or ratio.pi not in (-1, 0, 1):
        raise SolveError(
            f"{spelling.spell(source)} cannot be converted to {text}",
            "They measure different things. Check the formula and the units of its inputs.",
        )
    factor = Fraction(ratio.factor)
    if ratio.pi:
        whole = factor >= 1
        number = Number(factor if whole else 1 / factor, text)
        if ratio.pi > 0:
            return value * (number * _PI if whole else _PI / number)
        return value * (number / _PI) if whole else value / (number * _PI)
    shift = Fraction(0) if difference else offset(source, target)
    if not shift:
        return _scaled(value, factor, text)
    if factor < 1:
        # As it is taught: (F − 32)/1.8, and not F/1.8 − 17.78.
        return _scaled(_shifted(value, shift / factor, text), factor, text)
    return _shifted(value if factor == 1 else _scaled(value, factor, text), shift, text)


def _scaled(value: Expression, factor: Fraction, unit: str) -> Call:
    """Divides by 3.6 or by 1000, and multiplies by 0.3048: whichever is the shorter decimal."""
    if (_digits(1 / factor), factor) < (_digits(factor), 1):
        return call("divide", value, Number(1 / factor, unit))
    return call("multiply", value, Number(factor, unit))


def _digits(value: Fraction) -> int:
    """How many significant digits it has as a decimal, if it is one."""
    if not ends_within(value, _MOST_PLACES):
        return 2 * _MOST_PLACES
    return len(str(value * 10**_MOST_PLACES).strip("0"))


def _shifted(value: Expression, shift: Fraction, unit: str) -> Call:
    return call("add" if shift > 0 else "subtract", value, Number(abs(shift), unit))


def converted_unit(expression: Expression) -> str:
    """The unit of a step that is a conversion, such as `to(v, "m/s")`, and otherwise ""."""
    conversion = conversion_in(expression)
    return conversion[1] if conversion and conversion[1] != PLAIN else ""
