"""Imported text as a small tree, between the markup it came in and the Markdown it becomes."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from revsite.message_formatting import squeezed


class Formula(Struct, frozen=True):
    tex: str
    display: bool = False


class Media(Struct, frozen=True):
    """An image, or else a sound. `name` is as the source has it, until the file is found."""

    name: str
    label: str = ""
    image: bool = True


class Code(Struct, frozen=True):
    """With `gaps`, the text holds a cloze's gaps as they are written."""

    text: str
    block: bool = False
    language: str = ""
    gaps: bool = False


class Element(Struct, frozen=True):
    """An HTML element, a cloze's "gap" or its "hint", or a "group" that shows only its children.

    `value` is a link's address, a gap's number or a list's first number. `for_id` stands in for
    the element when an item's id is made, so that ids outlast a change in how it is shown.
    """

    tag: str
    children: "Text" = ()
    value: str = ""
    for_id: "Text | None" = None


Leaf: TypeAlias = Formula | Media
Piece: TypeAlias = str | Formula | Media | Code | Element
Text: TypeAlias = tuple[Piece, ...]

BREAK = Element("br")
GAP_OPENING = re.compile(r"\{\{c(\d{1,3})(?>(?:,\d+)*)::")

_UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]*+m"  # A terminal's colours.
    "|[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")


def printable(text: str) -> str:
    return text if text.isprintable() else _LINE_END.sub("\n", _UNPRINTABLE.sub("", text))


def paragraphs(*texts: Text) -> Text:
    return tuple(Element("p", text) for text in texts if text)


def bullets(items: Iterable[Text]) -> Text:
    return (Element("ul", tuple(Element("li", item) for item in items)),)


def is_element(piece: Piece, tag: str) -> bool:
    return isinstance(piece, Element) and piece.tag == tag


def pieces(text: Text) -> Iterator[Piece]:
    for piece in text:
        yield piece
        if isinstance(piece, Element):
            yield from pieces(piece.children)


def replaced(text: Text, change: Callable[[Leaf], Text]) -> Text:
    """`text` with each formula and each file swapped for what `change` makes of it."""
    result: list[Piece] = []
    for piece in text:
        if isinstance(piece, Element):
            result.append(replace(piece, children=replaced(piece.children, change)))
        elif isinstance(piece, Formula | Media):
            result.extend(change(piece))
        else:
            result.append(piece)
    return tuple(result)


def text_for_id(text: Text) -> Text:
    result: list[Piece] = []
    for piece in text:
        if not isinstance(piece, Element):
            result.append(piece)
        elif piece.for_id is None:
            result.append(replace(piece, children=text_for_id(piece.children)))
        else:
            result += text_for_id(piece.for_id)
    return tuple(result)


def words(text: Text) -> str:
    """What `text` says, on one line and without its formatting."""
    said = []
    for piece in pieces(text):
        match piece:
            case str(part) | Formula(tex=part) | Code(text=part) | Media(name=part):
                said.append(part)
            case Element(tag="br" | "p" | "li" | "td"):
                said.append(" ")
    return squeezed("".join(said))


def has_gap(text: Text) -> bool:
    return any(
        is_element(piece, "gap")
        or (isinstance(piece, Code) and piece.gaps)
        or (isinstance(piece, Formula) and GAP_OPENING.search(piece.tex))
        for piece in pieces(text)
    )
