r"""Formulas: `$`, `$$`, `\( \)`, `\[ \]` and bare environments."""

import re

from revsite.course.markdown.closing_delimiters import OPENER, Span
from revsite.course.markdown.parser_state import Inlines

_DOLLARS = re.compile(r"\$+")
_DISPLAY_ONLY = re.compile(r"\\(?:tag\b|begin\{(?:align|alignat|equation|gather|split|CD)\*?\})")


def maths(state: Inlines, silent: bool) -> bool:
    if span := state.spans.formula(state.pos, state.posMax):
        style = "display" if _is_display(state, span) else "inline"
        return state.take("maths", span.end, silent, span.inside, style)
    opening = OPENER.match(state.src, state.pos, state.posMax)
    if not opening:
        return False
    opener = opening[0]
    if state.displays and state.spans.starts_line(state.pos):
        alone = opener in ("$$", "\\[") and state.spans.ends_line(opening.end())
        more = opening.end() < state.posMax or state.pos > 0
        if (alone and more) or opener.startswith("\\begin"):
            return state.take("unclosed", opening.end(), silent, opener)
    dollars = _DOLLARS.match(state.src, state.pos, state.posMax)
    return dollars is not None and state.keep(dollars.end(), silent)


def _is_display(state: Inlines, span: Span) -> bool:
    if span.opener[-1] in "[}" or _DISPLAY_ONLY.search(span.inside):
        return True
    if span.opener != "$$" or not state.displays:
        return False
    spans = state.spans
    if spans.ends_line(span.start + 2):
        return True
    if "\n" in span.inside:
        return spans.starts_line(span.start) or spans.starts_line(span.end - 2)
    return spans.starts_line(span.start) and spans.ends_line(span.end)
