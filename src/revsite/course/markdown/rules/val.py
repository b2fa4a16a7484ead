r"""`\val{expression}` in prose."""

from revsite.course.markdown.parser_state import Inlines
from revsite.latex import VAL


def val(state: Inlines, silent: bool) -> bool:
    found = VAL.match(state.src, state.pos, state.posMax)
    return found is not None and state.take("val", found.end(), silent, found[1] or "")
