"""Which variants are worth setting: easy on paper, not trivial, and taking each branch in turn."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

from revsite import limits
from revsite.solver.numbers.exact import ends_within
from revsite.solver.numbers.word_values import Word
from revsite.solver.worksheet import alternative_answers
from revsite.solver.worksheet.model import Worksheet

_EASY_PLACES = 3
_ORDINARY = (0.2, 20.0)
_FEW_ZEROS = 2


def trivial_beside(written: Worksheet) -> Callable[[Worksheet], bool]:
    """Tells a variant whose answers are mostly 0, such as a dead ReLU, unless the written are."""

    def zeros(sheet: Worksheet) -> tuple[int, float]:
        answers = _answers(sheet)
        count = sum([not x for x in answers])
        return count, count / (len(answers) or 1)

    usual = max(zeros(written)[1], 0.5)

    def trivial(sheet: Worksheet) -> bool:
        count, share = zeros(sheet)
        return count > _FEW_ZEROS and share > usual

    return trivial


def _answers(sheet: Worksheet) -> list[Any]:
    values = (sheet.cells[name].value for name in alternative_answers.asked(sheet))
    return [value for value in values if type(value) is not Word]


def awkwardness_beside(written: Worksheet) -> Callable[[Worksheet], int]:
    """Counts the answers that are harder on paper than the written problem's.

    Those are fractions that no short decimal gives, and sizes far outside its own, such as the
    gradients of a saturated sigmoid.
    """

    def fractions(answers: list[Any]) -> int:
        return sum([not isinstance(x, float) and not ends_within(x, _EASY_PLACES) for x in answers])

    def powers(answers: list[Any]) -> list[float]:
        ratios = [x.as_integer_ratio() for x in answers]
        return [math.log10(abs(top)) - math.log10(bottom) for top, bottom in ratios if top]

    allowed = fractions(_answers(written))
    usual = powers([*_answers(written), *_ORDINARY])
    low, high = min(usual) - 1, max(usual) + 1

    def awkwardness(sheet: Worksheet) -> int:
        answers = _answers(sheet)
        beyond = [math.ceil(max(low - power, power - high, 0)) for power in powers(answers)]
        return max(fractions(answers) - allowed, 0) + sum(beyond)

    return awkwardness


def balanced(sheets: list[Worksheet], wanted: int) -> list[Worksheet]:
    """Each next variant is the one whose branches have been taken least so far."""
    taken: Counter[tuple[str, bool]] = Counter()
    chosen: list[Worksheet] = []

    def surplus(index: int) -> int:
        leads = [taken[x, side] - taken[x, not side] for x, side in sheets[index].branches]
        unseen = sum([not taken[branch] for branch in sheets[index].branches])
        return sum(leads) - unseen * limits.VARIANTS

    while sheets and len(chosen) < wanted:
        chosen.append(sheets.pop(min(range(len(sheets)), key=surplus)))
        taken.update(chosen[-1].branches)
    return chosen
