"""Text as Moodle's and Canvas's files need it."""

import re
from decimal import Decimal

from revsite.marking.exported import EXACTLY

# XML has no way to write these.
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Both systems have used MathJax 2, which loads these only when it is told to.
_EXTENSIONS = {
    "mhchem": re.compile(r"\\(?:ce|pu)(?![A-Za-z])"),
    "cancel": re.compile(r"\\[bx]?cancel(?![A-Za-z])"),
    "color": re.compile(r"\\(?:textcolor|color|f?colorbox)(?![A-Za-z])"),
}


def encoded(xml: str) -> bytes:
    return _NOT_XML.sub("\ufffd", xml).encode()


def with_extensions(tex: str) -> str:
    return (
        "".join(rf"\require{{{name}}}" for name, use in _EXTENSIONS.items() if use.search(tex))
        + tex
    )


def number(value: Decimal) -> str:
    """With an exponent only where it would otherwise be long."""
    value = value.normalize(EXACTLY)
    return "0" if not value else f"{value:f}" if -7 < value.adjusted() < 16 else f"{value:e}"
