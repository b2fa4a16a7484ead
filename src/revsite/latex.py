"""TeX that several packages read or write: patterns for `\\val` and `$…$`, and escaped text."""

import re

VAL = re.compile(r"\\val(?![A-Za-z])(?: ?\{([^{}]*+)\})?")
DOLLARS = r"\$(?!\s)((?>(?:\\.|[^$\\])+))(?<!\s)\$(?![0-9])"
"""A formula between dollar signs, which "$5 or $6" is not."""

_ESCAPES = str.maketrans(
    {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {mark: "\\" + mark for mark in "{}$&#%_"}
)


def text_tex(text: str) -> str:
    return rf"\text{{{text.translate(_ESCAPES)}}}"
