"""Anki's cloze deletions, rewritten as gaps that have one number each.

`{{c1,2::a}}` is hidden on two cards, and so is `{{c1::{{c2::a}}}}`, which it becomes.
"""

import re

from msgspec import Struct

from revsite import limits
from revsite.importers.rich_text.model import GAP_OPENING

_SEVERAL = re.compile(r"\{\{c\d++,")
_TOO_MANY = re.compile(rf"\{{\{{c\d++(?:,\d++){{{limits.GAP_NUMBERS}}}")
_SIGN = re.compile(rf"{GAP_OPENING.pattern}|::|[{{}}]")
_DEPTH = 10  # Anki's own limit.


class _OpenGap(Struct):
    """`start` and `hint` are where its opening and its `::` stand among the parts written."""

    numbers: list[int]
    start: int
    hint: int = 0
    braces: int = 0


def refusal(field: str) -> str:
    """Why a note with this field cannot be imported, or ""."""
    if "::image-occlusion:" in field:
        return "image occlusion has no counterpart here"
    if _TOO_MANY.search(field):
        return f"one of its gaps has over {limits.GAP_NUMBERS} numbers; split the note"
    return ""


def single_gaps(field: str, only: int = 0) -> str:
    """With `only`, the gaps of every other number are filled in, as on that number's card."""
    if not only and not _SEVERAL.search(field):
        return field
    text, closed = _rewritten(field, only, balanced=True)
    return text if closed else _rewritten(field, only, balanced=False)[0]


def _rewritten(field: str, only: int, balanced: bool) -> tuple[str, bool]:
    """The field, and whether every gap closed. If `balanced`, `{{c1::x^{2}}}` keeps its brace."""
    parts: list[str] = []
    gaps: list[_OpenGap] = []
    at = 0
    while sign := _SIGN.search(field, at):
        parts += field[at : sign.start()], sign[0]
        at = sign.end()
        if sign[1] and len(gaps) < _DEPTH:
            numbers = dict.fromkeys(map(int, re.findall(r"\d{1,4}", sign[0])))
            gaps.append(_OpenGap([n for n in numbers if only in (0, n)], len(parts) - 1))
        elif not gaps:
            continue
        elif sign[0] == "::":
            gaps[-1].hint = gaps[-1].hint or len(parts) - 1
        elif sign[0] != "}":
            gaps[-1].braces += balanced * sign[0].count("{")
        elif gaps[-1].braces:
            gaps[-1].braces -= 1
        elif field.startswith("}", at):
            gap, at = gaps.pop(), at + 1
            text = "".join(parts[gap.start + 1 : gap.hint or -1])
            # A gap inside a hint would multiply with each number.
            hint = GAP_OPENING.split("".join(parts[gap.hint : -1]))[0] if gap.hint else ""
            for number in reversed(gap.numbers):
                text = f"{{{{c{number}::{text}{hint}}}}}"
            parts[gap.start :] = [text]
    return "".join([*parts, field[at:]]), not gaps
