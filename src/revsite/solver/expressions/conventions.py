"""Settles each part of an expression that has two common readings, or asks the author to.

Under `log: 10` and `angles: degrees`, `log(x)*sin(30)` becomes `log10(x)*sin(radians(30))`.
With neither stated it is an error that shows both ways to write it.
"""

from collections.abc import Mapping

import numpy as np

from revsite.solver.expressions.angles import (
    COMPARISONS,
    KEEP_UNIT,
    Angle,
    Angles,
    Known,
    angle_in,
    factors,
    of_sum,
)
from revsite.solver.expressions.evaluation import evaluate, names_in, parts
from revsite.solver.expressions.nodes import Call, Expression, call, number
from revsite.solver.expressions.parsing import (
    AMBIGUOUS,
    CONVERT,
    DEGREE_SIGN,
    INVERSE_TRIGONOMETRIC,
    SPREADS,
    TRIGONOMETRIC,
)
from revsite.solver.numbers.values import Written
from revsite.solver.statement_and_errors import AmbiguityError, Conventions, SolveError

_LOGS = {"e": "log", "10": "log10", "2": "log2"}
_ANGLES = {"degrees": Angle.DEGREES, "radians": Angle.RADIANS, None: None}
_IN_RADIANS = (Angle.RADIANS, Angle.MULTIPLE_OF_PI)
_ABOUT_ANGLES = {DEGREE_SIGN, "degrees", "radians", *TRIGONOMETRIC, *INVERSE_TRIGONOMETRIC}


def settle(
    expression: Expression, unit: str, known: Mapping[str, Known], conventions: Conventions
) -> Expression:
    """`expression` is from `parse(text, marked=True)`, and `unit` is its result's, if stated."""
    operations = {part.operation for part in parts(expression) if isinstance(part, Call)}
    about_angles = not operations.isdisjoint(_ABOUT_ANGLES)
    if AMBIGUOUS not in operations and not about_angles:
        return expression
    settler, stated = _Settler(known, conventions, about_angles), angle_in(unit)
    settled = settler.settle(expression, stated)
    if about_angles and stated in (Angle.DEGREES, Angle.RADIANS):
        found = settler.angles.unit_of(settled)
        if found in (Angle.DEGREES, Angle.RADIANS) and found is not stated:
            raise AmbiguityError(
                f"this is in {found.name.lower()}, but its unit is {unit}",
                f"Write {stated.name.lower()}(...) around it, or change the unit.",
            )
    return settled


def _once(*lines: str) -> str:
    choices = " or ".join(f"`{line}`" for line in lines)
    return f"Or say it once in course.yaml, under `conventions`: {choices}."


class _Settler:
    def __init__(self, known: Mapping[str, Known], conventions: Conventions, angles: bool) -> None:
        self.known, self.conventions, self.about_angles = known, conventions, angles
        self.angles = Angles(known)

    def settle(self, part: Expression, wanted: Angle) -> Expression:
        """`wanted` is the unit that its surroundings ask of an angle that comes out of `part`."""
        if not isinstance(part, Call):
            return part
        if part.operation == AMBIGUOUS:
            written = part.operands[0]
            assert isinstance(written, Call)
            return self.ambiguous(written, part.keywords, wanted)
        if part.operation in TRIGONOMETRIC:
            return self.numpy_trigonometric(part)
        if part.operation in (DEGREE_SIGN, "radians", "degrees"):
            return self.conversion(part)
        wants = [Angle.UNKNOWN] * len(part.operands)
        if part.operation == CONVERT:
            wants = [Angle.RADIANS]
        elif self.about_angles and part.operation in ("multiply", "divide"):
            wants = [Angle.RADIANS if self.angles.power_of_pi(part) < 0 else wanted] * 2
        elif self.about_angles and part.operation in (*KEEP_UNIT, *COMPARISONS):
            alike = KEEP_UNIT.get(part.operation, slice(None))
            shared = of_sum(map(self.angles.unit_of, part.operands[alike]))
            if shared in (Angle.DEGREES, *_IN_RADIANS):
                wanted = Angle.DEGREES if shared is Angle.DEGREES else Angle.RADIANS
            elif part.operation in COMPARISONS:
                wanted = Angle.UNKNOWN
            wants[alike] = [wanted] * len(wants[alike])
            self.check_degree_signs(part, shared)
        operands = map(self.settle, part.operands, wants)
        return Call(part.operation, tuple(operands), part.keywords)

    def ambiguous(self, written: Call, typed: tuple[str, ...], wanted: Angle) -> Expression:
        name, arguments = written.operation, ", ".join(typed) or "x"
        if name in TRIGONOMETRIC:
            return call(name, self.in_radians(name, written.operands[0], arguments))
        settled = self.settle(written, wanted)
        assert isinstance(settled, Call)
        if name in INVERSE_TRIGONOMETRIC:
            return self.inverse(settled, f"{name}({arguments})", wanted)
        if name in SPREADS:
            return self.spread(settled, arguments)
        if name == "multiply":
            self.check_product(settled, *typed)
            return settled
        if self.conventions.log is None:
            raise AmbiguityError(
                f"log({arguments}) may be to base e, 10 or 2",
                f"Write ln({arguments}), log10({arguments}) or log2({arguments}). "
                + _once("log: e", "log: 10", "log: 2"),
            )
        return call(_LOGS[self.conventions.log], *settled.operands)

    def spread(self, written: Call, arguments: str) -> Call:
        name, spread = written.operation, self.conventions.spread
        clear = (
            f"Write {name}({arguments}, ddof=1) for a sample (n − 1), "
            f"or {name}({arguments}, ddof=0) for a population (n)."
        )
        if spread is None:
            choices = ["spread: sample"] + ["spread: population"] * (name != "cov")
            raise AmbiguityError(
                f"{name}({arguments}) may divide by n or by n − 1", f"{clear} {_once(*choices)}"
            )
        if name == "cov" and spread == "population":
            raise AmbiguityError(
                f"cov({arguments}) is a sample's in NumPy, but `spread` is population",
                clear,
            )
        # With no ddof, cov is a sample's and the others are a population's, as in NumPy.
        if name == "cov" or spread == "population":
            return written
        return Call(name, (*written.operands, number(1)), (*written.keywords, "ddof"))

    def check_product(self, product: Call, left: str, right: str) -> None:
        values = {name: self.known[name].value for name in names_in(product)}
        try:
            axes = [np.ndim(evaluate(side, values)) for side in product.operands]
        except SolveError:
            # Either a `where` guards it, or it fails again when the whole is worked out.
            return
        if all(axes):
            pair = f"{left}, {right}"
            products = f"dot({pair}), cross({pair})" if axes == [1, 1] else f"matmul({pair})"
            raise AmbiguityError(
                "· or × between arrays may be one of several products",
                f"Write {products}, or hadamard({pair}) to multiply entry by entry.",
            )

    def in_radians(self, function: str, angle: Expression, typed: str) -> Expression:
        """The argument of a bare sin, cos or tan."""
        found, usual = self.angles.unit_of(angle), _ANGLES[self.conventions.angles]
        is_unstated = found not in (Angle.DEGREES, Angle.MIXED)
        if found in (Angle.ZERO, Angle.INVERSE) or (is_unstated and self.is_formula(angle)):
            return self.settle(angle, Angle.RADIANS)
        unit: Angle = Angle.RADIANS if found in _IN_RADIANS else found
        if found is Angle.MIXED:
            raise AmbiguityError(
                f"the angle in {function}({typed}) is not all in degrees or all in radians",
                "Write radians(...) around each part that is in degrees, "
                'or to(..., "rad") around one in another unit.',
            )
        if unit not in (Angle.DEGREES, Angle.RADIANS):
            # The product of 1/s and s is a phase, whatever the course does with triangles.
            if usual is None or (found is Angle.MEASURED and usual is Angle.DEGREES):
                raise self.unknown_angle(function, typed, found is Angle.TYPED)
            unit = usual
        elif unit is not usual and self.has_unknown_term(angle):
            raise AmbiguityError(
                f"part of the angle in {function}({typed}) is in {unit.name.lower()}, "
                "and part has no unit",
                "Give each name in it `unit: deg` or `unit: rad`. "
                + _once(f"angles: {unit.name.lower()}") * (usual is None),
            )
        settled = self.settle(angle, unit)
        return call("radians", settled) if unit is Angle.DEGREES else settled

    def is_formula(self, part: Expression) -> bool:
        """An angle that has a formula's unknown in it is in radians, as calculus needs."""
        return any(isinstance(self.known[name].value, Written) for name in names_in(part))

    def has_unknown_term(self, angle: Expression) -> bool:
        for factor, _ in factors(angle):
            if isinstance(factor, Call) and factor.operation in ("add", "subtract", "negative"):
                if self.angles.unit_of(factor) not in (Angle.DEGREES, *_IN_RADIANS):
                    continue
                for term in factor.operands:
                    unknown = self.angles.unit_of(term) in (Angle.UNKNOWN, Angle.MEASURED)
                    if unknown or self.has_unknown_term(term):
                        return True
        return False

    def unknown_angle(self, function: str, typed: str, constant: bool) -> AmbiguityError:
        in_degrees = f"{typed}°" if typed.replace(".", "").isdecimal() else f"radians({typed})"
        fix = (
            f"Write {function}({in_degrees}) if it is in degrees, or np.{function}({typed}) if not"
        )
        fix += ". " if constant else ", or give it `unit: deg` or `unit: rad`. "
        return AmbiguityError(
            f"the angle in {function}({typed}) may be in degrees or in radians",
            (fix + self.say_once()).strip(),
        )

    def inverse(self, written: Call, typed: str, wanted: Angle) -> Call:
        if wanted not in (Angle.DEGREES, Angle.RADIANS) and not self.is_formula(written):
            usual = _ANGLES[self.conventions.angles]
            # An arc's length or an area needs radians, whatever the course does with triangles.
            if usual is None or (wanted is not Angle.UNKNOWN and usual is Angle.DEGREES):
                fix = (
                    f"Write degrees({typed}) for degrees, or np.arc{typed[1:]} for radians, "
                    f"or give the result `unit: deg` or `unit: rad`. {self.say_once()}"
                )
                raise AmbiguityError(f"{typed} may be wanted in degrees or in radians", fix.strip())
            wanted = usual
        return call("degrees", written) if wanted is Angle.DEGREES else written

    def say_once(self) -> str:
        return "" if self.conventions.angles else _once("angles: degrees", "angles: radians")

    def numpy_trigonometric(self, written: Call) -> Call:
        name, (angle,) = written.operation, written.operands
        if self.angles.unit_of(angle) is Angle.DEGREES:
            raise AmbiguityError(
                f"np.{name} takes radians, but this angle is in degrees",
                f"Write {name}(...) without np., or np.{name}(radians(...)).",
            )
        return call(name, self.settle(angle, Angle.RADIANS))

    def conversion(self, written: Call) -> Expression:
        name, (angle,) = written.operation, written.operands
        takes = Angle.RADIANS if name == "degrees" else Angle.DEGREES
        found = self.angles.unit_of(angle)
        if found in (Angle.DEGREES, Angle.RADIANS) and found is not takes:
            spelling = "°" if name == DEGREE_SIGN else f"{name}(...)"
            raise AmbiguityError(
                f"{spelling} is for an angle in {takes.name.lower()}, "
                f"but this one is in {found.name.lower()}",
                f"Leave out {spelling}, or correct the angle's unit.",
            )
        # The sign stays until the whole is settled, since it says what unit this part has.
        return call(name, self.settle(angle, takes))

    def check_degree_signs(self, part: Call, shared: Angle) -> None:
        signed = any(isinstance(x, Call) and x.operation == DEGREE_SIGN for x in part.operands)
        if signed and shared is Angle.MIXED:
            raise AmbiguityError(
                "this mixes degrees and radians", "Write radians(...) around the part in degrees."
            )
