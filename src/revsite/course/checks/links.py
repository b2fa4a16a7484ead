"""Where each link leads, and which lead nowhere.

In `guide/a.md`, `../02-sums.md#carry` leads to `sums.html`, if that page has the anchor.
"""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from urllib.parse import quote

from revsite.course.checks.link_by_name import FileSearch, find_anchor
from revsite.course.diagnostics import Diagnostic
from revsite.course.files import SETTINGS, address, is_hidden, is_index, is_page
from revsite.course.model import Label, Link
from revsite.course.summary import Summary
from revsite.course.withholding import Withheld, describe
from revsite.patterns import regex
from revsite.spelling import suggest

# Looking for a near miss reads every name, so only the first few dead links get one.
_SUGGESTIONS = 20
_FIELD = regex(r"\{(number|caption|title)\}")


class Links:
    """Resolves links, and gathers the files that they publish and the faults in them.

    `others` are addresses that the site has whatever the course holds. `pages` includes those
    that will be released later; a link to one of these `unreleased` has the address "".
    """

    def __init__(
        self,
        pages: Mapping[str, Summary],
        files: Collection[str],
        others: Collection[str],
        withheld: Mapping[str, Withheld],
        unreleased: Collection[str] = (),
    ) -> None:
        self.published: dict[str, tuple[str, int]] = {}
        self.faults: list[Diagnostic] = []
        self._pages = pages
        self._files = files
        self._search = FileSearch(files)
        self._others = others
        self._withheld = withheld
        self._unreleased = unreleased
        indexes = filter(is_index, [*withheld, *pages])
        self._indexes = {posixpath.dirname(file) or ".": file for file in indexes}

    def resolve(self, page: Summary) -> dict[str, str]:
        """By its key, each link's address from the site's root, or else its words."""
        return {link.key: self._filling(page, link) for link in page.links}

    def _filling(self, page: Summary, link: Link) -> str:
        before = len(self.faults)
        file, label = self._follow(page, link)
        if link.words is None:
            return file and quote(address(file)) + (f"#{label.anchor}" if label.anchor else "")
        del self.faults[before:]  # The link round these words reports them.
        if not file:
            return link.words[1]
        title = label.title or label.caption or self._pages.get(file, Summary(file, file)).title
        fields = {
            "title": title,
            "caption": label.caption or title,
            "number": label.number or title,
        }
        return _FIELD.sub(lambda found: fields[found[1]], link.words[0])

    def _follow(self, page: Summary, link: Link) -> tuple[str, Label]:
        """The file, or "" if the link is to be plain text, and the place in it."""
        if link.by == "label":
            return self._labelled(page, link, link.path) or self._missing(page, link)
        path = unicodedata.normalize("NFC", link.path).replace("\\", "/")
        joined = posixpath.join(posixpath.dirname(page.file), path).lstrip("/")
        file = posixpath.normpath(joined) if path else page.file
        if link.by == "path":
            file = self._indexes.get(file, file)
        if file in self._others:
            return file, Label(link.anchor)
        if file not in self._files and file not in self._pages:
            found = self._search.find(page.file, path, anywhere=link.by == "name")
            if len(found) > 1:
                message = f'"{link.path}" could be {found[0]} or {found[1]}'
                self._fault(page, link, message, "Write its folder too.")
            elif not found and not link.image:
                if labelled := self._labelled(page, link, path):
                    return labelled
                if link.by == "name":
                    return self._missing(page, link)
            file = found[0] if found else file
        withheld = self._withheld.get(file)
        label = Label(link.anchor)
        if withheld and (link.image or not withheld.until):
            fix = (
                f'Drop the link, move the file, or remove "{withheld.marker}" from {withheld.page}.'
            )
            self._fault(page, link, f'"{link.path}" {describe(file, withheld)}', fix)
        elif target := self._pages.get(file):
            if link.anchor and (labelled := self._place(page, link, target)):
                file, label = labelled
        elif file in self._files and not (is_page(file) or is_hidden(file) or file == SETTINGS):
            if not withheld:
                self.published.setdefault(file, (page.file, link.line))
        else:
            self._fault(page, link, *self._why_dead(page, link, file))
        return "" if withheld or file in self._unreleased else file, label

    def _place(self, page: Summary, link: Link, target: Summary) -> tuple[str, Label] | None:
        if label := target.labels.get(link.anchor.lower()):
            return target.file, label
        if link.anchor in target.anchors:
            return None
        if anchor := find_anchor(link.anchor, target.anchors):
            return target.file, Label(anchor)
        if not link.path and (labelled := self._labelled(page, link, link.anchor)):
            return labelled
        fix = self._suggest(link.anchor, target.anchors, "Link to a heading or an id.")
        self._fault(page, link, f'{target.file} has no anchor "{link.anchor}"', fix)
        return None

    def _labelled(self, page: Summary, link: Link, name: str) -> tuple[str, Label] | None:
        """A label on the page itself comes before those of other pages."""
        name = name.lower()
        homes = [page] if name in page.labels else self._label_homes.get(name, [])
        if len(homes) > 1:
            message = f'both {homes[0].file} and {homes[1].file} have the label "{name}"'
            self._fault(page, link, message, "Rename one of them.")
        if len(homes) != 1 or homes[0].file in self._unreleased:
            return ("", Label("")) if homes else None
        return homes[0].file, homes[0].labels[name]

    @cached_property
    def _label_homes(self) -> dict[str, list[Summary]]:
        homes = defaultdict(list)
        for page in self._pages.values():
            for name in page.labels:
                homes[name].append(page)
        return homes

    def _missing(self, page: Summary, link: Link) -> tuple[str, Label]:
        if link.by == "label":
            message = f'nothing has the label "{link.path}", so this is not a link'
            fix = self._suggest(link.path, self._label_homes, "Label what it refers to.")
        else:
            message = f'no page is called "{link.path}", so this is not a link'
            fix = r"Add the page or correct the name. For the brackets themselves, write \[\[."
        self._fault(page, link, message, fix)
        return "", Label("")

    def _why_dead(self, page: Summary, link: Link, file: str) -> tuple[str, str]:
        if file.split("/")[0] == "..":
            return f'"{link.path}" is outside the course', "Copy the file into the course folder."
        if is_hidden(file) or file == SETTINGS:
            fix = "Names that start with _ or . stay private; rename the file or drop the link."
            return f'"{link.path}" is not published', fix
        here = "/" + posixpath.dirname(page.file)
        names = (
            posixpath.relpath(f"/{each}", here)
            for each in self._files
            if each in self._pages or not is_page(each)
        )
        fix = self._suggest(link.path, names, "Link to the source file, by its path from this one.")
        return f'dead link: there is no file "{link.path}"', fix

    def _suggest(self, name: str, known: Iterable[str], otherwise: str) -> str:
        return suggest(name, known, otherwise) if len(self.faults) < _SUGGESTIONS else otherwise

    def _fault(self, page: Summary, link: Link, message: str, fix: str) -> None:
        """Note tools let a wiki link or a reference lead nowhere, so those only get a warning."""
        warning = link.by != "path" and not link.image
        self.faults.append(Diagnostic(page.file, link.line, message, fix, warning))
