"""Nests a run of tags, gaps and text, however badly the source nested them."""

import re

from msgspec import Struct

from revsite.importers.rich_text.html_tokens import VOID, Tag
from revsite.importers.rich_text.model import (
    BREAK,
    Code,
    Element,
    Formula,
    Media,
    Piece,
    Text,
    has_gap,
    is_element,
    words,
)

_DEPTH = 12
_ALIASES = {
    alias: tag
    for tag, aliases in {
        "b": "b strong",
        "i": "i em cite var",
        "s": "s strike del",
        "u": "u ins",
        "code": "code tt samp",
        "td": "td th",
        "h": "h1 h2 h3 h4 h5 h6 summary dt",
        "p": "p div center section article figure figcaption caption details dd dl",
    }.items()
    for alias in aliases.split()
} | {
    tag: tag
    for tag in re.split(
        " ", "a anki-mathjax blockquote kbd li ol pre rp rt ruby sub sup table tr ul"
    )
}
_SIBLINGS = {"li": ("ul", "ol"), "td": ("table",), "tr": ("table",)}
_WEB = re.compile(r"(?:https?://|mailto:)\S", re.IGNORECASE)


class _Open(Struct):
    """`name` is the tag as written. An element is `ended` if it closed inside a gap."""

    name: str
    tag: str
    value: str
    children: list[Piece]
    ended: bool = False


class Tree:
    def __init__(self) -> None:
        self._open = [_Open("", "", "", [])]

    def inside(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self._open)

    def add(self, *pieces: Piece) -> None:
        self._open[-1].children.extend(piece for piece in pieces if piece)

    def tag(self, tag: Tag) -> None:
        if tag.closing:
            self._close(tag.name)
        elif tag.name == "br":
            self.add(BREAK)
        elif tag.name == "hr":
            self.add(Element("p"))
        elif source := tag.attributes.get("src"):
            self.add(Media(source, tag.attributes.get("alt", ""), image=tag.name == "img"))
        elif tag.name not in VOID:
            self._start(tag)

    def open_gap(self, number: int) -> bool:
        if room := len(self._open) < 2 * _DEPTH:
            self._open.append(_Open("gap", "gap", str(number), []))
        return room

    def open_hint(self) -> None:
        while self._open[-1].tag != "gap":
            self._pop()
        self._open.append(_Open("hint", "hint", "", []))

    def close_gap(self) -> None:
        while self._pop() != "gap":
            pass
        while self._open[-1].ended:
            self._pop()

    def finish(self) -> Text:
        while len(self._open) > 1:
            self._pop()
        return tuple(self._open[0].children)

    def _start(self, tag: Tag) -> None:
        kind = _ALIASES.get(tag.name) or _styled(tag.attributes.get("style", ""))
        if kind == "a" and self.inside("a"):
            kind = ""
        if tag.name in ("rb", "rp", "rt") and self._open[-1].name in ("rb", "rp", "rt"):
            self._pop()  # Their end tags are optional.
        if kind in _SIBLINGS:
            self._close_sibling(kind)
        if kind == "p" and len(self._open) > _DEPTH // 2 and self._open[-1].tag == "p":
            self._pop()  # Some editors nest each line's div in the last, past the depth limit.
        if len(self._open) >= _DEPTH:
            self.add(BREAK if kind in ("p", "li", "tr", "td") else "")
            return
        value = tag.attributes.get(
            {"a": "href", "ol": "start", "code": "class"}.get(kind, "block"), ""
        )
        self._open.append(_Open(tag.name, kind, value, []))

    def _close_sibling(self, kind: str) -> None:
        for element in reversed(self._open):
            if element.tag in _SIBLINGS[kind]:
                return
            if element.tag == kind:
                self._close(element.name)
                return

    def _close(self, name: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].name == name and not self._open[depth].ended:
                if any(element.tag == "gap" for element in self._open[depth:]):
                    self._open[depth].ended = True
                else:
                    while len(self._open) > depth:
                        self._pop()
                return

    def _pop(self) -> str:
        element = self._open.pop()
        self.add(*_finished(element.tag, tuple(element.children), element.value))
        return element.tag


def _styled(style: str) -> str:
    if re.search(r"font-weight:\s*(bold|[6-9]00)", style):
        return "b"
    return "i" if re.search(r"font-style:\s*italic", style) else ""


def _finished(tag: str, children: Text, value: str) -> Text:
    match tag:
        case "":
            return children
        case "a" if not _WEB.match(value):
            return children
        case "gap" if not words(tuple(each for each in children if not is_element(each, "hint"))):
            return ()
        case "h":
            return (Element("p", (Element("b", children),)),)
        case "rt":
            return (Element(tag, children, for_id=("(", *children, ")")),)
        case "rp":  # Brackets for browsers that cannot show ruby.
            return (Element("group", for_id=children),)
        case "ruby":
            return (Element(tag, children, for_id=children),)
        case "anki-mathjax":
            return (Formula(_source(children) or "", value == "true"),)
        case "code" | "pre":
            return _code(children, tag == "pre", value)
    return (Element(tag, children, value),)


def _code(children: Text, block: bool, classes: str) -> Text:
    source = _source(children)
    if source is None:
        return (Element("p", children),) if block else children
    named = re.search(r"language-([\w+-]+)", classes)
    language = named[1] if named else ""
    if block and children and isinstance(children[0], Code):
        language = children[0].language
    return (Code(source, block or "\n" in source.strip(), language, has_gap(children)),)


def _source(text: Text) -> str | None:
    """`text` as plain lines, or None if it holds a formula or an image."""
    parts: list[str] = []
    for piece in text:
        if isinstance(piece, str | Code):
            parts.append(piece if isinstance(piece, str) else piece.text)
        elif not isinstance(piece, Element) or (inner := _source(piece.children)) is None:
            return None
        elif piece.tag == "rt":
            parts.append(f"({inner})")
        elif piece.tag == "gap":
            parts.append(f"{{{{c{piece.value}::{inner}}}}}")
        elif piece.tag == "p":
            starts_line = not parts or parts[-1].endswith("\n")
            parts.append("\n" * (not starts_line) + inner.removesuffix("\n") + "\n")
        else:
            parts.append({"br": "\n", "hint": "::"}.get(piece.tag, "") + inner)
    return "".join(parts).replace("\xa0", " ")
