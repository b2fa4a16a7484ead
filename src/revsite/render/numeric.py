"""The answer form of an `N:` item."""

import math
from fractions import Fraction

from markupsafe import Markup

from revsite.course.model import Item, Numeric
from revsite.render import holes
from revsite.render.prose import Filler
from revsite.render.templates import macro
from revsite.solver import formatting

# Outside these a number needs the `e` that a phone's keypad lacks.
_KEYPAD = (1e-6, 1e9)
_LARGEST = 1e300


def numeric_answer(item: Item, filler: Filler) -> Markup:
    numeric = item.numeric
    if numeric is None:
        raise ValueError(f"item {item.id} has no typed answer")
    value = filler.value(numeric.expression, numeric.line)
    if value is None:
        return Markup()
    if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
        fix = "Give one entry of an array or shape, as in `net.output[0]`, or ask with options."
        filler.fault(numeric.line, f'"{numeric.expression}" is not a single number', fix)
        return Markup()
    if value and not 1 / _LARGEST < abs(value) < _LARGEST:
        fix = "Ask for its logarithm, or use another unit."
        filler.fault(numeric.line, f'"{numeric.expression}" is beyond what can be typed', fix)
        return Markup()
    tolerance, wanted, style = _closeness(value, numeric, filler.conventions.places)
    shown = formatting.show(value, style, filler.conventions.places)
    html: Markup = macro("partials/numeric.html", "form")(
        repr(float(value)),
        repr(tolerance),
        numeric.unit,
        holes.maths(shown.tex) if shown.needs_maths else shown.text,
        wanted,
        not value or _KEYPAD[0] <= abs(value) <= _KEYPAD[1],
    )
    return html


def _closeness(value: Fraction | float, numeric: Numeric, places: int) -> tuple[float, str, str]:
    """How far off an entry may be, how to say so, and the style in which to print the answer."""
    if numeric.tolerance:
        tolerance = float(numeric.tolerance) * (abs(value) / 100 if numeric.relative else 1)
        wanted = f"to within {numeric.tolerance}{'%' if numeric.relative else ''}"
        if not tolerance:
            return 0, wanted if float(numeric.tolerance) else "exactly", ""
        # The printed answer must itself be close enough.
        needed = -math.floor(math.log10(tolerance))
        if needed <= places:
            return tolerance, wanted, ""
        return tolerance, wanted, f"{max(1, needed + _magnitude(value) + 1)}s"
    if _magnitude(value) < -1 or (abs(value) > _KEYPAD[1] and not _is_short(value)):
        figures = max(places, 1) + 1
        unit = 10.0 ** (_magnitude(value) + 1 - figures)
        return unit / 2, f"to {figures} significant figures, or exactly", f"{figures}s"
    if value == round(value):
        return 0, "", ""
    wanted = f"to {places} decimal place{'' if places == 1 else 's'}, or exactly"
    return 10**-places / 2, wanted, ""


def _magnitude(value: Fraction | float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0


def _is_short(value: Fraction | float) -> bool:
    """Whether it is a whole number that can be typed out in full."""
    return value == round(value) and abs(value) < 10**15
