r"""Whether a value set into a formula needs brackets: `2 - (-3)`, `(-3)^2`, but `x = -3`."""

import re

_SPACING = r"(?:\s|\\[,;:! ]|~)*"
_LOOK_BACK = 60
# A sign or a factor, after which a minus would read as a subtraction.
_OPERATOR = re.compile(rf"(?:[-+−*/×·]|\\(?:times|cdot|div|pm|mp|ast|odot|otimes)){_SPACING}$")
_FUNCTION = re.compile(rf"\\(?:ln|log|exp|sin|cos|tan|tanh){_SPACING}$")
_FACTOR = re.compile(
    r"(?:[0-9)\]]|(?<![\\A-Za-z])[A-Za-z]+|[\^_]\{[^{}]*\}|\\[dt]?frac\{[^{}]*\}\{[^{}]*\}"
    r"|\\(?:sqrt|hat|bar|vec|mathbf|mathrm)\{[^{}]*\}"
    r"|\\(?:alpha|beta|gamma|delta|epsilon|eta|theta|lambda|mu|nu|pi|rho|sigma|tau|phi|omega))"
    rf"{_SPACING}$"
)
_DIGIT = re.compile(rf"[0-9]{_SPACING}$")
_DIVISION = re.compile(rf"(?:/|\\div){_SPACING}$")
_RAISED = re.compile(r"\s*[\^!]")


def set_in(tex: str, before: str, after: str) -> str:
    """`tex` as it must be written between `before` and `after` to keep its meaning."""
    before = before[-_LOOK_BACK:]
    negative = tex.startswith("-")
    product = r"\times" in tex or "/" in tex
    if before.rstrip().endswith(("^", "_")):
        return f"{{{tex}}}"
    if (
        (negative and any(each.search(before) for each in (_OPERATOR, _FUNCTION, _FACTOR)))
        or (_RAISED.match(after) and (negative or product or "frac" in tex))
        or (product and _DIVISION.search(before))
        or (not tex.startswith((r"\begin", r"\left", "(")) and _DIGIT.search(before))
    ):
        return rf"\left({tex}\right)" if "frac" in tex else f"({tex})"
    # A command takes one token as its argument, and would run into a leading letter.
    return f"{{{tex}}}" if re.search(r"\\[A-Za-z]+\s*$", before) else tex
