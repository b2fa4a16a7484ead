"""One file within another: Quarto's `{{< include >}}`, MyST's `{include}`, MkDocs' `--8<--`."""

import re

from msgspec.structs import replace

from revsite import limits
from revsite.course.files import is_hidden, is_page
from revsite.course.markdown import parser
from revsite.course.markdown.parser_state import Blocks
from revsite.course.model import Link
from revsite.course.projects.includes import INCLUDE, places
from revsite.message_formatting import quoted

LINE = re.compile(rf"(?:{INCLUDE})\s*\Z")
_FRONT_MATTER = re.compile(r"\A---[ \t]*+\n[\w-]++:(?s:.*?)\n---[ \t]*+$", re.M)


def include(state: Blocks, line: int, end: int, found: re.Match[str]) -> int:
    add_included(state, line, found[found.lastindex or 0])
    return line + 1


def add_included(
    state: Blocks, line: int, name: str, language: str | None = None, is_part: bool = False
) -> None:
    """With a `language`, the file shows as code. Messages about it give the including line."""
    context, at = state.context, state.first_line + line
    file = next((each for each in places(context.file, name) if each in context.included), None)
    if is_part:
        fix = "Put that part in a file of its own."
        context.warn(at, f"part of a file cannot be included, so {quoted(name)} is left out", fix)
    elif file is None:
        fix = "Give the path of a text file in the course folder that its settings do not exclude."
        context.fault(at, f"{quoted(name)} cannot be included", fix)
    elif context.notes.depth >= limits.NESTING or file in context.notes.including:
        context.fault(
            at, f"{quoted(name)} includes itself, or is nested too deeply", "Remove this."
        )
    elif context.may_repeat(max(len(context.included[file]), 10_000), at):
        if is_page(file) and not is_hidden(file):
            # A draft may no more be included than shown as an image.
            context.links.append(Link(f"/{file}", "", at, image=True))
        _add(state, line, file, language)


def _add(state: Blocks, line: int, file: str, language: str | None) -> None:
    context = state.context
    text, before = context.included[file], len(context.diagnostics)
    if language is not None:
        listing = state.add("code_block", line)
        listing.content, listing.info = text, language
        return
    context.notes.depth += 1
    context.notes.including.append(file)
    structure = state.structure and not state.level
    tokens = parser.blocks(f"\n{_FRONT_MATTER.sub('', text)}", 0, context, structure)
    context.notes.including.pop()
    context.notes.depth -= 1
    for token in tokens:
        token.map, token.level = token.map and [line, line + 1], token.level + state.level
    state.tokens += tokens
    state.last_marker = "" if structure else state.last_marker
    context.diagnostics[before:] = [
        replace(each, line=state.first_line + line, message=f"in {file}: {each.message}")
        for each in context.diagnostics[before:]
    ]
