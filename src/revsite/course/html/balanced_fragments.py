"""Building a fragment whose elements are always closed, and nested as a browser would nest them.

A browser that meets a misplaced tag closes other elements to make room, and the later closing
tags then close the page's own. So nothing here is ever misplaced.
"""

import re
from collections.abc import Iterable
from html import escape, unescape
from typing import TypeAlias, TypeVar

from msgspec import Struct

from revsite import limits
from revsite.course.model import Fragment, Gap, Link, Maths, Val
from revsite.course.tex_as_text import readable
from revsite.message_formatting import squeezed

Part: TypeAlias = str | Maths | Val | Gap | Link
Placeholder = TypeVar("Placeholder")

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_TEXT_BLOCKS = {"p", "pre", *_HEADINGS}
_PARENTS = {
    "li": ("ul", "ol"),
    "dt": ("dl",),
    "dd": ("dl",),
    "summary": ("details",),
    "caption": ("table",),
    "thead": ("table",),
    "tbody": ("table",),
    "tfoot": ("table",),
    "tr": ("thead", "tbody", "tfoot", "table"),
    "td": ("tr", "thead", "tbody", "tfoot", "table"),
    "th": ("tr", "thead", "tbody", "tfoot", "table"),
}
_IMPLIED_CHILD = {"table": "tbody", "thead": "tr", "tbody": "tr", "tfoot": "tr", "tr": "td"}
_BLOCK_CONTAINERS = {*_PARENTS, "blockquote", "details", "div", "dl", "figcaption", "figure"}
_BLOCK_CONTAINERS |= {"ol", "table", "ul"}
BLOCKS = {*_BLOCK_CONTAINERS, *_TEXT_BLOCKS, "hr"}
_VOID = {"br", "hr", "img", "wbr"}
_TAG = re.compile(r"<[^>]*>")


class _Element(Struct, gc=False):
    """No tag written inside a `sealed` element can close it."""

    name: str
    sealed: bool
    start: int


class Builder:
    """`allows_blocks` says whether a paragraph may start here."""

    def __init__(self, line_only: bool = False) -> None:
        self.parts: list[Part] = []
        self.bold: list[Fragment] = []
        self.allows_blocks = not line_only
        self._open = [_Element("span" if line_only else "div", True, 0)]

    @property
    def depth(self) -> int:
        return len(self._open)

    @property
    def in_heading(self) -> bool:
        return self._open[-1].name in _HEADINGS

    def inside(self, name: str) -> bool:
        return name in [element.name for element in self._open]

    def add(self, part: Part) -> None:
        if self._open[-1].name in _IMPLIED_CHILD:
            if isinstance(part, str) and part.isspace():
                return
            self._open_implied(until=())
        self.parts.append(part)

    def write(self, text: str) -> None:
        """Adds `text` as text."""
        self.add(escape(text, quote=False) if "&" in text or "<" in text or ">" in text else text)

    def open(self, name: str, attributes: Iterable[Part] = (), sealed: bool = False) -> bool:
        """Opens an element, unless it cannot stand here."""
        # A short cut for the usual case: a top-level element closes nothing.
        first = self.allows_blocks and len(self._open) == 1 and name not in _PARENTS
        if not first and (len(self._open) > 3 * limits.NESTING or not self._make_room(name)):
            return False
        if name == "table":
            self.parts.append('<div class="scroll">')
        if attributes:
            self.parts += f"<{name}", *attributes, ">"
        else:
            self.parts.append(f"<{name}>")
        if name not in _VOID:
            self._enter(name, sealed)
        return True

    def close(self, name: str, sealed: bool = False) -> None:
        for index in range(len(self._open) - 1, 0, -1):
            element = self._open[index]
            if element.name == name and element.sealed == sealed:
                self._close_from(index)
                return
            if element.sealed and not sealed:
                return

    def end_line(self) -> None:
        """Closes the inline elements that are still open at the end of a paragraph."""
        while not self.allows_blocks and not self._open[-1].sealed:
            self._leave()

    def start_capture(self) -> None:
        """Starts a stretch of text that `end_capture` will hand back."""
        self._open_implied(until=())
        self._enter("", True)

    def end_capture(self) -> Fragment:
        index = max(i for i, element in enumerate(self._open) if not element.name)
        self._close_from(index + 1)
        start = self._open.pop().start
        self.allows_blocks = self._open[-1].name in _BLOCK_CONTAINERS
        taken = joined(self.parts[start:])
        del self.parts[start:]
        return taken

    def finish(self) -> Fragment:
        self._close_from(1)
        return joined(self.parts)

    def _make_room(self, name: str) -> bool:
        if name in _PARENTS:
            for index in range(len(self._open) - 1, -1, -1):
                element = self._open[index]
                if element.name in _PARENTS[name]:
                    self._close_from(index + 1)
                    self._open_implied(
                        until=_PARENTS[name][:3] if name == "tr" else _PARENTS[name][:1]
                    )
                    return True
                if element.sealed or element.name == "table":
                    return False
        elif name in BLOCKS:
            if not self.allows_blocks:
                container = next(
                    e for e in reversed(self._open) if e.sealed or e.name in _BLOCK_CONTAINERS
                )
                if container.name not in _BLOCK_CONTAINERS:
                    return False
                self.end_line()
        elif name == "a":
            self.close("a")
            if self.inside("a"):
                return False
        if self._open[-1].name in _IMPLIED_CHILD:
            self._open_implied(until=())
        return True

    def _open_implied(self, until: tuple[str, ...]) -> None:
        """Opens the rows and cells that a table's author left out."""
        while (top := self._open[-1].name) in _IMPLIED_CHILD and top not in until:
            self.parts.append(f"<{_IMPLIED_CHILD[top]}>")
            self._enter(_IMPLIED_CHILD[top], False)

    def _close_from(self, index: int) -> None:
        while len(self._open) > index:
            self._leave()

    def _enter(self, name: str, sealed: bool) -> None:
        self._open.append(_Element(name, sealed, len(self.parts)))
        self.allows_blocks = name in _BLOCK_CONTAINERS

    def _leave(self) -> None:
        element = self._open.pop()
        name, start = element.name, element.start
        self.allows_blocks = self._open[-1].name in _BLOCK_CONTAINERS
        if name in ("strong", "b") and not (self.inside("strong") or self.inside("b")):
            self.bold.append(joined(self.parts[start:]))
        if name == "p" and start == len(self.parts) and self.parts[-1] == "<p>":
            self.parts.pop()
        else:
            self.parts.append("</table></div>" if name == "table" else f"</{name}>")


def joined(parts: Iterable[str | Placeholder]) -> tuple[str | Placeholder, ...]:
    """`parts` with neighbouring strings made one, and none empty."""
    result: list[str | Placeholder] = []
    run: list[str] = []
    for part in parts:
        if type(part) is str:
            run.append(part)
        else:
            if text := "".join(run):
                result.append(text)
                run = []
            result.append(part)
    if text := "".join(run):
        result.append(text)
    return tuple(result)


def contains(fragment: Fragment, placeholder: type) -> bool:
    """Whether `fragment` has a placeholder of this type, in its prose or its maths."""
    return any(
        isinstance(part, placeholder)
        or (isinstance(part, Maths) and contains(part.parts, placeholder))
        for part in fragment
    )


def plain(fragment: Fragment) -> str:
    """The words of `fragment`, for a title or an anchor."""
    pieces = []
    for part in fragment:
        if isinstance(part, str):
            pieces.append(part)
        elif isinstance(part, Maths):
            tex = "".join(piece for piece in part.parts if isinstance(piece, str))
            pieces.append(readable(tex).replace("&", "&amp;").replace("<", "&lt;"))
    return squeezed(unescape(_TAG.sub("", "".join(pieces))))
