"""What a page may use from other files: the course's own kinds, and problems named by `like`.

They are found before the page is read, since its cache key depends on them. A page with
`kind: flight` and `like: ball` borrows `_kinds/flight.yaml` and the page that has `id: ball`.
"""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path, PurePosixPath

from revsite import limits
from revsite.course.files import KINDS, YAML_SUFFIXES, files_of
from revsite.patterns import regex

_VALUE = rb"""["']?[ \t]*+:[ \t]*+["']?([\w\x80-\xff]++)"""
_LIKE, _ID = regex(rb"like" + _VALUE), regex(rb"id" + _VALUE)


def kind_sources(course: Path) -> dict[str, bytes]:
    """The files of a course's own kinds."""
    return files_of(course, KINDS, YAML_SUFFIXES)


def is_kind(file: str) -> bool:
    return PurePosixPath(file).parent.name == KINDS


def may_define(data: bytes, problem: str) -> bool:
    return problem.encode() in _ID.findall(data)


class Lender:
    """Finds by spelling alone, so it may lend a page more than the page turns out to use."""

    def __init__(self, kinds: Mapping[str, bytes], pages: Mapping[str, bytes]) -> None:
        self.kinds, self.pages = kinds, pages

    @cached_property
    def _homes(self) -> dict[bytes, list[str]]:
        homes: dict[bytes, list[str]] = {}
        for file, data in self.pages.items():
            for name in set(_ID.findall(data)):
                homes.setdefault(name, []).append(file)
        return homes

    def borrowed_by(self, data: bytes) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        texts = [data]
        for text in texts:
            if liked := set(_LIKE.findall(text)):
                liked -= set(_ID.findall(text))
            for file in sorted({x for name in liked for x in self._homes.get(name, ())}):
                if file not in found and len(found) < limits.BORROWED_PAGES:
                    found[file] = self.pages[file]
                    texts.append(found[file])
        for file, kind in self.kinds.items():
            if any(PurePosixPath(file).stem.encode() in text for text in texts):
                found[file] = kind
        return found
