"""The words that a `vary` may use in place of a range. Each draws from the value as written.

With `p: [0.2, 0.3, 0.5]`, `vary: {p: probabilities}` may draw `[0.6, 0.1, 0.3]`.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any, TypeAlias

import numpy as np

from revsite.solver import field_types
from revsite.solver.input_values import input_value
from revsite.solver.numbers.word_values import words_in
from revsite.solver.statement_and_errors import SolveError

Draw: TypeAlias = Callable[[Random], Any]

_MOST_DIGITS = 15
# Shares typed as 0.33, 0.33, 0.33 still count as adding up to 1.
_ROUNDING = Fraction(2, 100)


def _entries(value: Any, word: str) -> Any:
    """Labels, which may be words, are only moved. So they stay as they were typed."""
    array = np.asarray(
        field_types.numbers(value, ()) if word == "probabilities" else value, dtype=object
    )
    if array.size < 2:
        fix = "For one number, write a range such as 0.1..0.9, or `near`."
        raise SolveError(f"`{word}` needs a list of numbers", fix)
    return array


def _near(value: Any) -> Draw:
    array = np.asarray(field_types.numbers(value, ()), dtype=object)
    if any(isinstance(entry, float) for entry in array.flat):
        fix = "Write a range or a list of choices, such as [pi/6, pi/4, pi/3]."
        raise SolveError("`near` needs a decimal or a fraction to start from", fix)
    draws = [_near_number(entry) for entry in array.flat]
    return lambda random: _shaped([draw(random) for draw in draws], array)


def _near_number(value: Fraction) -> Draw:
    """7.73 is 773 hundredths, so it becomes another number of hundredths with three digits."""
    if not value:
        return lambda random: value
    sign, count, unit = (1 if value > 0 else -1), abs(value), Fraction(1)
    while count < 1 or (count.denominator > 1 and count < 10**_MOST_DIGITS):
        count, unit = count * 10, unit / 10
    if count.denominator > 1:
        top, bottom = (_near_number(Fraction(part)) for part in value.as_integer_ratio())
        return lambda random: _proper_like(value, top(random), bottom(random))
    while count % 10 == 0:
        count, unit = count / 10, unit * 10
    digits = int(count)
    smallest = 10 ** (len(str(digits)) - 1)
    low = max(smallest, min(digits * 2 // 3, digits - 3))
    high = min(10 * smallest - 1, max(digits * 3 // 2, digits + 3))

    def draw(random: Random) -> Fraction:
        while (drawn := random.randint(low, high)) % 10 == 0:
            pass
        return sign * drawn * unit

    return draw


def _proper_like(written: Fraction, top: Fraction, bottom: Fraction) -> Fraction:
    """A fraction such as 1/3 stays on its side of 1."""
    drawn = top / bottom
    if abs(drawn) == 1:
        return written
    return drawn if (abs(drawn) < 1) == (abs(written) < 1) else 1 / drawn


def _probabilities(value: Any) -> Draw:
    array = _entries(value, "probabilities")
    rows = array.reshape(-1, array.shape[-1]).tolist()
    if any(min(row) < 0 or abs(sum(row) - 1) > _ROUNDING for row in rows):
        fix = "Write shares such as [0.2, 0.3, 0.5], or vary it with `shuffle` or a range."
        raise SolveError("`probabilities` needs each written row to add up to 1", fix)
    if all(np.count_nonzero(row) == 1 for row in rows):
        fix = "To move the 1, write `shuffle`."
        raise SolveError("`probabilities` keeps zeros, so it cannot change this", fix)
    return lambda random: _shaped([x for row in rows for x in _shares(row, random)], array)


def _shares(row: list[Any], random: Random) -> list[Fraction]:
    """Tenths where they give enough choice, or else twentieths, hundredths and so on."""
    count = int(np.count_nonzero(row))
    parts = 10 if count <= 4 and all(share * 10 % 1 == 0 for share in row) else 20
    while parts < 2 * count:
        parts = 100 if parts == 20 else parts * 10
    cuts = [0, *sorted(random.sample(range(1, parts), count - 1)), parts]
    shares = (Fraction(end - start, parts) for start, end in pairwise(cuts))
    return [next(shares) if share else Fraction(0) for share in row]


def _shuffle(value: Any) -> Draw:
    array = _entries(value, "shuffle")

    def shuffled(written: list[Any], random: Random) -> list[Any]:
        drawn = random.sample(written, len(written))
        return drawn[1:] + drawn[:1] if drawn == written else drawn

    return _by_columns(array, shuffled)


def _resample(value: Any) -> Draw:
    array = _entries(value, "resample")
    return _by_columns(array, lambda written, random: random.choices(written, k=len(written)))


def _by_columns(array: Any, draw: Callable[[list[Any], Random], list[Any]]) -> Draw:
    """In a table of words each column has its own, so each is drawn apart."""
    try:
        has_words = bool(words_in(input_value(array.tolist(), ())))
    except SolveError:
        has_words = True
    if array.ndim != 2 or not has_words:
        return lambda random: _shaped(draw(list(array.flat), random), array)
    return lambda random: np.array([draw(x, random) for x in array.T.tolist()], object).T.tolist()


def _shaped(entries: list[Any], like: Any) -> Any:
    return np.array(entries, dtype=object).reshape(like.shape).tolist()


WORDS: dict[str, Callable[[Any], Draw]] = {
    "near": _near,
    "probabilities": _probabilities,
    "shuffle": _shuffle,
    "resample": _resample,
}
