"""What is gathered while one file is read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from revsite import limits
from revsite.course.diagnostics import Diagnostic
from revsite.course.model import Link, Val
from revsite.spelling import suggest


class TooLong(Exception):
    """A page has more Markdown tokens than the limit, which bounds memory."""

    def __str__(self) -> str:
        return f"more than {limits.MARKDOWN_TOKENS:,} pieces of Markdown"


@dataclass(slots=True)
class JoinedLines:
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


@dataclass(slots=True)
class FileContext:
    file: str
    diagnostics: list[Diagnostic] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    vals: list[Val] = field(default_factory=list)
    anchors: dict[str, int] = field(default_factory=dict)
    ids: set[str] = field(default_factory=set)
    operators: dict[str, str] = field(default_factory=dict)
    references: dict[str, Any] = field(default_factory=dict)
    problems: dict[str, Any] = field(default_factory=dict)
    joined_lines: JoinedLines | None = None
    repeated: int = 0
    # Off only for the second reading of a page that has comments, which gives its items their ids.
    hide_comments: bool = True
    has_comments: bool = False

    def fault(self, line: int, message: str, fix: str = "") -> None:
        self.diagnostics.append(Diagnostic(self.file, line, message, fix))

    def warn(self, line: int, message: str, fix: str = "") -> None:
        self.diagnostics.append(Diagnostic(self.file, line, message, fix, warning=True))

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
