"""A cloze's `{{c1::gap::hint}}`. A formula inside is read whole, so its braces end nothing."""

from revsite import limits
from revsite.course.markdown.parser_state import Inlines
from revsite.course.tex import GAP


def gap(state: Inlines, silent: bool) -> bool:
    if silent:
        return False
    source, position, braces = state.src, state.pos, state.gaps
    if opening := GAP.match(source, position, state.posMax):
        if braces is None:
            return state.take("stray_gap", opening.end(), silent, opening[0])
        if len(braces) < limits.NESTING:
            braces.append(0)
            return state.take("gap_open", opening.end(), silent, opening[0], opening[1])
    if not braces:
        return False
    if source[position] == "{":
        braces[-1] += 1
    elif source.startswith("}}", position) and (
        # In {{c1::{a}}} the first brace is the set's; in {{c1::{}} there is no third to close.
        not braces[-1] or (braces[-1] == 1 and not source.startswith("}}}", position))
    ):
        braces.pop()
        return state.take("gap_close", position + 2, silent, "}}")
    elif source[position] == "}":
        braces[-1] = max(braces[-1] - 1, 0)
    elif source.startswith("::", position) and not braces[-1]:
        return state.take("gap_hint", position + 2, silent, "::")
    return False
