"""Fresh sizes for a `shape` problem. Most fit, and some are spoiled so that they do not."""

import math
from random import Random
from typing import Any

from revsite.solver.kinds.shape.kind import Shapes, operands
from revsite.solver.variants.nearby_numbers import near_count

_IMAGE_SIDE = 28


def fresh(shapes: Shapes, random: Random) -> dict[str, Any]:
    op, given = operands(shapes)
    spoil = random.random() < 0.35
    if op == "patches":
        patch = random.choice((4, 8, 16, 32))
        height, width = (patch * random.randint(2, 14) for _ in range(2))
        # Whether an image is square must not tell whether the patches fit.
        width += spoil * patch // 2
        if random.random() < 0.5:
            height = width
        elif random.random() < 0.5:
            height, width = width, height
        return {"batch": random.randint(1, 8), "height": height, "width": width, "patch": patch}
    # Equal sizes stay equal and 1s stay 1, since those are what make shapes fit.
    swaps = {1: 1}
    if len(shapes.a) > 2 and max(shapes.a) >= _IMAGE_SIDE:
        swaps[3] = 3  # An image keeps its three colours.
    for size in (*shapes.a, *shapes.b):
        draws = [near_count(size, random) for _ in range(4)]
        swaps.setdefault(size, next((x for x in draws if x not in swaps.values()), draws[0]))
    a, b = ([swaps[size] for size in sizes] for sizes in (shapes.a, shapes.b))
    if op in ("broadcast", "matmul", "cdist"):
        inner = max(len(b) - 2, 0) if op == "matmul" else -1
        if op == "broadcast":
            for axis in range(-min(len(a), len(b)), 0):
                b[axis] = b[axis] if 1 in (a[axis], b[axis]) else a[axis]
        if spoil:
            a[-1] = max(a[-1], 2)
            b[inner] = next((x for x in a[-2::-1] if x not in (1, a[-1])), a[-1] + 1)
        elif op != "broadcast":
            b[inner] = a[-1]
    drawn: dict[str, Any] = {"a": a} | ({"b": b} if b else {})
    if op == "reshape":
        swaps[-1] = -1
        kept = -1 in shapes.to and all(size in swaps for size in shapes.to)
        to = [swaps[size] for size in shapes.to] if kept else _refactored(a, shapes.to, random)
        if spoil and max(to) > 0:
            to[to.index(min(size for size in to if size > 0))] += 1
        drawn["to"] = to
    return drawn | ({"count": near_count(given["count"], random)} if op == "stack" else {})


def _refactored(a: list[int], like: tuple[int, ...], random: Random) -> list[int]:
    """Another shape for the same entries, with a −1 where `like` has one."""
    factors = [
        x for size in a for x in ((2, size // 2) if size % 2 == 0 and size < 20 else (size,))
    ]
    random.shuffle(factors)
    to = [math.prod(factors[axis :: len(like)]) for axis in range(len(like))]
    return [-1 if old == -1 else size for size, old in zip(to, like, strict=True)]
