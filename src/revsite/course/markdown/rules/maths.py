r"""Formulas: `$`, `$$`, `\( \)`, `\[ \]` and bare environments."""

import re

from revsite.course.markdown.closing_delimiters import OPENER, Span
from revsite.course.markdown.parser_state import Inlines
from revsite.patterns import regex

_DOLLARS = regex(r"\$+")
_MATHS_ENVIRONMENT = regex(r"\\begin\{(?:align|equation|gather|.?matrix|cases|array)")
_LABEL = regex(r"\s*+\{ ?#(eq-[\w:.-]++)[^{}\n]*+\}|[ \t]*+\(([^()$\s]++)\)(?=[ \t]*+(?:\n|\Z))")
_DISPLAY_ONLY = regex(
    r"\\(?:tag\b|begin\{(?:align|alignat|equation|gather|split|CD|eqnarray|multline|flalign)\*?\})"
)


def maths(state: Inlines, silent: bool) -> bool:
    if span := state.spans.formula(state.pos, state.posMax):
        if span.opener[-1] == "}" and state.context.reads_notes and _is_text(state, span, silent):
            return True
        style = "display" if _is_display(state, span) else "inline"
        if span.opener == "$$" and (label := _label(state, span)):
            tex, name = span.inside, label[1] or label[2]
            return state.take_note(
                label.end(), silent, lambda w, at: w.formula(tex, True, at, name)
            )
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


def _is_text(state: Inlines, span: Span, silent: bool) -> bool:
    if _MATHS_ENVIRONMENT.match(span.opener):
        return False
    from revsite.course.markdown.notes.latex import environment

    return environment(state, span, silent)


def _label(state: Inlines, span: Span) -> re.Match[str] | None:
    """Quarto's `$$ ... $$ {#eq-name}`, or MyST's `$$ ... $$ (name)`."""
    found = _LABEL.match(state.src, span.end, state.posMax)
    is_label = found and (found[1] or state.context.dialect.tool == "myst")
    return found if is_label and state.context.reads_notes else None


def _is_display(state: Inlines, span: Span) -> bool:
    if span.opener[-1] in "[}" or _DISPLAY_ONLY.search(span.inside):
        return True
    if span.opener != "$$" or not state.displays:
        return False
    if state.context.dialect.tool in ("obsidian", "quarto"):  # These display every $$.
        return True
    spans = state.spans
    if spans.ends_line(span.start + 2):
        return True
    if "\n" in span.inside:
        return spans.starts_line(span.start) or spans.starts_line(span.end - 2)
    return spans.starts_line(span.start) and spans.ends_line(span.end)
