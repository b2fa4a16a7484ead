"""A problem's variants as shared templates and each one's own numbers.

`pack(["<p>2 + 3</p>", "<p>2 + 5</p>"])` has the template `["<p>2 + ", "</p>"]`, and the numbers
"3" and "5". problem/logic/variant_html.js puts a variant together again.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

# Variants that differ in structure still share the pieces between these cuts that look alike.
_CUT = re.compile(r"<(?=div|p |g |tr>|li )")
# Neighbouring numbers, as in a JSON list, are one. None holds a space, or is a word's hyphen.
_NUMBER = re.compile(r"([-−0-9](?<![a-z]-)[-0-9.,]*)")


class Variant(Struct, frozen=True, array_like=True):
    """`ranges` of templates, each a start and an end, and the `numbers` for their gaps."""

    ranges: list[list[int]]
    numbers: str


class Packed(Struct, frozen=True):
    """A template is its text between gaps. A variant's filled templates are joined by "<"."""

    templates: list[list[str]]
    variants: list[Variant]


def pack(sheets: Sequence[str]) -> Packed:
    pieces = [_CUT.split(sheet) for sheet in sheets]
    alike: defaultdict[tuple[str, ...], dict[str, list[str]]] = defaultdict(dict)
    for piece in dict.fromkeys(piece for sheet in pieces for piece in sheet):
        parts = _NUMBER.split(piece)
        alike[tuple(parts[::2])][piece] = parts[1::2]

    templates: list[list[str]] = []
    uses: dict[str, tuple[int, str]] = {}
    for texts, members in alike.items():
        template, gaps = [texts[0]], []
        for at, column in enumerate(zip(*members.values(), strict=True)):
            if column.count(column[0]) == len(column):
                template[-1] += column[0] + texts[at + 1]
            else:
                template.append(texts[at + 1])
                gaps.append(at)
        for piece, numbers in members.items():
            uses[piece] = len(templates), " ".join([numbers[at] for at in gaps])
        templates.append(template)
    return Packed(templates, [_variant([uses[piece] for piece in sheet]) for sheet in pieces])


def _variant(uses: list[tuple[int, str]]) -> Variant:
    ranges: list[list[int]] = []
    for index, _ in uses:
        if ranges and ranges[-1][1] == index:
            ranges[-1][1] += 1
        else:
            ranges.append([index, index + 1])
    return Variant(ranges, " ".join([numbers for _, numbers in uses if numbers]))
