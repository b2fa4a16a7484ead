"""Whether an SVG file can run a script. Opened in a tab of its own, it would run as the site."""

import re
import zlib
from contextlib import suppress
from xml.parsers import expat

from revsite import limits
from revsite.patterns import regex

SUFFIXES = (".svg", ".svgz")

_ACTIVE_ELEMENTS = {"script", "handler", "iframe", "frame", "embed", "object", "meta", "base"}
_ACTIVE_ADDRESS = regex(r"(?:^|;)(?:javascript:|vbscript:)", re.I)
_IGNORED_BY_BROWSERS = regex(r"[\x00-\x20]")


class _Script(Exception):
    pass


def may_run_script(content: bytes) -> bool:
    """Also true of markup that cannot be parsed, since a browser runs it as far as it can."""
    if content.startswith(b"\x1f\x8b"):
        with suppress(zlib.error):
            content = zlib.decompressobj(wbits=31).decompress(content, limits.LINKED_FILE_BYTES)
    parser = expat.ParserCreate()
    parser.StartElementHandler = _check_element
    parser.ProcessingInstructionHandler = _check_instruction
    try:
        parser.Parse(content, True)
    except _Script:
        return True
    except (expat.ExpatError, ValueError, LookupError):
        return b"<" in content
    return False


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()


def _check_element(name: str, attributes: dict[str, str]) -> None:
    if _local(name) in _ACTIVE_ELEMENTS:
        raise _Script
    for key, written in attributes.items():
        value = _IGNORED_BY_BROWSERS.sub("", written).lower()
        # An animation can set the attribute that it names.
        attribute = _local(value if key == "attributeName" else key)
        if attribute.startswith("on") or _ACTIVE_ADDRESS.search(value):
            raise _Script
        # A document embedded as an image runs nothing, but one that is used or linked to may.
        if value.startswith("data:") and _local(name) not in (
            "image",
            "img",
            "feimage",
            "font-face-uri",
        ):
            raise _Script


def _check_instruction(target: str, text: str) -> None:
    """An XSLT stylesheet can write a script."""
    if target == "xml-stylesheet" and not re.search(r"""(?:^|\s)type\s*=\s*["']text/css""", text):
        raise _Script
