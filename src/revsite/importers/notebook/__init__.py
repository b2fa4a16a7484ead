"""Jupyter notebooks: "Question 1" and "Answer 1" under topic headings, or else a lecture."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from revsite.importers.notebook.cells import Cell, code_and_outputs, prose, public
from revsite.importers.notebook.lecture import read_lecture
from revsite.importers.notes import (
    NO_ENTRY,
    Note,
    QuestionBank,
    Remark,
    Unreadable,
    bank,
    excerpt,
    flashcard,
    skip,
    within_limit,
)
from revsite.importers.rich_text.model import Media, Text, paragraphs, pieces, words

_LABEL = re.compile(
    r"""(?>(?:<\w[^<>]*+>|[\#*_>\ ])*)
    (?:(?P<word>question|answer|solution)\ *+\#?(?P<number>\d++(?>(?:\.\d++)*)[a-z]?\b|\d++)?
      |(?P<letter>[qa])(?P<short>\d++))
    (?P<closing>(?>(?:</\w++>|[*_:.)\ ]|[-–—](?=\ ))*))(?P<rest>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING = re.compile(r" {0,3}(#{1,6})\s++(\S.*)")
_FENCE = re.compile(r"\s*+(`{3,}|~{3,})")
_PLOT_WORDS = re.compile(r"(?i)\b(?:plot|figure|graph|chart|histogram|draw|sketch|picture|image)")


class _Language(Struct, frozen=True):
    name: str = "python"


class _Metadata(Struct, frozen=True):
    language_info: _Language = _Language()


class _Notebook(Struct, frozen=True):
    cells: list[Cell]
    metadata: _Metadata = _Metadata()


class _Part(Struct, frozen=True):
    """A run of a cell. `number` is a label's number; `level` is set if it is a heading."""

    role: Literal["topic", "question", "answer", "text", "code"]
    text: Text
    number: str = ""
    level: int = 0


def read_notebook(text: str) -> QuestionBank:
    try:
        notebook = msgspec.json.decode(text, type=_Notebook)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        fix = "Open it in Jupyter and save it again."
        raise Unreadable(f"this is not a notebook in format 4: {error}", fix) from None
    every = [public(cell) for cell in within_limit(notebook.cells, "cell")]
    cells = [cell for cell in every if cell]
    files: dict[str, bytes] = {}
    language = notebook.metadata.language_info.name
    parts = within_limit((part for cell in cells for part in _parts(cell, language, files)), "cell")
    if not any(part.role == "question" for part in parts):
        return read_lecture(every, language)
    levels = [part.level for part in parts if part.role == "topic"]
    title = ""
    if parts[0].role == "topic" and all(level > levels[0] for level in levels[1:]):
        title, parts = words(parts[0].text), parts[1:]
    cards = bank("Jupyter notebook", "question", _notes(parts))
    if all(note.type == "prose" for note in cards.notes):
        return read_lecture(every, language)  # It asks questions in passing, and answers none.
    return replace(cards, title=title, files=files)


def _notes(parts: list[_Part]) -> list[Note | Remark]:
    found: list[Note | Remark] = []
    topics: list[_Part] = []
    groups = _groups(parts)
    remarks = list(_move_plots(groups))
    for group in groups:
        first = group[0]
        if first.role == "topic":
            topics = [*(topic for topic in topics if topic.level < first.level), first]
            continue
        if first.role == "question":
            note = _card(len(found), group)
        elif first.role == "answer":
            note = skip(len(found), 0, _text(group), "it is an answer with no question before it")
        else:
            note = Note("prose", NO_ENTRY, 0, _text(group))
        if isinstance(note, Note):
            note = replace(note, topic=tuple(words(topic.text) for topic in topics))
        found.append(note)
    return [*found, *remarks]


def _move_plots(groups: list[list[_Part]]) -> Iterator[Remark]:
    """A plot between a whole answer and a question is the question's, unless only the answer's
    own card speaks of one."""
    for card, following in pairwise(groups):
        if card[0].role != "question" or following[0].role != "question" or card[-1].role != "code":
            continue
        has_plot = any(isinstance(piece, Media) for piece in pieces(card[-1].text))
        if not has_plot or not words(_text(card[_answer_start(card) : -1])):
            continue
        asked = _text(following[: _answer_start(following)])
        written = _text([part for part in card if part.role != "code"])
        moves = _PLOT_WORDS.search(words(asked)) or not _PLOT_WORDS.search(words(written))
        if moves:
            following.insert(1, replace(card.pop(), role="text"))
        place = "that question" if moves else "the answer before it"
        yield Remark(0, f"the plot before {excerpt(asked)} was put in {place}")


def _groups(parts: list[_Part]) -> list[list[_Part]]:
    """Each topic alone, each question with all that belongs to it, and the prose between."""
    groups: list[list[_Part]] = []
    deepest = 6  # A heading below the level of the questions is part of an answer.
    for part in parts:
        first = groups[-1][0] if groups else None
        asking = first is not None and first.role == "question"
        if part.role == "question":
            deepest = part.level or 6
        if part.role == "topic" and asking and part.level > deepest:
            part = _Part("text", part.text)
        if first and asking and part.role == "answer":
            joins = part.number in ("", first.number) or not first.number
        else:
            joins = first is not None and first.role != "topic" and part.role in ("text", "code")
        if joins:
            groups[-1].append(part)
        else:
            groups.append([part])
    return groups


def _answer_start(group: list[_Part]) -> int:
    """With no "Answer" label, the answer starts at the first code cell."""
    roles = [part.role for part in group]
    return next((roles.index(role) for role in ("answer", "code") if role in roles), len(group))


def _card(entry: int, group: list[_Part]) -> Note | Remark:
    at = _answer_start(group)
    return flashcard(entry, 0, _text(group[:at]), _text(group[at:]))


def _text(parts: list[_Part]) -> Text:
    return paragraphs(*(part.text for part in parts))


def _parts(cell: Cell, language: str, files: dict[str, bytes]) -> Iterator[_Part]:
    source = cell.text
    if cell.cell_type == "markdown":
        for part, lines in _sections(source):
            text = prose("\n".join(lines), cell, files)
            if part.role != "text" or words(text):
                yield replace(part, text=text)
        return
    first, _, rest = source.strip().partition("\n")
    if first.startswith("#") and (label := _label(first)):
        yield replace(label[0], level=0, text=(label[1],))
        source = rest
    if shown := code_and_outputs(source, cell, language, files):
        yield _Part("code", shown)


def _sections(source: str) -> Iterator[tuple[_Part, list[str]]]:
    """A Markdown cell, cut at each heading and label outside its code."""
    part, fence = _Part("text", ()), ""
    lines: list[str] = []
    for line in source.split("\n"):
        if mark := _FENCE.match(line):
            fence = "" if fence and mark[1].startswith(fence) else fence or mark[1]
        if not fence and (label := _label(line)):
            yield part, lines
            part, lines = label[0], [label[1]]
        elif not fence and (heading := _HEADING.match(line)):
            yield part, lines
            yield _Part("topic", (), level=len(heading[1])), [line]
            part, lines = _Part("text", ()), []
        else:
            lines.append(line)
    yield part, lines


def _label(line: str) -> tuple[_Part, str] | None:
    """A line's "Question 1" or "Answer 1", and what follows it."""
    match = _LABEL.fullmatch(line)
    if not match or line.startswith(("    ", "* ")):
        return None
    number, rest = match["number"] or match["short"] or "", match["rest"]
    set_off = bool(match["closing"].strip()) if number else ":" in match["closing"]
    if rest and not set_off and not (number and line.startswith("#")):
        return None  # "Answer 3 of these", "Questions about ..."
    opens_emphasis = line[: match.start("closing")].count("**") and "**" not in match["closing"]
    if opens_emphasis:
        rest = rest.replace("**", "", 1)
    # Emphasis that opens right after the label belongs to the text.
    rest = re.split(r"(?<= )(?=[*_]+$)|$", match["closing"], maxsplit=1)[1] + rest if rest else ""
    level = len(line) - len(line.lstrip("#"))
    asks = (match["word"] or match["letter"]).lower().startswith("q")
    return _Part("question" if asks else "answer", (), number.lower(), level), rest
