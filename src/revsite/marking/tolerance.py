"""How close an entry has to be. The browser only compares, in marking/logic/tolerance.js.

With 2 places, `for_item(2**0.5, "", False, conventions)` has the tolerance 0.005, and
`places_for_step(0.0004, sheet)` is 6, since 2 places would hide that number.
"""

import math

from msgspec import Struct

from revsite.decimal_marks import in_text
from revsite.i18n import _, ngettext
from revsite.solver.numbers import formatting
from revsite.solver.numbers.exact import FLOAT_DIGITS
from revsite.solver.statement_and_errors import Conventions
from revsite.solver.worksheet import reworked_answers
from revsite.solver.worksheet.model import Worksheet

# A step's very small or very large answer is wanted to this many significant figures.
FIGURES = 3
LARGEST = 1e300
_VAST_STEP_WHOLE = 1e15
_VAST_ITEM = 1e9


class Closeness(Struct, frozen=True):
    """`wanted` tells the student. `style` prints the answer so that it is itself close enough."""

    tolerance: float
    wanted: str = ""
    style: str = ""


def half_unit(places: int) -> float:
    return 10.0**-places / 2


def places_for_step(value: float, sheet: Worksheet) -> int:
    """The sheet's places, unless those would hide the number or are beside the point."""
    hidden = 0 < abs(value) < half_unit(sheet.places)
    vast = abs(value) >= (_VAST_STEP_WHOLE if isinstance(value, int) else reworked_answers.VAST)
    if (sheet.figures or hidden or vast) and value and math.isfinite(value):
        return formatting.places_for(float(value), sheet.figures or FIGURES)
    return sheet.places


def differs(exact: float, other: float, places: int) -> bool:
    """Whether `other` would be marked wrong where `exact` is wanted to `places`."""
    return abs(exact - other) > 1.0000002 * half_unit(places)


def for_item(value: float, stated: str, relative: bool, conventions: Conventions) -> Closeness:
    """For an `N:` item. `stated` is the author's tolerance, a percentage if `relative`, or ""."""
    if stated:
        return _stated(value, stated, relative, conventions)
    places, figures = conventions.places, conventions.figures
    can_be_typed_in_full = value.is_integer() and abs(value) < 10.0**FLOAT_DIGITS
    extreme = _magnitude(value) < -1 or (abs(value) > _VAST_ITEM and not can_be_typed_in_full)
    # A whole number with few digits is exact at any number of figures.
    if extreme or (figures and not (value.is_integer() and _magnitude(value) < figures)):
        figures = figures or max(places, 1) + 1
        wanted = ngettext(
            "Give it to {count} significant figure, or exactly.",
            "Give it to {count} significant figures, or exactly.",
            figures,
        ).format(count=figures)
        tolerance = half_unit(formatting.places_for(value, figures))
        return Closeness(tolerance, wanted, f"{figures}s" if extreme else "")
    if value.is_integer():
        return Closeness(0)
    wanted = ngettext(
        "Give it to {count} decimal place, or exactly.",
        "Give it to {count} decimal places, or exactly.",
        places,
    )
    return Closeness(half_unit(places), wanted.format(count=places))


def _stated(value: float, stated: str, relative: bool, conventions: Conventions) -> Closeness:
    tolerance = min(float(stated) * (abs(value) / 100 if relative else 1), LARGEST)
    wanted = _("Give it to within {tolerance}.").format(tolerance=in_text(stated) + "%" * relative)
    if not tolerance:
        return Closeness(0, wanted if float(stated) else _("Give it exactly."))
    needed = -math.floor(math.log10(tolerance))
    if (needed <= conventions.places and not conventions.figures) or not value:
        return Closeness(tolerance, wanted)
    figures = min(max(1, needed + _magnitude(value) + 1), FLOAT_DIGITS)
    return Closeness(tolerance, wanted, f"{figures}s")


def _magnitude(value: float) -> int:
    return -formatting.places_for(value, 1)
