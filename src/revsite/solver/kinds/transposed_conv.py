"""A transposed convolution: each input cell lays down a scaled copy of the kernel."""

from itertools import product
from typing import TYPE_CHECKING, Any

from revsite.i18n import N_, _
from revsite.solver.expressions.nodes import Expression, Name, number
from revsite.solver.kinds import window_output_size
from revsite.solver.kinds.message_joining import in_maths, sentences
from revsite.solver.kinds.window_output_size import as_written, pair
from revsite.solver.numbers.exact import check_entries, spend
from revsite.solver.numbers.values import Shape
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.author_figures import DataTable, ShownFigures
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, total

if TYPE_CHECKING:
    from revsite.solver.kinds.conv_and_pool import Conv

MISTAKES = {
    "no_stride": (N_("Stride ignored"), N_("Each copy of the kernel moves on by the stride.")),
    "padding_added": (
        N_("Padding added"),
        N_("In a transposed convolution, padding is cut from the edges of the output."),
    ),
    "overlap_lost": (N_("Overlap not added"), N_("Where copies of the kernel overlap, add them.")),
    "flipped_kernel": (
        N_("Flipped kernel"),
        N_("Copy the kernel as it is written. Do not flip it."),
    ),
}


def work(
    given: "Conv", sheet: WorksheetBuilder, image: list[Any], kernel: list[Any], bias: Name
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Writes the steps, and gives the results and the inputs that it added."""
    sides, size = ((len(grids[0]), len(grids[0][0])) for grids in (image, kernel))
    stride, padding = pair(given.stride, ("stride",)), pair(given.padding, ("padding",))
    s = window_output_size.given(sheet, "stride", "s", given.stride)
    p = window_output_size.given(sheet, "padding", "p", given.padding)
    shape = Shape(
        _side(sheet, axis, in_maths(name), (sides[axis], size[axis]), s[axis], p[axis])
        for axis, name in enumerate((_("rows"), _("columns")))
    )
    rule = _(
        "A side of length $n$, with a kernel of size $k$, stride $s$ and padding $p$, "
        "grows to $(n - 1)s + k - 2p$."
    )
    asks = [ask(_("Output size"), shape, form="shape", final=True)]
    sheet.step(_("The size of the output"), rule, shape, asks)
    rows, columns = (int(sheet[side]) for side in shape)
    check_entries(rows * columns)
    spend(rows * columns * size[0] * size[1] * len(image))
    added: list[Expression] = [bias] if given.bias else []

    def terms(row: int, column: int, flipped: bool = False) -> list[Expression]:
        found: list[Expression] = []
        for u, v in product(reversed(range(size[0])), reversed(range(size[1]))):
            i, down = divmod(row + padding[0] - u, stride[0])
            j, across = divmod(column + padding[1] - v, stride[1])
            if not down and not across and 0 <= i < sides[0] and 0 <= j < sides[1]:
                found += [
                    x[i][j] * (k[~u][~v] if flipped else k[u][v])
                    for x, k in zip(image, kernel, strict=True)
                ]
        return found

    def entry(row: int, column: int) -> Name:
        products = terms(row, column)
        mistaken = {
            "flipped_kernel": terms(row, column, flipped=True) + added,
            "overlap_lost": products[-len(image) :] + added,
            "no_bias": products,
        }
        return sheet.cell(
            f"output.{row}.{column}",
            f"y_{{{row + 1},{column + 1}}}",
            total(products + added or [number(0)]),
            True,
            **{name: total(wrong or [number(0)]) for name, wrong in mistaken.items()},
        )

    rule = sentences(
        _(
            "Each cell of the image lays down a copy of the kernel, multiplied by that cell. "
            "The copies start one stride apart. Add up what lands on each cell of the output."
        ),
        _("Add up over all the channels.") * (len(image) > 1),
        _("Then cut the padding from every edge.") * any(padding),
        _("Then add the bias.") * len(added),
    )
    output = []
    for row in range(rows):
        output.append(cells := [entry(row, column) for column in range(columns)])
        title = _("Row {row} of the output").format(row=row + 1)
        label = _("Row {row}").format(row=row + 1)
        sheet.step(title, rule, cells, [ask(label, cells, form="array", final=True)])
    return {"shape": shape, "output": output}, {"stride": as_written(s), "padding": as_written(p)}


def drawing(sheet: WorksheetBuilder, output: list[list[Name]]) -> ShownFigures:
    entries = tuple(tuple(sheet[cell] for cell in row) for row in output)
    table = DataTable(entries, (), (), (), caption=(_("Output"),), after=output[-1][-1].cell)
    return ShownFigures((), (table,))


def _side(
    sheet: WorksheetBuilder, axis: int, symbol: str, sizes: tuple[int, int], s: Name, p: Name
) -> Name:
    n, k = sheet.given(f"side.{axis}", "n", sizes[0]), sheet.given(f"size.{axis}", "k", sizes[1])
    full, edges = (n - 1) * s + k, number(2) * p
    mistaken = {"no_stride": n - 1 + k - edges} if sheet[s] > 1 else {}
    mistaken |= {"padding_added": full + edges} if sheet[p] else {}
    side = sheet.cell(f"shape.{axis}", symbol, full - edges, False, **mistaken)
    if sheet[side] < 1:
        raise SolveError("the padding cuts away the whole output", "Use less.", ("padding",))
    return side
