"""Follows units through an expression, to convert for `to()` and to refuse contradictions.

With `v` in km/h and `t` in s, `v*t` may not have the unit m, and `to(v, "m/s")*t` becomes
`v/3.6*t`. Only what is fully known is judged: a label, a name with no unit, or a typed number
other than 1 to 4 leaves a product's unit unknown.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import combinations

from msgspec.structs import replace

from revsite.solver.expressions.angles import COMPARISONS, KEEP_UNIT, Known
from revsite.solver.expressions.evaluation import names_in
from revsite.solver.expressions.nodes import Call, Expression, Name, Number
from revsite.solver.expressions.parsing import (
    CONVERT,
    DEGREE_SIGN,
    INVERSE_TRIGONOMETRIC,
    TRIGONOMETRIC,
)
from revsite.solver.expressions.unit_conversions import PLAIN, conversion_in, converted
from revsite.solver.numbers.exact import spend
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.units import comparison
from revsite.solver.units.comparison import Quantity, agree, is_plain, quantity
from revsite.solver.units.conversion import is_temperature, size
from revsite.solver.units.spelling import Unit, product, spell

_TYPED = Quantity({}, typed=True)
_DEGREE, _RADIAN = {"degree": Fraction(1)}, {"radian": Fraction(1)}
# Their operands must all be in one unit.
_LIKE_WITH_LIKE = ("add", "subtract", "min", "max", "clip", "mod", "hypot", "atan2", *COMPARISONS)
# The powers to which each raises the units of its operands.
_PRODUCTS = {
    **dict.fromkeys(("multiply", "matmul", "dot", "cross", "outer", "hadamard"), (1, 1)),
    **dict.fromkeys(("std", "norm", "trace"), (1,)),
    "divide": (1, -1),
    "solve": (-1, 1),
    "inv": (-1,),
    "var": (2,),
    "sqrt": (Fraction(1, 2),),
    "cbrt": (Fraction(1, 3),),
}
_OF_PLAIN_NUMBERS = ("exp", "sinh", "cosh", "tanh", *TRIGONOMETRIC, *INVERSE_TRIGONOMETRIC[:3])
_LOGARITHMS = ("log", "log10", "log2")
# Steps that build on each other are followed this deep.
_DEEPEST = 60


def with_units(
    expression: Expression, text: str, unit: str, known: Mapping[str, Known]
) -> Expression:
    """`expression` with each `to()` worked out. `text` is its source, and `unit` its result's."""
    units = _Units(known, unit)
    expression = units.converting(expression)
    found, stated = units.of(expression), quantity(unit)
    if found is None or stated is None or found.typed or agree(found, stated):
        return expression
    ratio = product(found.unit, stated.unit, -1)
    if any(_converts(known[name], ratio) for name in names_in(expression)):
        return expression
    if size(found.unit).dimensions.keys() - {"radian"} and size(ratio).dimensions.keys() - {
        "radian"
    }:
        fix = f"Check the formula and its inputs' units, or write `unit: {spell(found.unit)}`."
    elif comparison.scale_of(ratio) is None:
        fix = "Check the formula and its inputs' units, or leave out the unit."
    else:
        fix = f'Write to({text.strip()}, "{unit}"), or convert an input with to() first.'
    given = f"is in {spell(found.unit)}" if found.unit else "is a plain number"
    raise SolveError(f"{text.strip()} {given}, but its unit is given as {unit}", fix)


def _converts(known: Known, ratio: Unit) -> bool:
    """Whether an input is itself the missing conversion, as `e` is in `E/e` for eV."""
    own = quantity(known.unit)
    if own is None or not isinstance(known.value, Fraction) or not 1e-99 < known.value < 1e99:
        return False
    return any(
        comparison.is_near(
            comparison.scale_of(product(ratio, own.unit, -power)), float(known.value) ** power, 0.01
        )
        for power in (1, -1)
    )


class _Units:
    def __init__(self, known: Mapping[str, Known], stated: str = "") -> None:
        self.known, self.stated = known, stated
        self.names: dict[str, Quantity | None] = {}
        self.scopes = {id(known): self}

    def within(self, earlier: Mapping[str, Known] | None) -> "_Units":
        """One reader for each scope, so that a name is followed only once."""
        return self if earlier is None else self.scopes.setdefault(id(earlier), _Units(earlier))

    def converting(self, part: Expression) -> Expression:
        if not isinstance(part, Call):
            return part
        operands = tuple(map(self.converting, part.operands))
        if part.operation != CONVERT:
            return Call(part.operation, operands, part.keywords)
        (value,), (target,) = operands, part.keywords
        found = self.of(value)
        if target == "%" and not any(self.known[name].unit for name in names_in(value)):
            found = found if found and not found.typed else Quantity({})
        if found is None or found.typed:
            raise SolveError(
                f'to(..., "{target}") does not know what unit it is converting from',
                "Give that value a name of its own, with a `unit` from docs/units.md.",
            )
        difference = is_temperature(found.unit) and self.is_difference(value, target)
        return converted(value, found.unit, target or PLAIN, difference)

    def is_difference(self, value: Expression, target: str) -> bool:
        """Whether a value in °C, °F or K is the gap between two temperatures, and not one."""
        while isinstance(value, Name) and (step := self.known[value.cell]).expression is not None:
            if step.earlier is not None:
                return _Units(step.earlier).is_difference(step.expression, target)
            value = step.expression
        if conversion := conversion_in(value):
            return self.is_difference(conversion[0], target)
        match value:
            case Name() | Call("add" | "subtract", (Name(), Number())):
                return False
            case Call("add" | "subtract" as operation, (Name() as left, Name() as right)):
                gaps = [self.is_difference(side, target) for side in (left, right)]
                return all(gaps) or (operation == "subtract" and not any(gaps))
        raise SolveError(
            f'to(..., "{target}") cannot tell if this is a temperature or a change in one',
            "Write the conversion out, as in T + 273.15.",
        )

    def of(self, part: Expression, depth: int = 0) -> Quantity | None:
        """None if its unit is not fully known. Raises where a part contradicts another."""
        spend(1)
        if isinstance(part, Number):
            return _TYPED if abs(part.value) in (1, 2, 3, 4) else None
        if depth > _DEEPEST:
            return None
        if isinstance(part, Name):
            if part.cell not in self.names:
                self.names[part.cell] = self.of_name(self.known[part.cell], depth + 1)
            return self.names[part.cell]
        operands = [self.of(operand, depth + 1) for operand in part.operands]
        if conversion := conversion_in(part):
            # A rate that was in % is still per year, or per something else.
            return None if conversion[1] == PLAIN else quantity(conversion[1])
        return self.of_call(part, operands)

    def of_name(self, known: Known, depth: int) -> Quantity | None:
        if known.unit or known.expression is None:
            return quantity(known.unit)
        found = self.within(known.earlier).of(known.expression, depth)
        return None if found is None or found.typed else found

    def of_call(self, part: Call, operands: list[Quantity | None]) -> Quantity | None:
        name, first = part.operation, operands[0] if operands else None
        if name in _PRODUCTS:
            return _product(zip(operands, _PRODUCTS[name], strict=False))
        if name in _LIKE_WITH_LIKE:
            found = self.of_sum(part, operands)
            return Quantity(_RADIAN) if name == "atan2" else None if name in COMPARISONS else found
        if name in KEEP_UNIT:
            entries = operands[KEEP_UNIT[name]]
            return entries[0] if entries and entries.count(entries[0]) == len(entries) else None
        if name == "power":
            _check_plain("an exponent", operands[1])
            exponent = _typed_number(part.operands[1])
            if exponent is not None and isinstance(part.operands[0], Number):
                # 2^20 is a typed number like any other, and may convert.
                return None
            if exponent is not None:
                return _product([(first, exponent)])
            return _TYPED if first and not first.unit else None
        if name in _OF_PLAIN_NUMBERS:
            _check_plain(f"what goes into {name}", first)
            return Quantity(_RADIAN) if name in INVERSE_TRIGONOMETRIC else _TYPED
        if name in _LOGARITHMS:
            # Chemists take the logarithm of a concentration, and of a percentage.
            if first and "percent" not in first.unit:
                _check_plain("what goes into a logarithm", first)
            return _TYPED
        if name == DEGREE_SIGN:
            return Quantity(_DEGREE)
        if name == "radians" and first and "degree" in first.unit:
            return _product([(first, 1), (Quantity(_RADIAN), 1), (Quantity(_DEGREE), -1)])
        if name == "degrees" and first and not first.typed:
            return _product([(first, 1), (Quantity(_RADIAN), -1), (Quantity(_DEGREE), 1)])
        return _TYPED if name in ("pi", "e") else None

    def of_sum(self, part: Call, terms: list[Quantity | None]) -> Quantity | None:
        named = [term for term in terms if term and not term.typed]
        for left, right in combinations(named, 2):
            if not agree(left, right):
                raise _unlike(left.unit, right.unit)
        if not named:
            return _TYPED if all(terms) else None
        typed = [operand.value for operand in part.operands if isinstance(operand, Number)]
        # A step in % may add a percentage point, as in `r + 1`.
        points = self.stated == "%" and not isinstance(part.operands[0], Number)
        if 1 in typed and part.operation in ("add", "subtract") and not points:
            _check_plain("a value that is added to 1", named[0])
        if any(abs(value) not in (0, 1, 2, 3, 4) for value in typed):
            return replace(named[0], doubtful=True)
        return named[0]


def _product(factors: Iterable[tuple[Quantity | None, Fraction | int]]) -> Quantity | None:
    result = _TYPED
    for factor, power in factors:
        if factor is None:
            return None
        result = Quantity(
            product(result.unit, factor.unit, power),
            result.typed and factor.typed,
            result.per_something or factor.per_something,
            result.doubtful or factor.doubtful,
        )
    # Past this, a unit's size would overflow.
    return result if sum(map(abs, result.unit.values())) < 16 else None


def _typed_number(part: Expression) -> Fraction | None:
    match part:
        case Number(value):
            return Fraction(value)
        case Call("divide", (Number(top), Number(bottom))) if bottom:
            return Fraction(top) / Fraction(bottom)
    return None


def _check_plain(what: str, found: Quantity | None) -> None:
    if found is None or is_plain(found):
        return
    if "percent" in found.unit:
        fix = 'Divide the percentage by 100, as in r/100, or write to(r, "1").'
    else:
        fix = 'Bring its parts to the same units with to(), as in to(t, "s").'
    raise SolveError(f"{what} must be a plain number, but this is in {spell(found.unit)}", fix)


def _unlike(left: Unit, right: Unit) -> SolveError:
    if comparison.scale_of(product(left, right, -1)) is None:
        fix = "They measure different things. Check the formula and its inputs' units."
    else:
        fix = f'Convert the second with to(..., "{spell(left)}").'
    return SolveError(f"this adds or compares {spell(left)} and {spell(right)}", fix)
