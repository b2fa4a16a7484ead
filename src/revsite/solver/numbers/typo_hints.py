"""Numbers as people write them on paper, and how each is written here."""

import re

from revsite.solver.numbers.exact import DECIMAL

_NUMBER = rf"([-+−]?(?>{DECIMAL}))"
_REMEDIES = (
    (rf"{_NUMBER} ?[xX] ?10\^\{{?([-+−]?[0-9]+)\}}?", r"Write \1e\2."),
    (rf"{_NUMBER} ?%", r"Write \1/100, or \1 with % as its `unit`."),
    (rf"{_NUMBER} ?(?:°|deg|degrees)", r"Write \1 with deg as its `unit`, or radians(\1)."),
    (
        r"[-+−]?[0-9]+(?:,[0-9]+)+(?:\.[0-9]+)?",
        "Leave out commas, and write decimals with a point.",
    ),
    (
        rf"{_NUMBER} ((?:[^\W\d]|°)[^+*()]*)",
        r"Write \1 alone, and give \2 as its `unit`. For a product, write *.",
    ),
)
_LONGEST = 60


def remedy(text: str, otherwise: str) -> str:
    """What to write for `text`, which could not be read."""
    if len(text) <= _LONGEST:
        for spelling, fix in _REMEDIES:
            if found := re.fullmatch(spelling, text.strip()):
                return found.expand(fix)
    return otherwise
