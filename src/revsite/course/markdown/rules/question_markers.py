"""`Q:`, `A:`, `N:` and `C:` at the start of a line."""

import re

from revsite.course.file_context import FileContext
from revsite.course.markdown.parser_state import Blocks
from revsite.course.markdown.token_struct import Token
from revsite.course.tex import GAP
from revsite.patterns import regex

MARKER = regex(r"([QqAaNnCc]):[^\S\n]*+")
_CLOZE_TEXT = regex(
    rf"(?<!\\)(?P<gap>{GAP.pattern})"
    r"|(?:^|(?<=[Cc]:)) {0,3}(?P<fence>```(?=[^`\n]*+$|`)|~~~)(?P<problem>[`~]*+ *problem\b)?"
    r"|^ {0,3}(?:[QqCcAa]:|#{1,6}[ \t]|---+[ \t]*$|:::)",
    re.M,
)
_WINDOWS_PATH = regex(r"[Cc]:\\(?!val|begin)\w")
_LOOKALIKE = regex(r"\n(?:[Qq]：|Q[^\S\n]:.*(?:\?|\nA[^\S\n]:))")
_SPACED_COLON = regex(r"Q[^\S\n]:")
_ALIGNED_LIST = regex(r"(?:([-+*])|1[.)]) [^\n]*+\n {3}(?(1)\1|2[.)]) ")


def is_marker(state: Blocks, line: int) -> bool:
    found = MARKER.match(state.src, state.begin(line))
    if not found:
        return False
    match found[1].upper():
        case "Q":
            return True
        case "A":
            return state.last_marker in ("Q", "N", "C") and not state.call_outs
        case "N":
            return state.last_marker == "Q" and not state.call_outs
    if _WINDOWS_PATH.match(state.src, found.start()):
        return False
    return _has_gap(state.src, found.start() + 2) or _has_brackets(state, line)


def _has_brackets(state: Blocks, line: int) -> bool:
    from revsite.course.markdown.rules.bracket_clozes import is_bracket_cloze

    is_cloze = state.context.reads_notes and is_bracket_cloze(state, line)
    state.context.read_twice |= is_cloze
    return is_cloze


def marker(state: Blocks, line: int) -> bool:
    """Reads the marker, and says whether that was all of the line."""
    found = MARKER.match(state.src, state.begin(line))
    assert found
    token = state.add("marker", line)
    token.info = state.last_marker = found[1].upper()
    if token.info == "C" and not _has_gap(state.src, found.start() + 2):
        token.markup = "["
    state.call_outs = 0
    state.resume(line, found.end())
    if _ALIGNED_LIST.match(state.src, found.end()):
        state.sCount[line] = 3  # The next entry is lined up under this one, not nested in it.
    if token.info == "N":
        token.content = state.text(line)
    return token.info == "N" or state.isEmpty(line)


def check_lookalikes(
    source: str, tokens: list[Token], first_line: int, context: FileContext
) -> None:
    """French and Chinese keyboards give a colon that makes no marker."""
    if "：" not in source and not _SPACED_COLON.search(source):
        return
    for token in tokens:
        if token.level == 1 and token.map and (found := _LOOKALIKE.search(f"\n{token.content}")):
            line = first_line + token.map[0] + token.content.count("\n", 0, found.start())
            fix = 'Write "Q:", with an ordinary colon and no space before it.'
            context.warn(line, "this is read as text, not as a question", fix)


def _has_gap(source: str, start: int) -> bool:
    """Whether a gap comes before whatever would end an item that began at `start`."""
    in_code = False
    for found in _CLOZE_TEXT.finditer(source, start):
        if found["gap"]:
            return True
        if found["fence"] and not found["problem"]:
            in_code = not in_code
        elif not in_code or found[0].lstrip()[0] in "QqCc":
            break
    return False
