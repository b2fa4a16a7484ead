"""The size of what a sliding window leaves, for `conv`, `pool` and `cnn` alike."""

from revsite.solver.expressions.nodes import Name, call, number
from revsite.solver.fields import Path
from revsite.solver.statement import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder

MISTAKES = {
    "no_padding": ("Forgotten padding", "Padding is added on both sides, so $n$ grows by $2p$."),
    "no_plus_one": (
        "First window not counted",
        "The division counts the moves. Add 1 for the start.",
    ),
    "no_stride": ("Stride ignored", "The window moves by the stride each time, not by 1."),
}
RULE = (
    r"Along a side of length $n$, a window of size $k$ with padding $p$ and stride $s$ fits "
    r"$\left\lfloor \frac{n + 2p - k}{s} \right\rfloor + 1$ times."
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
    slips = {"no_plus_one": moves}
    if sheet[stride] > 1:
        slips["no_stride"] = room + 1
    if sheet[padding]:
        slips["no_padding"] = call("floor_divide", n - size, stride) + 1
    return sheet.cell(name, symbol, moves + 1, False, **slips)
