"""Where each link leads, and which lead nowhere.

In `guide/a.md`, `../02-sums.md#carry` leads to `sums.html`, if that page has the anchor.
"""

import posixpath
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from urllib.parse import quote

from revsite.course.diagnostics import Diagnostic
from revsite.course.files import SETTINGS, address, is_hidden, is_index, is_page
from revsite.course.model import Link
from revsite.course.summary import Summary
from revsite.course.withholding import Withheld, describe
from revsite.spelling import suggest

# Looking for a near miss reads every name, so only the first few dead links get one.
_SUGGESTIONS = 20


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
        self._others = others
        self._withheld = withheld
        self._unreleased = unreleased
        indexes = filter(is_index, [*withheld, *pages])
        self._indexes = {posixpath.dirname(file) or ".": file for file in indexes}

    def resolve(self, page: Summary) -> dict[str, str]:
        """The address, from the site's root, of each path that `page` links to."""
        return {link.path: quote(self._follow(page, link)) for link in page.links}

    def _follow(self, page: Summary, link: Link) -> str:
        path = unicodedata.normalize("NFC", link.path).replace("\\", "/")
        joined = posixpath.join(posixpath.dirname(page.file), path).lstrip("/")
        file = posixpath.normpath(joined) if path else page.file
        file = self._indexes.get(file, file)
        if file in self._others:
            return file
        withheld = self._withheld.get(file)
        if withheld and (link.image or not withheld.until):
            fix = (
                f'Drop the link, move the file, or remove "{withheld.marker}" from {withheld.page}.'
            )
            self._fault(page, link, f'"{link.path}" {describe(file, withheld)}', fix)
        elif target := self._pages.get(file):
            if link.anchor and link.anchor not in target.anchors:
                fix = self._suggest(link.anchor, target.anchors, "Link to a heading or an id.")
                self._fault(page, link, f'{file} has no anchor "{link.anchor}"', fix)
        elif file in self._files and not (is_page(file) or is_hidden(file) or file == SETTINGS):
            if not withheld:
                self.published.setdefault(file, (page.file, link.line))
        else:
            self._fault(page, link, *self._why_dead(page, link, file))
        return "" if withheld or file in self._unreleased else address(file)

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
        self.faults.append(Diagnostic(page.file, link.line, message, fix))
