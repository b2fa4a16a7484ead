r"""Whether a value set into a formula needs brackets: `2 - (-3)`, `(-3)^2`, but `x = -3`."""

import re

from revsite.patterns import regex

_SPACING = r"(?:\s|\\[,;:! ]|~)*"
_LOOK_BACK = 60
_GREEK = "alpha|beta|gamma|delta|epsilon|eta|theta|lambda|mu|nu|pi|rho|sigma|tau|phi|omega"
# A sign or a factor, after which a minus would read as a subtraction.
_OPERATOR = regex(rf"(?:[-+−*/×·]|\\(?:times|cdot|div|pm|mp|ast|odot|otimes)){_SPACING}$")
_FUNCTION = regex(rf"\\(?:ln|log|exp|sin|cos|tan|tanh){_SPACING}$")
_FACTOR = regex(
    r"(?:[0-9)\]]|(?<![\\A-Za-z])[A-Za-z]+|[\^_]\{[^{}]*\}|\\[dt]?frac\{[^{}]*\}\{[^{}]*\}"
    r"|\\(?:sqrt|hat|bar|vec|mathbf|mathrm)\{[^{}]*\}"
    rf"|\\(?:{_GREEK}))"
    rf"{_SPACING}$"
)
_DIGIT = regex(rf"[0-9]{_SPACING}$")
_DIVISION = regex(rf"(?:/|\\div){_SPACING}$")
_RAISED = regex(r"\s*[\^!']")
_IN_SUBSCRIPT = regex(r"_\{[^{}]*$")
_ONE_SYMBOL = regex(r"\\?[A-Za-z]+(?:_\{[^{}]*\})?|[0-9.]+")
# What may stand on either side of a sum and not bind to one of its terms. Anything else might.
_APART = (
    r"[+=<>,;:&≤≥≈]|\\\\|\\(?:leq?|geq?|neq?|approx|equiv|sim|propto|in|to|mapsto|implies|iff"
    r"|[Rr]ightarrow|mid|q?quad|displaystyle)(?![A-Za-z])|\\(?:text|begin|end)\{[^{}]*\}"
)
_STARTS_TERM = regex(rf"(?:^|[(\[{{]|\\(?:lVert|lvert|langle|left\\?\|)|{_APART}){_SPACING}$")
_ENDS_TERM = regex(
    rf"{_SPACING}(?:$|[-−.)\]}}|]|\\(?:right|rVert|rvert|rangle|pm|mp|[|}}])|{_APART})"
)


def set_formula_in(tex: str, before: str, after: str) -> str:
    """As `set_in`, for a formula in unknowns: `3 - (x + 1)` and `(2 x)^2`, but `3 + x + 1`."""
    from revsite.solver.expressions.tex import symbol_piece
    from revsite.solver.operations.operation import SUM

    opens_bars = before.rstrip().endswith("|") and before.count("|") % 2 == 1
    before = before[-_LOOK_BACK:]
    starts_term = opens_bars or _STARTS_TERM.search(before)
    is_sum = symbol_piece(tex.removeprefix("-"))[1] == SUM
    is_tight = _RAISED.match(after) or _DIVISION.search(before) or _FUNCTION.search(before)
    needed = (
        (is_sum and not (starts_term and _ENDS_TERM.match(after)))
        or (is_tight and not _ONE_SYMBOL.fullmatch(tex))
        or (tex[0] == "-" and not starts_term)
        or (tex[0].isdigit() and not (starts_term or _OPERATOR.search(before)))
    )
    if before.rstrip().endswith(("^", "_")) or not needed:
        return set_in(tex, before, after)
    return rf"\left({tex}\right)"


def set_in(tex: str, before: str, after: str) -> str:
    """`tex` as it must be written between `before` and `after` to keep its meaning."""
    before = before[-_LOOK_BACK:]
    negative = tex.startswith("-")
    product = r"\times" in tex or "/" in tex
    if before.rstrip().endswith(("^", "_")):
        return f"{{{tex}}}"
    if tex.isdecimal() and _IN_SUBSCRIPT.search(before) and before[-1].isdigit():
        # Indices stand side by side, as in w_{12}.
        return tex
    if (
        (negative and any(each.search(before) for each in (_OPERATOR, _FUNCTION, _FACTOR)))
        or (_RAISED.match(after) and (negative or product or "frac" in tex))
        or (product and _DIVISION.search(before))
        or (not tex.startswith((r"\begin", r"\left", "(")) and _DIGIT.search(before))
    ):
        return rf"\left({tex}\right)" if "frac" in tex else f"({tex})"
    # A space keeps the pair (1,2) from being read as one number with a decimal comma.
    tex = " " * bool(re.search(r"[0-9],$", before)) + tex + " " * bool(re.match(",[0-9]", after))
    # A command takes one token as its argument, and would run into a leading letter.
    return f"{{{tex}}}" if re.search(r"\\[A-Za-z]+\s*$", before) else tex
