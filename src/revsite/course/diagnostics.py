"""The one type for everything that is wrong with a course."""

from collections.abc import Iterable

from msgspec import Struct


class Diagnostic(Struct, frozen=True, order=True):
    """`file` is relative to the course folder; the command line puts the folder in front.

    A `note` is a `warning` that only informs: nothing is wrong, and no option makes it fail.
    """

    file: str
    line: int
    message: str
    fix: str = ""
    warning: bool = False
    note: bool = False


class CourseError(Exception):
    """Faults that stop a command."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = sorted(set(diagnostics))
        super().__init__(self.diagnostics)
