"""HTML with placeholders for its formulas and for the relative path to the site's root.

A page is rendered once. Its placeholders are then filled one way for the page itself (typeset
maths) and another for the browser or an export (TeX). NUL marks them, since no content has one.
"""

from collections.abc import Callable
from functools import lru_cache
from html import escape

from markupsafe import Markup

from revsite import decimal_marks

ROOT = Markup("\0/\0")
"""Stands before a path from the site's root."""


def formula(tex: str, display: bool) -> str:
    """What stands in a placeholder: "I" (inline) or "D" (display), and then the TeX."""
    return f"D{tex}" if display else f"I{tex}"


def placeholder(formula: str) -> str:
    return f"\0{formula}\0"


def maths(tex: str, display: bool = False) -> Markup:
    """A formula that revsite wrote."""
    return Markup(placeholder(formula(decimal_marks.in_tex(tex), display)))


def formulas(html: str) -> list[str]:
    return [placeholder for placeholder in str.split(html, "\0")[1::2] if placeholder != "/"]


def filled_parts(html: str, shown: Callable[[str], str], root: str) -> list[str]:
    parts = str.split(html, "\0")
    parts[1::2] = [
        root if placeholder == "/" else shown(placeholder) for placeholder in parts[1::2]
    ]
    return parts


def fill(html: str, shown: Callable[[str], str], root: str) -> str:
    return "".join(filled_parts(html, shown, root))


def for_browser(html: str) -> str:
    """`html` as `revsite.load.element` takes it: maths as TeX, and one NUL for the root."""
    parts = str.split(html, "\0")
    parts[1::2] = map(_deferred, parts[1::2])
    return "".join(parts)


@lru_cache(2_000)
def _deferred(formula: str) -> str:
    if formula == "/":
        return "\0"
    return f'<span data-tex="{formula[0]}">{escape(formula[1:], quote=False)}</span>'
