"""A formula as Anki's MathJax needs it: with no macro of the course's, or of KaTeX's own."""

import re
from collections.abc import Mapping

_TOKEN = re.compile(r"%[^\n]*+|\\[A-Za-z]++|\\.|#[#1-9]|.", re.DOTALL)
_WORD = re.compile(r"\\[A-Za-z]+")
_DEFINED = re.compile(r"\\(?:[gex]?def|let|\w*command|DeclareMathOperator\*?)\s*\{?\s*(\\\w+)")
_EXPANSIONS = 1000  # KaTeX's own limit, which the formula has already met.

_KATEX_ONLY = {
    r"\unchecked": "#1",
    r"\bm": r"\boldsymbol{#1}",
    r"\bold": r"\mathbf{#1}",
    r"\empty": r"\emptyset",
    r"\infin": r"\infty",
    r"\isin": r"\in",
    r"\lang": r"\langle",
    r"\rang": r"\rangle",
    r"\larr": r"\leftarrow",
    r"\rarr": r"\rightarrow",
    r"\degree": r"^\circ",
    r"\argmax": r"\operatorname*{arg\,max}",
    r"\argmin": r"\operatorname*{arg\,min}",
    **dict.fromkeys([r"\R", r"\reals", r"\Reals"], r"\mathbb{R}"),
    **dict.fromkeys([r"\N", r"\natnums"], r"\mathbb{N}"),
    **dict.fromkeys([r"\Complex", r"\cnums"], r"\mathbb{C}"),
    r"\Z": r"\mathbb{Z}",
}


def expanded(tex: str, macros: Mapping[str, str]) -> str:
    """Replaces each macro by its body. A definition sent to MathJax would affect other decks."""
    # MathJax refuses a repeated label, and a card's back repeats its front.
    tex = re.sub(r"\\label\s*+\{[^{}]*+\}", "", tex)
    known = {**_KATEX_ONLY, **macros}
    if "%" not in tex and known.keys().isdisjoint(re.findall(r"\\[A-Za-z]+|\\.", tex)):
        return tex
    for own in _DEFINED.findall(tex):
        known.pop(own, None)
    pending = _tokens(tex)[::-1]
    done: list[str] = []
    room = _EXPANSIONS
    while pending:
        token = pending.pop()
        if token in known and room:
            room -= 1
            body = _tokens(known[token])
            count = max((int(each[1]) for each in body if re.fullmatch(r"#\d", each)), default=0)
            given = {f"#{number}": _argument(pending) for number in range(1, count + 1)}
            pending += [new for each in body for new in given.get(each, [each])][::-1]
        else:
            runs_on = done and token.isalpha() and _WORD.fullmatch(done[-1])
            done.append(f" {token}" if runs_on else token)
    return "".join(done)


def _tokens(tex: str) -> list[str]:
    return [token for token in _TOKEN.findall(tex) if not token.startswith("%")]


def _argument(pending: list[str]) -> list[str]:
    """Takes one token, or one group without its braces, from the end of `pending`."""
    while pending and pending[-1].isspace():
        pending.pop()
    taken: list[str] = []
    depth = 0
    while pending and (depth > 0 or not taken):
        taken.append(pending.pop())
        depth += (taken[-1] == "{") - (taken[-1] == "}")
    return taken[1:-1] if taken[:1] == ["{"] else taken
