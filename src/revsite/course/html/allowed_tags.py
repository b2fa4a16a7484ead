"""Which HTML is harmless, and what of it is kept."""

from html import escape

from revsite.course.file_context import FileContext
from revsite.course.html.balanced_fragments import BLOCKS, Builder, Part
from revsite.course.html.link_targets import address

_PHRASES = {"a", "abbr", "b", "bdi", "br", "cite", "code", "del", "dfn", "em", "i", "img", "ins"}
_PHRASES |= {"kbd", "mark", "q", "s", "samp", "small", "span", "strong", "sub", "sup", "u", "var"}
_PHRASES |= {"wbr", "ruby", "rt", "rp"}
RENAMED = {"center": "div", "font": "span", "big": "span", "strike": "s", "tt": "code"}
LAYOUT_ONLY = {"col", "colgroup"}
HARMLESS = {*BLOCKS, *_PHRASES, *RENAMED, *LAYOUT_ONLY}

_EVERYWHERE = ("title", "lang", "dir")
_ATTRIBUTES = {
    "img": ("alt", "width", "height"),
    "td": ("colspan", "rowspan", "align"),
    "th": ("colspan", "rowspan", "align", "scope"),
    "ol": ("start", "type", "reversed"),
    "details": ("open",),
}


def open_element(
    builder: Builder, name: str, attributes: dict[str, str], line: int, context: FileContext
) -> bool:
    """Opens the element with its harmless attributes, unless it cannot stand here."""
    kept: list[Part] = []
    if name == "img":
        attributes = {"alt": "", **attributes}
    if pointer := {"a": "href", "img": "src"}.get(name):
        target = attributes.get(pointer)
        url = address(target, name == "img", line, context) if target else None
        if url:
            kept += f' {pointer}="', url, '"'
        elif name == "img":
            return False
    if anchor := attributes.get("id") or (name == "a" and attributes.get("name")):
        kept.append(f' id="{escape(context.anchor(anchor))}"')
    for attribute, value in attributes.items():
        if attribute in _EVERYWHERE or attribute in _ATTRIBUTES.get(name, ()):
            kept.append(f' {attribute}="{escape(value)}"')
    if name == "pre":
        kept.append(' class="code scroll"')
    return builder.open(name, kept)
