"""The faults, links, anchors and ids that are collected while one file is read."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from msgspec import Struct, field

from revsite import limits
from revsite.course.diagnostics import Diagnostic
from revsite.course.model import Label, Link, Val
from revsite.course.projects.project import Dialect
from revsite.spelling import suggest


class TooLong(Exception):
    """A page has more Markdown tokens than the limit, which bounds memory."""

    def __str__(self) -> str:
        return f"more than {limits.MARKDOWN_TOKENS:,} pieces of Markdown"


class JoinedLines(Struct):
    """The source of a YAML text whose lines were joined, and how far into it reading has got."""

    source: str
    line: int
    position: int = 0

    def find(self, written: str) -> int:
        words = written.split(maxsplit=1)
        found = self.source.find(words[0], self.position) if words else self.position
        if found < 0:
            self.position = len(self.source)
        else:
            self.line += self.source.count("\n", self.position, found)
            self.position = found + bool(words)
        return self.line


class Notes(Struct):
    """What other tools' syntax leaves to be looked up later on the page."""

    labels: dict[str, Label] = {}
    counts: dict[str, int] = {}
    # Each footnote's text's first line, its own line in that, and its tokens;
    # and the number of each one that has been cited.
    footnotes: dict[str, tuple[int, int, list[Any]]] = {}
    cited: dict[str, int] = {}
    warned: set[str] = set()
    numbers_equations: bool = False
    # A formula that refers to a later one makes the page be read again, with all of its labels.
    looks_ahead: bool = False
    labels_ahead: dict[str, Label] | None = None
    heading_labels: dict[int, str] = {}
    including: list[str] = []
    depth: int = 0


class FileContext(Struct):
    file: str
    diagnostics: list[Diagnostic] = []
    links: list[Link] = []
    vals: list[Val] = []
    anchors: dict[str, int] = {}
    ids: set[str] = set()
    macros: dict[str, str] = {}
    references: dict[str, Any] = {}
    problems: dict[str, Any] = {}
    # The kinds and the other pages that it may use, and what has been read from each.
    borrowed: dict[str, bytes] = {}
    lent: dict[str, Any] = {}
    lenders: dict[str, int] = {}
    joined_lines: JoinedLines | None = None
    repeated: int = 0
    # Off only for the second reading of a page, which gives its items their ids. That reading
    # takes comments and other tools' syntax as text, and is needed only if the page has some.
    hide_comments: bool = True
    read_twice: bool = False
    dialect: Dialect = Dialect()
    included: dict[str, str] = {}
    notes: Notes = field(default_factory=Notes)

    @property
    def reads_notes(self) -> bool:
        """Whether other tools' syntax counts. It does not in text that belongs to no file."""
        return self.hide_comments and bool(self.file)

    def fault(self, line: int, message: str, fix: str = "") -> None:
        self.diagnostics.append(Diagnostic(self.file, line, message, fix))

    def warn(self, line: int, message: str, fix: str = "") -> None:
        self.diagnostics.append(Diagnostic(self.file, line, message, fix, warning=True))

    def warn_once(self, line: int, message: str, fix: str) -> None:
        """For what a page may do a hundred times, with one remedy for all."""
        if message not in self.notes.warned:
            self.notes.warned.add(message)
            self.warn(line, message, fix)

    def suggest(self, name: str, known: Iterable[str], otherwise: str = "") -> str:
        """Comparing spellings is slow, so it stops once there are more faults than are listed."""
        if len(self.diagnostics) > limits.FAULTS:
            return otherwise
        return suggest(name, (each[:200] for each in islice(known, 200)), otherwise)

    def too_deep(self, line: int) -> None:
        self.fault(line, f"this is nested more than {limits.NESTING} deep", "Flatten it.")

    def true_line(self, line: int, written: str) -> int:
        """The file's line for what is `written` on `line`. Call it in reading order."""
        return self.joined_lines.find(written) if self.joined_lines else line

    def anchor(self, wanted: str) -> str:
        """Reserves the anchor `wanted`, or `wanted-1` and so on if the page has it already."""
        name = wanted
        while name in self.anchors:
            self.anchors[wanted] += 1
            name = f"{wanted}-{self.anchors[wanted]}"
        self.anchors[name] = 0
        return name

    def take_id(self, name: str, line: int) -> None:
        """Reserves a question's id. Duplicates among questions are found course-wide, later."""
        if name in self.anchors and name not in self.ids:
            message = f"the id \"{name}\" is already a heading's or an element's on this page"
            self.fault(line, message, "Give one of them another id.")
        self.ids.add(name)
        self.anchors.setdefault(name, 0)

    def may_repeat(self, characters: int, line: int) -> bool:
        """Counts text that is written once and used again, so a small file cannot grow vast."""
        before, self.repeated = self.repeated, self.repeated + characters
        if before <= limits.REPEATED_CHARACTERS < self.repeated:
            self.fault(
                line,
                f"this page repeats more than {limits.REPEATED_CHARACTERS:,} characters",
                "Shorten what is reused (given text, like, aliases, links) or split the page.",
            )
        return self.repeated <= limits.REPEATED_CHARACTERS
