"""HTML that still lacks its maths and its way to the site's root.

A page is rendered once, with holes. The holes are then filled one way for the page itself
(typeset maths) and another for the browser or an export (TeX). NUL marks a hole, since no
content can hold one.
"""

from collections.abc import Callable
from functools import lru_cache
from html import escape

from markupsafe import Markup

ROOT = Markup("\0/\0")
"""Stands before a path from the site's root."""


def maths(tex: str, display: bool = False) -> Markup:
    return Markup(f"\0{'D' if display else 'I'}{tex}\0")


def formulas(html: str) -> list[str]:
    """The formulas in `html`, each as "I" (inline) or "D" (display) and then its TeX."""
    return [hole for hole in str.split(html, "\0")[1::2] if hole != "/"]


def fill(html: str, formula: Callable[[str], str], root: str) -> str:
    parts = str.split(html, "\0")
    parts[1::2] = [root if hole == "/" else formula(hole) for hole in parts[1::2]]
    return "".join(parts)


def for_browser(html: str) -> str:
    """`html` as `revsite.load.element` takes it: maths as TeX, and one NUL for the root."""
    return fill(html, _deferred, "\0")


@lru_cache(5_000)
def _deferred(formula: str) -> str:
    return f'<span data-tex="{formula[0]}">{escape(formula[1:], quote=False)}</span>'
