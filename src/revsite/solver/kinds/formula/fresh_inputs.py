"""Fresh numbers for a formula whose author has not said what may vary."""

from fractions import Fraction
from itertools import pairwise
from operator import attrgetter
from random import Random

import numpy as np

from revsite.solver.expressions.angles import is_degrees
from revsite.solver.numbers.values import Value
from revsite.solver.operations.array_functions import as_array
from revsite.solver.variants.nearby_numbers import like, near
from revsite.solver.worksheet.model import Cell, Worksheet

# Constants of nature as they are rounded for teaching. With more digits, `near` keeps them anyway.
_CONSTANTS = frozenset(
    Fraction(text)
    for text in (
        *("9.8", "3e8", "6.7e-11", "9e9", "8.9e-12", "1.6e-19", "9.1e-31", "1.7e-27"),
        *("6.6e-34", "1.1e-34", "1.4e-23", "6e23", "5.7e-8", "6e24", "6.4e6", "2e30"),
    )
)
_NAMED_CONSTANTS = {("g", Fraction(10)), ("g", Fraction(32)), ("R", Fraction("8.3"))}


def redrawn(name: str, value: Value, random: Random) -> Value:
    if not isinstance(value, np.ndarray):
        size = abs(value)
        kept = size in _CONSTANTS or (name, size) in _NAMED_CONSTANTS
        return value if kept else near(value, random)
    if value.min() >= 0 and value.sum() == 1:
        return as_array(random.sample(list(value.flat), value.size)).reshape(value.shape)
    drawn = like(value, random)
    if value.ndim == 2 and np.array_equal(value, value.T):
        return np.where(np.tri(len(value)), drawn, drawn.T)
    return np.sort(drawn) if _rises(value) else drawn


def plausible(written: Worksheet, drawn: Worksheet) -> bool:
    """Whether `drawn` keeps what the written numbers suggest about their meaning.

    Where no input is negative they are taken for amounts and chances, so that a mass cannot come
    out below 0, a chance above 1, or P(A and B) above P(A).
    """
    inputs = [cell for cell in written.cells.values() if cell.expression is None]
    if any(as_array(cell.value).min() < 0 for cell in inputs):
        return True
    now = {name: cell.value for name, cell in drawn.cells.items()}
    if any(_rises(cell.value) and not _rises(now[cell.name]) for cell in inputs):
        return False
    scalars = [cell for cell in written.cells.values() if not isinstance(cell.value, np.ndarray)]
    if not all(_in_range(cell, now[cell.name]) for cell in scalars):
        return False
    chances = [x for x in scalars if x.expression is None and not x.unit and 0 < x.value < 1]
    ranked = pairwise(sorted(chances, key=attrgetter("value")))
    return all(a.value == b.value or now[a.name] < now[b.name] for a, b in ranked)


def _rises(value: Value) -> bool:
    """Whether it is a list such as the outcomes in a table, each above the one before."""
    array = as_array(value)
    return array.ndim == 1 and array.size > 3 and bool(np.all(np.diff(array) > 0))


def _in_range(cell: Cell, value: Value) -> bool:
    if isinstance(value, np.ndarray) or not cell.value:
        return True
    most = 90 if is_degrees(cell.unit) else {"": 1, "%": 100}.get(cell.unit)
    if most and 0 < cell.value < most:
        return bool(0 < value < most)
    return bool(value > 0 if cell.value > 0 else value < 0)
