"""Obsidian's `%%remarks%%`, which are left out as HTML comments are."""

from revsite.course.markdown.parser_state import Inlines


def remark(state: Inlines, silent: bool) -> bool:
    remarks = state.spans.remarks
    if remarks is None:
        return False
    if end := remarks.end(state.pos, state.posMax):
        return state.take("comment", end, silent, "%%")
    return remarks.needs_closing(state.pos) and state.take("unclosed", state.pos + 2, silent, "%%")
