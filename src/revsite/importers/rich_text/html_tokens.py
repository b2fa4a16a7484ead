"""HTML as a flat run of text and tags.

`html.parser` would swallow `List<int>`, and is quadratic on tags that never close.
"""

import html
import re
from collections.abc import Iterator

from msgspec import Struct

VOID = frozenset(["br", "hr", "img", "wbr", "col", "source", "meta", "link", "input"])

_KNOWN = VOID - {"input", "meta", "link"} | frozenset(
    re.split(
        " ",
        "a abbr anki-mathjax article audio b big blockquote caption center cite code colgroup dd "
        "del details div dl dt em figcaption figure font h1 h2 h3 h4 h5 h6 i ins kbd li mark nobr "
        "o:p ol p pre rb rp rt ruby s samp section small span strike strong sub summary sup table "
        "tbody td tfoot th thead tr tt u ul var",
    )
)
_TAG = re.compile(
    r"""<!--(?:(?!<!--).)*?-->|<style\b[^<>]*+>[^<]*+</style>"""
    r"""|<(/?)([a-z][a-z0-9:-]*+)((?:[\s/](?>(?:=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|[^<>])*))?)>""",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++)))?""")
_FLAGS = re.compile(r"(?>(?:[\s/]|hidden|controls|open|nowrap)*)")
_ENTITY = re.compile(r"&(?:#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};|nbsp)")
_SIGNS = re.compile(r"<br\s*/?>|<img\s|</[a-z][a-z0-9]*>|&(?:[a-z]{2,8}|#\d+|#x[0-9a-f]+);", re.I)


class Tag(Struct, frozen=True):
    name: str
    closing: bool
    source: str
    attributes: dict[str, str]


def tokens(markup: str, any_tag: bool = False) -> Iterator[str | Tag]:
    """Text, its entities still in it, and tags. Unless `any_tag`, `<script>` is text."""
    start = 0
    for match in _TAG.finditer(markup):
        name, rest = (match[2] or "").lower(), match[3] or ""
        # In "a<b and c>d", the words after "<b" are no attributes.
        is_tag = name in _KNOWN and ("=" in rest or _FLAGS.fullmatch(rest))
        if name and not (is_tag or any_tag):
            continue
        yield markup[start : match.start()]
        start = match.end()
        if name:
            attributes = {
                key.lower(): unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(rest)
            }
            yield Tag(name, bool(match[1]), match[0], attributes)
    yield markup[start:]


def unescape(text: str) -> str:
    """Only whole entities count, so that `a&not b` in a formula or an address survives."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def looks_like_html(text: str) -> bool:
    return any(
        not sign.startswith("</") or sign[2:-1].lower() in _KNOWN for sign in _SIGNS.findall(text)
    )
