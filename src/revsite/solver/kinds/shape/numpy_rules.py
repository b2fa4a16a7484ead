"""NumPy's rules for the shape of a result, one function per operation, on cells."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from revsite.i18n import _
from revsite.solver.expressions.evaluation import evaluate
from revsite.solver.expressions.nodes import Expression, Name, call, number
from revsite.solver.kinds.message_joining import sentences
from revsite.solver.worksheet.builder import WorksheetBuilder, product

Sizes: TypeAlias = list[Name]
Row: TypeAlias = tuple[Sequence[Name | None], Sequence[int]]


class Outcome(Struct, frozen=True):
    """What a rule makes of its operands.

    `test` is 1 if they fit, and `why` says why they do or do not. `rows` lay them out for the
    figure, each with its marked columns. `mistaken` and `wrong_tests` are by known mistake.
    """

    rule: str
    sizes: Sequence[Expression]
    rows: Sequence[Row]
    mistaken: dict[str, Sequence[Expression]]
    test: Expression | None = None
    test_rule: str = ""
    why: str = ""
    wrong_tests: dict[str, Expression] = {}


def _padded(sizes: Sizes, length: int) -> list[Any]:
    return [None] * (length - len(sizes)) + list(sizes)


def _all(tests: list[Expression]) -> Expression:
    return call("logical_and", *tests) if len(tests) > 1 else (*tests, number(1))[0]


def _compatible(a: Sequence[Any], b: Sequence[Any]) -> list[Expression]:
    return [
        call("logical_or", call("equal", x, y), call("equal", call("min", x, y), 1))
        for x, y in zip(a, b, strict=False)
        if x and y
    ]


def _stretched(a: Sequence[Any], b: Sequence[Any], pick: str = "max") -> list[Expression]:
    return [call(pick, x or 1, y or 1) for x, y in zip(a, b, strict=True)]


def broadcast(sheet: WorksheetBuilder, a: Sizes, b: Sizes) -> Outcome:
    top, bottom = (_padded(sizes, max(len(a), len(b))) for sizes in (a, b))
    pairs = [[sheet[x] if x else 1 for x in pair] for pair in zip(top, bottom, strict=True)]
    clashes = [axis for axis, (x, y) in enumerate(pairs) if x != y and min(x, y) > 1]
    why = _("Every pair is equal or has a 1 in it.")
    if clashes:
        why = _("Sizes {first} and {second} line up, but they differ and neither is 1.").format(
            first=pairs[clashes[-1]][0], second=pairs[clashes[-1]][1]
        )
    marks = [
        clashes or [i for i, pair in enumerate(pairs) if pair[s] < pair[1 - s]] for s in (0, 1)
    ]
    return Outcome(
        _("A missing axis counts as 1, and a 1 stretches to match the other size."),
        _stretched(top, bottom),
        [(top, marks[0]), (bottom, marks[1])],
        {"smaller_size": _stretched(top, bottom, "min")},
        _all(_compatible(top, bottom)),
        _("Line the shapes up from the right. Each pair of sizes must be equal, or one must be 1."),
        why,
        {"left_aligned": _all(_compatible(a, b))},
    )


def matmul(sheet: WorksheetBuilder, a: Sizes, b: Sizes) -> Outcome:
    inner = max(len(b) - 2, 0)
    top, bottom = (_padded(sizes[:-2], max(len(a), len(b), 2) - 2) for sizes in (a, b))
    batches, outer = _stretched(top, bottom), [*a[-2:-1], *b[inner + 1 :]]
    if sheet[a[-1]] != sheet[b[inner]]:
        why = _("The inner sizes are {first} and {second}, which differ.")
    elif not evaluate(_all(_compatible(top, bottom)), sheet.values):
        why = _("The inner sizes are {first} and {second}, but the leading axes do not broadcast.")
    else:
        why = _("The inner sizes are {first} and {second}, so they match.")
    why = why.format(first=sheet[a[-1]], second=sheet[b[inner]])
    shift = len(top) + (len(a) > 1)
    below = [*bottom, *[None] * (len(a) > 1), *b[inner:]]
    return Outcome(
        sentences(
            _("The inner sizes disappear and the outer sizes remain."),
            _("Leading axes are batches, which broadcast.") * bool(batches),
        ),
        batches + outer,
        [([*top, *a[-2:], *[None] * (len(b) > 1)], [shift]), (below, [shift])],
        {"inner_kept": batches + [a[-1]] * len(outer), "reversed": batches + outer[::-1]},
        _all([call("equal", a[-1], b[inner]), *_compatible(top, bottom)]),
        _("The inner sizes must be equal: the columns of $A$ and the rows of $B$."),
        why,
        {"entrywise": _all(_compatible(a[::-1], b[::-1]))},
    )


def kron(sheet: WorksheetBuilder, a: Sizes, b: Sizes) -> Outcome:
    top, bottom = (_padded(sizes, max(len(a), len(b))) for sizes in (a, b))
    pairs = [[size for size in pair if size] for pair in zip(top, bottom, strict=True)]
    return Outcome(
        _("Every entry of $A$ becomes a whole copy of $B$, so the sizes multiply, axis by axis."),
        [product(pair) for pair in pairs],
        [(top, []), (bottom, [])],
        {"added": [call("add", *pair) for pair in pairs], "larger_size": _stretched(top, bottom)},
    )


def cdist(sheet: WorksheetBuilder, a: Sizes, b: Sizes) -> Outcome:
    return Outcome(
        _("There is one distance for each row of $A$ paired with each row of $B$."),
        [a[0], b[0]],
        [(a, [1]), (b, [1])],
        {"reversed": [b[0], a[0]], "inner_kept": [a[0], a[1]]},
        call("equal", a[1], b[1]),
        _("Each row is a point, so both arrays need the same number of columns."),
        _("The points have {first} and {second} coordinates.").format(
            first=sheet[a[1]], second=sheet[b[1]]
        ),
    )


def reshape(sheet: WorksheetBuilder, a: Sizes, to: Sizes) -> Outcome:
    known = [size for size in to if sheet[size] != -1]
    count, rest = product(a), product(known or [number(1)])
    have, wanted = (math.prod(sheet[size] for size in sizes) for sizes in (a, known))
    if len(known) == len(to):
        test, why = (
            call("equal", count, rest),
            _("The number of entries is {have}, and there is room for {wanted}."),
        )
    else:
        test = call("equal", call("mod", count, rest), 0)
        why = _("The number of entries is {have}, which is a multiple of {wanted}.")
        if have % wanted:
            why = _("The number of entries is {have}, which is not a multiple of {wanted}.")
    why = why.format(have=have, wanted=wanted)

    def filled(free: Expression) -> list[Expression]:
        return [size if size in known else free for size in to]

    return Outcome(
        _("The sizes are as asked. A size of −1 is the number of entries divided by the others."),
        filled(call("floor_divide", count, rest) if have % wanted else count / rest),
        [(a, [])],
        {
            "no_division": filled(count),
            "added": filled(call("floor_divide", call("add", *a), rest)),
        },
        test,
        _("Reshaping keeps every entry, so the sizes must multiply to the same number."),
        why,
        {"summed_sizes": call("equal", call("add", *a), call("add", *to))},
    )


def stack(sheet: WorksheetBuilder, a: Sizes, count: Name) -> Outcome:
    return Outcome(
        _("Stacking adds a new first axis that counts the arrays. The other axes do not change."),
        [count, *a],
        [([None, *a], [])],
        {"new_axis_last": [*a, count], "joined": [count, count * a[0], *a[1:]]},
    )


def reduce(sheet: WorksheetBuilder, a: Sizes, axes: list[int]) -> Outcome:
    kept = [size for axis, size in enumerate(a) if axis not in axes]
    named = [a[axis] for axis in axes]
    early = [size for axis, size in enumerate(a) if (axis + 1) % len(a) not in axes]
    return Outcome(
        _("The axes that are named disappear, and the others keep their order. Axes count from 0."),
        kept,
        [(a, axes)],
        {"axes_kept": (named + kept)[: len(kept)], "counted_from_one": early},
        test_rule=_("Each axis that is named must be one of the array's."),
    )


def permute(sheet: WorksheetBuilder, a: Sizes, axes: list[int]) -> Outcome:
    return Outcome(
        _("Each position in the list names the old axis that goes there. Axes count from 0."),
        [a[axis] for axis in axes],
        [(a, [axis for axis, old in enumerate(axes) if axis != old])],
        {
            "inverse_order": [a[axes.index(axis)] for axis in range(len(a))],
            "counted_from_one": [a[axis - 1] for axis in axes],
        },
    )


def patches(sheet: WorksheetBuilder, a: Sizes, patch: Name, grid: Sizes) -> Outcome:
    batch, height, width, channels = a
    uneven = [axis for axis in (1, 2) if sheet[a[axis]] % sheet[patch]]
    why = _("{patch} divides both the height and the width.").format(patch=sheet[patch])
    if uneven:
        why = _("{patch} does not divide {side}, so some pixels are left over.").format(
            patch=sheet[patch], side=sheet[a[uneven[0]]]
        )
    count, length = grid[0] * grid[1], patch * patch * channels
    return Outcome(
        _("Each image gives one row per patch, holding all the patch's pixels in every channel."),
        [batch, count, length],
        [(a, uneven or [1, 2])],
        {"no_channels": [batch, count, patch * patch], "one_side": [batch, grid[0], length]},
        _all([call("equal", call("mod", side, patch), 0) for side in (height, width)]),
        _(
            "Patches must cover the image exactly, so their side must divide "
            "its height and its width."
        ),
        why,
    )
