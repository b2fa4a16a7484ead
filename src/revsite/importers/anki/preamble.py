r"""The macros that a note type's LaTeX preamble defines.

With `\newcommand{\R}{\mathbb R}` there, the formula `\R` becomes `\def\R{\mathbb R}\R`.
"""

from collections.abc import Mapping

from revsite.course.tex.definitions import learn, needed
from revsite.importers.rich_text.from_latex import without_comments
from revsite.importers.rich_text.model import Formula, Leaf, Text, printable, replaced

_GROWTH = 50


def read_macros(preamble: str) -> dict[str, str]:
    macros: dict[str, str] = {}
    learn(without_comments(printable(preamble)), macros)
    return macros


def with_macros(text: Text, macros: Mapping[str, str], size: int) -> Text:
    """Past a multiple of the source's `size`, formulas go without, and are reported later."""
    left = _GROWTH * size

    def define(leaf: Leaf) -> Text:
        nonlocal left
        if not isinstance(leaf, Formula) or left < 0:
            return (leaf,)
        left -= len(definitions := needed(leaf.tex, macros))
        return (Formula(definitions + leaf.tex, leaf.display) if left >= 0 else leaf,)

    return replaced(text, define) if macros else text
