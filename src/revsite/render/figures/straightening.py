"""Where each slot of a layered graph stands within its layer, so that wires run straight."""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from statistics import median

from revsite.render.figures.layering import Layers, Link

ROUNDS = 3
STRAIGHT = 3
"""How much more a lone wire, which can be straight, pulls than wires that meet."""


def positions(
    layers: Layers, room: Mapping[int, tuple[int, int]], branch: Mapping[Link, int]
) -> dict[int, int]:
    """`room` is what a slot needs before and after it; a link leaves `branch` past its slot."""
    y: dict[int, float] = {}
    for column in layers.columns:
        y.update(zip(column, _packed(column, room), strict=True))

    def by_sources(slot: int) -> list[float]:
        return [y[link.left] + branch[link] for link in layers.entering[slot]]

    def by_users(slot: int) -> list[float]:
        return [y[link.right] - branch[link] for link in layers.leaving[slot]]

    forward = [(column, by_sources) for column in layers.columns[1:]]
    backward = [(column, by_users) for column in layers.columns[-2::-1]]
    for column, pull in (forward + backward) * ROUNDS + forward:
        wishes = [_wish(pull(slot), y[slot]) for slot in column]
        y.update(zip(column, _settled(wishes, _packed(column, room)), strict=True))
    top = min(y[slot] - room[slot][0] for slot in y)
    return {slot: int(at - top + 0.5) for slot, at in y.items()}


def squeezed(
    layers: Layers, room: Mapping[int, tuple[int, int]], at: Mapping[int, int], limit: int
) -> dict[int, int]:
    """The positions moved as little as keeps them within `limit`, or else the fullest layer."""
    packed = [_packed(column, room) for column in layers.columns]
    sizes = [
        room[column[0]][0] + offsets[-1] + room[column[-1]][1]
        for column, offsets in zip(layers.columns, packed, strict=True)
    ]
    limit = max(limit, *sizes)
    moved = {}
    for column, offsets, size in zip(layers.columns, packed, sizes, strict=True):
        for slot, offset in zip(column, offsets, strict=True):
            least = room[column[0]][0] + offset
            moved[slot] = min(at[slot], least + limit - size)
    return moved


def _packed(column: list[int], room: Mapping[int, tuple[int, int]]) -> list[int]:
    gaps = (room[upper][1] + room[lower][0] for upper, lower in pairwise(column))
    return list(accumulate(gaps, initial=0))


def _wish(pulls: list[float], stay: float) -> list[float]:
    """Votes for where a slot should be."""
    if len(pulls) == 1:
        return pulls * STRAIGHT
    return [median(pulls)] * 2 if pulls else [stay]


def _settled(wishes: list[list[float]], packed: list[int]) -> list[float]:
    """The places nearest the wishes that keep order and room (pool adjacent violators).

    Slots that would collide move as one to the median of their votes. A mean would leave every
    wire slightly bent; the median leaves some exactly straight.
    """
    pools: list[tuple[list[float], int]] = []
    for wish, offset in zip(wishes, packed, strict=True):
        votes, size = [vote - offset for vote in wish], 1
        while pools and median(pools[-1][0]) > median(votes):
            earlier, count = pools.pop()
            votes, size = earlier + votes, count + size
        pools.append((votes, size))
    shifts = [shift for votes, size in pools for shift in [median(votes)] * size]
    return [shift + offset for shift, offset in zip(shifts, packed, strict=True)]
