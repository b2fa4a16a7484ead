"""The theme's files, under the hashed names that a site gives them."""

import re
from pathlib import Path
from posixpath import dirname, splitext

from msgspec import Struct

from revsite import i18n
from revsite.digests import digest, digest_of_bytes
from revsite.patterns import regex
from revsite.render import bundles

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the theme; a checkout has it at the top.
FOLDER = _PACKAGE / "theme" if (_PACKAGE / "theme").is_dir() else _PACKAGE.parent.parent
STATIC = FOLDER / "static"
TEMPLATES = FOLDER / "templates"
PUBLISHED = "revsite"
NOT_FOUND = "404.html"
HASH_LENGTH = 10
CSS_MESSAGE = rb'content: "([A-Z][a-z ]+)"'
_REVIEW = "js/review-whole.js"
_ALL_STYLES = "whole.css"
_CSS_COMMENT_OR_INDENT = regex(rb"\n\s*(?:/\*(?s:.*?)\*/\s*)?")
_CSS_IMPORT = regex(rb'@import "([^"]+)";')


class Asset(Struct, frozen=True):
    path: str
    data: bytes


def hashed(name: str, data: bytes) -> Asset:
    stem, suffix = splitext(name)
    return Asset(f"{PUBLISHED}/{stem}.{digest_of_bytes(data)[:HASH_LENGTH]}{suffix}", data)


def stylesheet(path: Path) -> bytes:
    """With its imports written in, which saves a request for each, and its words translated."""
    whole = _CSS_IMPORT.sub(
        lambda at: (path.parent / at[1].decode()).read_bytes(), path.read_bytes()
    )
    whole = _CSS_COMMENT_OR_INDENT.sub(b"\n", b"\n" + whole)
    return re.sub(CSS_MESSAGE, _translated, whole) if i18n.current().messages else whole


def _translated(found: re.Match[bytes]) -> bytes:
    escaped = "".join(rf"\{ord(each):06x}" for each in i18n._(found[1].decode()))
    return f'content: "{escaped}"'.encode()


@i18n.cached(1)
def assets() -> dict[str, Asset]:
    """By unhashed name. A library's hash is on its folder, as its files cite each other."""
    found = {name: hashed(name, data) for name, data in bundles.bundled(STATIC).items()}
    for path in sorted((STATIC / "css").glob("*.css")):
        found[path.name] = hashed(path.name, stylesheet(path))
    for name, data in bundles.files_under(STATIC / "icons").items():
        found[f"icons/{name}"] = hashed(name, data)
    for library in sorted((STATIC / "vendor").glob("*/")):
        files = bundles.files_under(library)
        folder = f"{PUBLISHED}/vendor/{library.name}.{digest(files)[:HASH_LENGTH]}"
        for name, data in files.items():
            found[f"vendor/{library.name}/{name}"] = Asset(f"{folder}/{name}", data)
    # Students open Review most, and a browser makes only six requests to a host at once.
    whole = b"\n;".join([found[name].data for name in bundles.needed(STATIC, "review")])
    found[_REVIEW] = hashed(_REVIEW, whole)
    katex = found["vendor/katex/katex.min.css"]
    fonts = f"url({dirname(katex.path).removeprefix(f'{PUBLISHED}/')}/fonts/".encode()
    styles = [found[name].data for name in ("site.css", "problems.css", "study.css")]
    whole = b"\n".join([katex.data.replace(b"url(fonts/", fonts), *styles])
    found[_ALL_STYLES] = hashed(_ALL_STYLES, whole)
    return found


def study_pages() -> list[str]:
    """Each of these templates is published under its own name."""
    return sorted(f"study/{path.name}" for path in (TEMPLATES / "study").glob("*.html"))
