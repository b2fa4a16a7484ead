"""Confirms the values that an author expects, to the digits typed."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from revsite.fields import Path
from revsite.solver import field_types
from revsite.solver.numbers.exact import Truth, decimal, ends_within, metered, round_to
from revsite.solver.numbers.formatting import show
from revsite.solver.numbers.values import Shape, Written
from revsite.solver.numbers.word_values import Word
from revsite.solver.statement_and_errors import SolveError, Statement
from revsite.solver.worksheet import cited_values
from revsite.solver.worksheet.model import Worksheet
from revsite.spelling import suggest

_FEWEST_FIGURES = 2
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def confirm(statement: Statement, sheet: Worksheet) -> list[SolveError]:
    if not statement.expect:
        return []
    with metered():
        return list(
            _faults(statement.expect, cited_values.results(sheet), ("expect",), sheet.figures)
        )


def _faults(expected: Any, found: Any, path: Path, figures: int) -> Iterator[SolveError]:
    name = ".".join(map(str, path[1:]))
    listed = isinstance(found, list | Shape | np.ndarray)
    if isinstance(expected, dict):
        for key, value in expected.items():
            try:
                member = _member(found, key, (*path, key))
            except SolveError as error:
                yield error
            else:
                yield from _faults(value, member, (*path, key), figures)
    elif isinstance(expected, list) and listed and len(expected) == len(found):
        for index, (value, member) in enumerate(zip(expected, found, strict=True)):
            yield from _faults(value, member, (*path, index), figures)
    elif isinstance(found, dict | list):
        yield SolveError(f'"{name}" has {len(found)} parts', "Name the one that you mean.", path)
    else:
        try:
            if not isinstance(expected, list) and _agrees(
                str(expected).strip(), found, path, figures
            ):
                return
        except SolveError as error:
            yield SolveError(error.message, error.fix, path)
            return
        typed = f"a list of {len(expected)}" if isinstance(expected, list) else expected
        yield SolveError(
            f'"{name}" works out as {show(found, places=6).text}, but {typed} is expected',
            "Check the problem's inputs against your notes, or correct the expected figure.",
            path,
        )


def _member(found: Any, key: str, path: Path) -> Any:
    for part in key.replace("[", ".").replace("]", "").split("."):
        if isinstance(found, list | Shape | np.ndarray):
            found = {str(index): member for index, member in enumerate(found)}
        known = found if isinstance(found, dict) else {}
        if part not in known:
            fix = suggest(part, known, "`revsite solve` lists the names.")
            raise SolveError(f'no result called "{".".join(map(str, path[1:]))}"', fix, path)
        found = known[part]
    return found


def _agrees(text: str, found: Any, path: Path, figures: int) -> bool:
    if isinstance(found, Written):
        raise SolveError("`expect` is for numbers", "Give this step a `check` instead.", path)
    if isinstance(found, Word):
        return text == found.text
    if isinstance(found, bool) or (isinstance(found, Truth) and text.lower() in _TRUTHS):
        return _TRUTHS.get(text.lower()) is bool(found)
    if isinstance(found, str):
        # The only text among results is why shapes do not fit, which may be put in any words.
        return _TRUTHS.get(text.lower(), True)
    if isinstance(found, Shape):
        return text.replace("x", "×").replace(" ", "") == show(found).text.replace(" ", "")
    if isinstance(found, np.ndarray):
        return False
    text, found = text.replace("−", "-"), Fraction(found) if isinstance(found, int) else found
    if (typed := decimal(text)) is not None:
        places = -int(Decimal(text).as_tuple().exponent)
        # The zeros of 881000 may only hold places, unless it is a count to be given in full.
        if text.lstrip("-").isdecimal() and typed and (figures or not ends_within(found, 0)):
            digits = text.lstrip("-0")
            places = min(max(len(digits.rstrip("0")), _FEWEST_FIGURES) - len(digits), 0)
        return round_to(found, places) == typed
    value = field_types.numbers(text, path)
    return not np.ndim(value) and abs(Fraction(value) - Fraction(found)) * 10**9 <= abs(value)
