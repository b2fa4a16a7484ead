"""The blocks from one `Q:` or `C:` to the item's end, sorted into its parts."""

import re
from collections.abc import Iterator

from revsite.course.file_context import FileContext
from revsite.course.items import Choice, Question
from revsite.course.markdown.item_attributes import take_attributes
from revsite.course.markdown.public_text import public_text
from revsite.course.markdown.to_html import phrase, prose
from revsite.course.markdown.token_struct import Token
from revsite.patterns import regex

_BOX = regex(r"\[(?: ?([xX✓✔]) ?| {0,2}|\xa0)\](?![(\[])[^\S\n]*")


def split(tokens: list[Token]) -> Iterator[list[Token]]:
    """The outermost blocks of `tokens`, each as its own tokens."""
    start = depth = 0
    for end, token in enumerate(tokens, 1):
        depth += token.nesting
        if not depth:
            yield tokens[start:end]
            start = end


def line_of(token: Token, first_line: int) -> int:
    return first_line + (token.map[0] if token.map else 0)


def question(blocks: list[list[Token]], first_line: int, context: FileContext) -> Question:
    marker = blocks[0][0]
    found = Question(line_of(marker, first_line), cloze=marker.info == "C")
    asked: list[Token] = []
    answered: list[Token] = []
    # For each option: its entry in the list, then any quotes left unindented under it.
    options: list[list[Token]] = []
    part, after_option = asked, False
    for block in blocks[1:]:
        token = block[0]
        line = line_of(token, first_line)
        if token.type == "marker":
            part = answered
            if token.info == "N":
                number = take_attributes(token.content, line, found, context)
                if "<!--" in number or "%%" in number:
                    number = phrase(number, line, context).written
                found.number = (take_attributes(number, line, found, context), line)
        elif part is asked and not found.cloze and (entries := _entries(block)):
            options += entries
            after_option = True
        elif part is asked and after_option and token.type == "blockquote_open":
            options[-1][-1:-1] = block
        else:
            if token.type == "paragraph_open":
                block[1].content = take_attributes(block[1].content, line, found, context)
            if part is asked and options:
                _check_after_options(block, line, context)
            part += block
            after_option = False
    if marker.markup == "[":
        from revsite.course.markdown.rules.bracket_clozes import number_gaps

        number_gaps(asked, all_brackets=context.dialect.tool == "hashcards")
    found.question = prose(asked, first_line, context, found.cloze)
    for entry in options:
        found.choices += _choice(entry, found, first_line, context)
    found.answer = prose(answered, first_line, context)
    return found


def _check_after_options(block: list[Token], line: int, context: FileContext) -> None:
    """An explanation that lacks its `A:` would show above the options, giving the answer away."""
    content = block[1].content.strip() if block[0].type == "paragraph_open" else block[0].type
    if public_text(content):
        fix = 'Start it with "A:" if it is the reason, or put "---" above it to end the item.'
        context.warn(line, "this text is part of the question, so it shows above the options", fix)


def _box(entry: list[Token]) -> re.Match[str] | None:
    return _BOX.match(entry[2].content) if entry[1].type == "paragraph_open" else None


def _entries(block: list[Token]) -> list[list[Token]]:
    """The entries of `block`, if it is a task list."""
    if block[0].type not in ("bullet_list_open", "ordered_list_open"):
        return []
    entries = list(split(block[1:-1]))
    return entries if any(map(_box, entries)) else []


def _choice(
    entry: list[Token], found: Question, first_line: int, context: FileContext
) -> list[Choice]:
    line = line_of(entry[0], first_line)
    box = _box(entry)
    if not box:
        context.fault(line, "this option has no box", 'Start it with "- [ ]" or "- [x]".')
        return []
    entry[2].content = take_attributes(entry[2].content[box.end() :], line, found, context)
    text: list[Token] = []
    feedback: list[Token] = []
    for block in split(entry[1:-1]):
        if block[0].type == "blockquote_open":
            feedback += block[1:-1]
        else:
            text += block
    for part in (text, feedback):
        for token in part:
            if token.type == "paragraph_open" and token.level == part[0].level:
                token.hidden = len(part) == 3
    text[0].info = "phrase" if len(text) == 3 else ""
    shown = prose(text, first_line, context)
    return [Choice(shown, bool(box[1]), prose(feedback, first_line, context), line)]
