"""Which variants are worth setting: easy on paper, not trivial, and taking each branch in turn."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cache
from operator import not_
from typing import Any

from revsite import limits
from revsite.solver.numbers.word_values import Word
from revsite.solver.worksheet import reworked_answers
from revsite.solver.worksheet.model import Draft, Worksheet

# A decimal of three places is easy on paper.
_EASY_SCALE = 10**3
_ORDINARY = (0.2, 20.0)
_FEW_ZEROS = 2


def answers_of(sheet: Worksheet) -> list[Any]:
    cells = sheet.cells
    values = [cells[name].value for name in reworked_answers.asked(sheet)]
    return [value for value in values if type(value) is not Word]


def trivial_beside(written: list[Any]) -> Callable[[list[Any]], bool]:
    """Tells answers that are mostly 0, such as a dead ReLU's, unless the written ones are."""
    usual = max(sum(map(not_, written)) / (len(written) or 1), 0.5)

    def trivial(answers: list[Any]) -> bool:
        zeros = sum(map(not_, answers))
        return zeros > _FEW_ZEROS and zeros / len(answers) > usual

    return trivial


def awkwardness_beside(written: list[Any]) -> Callable[[list[Any]], int]:
    """Counts the answers that are harder on paper than the written problem's.

    Those are fractions that no short decimal gives, and sizes far outside its own, such as the
    gradients of a saturated sigmoid.
    """

    def measured(answers: list[Any]) -> tuple[int, list[float]]:
        """How many are such fractions, and the power of ten of each."""
        fractions, powers = 0, []
        for answer in answers:
            top, bottom = answer.as_integer_ratio()
            if top:
                powers.append(math.log10(abs(top)) - math.log10(bottom))
                fractions += _EASY_SCALE % bottom > 0 and not isinstance(answer, float)
        return fractions, powers

    allowed, usual = measured([*written, *_ORDINARY])
    low, high = min(usual) - 1, max(usual) + 1

    def awkwardness(answers: list[Any]) -> int:
        fractions, powers = measured(answers)
        if not powers or (low <= min(powers) and max(powers) <= high):
            return max(fractions - allowed, 0)
        beyond = [math.ceil(max(low - x, x - high)) for x in powers if not low <= x <= high]
        return max(fractions - allowed, 0) + sum(beyond)

    return awkwardness


def balanced(drafts: list[Draft], wanted: int) -> list[Draft]:
    """Each next variant is the one whose branches have been taken least so far."""
    if not any(each.sheet.branches for each in drafts):
        return drafts[:wanted]
    taken: Counter[tuple[str, bool]] = Counter()
    chosen: list[Draft] = []

    @cache
    def surplus(branches: tuple[tuple[str, bool], ...]) -> int:
        leads = [taken[x, side] - taken[x, not side] for x, side in branches]
        return sum(leads) - sum([not taken[branch] for branch in branches]) * limits.VARIANTS

    while drafts and len(chosen) < wanted:
        surpluses = [surplus(each.sheet.branches) for each in drafts]
        chosen.append(drafts.pop(surpluses.index(min(surpluses))))
        taken.update(chosen[-1].sheet.branches)
        surplus.cache_clear()
    return chosen
