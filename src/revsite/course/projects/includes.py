"""The files that a page includes. They are read beforehand, as its cache key depends on them.

For `week/a.qmd` with `{{< include ../_macros.qmd >}}`, they are `{"_macros.qmd": "its text"}`.
"""

import posixpath
import re
from collections.abc import Collection
from pathlib import Path

from revsite import limits

# Quarto's, MyST's and MkDocs'. The one group that matches is the file's name.
INCLUDE = (
    r"""\{\{< *+include ++["']?([^"'<>\n]{1,300}?)["']? *+>\}\}"""
    r"|\{(?:literal)?include\} ++(\S[^\n]{0,300})"
    r"""|--8<-- ++["']([^"'\n]{1,300})["']"""
)


def text_of(course: Path, file: str) -> str | None:
    """None unless it is a text file of a page's size within the course folder."""
    try:
        path = (course / file).resolve()
        inside = path.is_relative_to(course.resolve()) and path.is_file()
        fits = inside and path.stat().st_size <= limits.PAGE_BYTES
        return path.read_text("utf-8-sig").replace("\0", "") if fits else None
    except (OSError, ValueError, RuntimeError):
        return None


def places(page: str, name: str) -> list[str]:
    """Where `name` may be: beside the page, or else from the top of the course."""
    beside = posixpath.join(posixpath.dirname(page), name.strip())
    return [posixpath.normpath(each).lstrip("/") for each in (beside, name.strip())]


def included(course: Path, page: str, data: bytes, private: Collection[str]) -> dict[str, str]:
    if b"include" not in data and b"--8<--" not in data:
        return {}
    found: dict[str, str] = {}
    texts = [data.decode(errors="replace")]
    for text in texts:
        for include in re.finditer(INCLUDE, text):
            for file in places(page, include[include.lastindex or 0]):
                is_secret = file in private or file.startswith(".") or "/." in file
                if is_secret or file in found or len(found) == limits.INCLUDED_FILES:
                    continue
                if (content := text_of(course, file)) is not None:
                    found[file] = content
                    texts.append(content)
    return found
