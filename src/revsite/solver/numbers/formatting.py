"""The one place where a number becomes digits."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import Struct

from revsite.i18n import pgettext
from revsite.latex import text_tex
from revsite.solver.numbers.exact import FLOAT_DIGITS, Padded, from_units, magnitude, units
from revsite.solver.numbers.inexact import Inexact, ratio_at
from revsite.solver.numbers.values import Scalar, Shape, Written
from revsite.solver.numbers.word_values import Word
from revsite.solver.statement_and_errors import SolveError

_MOST_PLACES = 30
_SHORT_DIGITS = 6
_SMALLEST_FIXED, _LARGEST_FIXED = -4, 8
_ROUND = 10**7
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Shown(Struct, frozen=True):
    """`exact` says that the digits are the whole value. `needs_maths`: `tex` reads better."""

    text: str
    tex: str
    exact: bool = True
    negative: bool = False
    needs_maths: bool = False
    is_formula: bool = False


class Digits(Struct, frozen=True):
    """A printed number, with the `value` that a reader would key in and the `places` it has."""

    shown: Shown
    value: Fraction
    places: int


def show(value: Any, style: str = "", places: int = 2, figures: int = 0) -> Shown:
    """`style` is a count of places ("3") or of significant figures ("3s").

    With none, an integer or a short exact decimal prints as it is, and any other number at
    `places`, or at more where those would hide it; or else to `figures`, if that is not 0.
    """
    if type(value) is Fraction and not style:
        return digits(value, places, 0, figures).shown
    if type(value) is Word:
        # The library's own words, such as "reject", are translated as they print.
        return show(pgettext("word", value.text))
    if isinstance(value, float | Fraction):
        return (_styled(value, style) if style else digits(value, places, figures=figures)).shown
    if isinstance(value, bool):
        return show("yes" if value else "no")
    if isinstance(value, int):
        return show(Fraction(value), style, places, figures)
    if isinstance(value, str):
        return Shown(value, text_tex(value))
    if isinstance(value, Written):
        return Shown(value.text, value.tex, needs_maths=True, is_formula=True)
    if isinstance(value, Shape):
        sizes = [str(size) for size in value]
        return Shown(" × ".join(sizes) or "()", r" \times ".join(sizes) or "()")
    return _array(np.asarray(value, dtype=object), style, places, figures)


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def digits(value: Scalar, places: int, extra: int = 0, figures: int = 0) -> Digits:
    """`value` as it prints by default, with `extra` more digits if it has to be rounded."""
    if type(value) is Padded:
        return _written(*value.as_integer_ratio(), True, value.places, value.scientific)
    is_exact = not isinstance(value, float)
    top, bottom = value.as_integer_ratio() if is_exact else ratio_at(value)
    usual = _digits(top, bottom, is_exact, places, extra)
    if type(value) is Inexact and not value.rounds_surely(usual.places):
        usual = _digits(*value.many_digits(), False, places, extra)
    if figures and value and not usual.shown.exact:
        return _significant(value, min(figures + extra, FLOAT_DIGITS), figures)
    return usual


def places_for(value: Scalar, figures: int) -> int:
    """The places, below 0 for tens and hundreds, at which `value` has that many figures."""
    return figures - 1 - _power_of(value)


def _power_of(value: Scalar) -> int:
    top, bottom = ratio_at(value)
    return magnitude(top, bottom) if top else 0


def rounded(value: Scalar, places: int) -> Fraction:
    """`value` at `places`, or to its first few digits where those places would leave only 0."""
    top, bottom = ratio_at(value)
    places = _revealing(top, bottom, places)
    return from_units(units(top, bottom, places), places)


def matrix_tex(entries: Any) -> str:
    """Nested lists of TeX: a row, a matrix, or a row of matrices."""
    if not isinstance(entries, list):
        return str(entries)
    is_grid = entries and isinstance(entries[0], list) and not _is_nested(entries[0])
    rows = entries if is_grid else [entries]
    body = r" \\ ".join(" & ".join(map(matrix_tex, row)) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def _is_nested(entries: list[Any]) -> bool:
    return bool(entries) and isinstance(entries[0], list)


def _revealing(top: int, bottom: int, places: int) -> int:
    if not top or units(top, bottom, places):
        return places
    power = magnitude(top, bottom)
    return (1 if power >= _SMALLEST_FIXED else 2) - power


@lru_cache(maxsize=8192)
def _digits(top: int, bottom: int, exact: bool, places: int, extra: int) -> Digits:
    if not top:
        return _written(0, 1, exact, 0, scientific=False)
    if exact and bottom == 1 and -_ROUND < top < _ROUND:
        return _written(top, 1, True, 0, scientific=False)
    power = magnitude(top, bottom)
    # A count is printed in full, but 3 × 10⁸ is not one.
    counted = exact and bottom == 1 and top % _ROUND
    huge = power >= (FLOAT_DIGITS if counted else _LARGEST_FIXED)
    if exact:
        longest = _SHORT_DIGITS - 1 - power + extra
        if not huge:
            longest = max(longest, places + extra, 4)
        if top * 10 ** max(longest, 0) % (bottom * 10 ** max(-longest, 0)) == 0:
            count = str(units(top, bottom, longest))
            needed = longest - (len(count) - len(count.rstrip("0")))
            scientific = huge or (power < _SMALLEST_FIXED and needed > places)
            return _written(top, bottom, True, needed if huge else max(needed, 0), scientific)
    wanted = (max(places, 2) - power if huge else _revealing(top, bottom, places)) + extra
    if not exact:
        wanted = min(wanted, FLOAT_DIGITS - 1 - power)
    hidden = power < _SMALLEST_FIXED and not units(top, bottom, places)
    return _written(top, bottom, exact, wanted, huge or hidden)


def _styled(value: Scalar, style: str) -> Digits:
    found = re.fullmatch(r"([0-9]{1,2})(s?)", style)
    if not found or int(found[1]) > _MOST_PLACES or (found[2] and not int(found[1])):
        raise SolveError(
            f'cannot print a number as ":{style}"',
            f'Write ":3" for 3 places or ":3s" for 3 significant figures, up to {_MOST_PLACES}.',
        )
    count, exact = int(found[1]), not isinstance(value, float)
    if found[2]:
        return _significant(value, count, _SHORT_DIGITS)
    power = _power_of(value)
    huge = power >= FLOAT_DIGITS
    places = count - power if huge else count
    return _written(*ratio_at(value, places), exact, places, huge)


def _significant(value: Scalar, count: int, whole_digits: int) -> Digits:
    """To `count` figures, with zeros that only hold places up to `whole_digits` digits."""
    exact = not isinstance(value, float)
    top, bottom = ratio_at(value, places_for(value, count))
    power = magnitude(top, bottom) if top else 0
    if abs(units(top, bottom, count - 1 - power)) == 10**count:
        power += 1
    scientific = power < _SMALLEST_FIXED or power >= max(count, whole_digits)
    return _written(top, bottom, exact, count - 1 - power, scientific)


def _written(top: int, bottom: int, exact: bool, places: int, scientific: bool) -> Digits:
    count = units(top, bottom, places)
    value = from_units(count, places)
    exact = exact and count * bottom * 10 ** max(-places, 0) == top * 10 ** max(places, 0)
    figures = str(abs(count))
    if scientific:
        power = len(figures) - 1 - places
        lead = f"{figures[0]}.{figures[1:]}".rstrip(".")
        text, tex = f"{lead} × 10{superscript(power)}", rf"{lead} \times 10^{{{power}}}"
    elif places > 0:
        figures = figures.rjust(places + 1, "0")
        text = tex = f"{figures[:-places]}.{figures[-places:]}"
    else:
        text = tex = str(abs(count) * 10**-places)
    if count < 0:
        text, tex = "−" + text, "-" + tex
    return Digits(Shown(text, tex, exact, count < 0, scientific), value, places)


def _array(array: Any, style: str, places: int, figures: int) -> Shown:
    entries = [show(entry, style, places, figures) for entry in array.flat]
    texts = np.array([entry.text for entry in entries], dtype=object).reshape(array.shape)
    texs = np.array([entry.tex for entry in entries], dtype=object).reshape(array.shape)
    exact = all(entry.exact for entry in entries)
    return Shown(_listed(texts.tolist()), matrix_tex(texs.tolist()), exact, needs_maths=True)


def _listed(entries: Any) -> str:
    return f"[{', '.join(map(_listed, entries))}]" if isinstance(entries, list) else str(entries)
