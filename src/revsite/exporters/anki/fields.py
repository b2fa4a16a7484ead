"""A page's fragments as the fields of Anki notes."""

import re
from html import escape
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup

from revsite.course.model import Fragment, Gap, Link
from revsite.exporters.anki.mathjax import expanded
from revsite.importers.file_names import media_name
from revsite.render import placeholders
from revsite.render.prose import Filler

# Placeholders for a cloze's `{{c`, `::` and `}}`, used while the same signs in text are escaped.
_OPEN, _HINT, _CLOSE = "\x01", "\x02", "\x03"
_MARKS = str.maketrans({_OPEN: "{{c", _HINT: "::", _CLOSE: "}}"})
_GAP_LIKE = re.compile(rf"\{{(?=[{{{_OPEN}])|\}}(?=[}}{_CLOSE}])|:(?=[:{_HINT}])")
_ANKI_TAG = re.compile(r"\[(?=/?(?:\$|latex|sound:|anki:))", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\\{}$%]")
_MATHS_LIKE = re.compile(r"<[^>]*+>|(\\)(?=[(\[])")


class Fields:
    """Fills fields for one course, and gathers in `media` the images that they show.

    `files` has each of the course's files by its address on the site.
    """

    def __init__(self, macros: dict[str, str], files: dict[str, Path]) -> None:
        self.media: dict[Path, str] = {}
        self._macros = macros
        self._files = files

    def html(self, fragment: Fragment, filler: Filler) -> Markup:
        """HTML in which maths and gaps are still placeholders. `finish` fills them."""
        return filler.html(self._without_site_links(fragment, filler), gap=_gap)

    def finish(self, html: str) -> str:
        parts = str.split(html.strip(), "\0")
        parts[::2] = map(_prose, parts[::2])
        return placeholders.fill("\0".join(parts), self._formula, "").translate(_MARKS)

    def _formula(self, formula: str) -> str:
        tex = escape(expanded(formula[1:], self._macros), quote=False)
        tex = _ANKI_TAG.sub("[ ", _GAP_LIKE.sub(r"\g<0> ", tex))
        return rf"\[{tex}\]" if formula[0] == "D" else rf"\({tex}\)"

    def _without_site_links(self, fragment: Fragment, filler: Filler) -> Fragment:
        """Images go into the package. A link to the site would be dead, so it loses its href."""
        parts = list(fragment)
        for at, part in enumerate(fragment):
            if isinstance(part, Gap):
                body, hint = (
                    self._without_site_links(each, filler) for each in (part.body, part.hint)
                )
                parts[at] = Gap(part.number, body, hint)
            elif isinstance(part, Link) and not part.words:
                before = str(parts[at - 1])
                path = self._files.get(unquote(filler.links.get(part.key, "")))
                if path and before.endswith('src="'):
                    parts[at] = self._media_name(path)
                else:
                    parts[at - 1 : at + 1] = before.rpartition(" ")[0] + ' title="', ""
        return tuple(parts)

    def _media_name(self, path: Path) -> str:
        """Anki keeps every deck's media in one folder, so the name comes from the content."""
        if path not in self.media:
            self.media[path] = media_name(path.stem, path.suffix, path.read_bytes())
        return self.media[path]


def _gap(gap: Gap, body: str, in_maths: bool) -> str:
    hint = "".join(part for part in gap.hint if isinstance(part, str))
    if in_maths and hint:
        hint = rf"\text{{{_NOT_TEXT.sub('', hint)}}}"
    # Anki counts gaps from 1 to 500.
    written = f"{_OPEN}{min(gap.number or 500, 500)}{_HINT}{body}{_HINT * bool(hint)}{hint}{_CLOSE}"
    return f"{{{written}}}" if in_maths else written


def _prose(html: str) -> str:
    html = _MATHS_LIKE.sub(lambda found: r"\<span></span>" if found[1] else found[0], html)
    return _ANKI_TAG.sub("&#91;", _GAP_LIKE.sub(lambda found: f"&#{ord(found[0])};", html))
