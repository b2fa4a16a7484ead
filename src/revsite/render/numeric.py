"""The answer form of an `N:` item."""

import math
from fractions import Fraction

from markupsafe import Markup

from revsite.course.model import Item, Numeric
from revsite.phrases import counted
from revsite.render import placeholders
from revsite.render.prose import Filler
from revsite.render.templates import macro
from revsite.solver.numbers import formatting
from revsite.solver.numbers.exact import FLOAT_DIGITS
from revsite.solver.statement import Conventions

# Outside these a number needs the `e` that a phone's keypad lacks.
_KEYPAD = (1e-6, 1e9)
_LARGEST = 1e300


def numeric_answer(item: Item, filler: Filler) -> Markup:
    numeric = item.numeric
    if numeric is None:
        raise ValueError(f"item {item.id} has no typed answer")
    value = filler.value(numeric.expression, numeric.line, numeric.unit)
    if value is None:
        return Markup()
    if not isinstance(value, float | Fraction):
        fix = "Give one entry of an array or shape, as in `net.output[0]`, or ask with options."
        filler.fault(numeric.line, f'"{numeric.expression}" is not a single number', fix)
        return Markup()
    if value and not 1 / _LARGEST < max(value, -value) < _LARGEST:
        fix = "Ask for its logarithm, or use another unit."
        filler.fault(numeric.line, f'"{numeric.expression}" is beyond what can be typed', fix)
        return Markup()
    number = float(value)
    tolerance, wanted, style = _closeness(number, numeric, filler.conventions)
    shown = formatting.show(value, style, filler.conventions.places, filler.conventions.figures)
    html: Markup = macro("partials/numeric.html", "form")(
        repr(number),
        repr(tolerance),
        numeric.unit,
        placeholders.maths(shown.tex) if shown.needs_maths else shown.text,
        wanted,
        not number or _KEYPAD[0] <= abs(number) <= _KEYPAD[1],
    )
    return html


def _closeness(value: float, numeric: Numeric, conventions: Conventions) -> tuple[float, str, str]:
    """How far off an entry may be, how to say so, and the style in which to print the answer."""
    places, figures = conventions.places, conventions.figures
    if numeric.tolerance:
        tolerance = float(numeric.tolerance) * (abs(value) / 100 if numeric.relative else 1)
        wanted = f"to within {numeric.tolerance}{'%' if numeric.relative else ''}"
        tolerance = min(tolerance, _LARGEST)
        if not tolerance:
            return 0, wanted if float(numeric.tolerance) else "exactly", ""
        # The printed answer must itself be close enough.
        needed = -math.floor(math.log10(tolerance))
        if (needed <= places and not figures) or not value:
            return tolerance, wanted, ""
        return tolerance, wanted, f"{min(max(1, needed + _magnitude(value) + 1), FLOAT_DIGITS)}s"
    extreme = _magnitude(value) < -1 or (abs(value) > _KEYPAD[1] and not _is_short(value))
    # A whole number with few digits is exact at any number of figures.
    if extreme or (figures and not (value.is_integer() and _magnitude(value) < figures)):
        figures = figures or max(places, 1) + 1
        unit = 10.0 ** (_magnitude(value) + 1 - figures)
        return (
            unit / 2,
            f"to {counted(figures, 'significant figure')}, or exactly",
            f"{figures}s" if extreme else "",
        )
    if value.is_integer():
        return 0, "", ""
    wanted = f"to {counted(places, 'decimal place')}, or exactly"
    return 10**-places / 2, wanted, ""


def _magnitude(value: float) -> int:
    return -formatting.places_for(value, 1)


def _is_short(value: float) -> bool:
    """Whether it is a whole number that can be typed out in full."""
    return value.is_integer() and abs(value) < 10.0**FLOAT_DIGITS
