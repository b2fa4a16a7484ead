"""Exact numbers: reading them, rounding them, and keeping their size and cost in bounds."""

import math
import re
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache

from revsite import limits
from revsite.solver.numbers.values import Scalar
from revsite.solver.statement_and_errors import SolveError

DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
BITS = math.ceil(limits.DIGITS * math.log2(10))
FLOAT_DIGITS = 15
ZERO, ONE = Fraction(0), Fraction(1)

_SIGNED = re.compile(rf"[-+]?{DECIMAL}")
_ENDS_IN_ZERO = re.compile(r"[-+]?[0-9]{0,15}\.([0-9]{0,14}0)([eE][-+]?[0-9]{1,2})?")
_steps_left: ContextVar[list[int] | None] = ContextVar("steps_left", default=None)


class Truth(Fraction):
    """A comparison's 1 or 0. As an index it selects entries, where a plain number counts."""


TRUTHS = (Truth(0), Truth(1))


class Padded(Fraction):
    """An input typed with zeros that say how precise it is, such as 2.50 or 3.00e8."""

    places = 0
    scientific = False


def with_typed_zeros(value: object, typed: object) -> object:
    """`value`, to print with as many digits as `typed`, if that is a decimal that ends in 0."""
    found = _ENDS_IN_ZERO.fullmatch(typed.strip()) if isinstance(typed, str) else None
    number = decimal(value.strip()) if found and isinstance(value, str) else value
    if not found or type(number) is not Fraction or not number:
        return value
    padded, places = Padded(number), len(found[1])
    if found[2]:
        places -= magnitude(*padded.as_integer_ratio())
    padded.places, padded.scientific = places, bool(found[2])
    return padded if round_to(number, places) == number else value


class LimitError(SolveError):
    """The input is past one of the limits."""


@lru_cache(maxsize=4096)
def whole(value: int) -> Fraction:
    """Building a fraction costs more than the arithmetic on it, and most are small integers."""
    return Fraction(value)


def quotient(top: int, bottom: int) -> Fraction:
    return Fraction(top, bottom) if top % bottom else whole(top // bottom)


@lru_cache(maxsize=4096)
def decimal(text: str) -> Fraction | None:
    """The exact value of a decimal as typed, or None if it is not one."""
    if len(text) > limits.DIGITS or not _SIGNED.fullmatch(text):
        return None
    if abs(int(text.lower().partition("e")[2] or 0)) > limits.DIGITS:
        raise too_many_digits()
    return Fraction(text)


def too_many_digits() -> LimitError:
    return LimitError(
        f"a number here would have more than {limits.DIGITS:,} digits", "Use smaller numbers."
    )


def integer(value: object) -> int:
    if isinstance(value, Fraction | float) and value == int(value):
        return int(value)
    raise ValueError("it needs a whole number")


def ratio(value: Scalar) -> tuple[int, int]:
    """A float counts as its first 15 digits, so that 2.675 is a half and rounds up."""
    return _first_digits(float(value)) if isinstance(value, float) else value.as_integer_ratio()


@lru_cache(maxsize=1024)
def _first_digits(value: float) -> tuple[int, int]:
    digits, _, power = f"{value:.{FLOAT_DIGITS - 1}e}".partition("e")
    top, shift = int(digits.replace(".", "")), int(power) - FLOAT_DIGITS + 1
    return (top * 10**shift, 1) if shift >= 0 else (top, 10**-shift)


def units(top: int, bottom: int, places: int) -> int:
    """top/bottom in units of the last of `places`, rounded half away from zero."""
    scale: int = 10 ** abs(places)
    top, bottom = (top * scale, bottom) if places >= 0 else (top, bottom * scale)
    count = (2 * abs(top) + bottom) // (2 * bottom)
    return -count if top < 0 else count


def from_units(count: int, places: int) -> Fraction:
    return quotient(count, 10**places) if places > 0 else whole(count * 10**-places)


def round_to(value: Scalar, places: int) -> Fraction:
    return from_units(units(*ratio(value), places), places)


def magnitude(top: int, bottom: int) -> int:
    """The power of ten of the first digit of top/bottom, which is not zero."""
    top = abs(top)
    power = len(str(top)) - len(str(bottom))
    reaches = top >= bottom * 10**power if power >= 0 else top * 10**-power >= bottom
    return power if reaches else power - 1


def ends_within(value: Scalar, places: int) -> bool:
    """Whether `value` is an exact decimal of at most that many places."""
    return not isinstance(value, float) and 10**places % value.denominator == 0


class metered:
    """Caps the arithmetic done inside, and gives the steps left as a list of one.

    A class is quicker than a generator.
    """

    def __enter__(self) -> list[int]:
        self._token = _steps_left.set(left := [limits.ARITHMETIC_STEPS])
        return left

    def __exit__(self, *error: object) -> None:
        _steps_left.reset(self._token)


def spend(steps: int) -> None:
    if left := _steps_left.get():
        left[0] -= steps
        if left[0] < 0:
            raise LimitError(
                f"this takes more than {limits.ARITHMETIC_STEPS:,} steps of arithmetic",
                "Use smaller arrays, shorter numbers or fewer steps.",
            )


def checked(value: Scalar) -> Scalar:
    """`value`, if it is finite and of a size to work with. Long numbers cost more steps."""
    if isinstance(value, float):
        if not math.isfinite(value):
            raise OverflowError
        spend(1)
        return value
    top, bottom = value.as_integer_ratio()
    bits = (abs(top) | bottom).bit_length()
    if bits > BITS:
        raise too_many_digits()
    # This runs after every operation, so it calls `spend` only to be refused.
    if (left := _steps_left.get()) and (steps := left[0] - 1 - (bits >> 7)) >= 0:
        left[0] = steps
    elif left:
        spend(1 + (bits >> 7))
    return value


def check_entries(count: int) -> None:
    if count > limits.ARRAY_ENTRIES:
        raise LimitError(
            f"an array here would have more than {limits.ARRAY_ENTRIES:,} entries",
            "Use a smaller array. For shapes alone, a `shape` problem takes any size.",
        )
