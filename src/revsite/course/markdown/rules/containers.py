"""`::: kind title` opens a container, and `:::` closes the innermost."""

from revsite.course.markdown.parser_state import Blocks
from revsite.course.markdown.rules.dialect_detection import note_block
from revsite.patterns import regex

CALL_OUTS = ("method", "trap", "note", "reveal")
_LINE = regex(r":{3,}+[ \t]*+(?:\{?\.?([^\W\d][\w-]*+)\}?:?(.*))?\Z")


def is_container(state: Blocks, line: int) -> bool:
    return bool(_LINE.match(state.text(line))) and not note_block(state, line, line + 1, True)


def container(state: Blocks, line: int) -> bool:
    found = _LINE.match(state.text(line))
    assert found
    token = state.add("container_open" if found[1] else "container_close", line)
    token.info = (found[1] or "").lower()
    token.content = (found[2] or "").strip()
    state.call_outs += 1 if found[1] else -1
    if state.call_outs < 0 or (found[1] and token.info not in CALL_OUTS):
        state.last_marker = ""
    return True
