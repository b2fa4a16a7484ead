"""What every importer gives back, whatever it read."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from revsite import limits
from revsite.importers.rich_text.model import Leaf, Text, has_gap, replaced, words
from revsite.message_formatting import quoted

T = TypeVar("T")

NO_ENTRY = -1
"""The entry of prose that stands between a source's questions."""


class Unreadable(Exception):
    """A whole file cannot be imported."""

    def __init__(self, message: str, fix: str = "", line: int = 0) -> None:
        super().__init__(message)
        self.message, self.fix, self.line = message, fix, line


class Choice(Struct, frozen=True):
    text: Text
    correct: bool
    feedback: Text = ()


class Note(Struct, frozen=True):
    """One item, or one piece of prose, to be written.

    `entry` counts the source's own notes, rows or questions: a reversed card shares its entry.
    `line` is 0 where the source has no lines. `key` is the source's own id, if it has one.
    `for_id` stands in for the note when its id is made, so that ids outlast a change in how an
    entry is read: a row of options has the id of the plain card that its cells would make.
    """

    type: Literal["card", "cloze", "mcq", "numeric", "prose"]
    entry: int
    line: int
    question: Text
    answer: Text = ()
    choices: tuple[Choice, ...] = ()
    number: str = ""
    tags: tuple[str, ...] = ()
    topic: tuple[str, ...] = ()
    key: str = ""
    markdown: str = ""  # Prose that is Markdown already is written as it is, if that builds.
    for_id: "Note | None" = None

    def texts(self) -> Text:
        choices = (piece for each in self.choices for piece in each.text + each.feedback)
        return (*self.question, *choices, *self.answer)

    def with_leaves(self, change: Callable[[Leaf], Text]) -> "Note":
        return self.with_texts(lambda text: replaced(text, change))

    def with_texts(self, change: Callable[[Text], Text]) -> "Note":
        return replace(
            self,
            markdown="",
            question=change(self.question),
            answer=change(self.answer),
            choices=tuple(
                Choice(change(each.text), each.correct, change(each.feedback))
                for each in self.choices
            ),
        )


class Remark(Struct, frozen=True):
    """Something the user should know. `skipped` is the entry that it leaves out, if any."""

    line: int
    message: str
    skipped: int | None = None


class QuestionBank(Struct, frozen=True):
    """`unit` is what the source calls an entry. `files` are those it holds in line, by name."""

    format: str
    unit: str
    notes: list[Note]
    remarks: list[Remark]
    title: str = ""
    files: dict[str, bytes] = {}


def within_limit(entries: Iterable[T], unit: str) -> list[T]:
    """Stops at the limit, before any work is spent on the entries."""
    listed = list(islice(entries, limits.IMPORT_ENTRIES + 1))
    if len(listed) > limits.IMPORT_ENTRIES:
        message = f"the file holds over {limits.IMPORT_ENTRIES:,} {unit}s"
        raise Unreadable(message, "Import it in parts.")
    return listed


def excerpt(text: Text) -> str:
    return quoted(words(text))


def skip(entry: int, line: int, text: Text, reason: str) -> Remark:
    return Remark(line, f"skipped {excerpt(text)}: {reason}", entry)


def flashcard(entry: int, line: int, front: Text, back: Text) -> Note | Remark:
    """A cloze if the front has gaps, and otherwise a card, which needs both sides."""
    if has_gap(front):
        return Note("cloze", entry, line, front, back)
    if not words(front):
        return skip(entry, line, back, "it has no question")
    if not words(back):
        return skip(entry, line, front, "it has no answer")
    return Note("card", entry, line, front, back)


def bank(format: str, unit: str, found: list[Note | Remark]) -> QuestionBank:
    notes = [each for each in found if isinstance(each, Note)]
    return QuestionBank(format, unit, notes, [each for each in found if isinstance(each, Remark)])
