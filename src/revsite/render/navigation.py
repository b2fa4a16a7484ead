"""Each page's view of the course: the contents at its side, its trail and its neighbours."""

import posixpath
from collections.abc import Mapping
from urllib.parse import quote

from msgspec import Struct

from revsite.course.files import address, is_index
from revsite.course.summary import Summary

# The side lists this many pages of a folder, so that a site's size stays in line with its pages.
# The folder's index lists them all.
WINDOW = 40


class Entry(Struct, frozen=True, array_like=True):
    url: str
    title: str


class Branch(Struct, frozen=True, array_like=True):
    """A folder's entries around the one that leads to the page. `more` is its index, if cut."""

    entries: list[Entry]
    open: str
    more: str


class Listed(Struct, frozen=True, array_like=True):
    """A page as an index lists it."""

    entry: Entry
    description: str
    counts: dict[str, int]
    children: list[Entry]


class Navigation(Struct, frozen=True, array_like=True):
    """`counts` has the questions by type, for an index those of its whole folder."""

    url: str
    trail: list[Entry]
    branches: list[Branch]
    previous: Entry | None = None
    next: Entry | None = None
    listed: list[Listed] = []
    counts: dict[str, int] = {}

    @property
    def section(self) -> str:
        """The title of the section that holds the page, or "" at the top."""
        return self.trail[-1].title if self.trail else ""


def navigation(pages: Mapping[str, Summary]) -> dict[str, Navigation]:
    """By file, for pages in the order that `Outline` has them."""
    entries = {file: Entry(quote(address(file)), page.title) for file, page in pages.items()}
    indexes = {posixpath.dirname(file): file for file in pages if is_index(file)}
    home, *others = order = list(pages)
    children: dict[str, list[str]] = {file: [] for file in order}
    counts = {file: dict(page.counts) for file, page in pages.items()}
    lineage: dict[str, list[tuple[str, int]]] = {home: []}
    for file in others:
        folder = posixpath.dirname(file)
        parent = indexes[posixpath.dirname(folder) if indexes[folder] == file else folder]
        # Two indexes of one folder are a fault that the outline reports.
        lineage[file] = [*lineage.get(parent, []), (parent, len(children[parent]))]
        children[parent].append(file)
        for above, _ in lineage[file][1:]:
            for kind, count in pages[file].counts.items():
                counts[above][kind] = counts[above].get(kind, 0) + count

    def branch(parent: str, place: int | None) -> Branch:
        files = children[parent]
        first = max(0, min((place or 0) - WINDOW // 2, len(files) - WINDOW))
        return Branch(
            [entries[file] for file in files[first : first + WINDOW]],
            "" if place is None else entries[files[place]].url,
            entries[parent].url if len(files) > WINDOW else "",
        )

    def listed(file: str) -> Listed:
        inside = [entries[child] for child in children[file][:WINDOW]]
        return Listed(entries[file], pages[file].description, counts[file], inside)

    return {
        file: Navigation(
            entries[file].url,
            [entries[parent] for parent, _ in lineage[file][1:]],
            [branch(*step) for step in lineage[file]] + [branch(file, None)] * bool(children[file]),
            entries[order[place - 1]] if place else None,
            entries[order[place + 1]] if place + 1 < len(order) else None,
            [listed(child) for child in children[file]],
            counts[file],
        )
        for place, file in enumerate(order)
    }
