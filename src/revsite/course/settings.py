"""What `course.yaml` says."""

import datetime

from msgspec import Struct

from revsite.solver.statement import Conventions


class Draw(Struct, frozen=True, forbid_unknown_fields=True):
    """How many questions a paper has, and where they come from: anywhere, if nothing is named.

    `pages` are source files or folders, as paths from the course folder. With `up_to`, papers
    have from `count` to that many.
    """

    count: int = 0
    up_to: int | None = None
    pages: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


class Exam(Struct, frozen=True, forbid_unknown_fields=True):
    date: datetime.date | None = None
    minutes: int = 60
    mcqs: Draw = Draw(10)
    problems: Draw = Draw(2)


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """`macros` maps a command, with its backslash, to what it stands for."""

    id: str
    title: str
    language: str = "en"
    macros: dict[str, str] = {}
    conventions: Conventions = Conventions()
    exam: Exam = Exam()
