"""Jupyter notebooks whose cells alternate "Question 1" and "Answer 1" under topic headings."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal
from urllib.parse import unquote

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from revsite.importers.notes import (
    NO_ENTRY,
    Note,
    QuestionBank,
    Remark,
    Unreadable,
    bank,
    flashcard,
    skip,
    within_limit,
)
from revsite.importers.rich_text.from_markdown import read_markdown
from revsite.importers.rich_text.model import (
    Code,
    Leaf,
    Media,
    Text,
    paragraphs,
    printable,
    replaced,
    words,
)

_LABEL = re.compile(
    r"""(?>(?:<\w[^<>]*+>|[\#*_>\ ])*)
    (?:(?P<word>question|answer|solution)\ *+\#?(?P<number>\d++(?>(?:\.\d++)*)[a-z]?\b|\d++)?
      |(?P<letter>[qa])(?P<short>\d++))
    (?P<closing>(?>(?:</\w++>|[*_:.)\ ]|[-–—](?=\ ))*))(?P<rest>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING = re.compile(r" {0,3}(#{1,6})\s++(\S.*)")
_FENCE = re.compile(r"\s*+(`{3,}|~{3,})")
_IMAGES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif"}

_Lines = str | list[str]


class _Output(Struct, frozen=True):
    text: _Lines = ""
    data: dict[str, object] = {}


class _Cell(Struct, frozen=True):
    cell_type: str
    source: _Lines = ""
    outputs: list[_Output] = []
    attachments: dict[str, dict[str, object]] | None = None


class _Language(Struct, frozen=True):
    name: str = "python"


class _Metadata(Struct, frozen=True):
    language_info: _Language = _Language()


class _Notebook(Struct, frozen=True):
    cells: list[_Cell]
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
    cells = within_limit(notebook.cells, "cell")
    files: dict[str, bytes] = {}
    language = notebook.metadata.language_info.name
    parts = within_limit((part for cell in cells for part in _parts(cell, language, files)), "cell")
    if not any(part.role == "question" for part in parts):
        fix = 'Start each question with "Question 1" and each answer with "Answer 1".'
        raise Unreadable("the notebook has no questions", fix)
    levels = [part.level for part in parts if part.role == "topic"]
    title = ""
    if parts[0].role == "topic" and all(level > levels[0] for level in levels[1:]):
        title, parts = words(parts[0].text), parts[1:]
    return replace(bank("Jupyter notebook", "question", _notes(parts)), title=title, files=files)


def _notes(parts: list[_Part]) -> list[Note | Remark]:
    found: list[Note | Remark] = []
    topics: list[_Part] = []
    for group in _groups(parts):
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
    return found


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


def _card(entry: int, group: list[_Part]) -> Note | Remark:
    """With no "Answer" label, the answer starts at the first code cell."""
    roles = [part.role for part in group]
    at = next((roles.index(role) for role in ("answer", "code") if role in roles), len(group))
    return flashcard(entry, 0, _text(group[:at]), _text(group[at:]))


def _text(parts: list[_Part]) -> Text:
    return paragraphs(*(part.text for part in parts))


def _parts(cell: _Cell, language: str, files: dict[str, bytes]) -> Iterator[_Part]:
    source = printable("".join(cell.source))
    if cell.cell_type == "markdown":
        attached = {
            f"attachment:{name}": stored
            for name, data in (cell.attachments or {}).items()
            if (stored := _image(data, files))
        }

        def attach(leaf: Leaf) -> Text:
            if isinstance(leaf, Media) and (stored := attached.get(unquote(leaf.name))):
                return (replace(stored, label=leaf.label),)
            return (leaf,)

        for part, lines in _sections(source):
            text = replaced(read_markdown("\n".join(lines)), attach)
            if part.role != "text" or words(text):
                yield replace(part, text=text)
    elif source.strip():
        first, _, rest = source.strip().partition("\n")
        if first.startswith("#") and (label := _label(first)):
            yield replace(label[0], level=0, text=(label[1],))
            source = rest
        code = Code(source, True, language if cell.cell_type == "code" else "")
        yield _Part("code", (code, *(each for out in cell.outputs for each in _output(out, files))))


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


def _output(output: _Output, files: dict[str, bytes]) -> Text:
    if image := _image(output.data, files):
        return paragraphs((image,))
    printed = _joined(output.data.get("text/plain", output.text))
    return (Code(printable(printed), True, "text"),)


def _image(data: dict[str, object], files: dict[str, bytes]) -> Media | None:
    for mime, suffix in _IMAGES.items():
        with suppress(ValueError):
            if content := base64.b64decode(_joined(data.get(mime))):
                name = f"figure-{len(files) + 1}.{suffix}"
                files[name] = content
                return Media(name)
    return None


def _joined(value: object) -> str:
    lines = value if isinstance(value, list) else [value]
    return "".join(line for line in lines if isinstance(line, str))
