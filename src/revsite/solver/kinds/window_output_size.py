"""The size of what a sliding window leaves, for `conv`, `pool` and `cnn` alike."""

from typing import TypeAlias

from revsite.fields import Path
from revsite.i18n import N_, _
from revsite.solver.expressions.nodes import Name, call, number
from revsite.solver.field_types import Count, Margin
from revsite.solver.kinds.message_joining import sentences
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder

MISTAKES = {
    "no_padding": (
        N_("Forgotten padding"),
        N_("Padding is added on both sides, so $n$ grows by $2p$."),
    ),
    "no_plus_one": (
        N_("First window not counted"),
        N_("The division counts the moves. Add 1 for the start."),
    ),
    "no_stride": (N_("Stride ignored"), N_("The window moves by the stride each time, not by 1.")),
}
RULE = N_(
    r"Along a side of length $n$, a window of size $k$ with padding $p$ and stride $s$ fits "
    r"$\left\lfloor \frac{n + 2p - k}{s} \right\rfloor + 1$ times."
)

Sizes: TypeAlias = tuple[Count, ...]
Margins: TypeAlias = tuple[Margin, ...]
Pair: TypeAlias = tuple[int, int]


def pair(written: tuple[int, ...], path: Path) -> Pair:
    """A size, a stride or a padding as (rows, columns). One number serves for both."""
    if len(written) not in (1, 2):
        fix = "Write one number, or [rows, columns] such as [3, 2]."
        raise SolveError(f'"{path[-1]}" cannot have {len(written)} numbers', fix, path)
    return written[0], written[-1]


def given(sheet: WorksheetBuilder, name: str, symbol: str, written: tuple[int, ...]) -> list[Name]:
    """A cell for the rows and one for the columns. One written number is one cell, twice."""
    if len(written) == 1:
        return [sheet.given(name, symbol, written[0])] * 2
    return [
        sheet.given(f"{name}.{axis}", f"{symbol}_{{{'HW'[axis]}}}", size)
        for axis, size in enumerate(written)
    ]


def as_written(cells: list[Name]) -> Name | list[Name]:
    return cells[0] if cells[0] == cells[-1] else cells


def movement(stride: Pair, padding: Pair) -> str:
    """The sentences of a question that give the stride and the padding."""
    strides = _("The stride is {rows} down and {columns} across.")
    if stride[0] == stride[1]:
        strides = _("The stride is {both}.")
    paddings = _("The padding is {rows} above and below, and {columns} at the left and right.")
    if padding[0] == padding[1]:
        paddings = _("The padding is {both}.") if padding[0] else _("There is no padding.")
    return sentences(
        strides.format(rows=stride[0], columns=stride[1], both=stride[0]),
        paddings.format(rows=padding[0], columns=padding[1], both=padding[0]),
    )


def side(
    sheet: WorksheetBuilder,
    name: str,
    symbol: str,
    n: Name,
    window: tuple[Name, Name, Name],
    path: Path,
) -> Name:
    """`window` is its size, its stride and the padding."""
    size, stride, padding = window
    if sheet[size] > (padded := sheet[n] + 2 * sheet[padding]):
        raise SolveError(
            f"a window of size {sheet[size]} does not fit a side of {padded}, padding included",
            "Use a smaller window, a larger input or more padding.",
            path,
        )
    room = n + number(2) * padding - size
    moves = call("floor_divide", room, stride)
    mistaken = {"no_plus_one": moves}
    if sheet[stride] > 1:
        mistaken["no_stride"] = room + 1
    if sheet[padding]:
        mistaken["no_padding"] = call("floor_divide", n - size, stride) + 1
    return sheet.cell(name, symbol, moves + 1, False, **mistaken)
