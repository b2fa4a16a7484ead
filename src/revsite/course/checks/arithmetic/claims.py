"""Split a formula into claims: two sides, and the = or ≈ between them.

`x = 1 + 2 = 3` makes two: `x = 1 + 2` and `1 + 2 = 3`.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import TypeAlias

from msgspec import Struct

from revsite.course.checks.arithmetic.evaluation import Side
from revsite.course.checks.arithmetic.tokens import (
    COMPARISON,
    JUDGED,
    PAUSE,
    ROW,
    UNKNOWN,
    Token,
    tokens,
)
from revsite.message_formatting import squeezed
from revsite.patterns import regex

Run: TypeAlias = list[Token]

_RELATIONS = JUDGED | {COMPARISON}
_OPERATORS = {"+", "-", "×", "*", "/"}
_OPENING = {"(", "[", "{", r"\{", r"\begin", r"\langle"}
_CLOSING = {")", "]", "}", r"\}", r"\end", r"\rangle"}
_STRUCTURE = _RELATIONS | {PAUSE, ROW, "&"}
_COMMENT = regex(r"(?<!\\)%")
_BREAK = Token(UNKNOWN, 0, 0)


class Claim(Struct, frozen=True):
    """`written` has both sides as typed, and `at` is where the sign stands in the formula."""

    left: Side
    right: Side
    approximate: bool
    written: tuple[str, str]
    at: int


def claims(tex: str) -> Iterator[Claim]:
    if _COMMENT.search(tex):
        return
    for statement in _statements(_outer(tokens(tex))):
        for chain in _chains(statement):
            signs = [token for token in chain if token.text in _RELATIONS]
            for sign, (left, right) in zip(signs, pairwise(_split(chain, _RELATIONS)), strict=True):
                if sign.text in JUDGED and left and right:
                    written = _written(tex, left), _written(tex, right)
                    yield Claim(_side(left), _side(right), sign.text == "≈", written, sign.start)


def _side(run: Run) -> Side:
    return tuple(token.text for token in run)


def _written(tex: str, run: Run) -> str:
    return squeezed(tex[run[0].start : run[-1].end])


def _outer(run: Run) -> Run:
    r"""Inside brackets nothing is a claim: P(X = 1), a matrix, \unchecked{1 + 1 = 3}."""
    depth, outer = 0, []
    for token in run:
        depth += (token.text in _OPENING) - (token.text in _CLOSING)
        if depth < 0:
            return []
        if depth and token.text in _STRUCTURE:
            token = token._replace(text="," if token.text == PAUSE else UNKNOWN)
        outer.append(token)
    return [] if depth else outer


def _split(run: Run, separators: set[str]) -> list[Run]:
    pieces: list[Run] = [[]]
    for token in run:
        if token.text in separators:
            pieces.append([])
        else:
            pieces[-1].append(token)
    return pieces


def _relates(run: Run) -> bool:
    return any(token.text in _RELATIONS for token in run)


def _statements(run: Run) -> list[Run]:
    """Rows, with those that carry on from the one above joined to it."""
    statements: list[Run] = [[]]
    for row in _split(run, {ROW}):
        (before, *after), beside = _cells(row)
        line = _unpunctuated([token for cell in (before, *after) for token in cell])
        if not line:
            continue
        last, first = statements[-1], line[0].text
        has_own_side = bool(after and before) and first not in _RELATIONS
        if last and (first in _RELATIONS or last[-1].text in _OPERATORS | _RELATIONS):
            last += line
        elif not last or (_relates(line) and (has_own_side or first not in _OPERATORS)):
            statements.append(line)
        else:
            # This may or may not continue the side above, so that side is not judged.
            last += [*([] if after and first in _OPERATORS else [_BREAK]), *line]
        if any(_relates(cell) for cell in beside):
            # With several columns of equations, it is not clear which one the next row continues.
            statements[-1] += [Token(COMPARISON, 0, 0), _BREAK]
    return statements


def _cells(row: Run) -> tuple[list[Run], list[Run]]:
    """The cells of the row's own formula, and then those of the remarks beside it."""
    cells = _split(row, {"&"})
    sign_alone = len(cells) > 2 and len(cells[1]) == 1 and _relates(cells[1])
    own = 3 if sign_alone else 2
    if len(cells) > 1 and _relates(cells[0][:-1]) and cells[0][-1].text not in _RELATIONS:
        own = 2 if cells[1] and cells[1][0].text in _RELATIONS | _OPERATORS else 1
    return cells[:own], cells[own:]


def _unpunctuated(run: Run) -> Run:
    words = [index for index, token in enumerate(run) if token.text not in (PAUSE, ".")]
    return run[words[0] : words[-1] + 1] if words else []


def _chains(statement: Run) -> list[Run]:
    """Splits at a comma or wide space only if both parts have a relation: it may be a list."""
    pieces = [list(run) for pause, run in groupby(statement, _is_pause) if not pause]
    chains = pieces[:1]
    for before, piece in pairwise(pieces):
        if _relates(before) and _relates(piece):
            chains.append(piece)
        else:
            chains[-1] += [_BREAK, *piece]
    return chains


def _is_pause(token: Token) -> bool:
    return token.text == PAUSE
