"""Obsidian's and GitHub's `> [!note]`, and MkDocs' `!!! note`, `=== "Tab"` and `/// note`."""

import re
from functools import partial

from revsite.course.markdown.notes.boxes import Box, add_box, open_box
from revsite.course.markdown.notes.labels import is_box, kind_of
from revsite.course.markdown.parser_state import Blocks

QUOTED = re.compile(r"\[!([\w -]{1,40})(?:\|[^\]\n]*+)?\]([-+]?)(?![(\[])[ \t]*+(.*)")
ADMONITION = re.compile(r'(!!!|\?\?\?\+?) ?([\w-]++)?([\w -]*+)(?:["“](.*)["”]|:? *+(\S.*))?\s*\Z')
TAB = re.compile(r'===[!+]{0,2} ++"(.*)"\s*\Z')
SLASHES = re.compile(r"(/{3,}+) *+([\w-]++) *+(?:\| *+(.*))?\Z")


def quoted(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    """Makes a box of the quote that has just opened."""
    title = found[3].strip()
    is_body = title.count("$$") % 2
    box = Box(
        kind_of(found[1]), "" if is_body else title, folded={"-": True, "+": False}.get(found[2])
    )
    opening = state.tokens[-1]
    opening.type, opening.tag, opening.meta = "note", box.tag, {"write": partial(open_box, box)}
    if line + 1 < end and state.sCount[line + 1] < 0:  # The next line lacks its >, as it may.
        state.sCount[line + 1] = state.blkIndent
    if is_body:
        state.resume(line, state.begin(line) + found.start(3))
    return line + (not is_body)


def admonition(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    kind, title = kind_of(found[2] or "note"), found[4] or found[5] or ""
    if found[5]:
        title = f"{found[3]}{title}".strip()
    elif found[4] is None and not is_box(kind):
        title = f"{found[2]}{found[3]}".strip().capitalize()
    folded = {"???": True, "???+": False}.get(found[1])
    return _indented(state, line, end, Box(kind, title, folded=folded))


def tab(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    """Tabs become folds, of which the first is open."""
    follows_tab = bool(state.tokens) and state.tokens[-1].info == "tab"
    after = _indented(state, line, end, Box("", found[1], folded=follows_tab))
    state.tokens[-1].info = "tab"
    return after


def _indented(state: Blocks, line: int, end: int, box: Box) -> int:
    margin, after = state.sCount[line], line + 1
    while after < end and (state.isEmpty(after) or state.sCount[after] >= margin + 2):
        after += 1
    depths = (state.sCount[each] for each in range(line + 1, after) if not state.isEmpty(each))
    depth = min(margin + 4, next(depths, margin + 4))
    add_box(state, line, box, line + 1, after, depth - state.blkIndent)
    return after


def slashes(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    closer = next((n for n in range(line + 1, end) if state.text(n).rstrip() == found[1]), end)
    if closer == end:
        fix = f"End it with {found[1][:20]} on a line of its own."
        state.context.fault(state.first_line + line, "this block is never closed", fix)
    start, options = line + 1, {}
    while start < closer and state.sCount[start] >= state.sCount[line] + 4:
        name, _, value = state.text(start).partition(":")
        options[name], start = value.strip(), start + 1
    name = found[2].lower()
    folded = options.get("open") != "true" if name in ("details", "tab") else None
    box = Box(
        kind_of(options.get("type", "" if folded is not None else name)),
        found[3] or "",
        folded=folded,
    )
    add_box(state, line, None if name in ("caption", "html", "define") else box, start, closer)
    return min(closer + 1, end)
