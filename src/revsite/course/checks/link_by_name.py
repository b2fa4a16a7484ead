"""Finding a link's target as note tools do, where its path from the page leads nowhere.

From `maths/a.md`, `chain rule` finds `calculus/Chain Rule.md`, if no other file has that name.
"""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

_SUFFIXES = ("", ".md", ".qmd", ".markdown", "/index.md", "/index.qmd", "/README.md")


class FileSearch:
    def __init__(self, files: Collection[str]) -> None:
        self._files = files

    def find(self, page: str, path: str, anywhere: bool) -> list[str]:
        """The files that `path` may mean. With `anywhere`, it may be the end of a longer path."""
        path = re.sub(r"\.(?:html|ipynb)\Z|\A@(?=/)", "", path)
        # MkDocs publishes each page as a folder, so its links may climb one level more.
        near = (posixpath.dirname(page), "", posixpath.splitext(page)[0])
        # A site's top may be a folder of the course, such as docs/.
        tops = ("", page.partition("/")[0])
        for base in tops if path.startswith("/") else near:
            joined = posixpath.normpath(posixpath.join(base, path.lstrip("/")))
            for suffix in _SUFFIXES:
                if (file := (joined + suffix).removeprefix("./")) in self._files:
                    return [file]
        if not anywhere and "/" in path:
            return []
        endings = tuple(f"/{path.strip('/')}{suffix}".casefold() for suffix in _SUFFIXES[:4])
        named = (file for end in endings for file in self._by_name.get(end.rpartition("/")[2], ()))
        return [file for file in named if f"/{file}".casefold().endswith(endings)]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for file in self._files:
            names[posixpath.basename(file).casefold()].append(file)
        return names


def find_anchor(wanted: str, anchors: Iterable[str]) -> str | None:
    """Tools differ in what they keep of a heading, but all keep its letters and digits."""
    letters = _letters(wanted)
    return next((each for each in anchors if letters and _letters(each) == letters), None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
