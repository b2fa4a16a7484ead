"""Errors in fields, and what the reader needs to know of where its data came from."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from revsite.message_formatting import quoted
from revsite.spelling import suggest

Path: TypeAlias = tuple[str | int, ...]


class FieldError(Exception):
    """`path` leads to the value at fault as it was written: `("inputs", "y")`, `("tags", 0)`."""

    def __init__(self, message: str, fix: str = "", path: Path = ()) -> None:
        super().__init__(message)
        self.message = message
        self.fix = fix
        self.path = path


class Source:
    """By default, reading stops at the first error and sets no limit on size."""

    def report(self, error: FieldError) -> None:
        """If this returns, reading goes on without the value at fault."""
        raise error

    def check(self, data: Any, path: Path) -> None:
        """Sees each text, list and mapping of names before it is read, and may refuse it."""

    def check_prose(self, data: Any) -> None:
        """Sees text that is written for students, which its file's syntax may have cut short."""

    def is_blank(self, data: Any) -> bool:
        """Whether a field with this value counts as left out."""
        return False

    def suggest(self, name: str, known: Iterable[str], otherwise: str) -> str:
        return suggest(name, known, otherwise)


def wrong_value(data: Any, wanted: str, path: Path) -> FieldError:
    """Such as: "marks" cannot be "two". Write a whole number."""
    field = next((part for part in reversed(path) if isinstance(part, str)), None)
    if isinstance(data, dict | list):
        found = "a mapping" if isinstance(data, dict) else "this list"
    else:
        found = "empty" if data is None or not str(data) else quoted(str(data))
    subject = quoted(field) if field else "this"
    return FieldError(f"{subject} cannot be {found}", f"Write {wanted}.", path)
