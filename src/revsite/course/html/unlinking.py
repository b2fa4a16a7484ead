"""Turns links to what is not yet released into plain text, until the build that publishes it."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import astuple, replace

from revsite.course.model import Link, Page, Record

_HREF = ' href="'


def without_links(page: Page, paths: Collection[str]) -> Page:
    """`<a href="week5.md">Answers</a>` becomes `<a>Answers</a>`, if its key is in `paths`."""
    return replace(page, body=_unlinked(page.body, paths)) if paths else page


def _unlinked(value: Any, paths: Collection[str]) -> Any:
    if isinstance(value, Record):
        return type(value)(*(_unlinked(each, paths) for each in astuple(value)))
    if not isinstance(value, tuple):
        return value
    parts = [_unlinked(each, paths) for each in value]
    for index, part in enumerate(parts):
        if isinstance(part, Link) and part.key in paths and not part.words:
            before, after = parts[index - 1].removesuffix(_HREF), parts[index + 1].removeprefix('"')
            parts[index - 1 : index + 2] = before, "", after
    return tuple(parts)
