"""Convolution and pooling: the output's size, then each entry from its window."""

from collections.abc import Callable
from random import Random
from typing import Annotated, Any, Literal, TypeAlias

from revsite.fields import Fields
from revsite.i18n import N_, _, ngettext
from revsite.message_formatting import counted
from revsite.solver.expressions.nodes import Expression, Name, call, number
from revsite.solver.expressions.tex import typed_tex
from revsite.solver.field_types import Rank, Real
from revsite.solver.kinds import transposed_conv, window_output_size
from revsite.solver.kinds.message_joining import in_maths, sentences
from revsite.solver.kinds.window_output_size import Margins, Pair, Sizes, as_written, pair
from revsite.solver.numbers.exact import ZERO, check_entries, spend
from revsite.solver.numbers.values import Shape
from revsite.solver.operations.array_functions import Array
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants.nearby_numbers import like
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, listed, total
from revsite.solver.worksheet.model import Worksheet
from revsite.solver.worksheet.printing import given_tex

Image: TypeAlias = Annotated[Array, Rank(2, 3, "rows of numbers, or a list of such channels")]
Window: TypeAlias = list[Name | None]
"""The cells under a window, channel by channel and row by row. None is padding."""
Entry: TypeAlias = Callable[[Window], tuple[Expression, dict[str, Expression]]]
"""What a window gives, and what known mistakes make of it."""

MISTAKES = window_output_size.MISTAKES | {
    "flipped_kernel": (
        N_("Flipped kernel"),
        N_("Put the kernel on the window as it is written. Do not flip it."),
    ),
    "no_bias": (N_("Missing bias"), N_("Add the bias to every entry of the output.")),
    "other_mode": (
        N_("Wrong kind of pooling"),
        N_("Check whether it takes the largest or the mean."),
    ),
    "no_mean": (N_("Sum instead of mean"), N_("Divide by the number of cells in the window.")),
    "padding_wins": (
        N_("Padding counted"),
        N_("Max pooling ignores padding, even where the other values are negative."),
    ),
}


class Conv(Fields, frozen=True):
    image: Image
    kernel: Image
    stride: Sizes = (1,)
    padding: Margins = (0,)
    bias: Real = ZERO
    transposed: bool = False


class Pool(Fields, frozen=True):
    image: Annotated[Array, Rank(2, 2, "rows of numbers, such as [[1, 2], [3, 4]]")]
    mode: Literal["max", "average"] = "max"
    size: Sizes = (2,)
    stride: Sizes | None = None
    padding: Margins = (0,)


def conv(given: Conv, sheet: WorksheetBuilder) -> Worksheet:
    channels, kernels = (a if a.ndim == 3 else a[None] for a in (given.image, given.kernel))
    if len(channels) != len(kernels):
        message = (
            f"the image has {counted(len(channels), 'channel')}, but the kernel has {len(kernels)}"
        )
        raise SolveError(message, "Give the kernel one grid for each channel.", ("kernel",))
    image, kernel = sheet.givens("image", "x", channels), sheet.givens("kernel", "k", kernels)
    bias = sheet.given("bias", "b", given.bias)
    inputs = {
        "image": image if given.image.ndim == 3 else image[0],
        "kernel": kernel if given.kernel.ndim == 3 else kernel[0],
        "bias": bias,
    }
    settings = sentences(
        window_output_size.movement(
            pair(given.stride, ("stride",)), pair(given.padding, ("padding",))
        ),
        _("The bias is {bias}.").format(bias=f"${typed_tex(given.bias)}$")
        if given.bias
        else _("There is no bias."),
        _("As in a CNN, do not flip the kernel."),
        sheet.task(_("Give the output's size and its entries.")),
    )
    grids = {"image": _grids(channels), "kernel": _grids(kernels)}
    if given.transposed:
        results, more = transposed_conv.work(given, sheet, image, kernel, bias)
        task = ngettext(
            "Take the transposed convolution of the image {image} with the kernel {kernel}.",
            "Take the transposed convolution of the image whose channels are {image} "
            "with the kernel whose channels are {kernel}.",
            len(image),
        )
        return sheet.finish(
            _("Transposed convolution"),
            [task.format(**grids), settings],
            results,
            inputs | more,
            MISTAKES | transposed_conv.MISTAKES,
            transposed_conv.drawing(sheet, results["output"]),
        )
    weights = [weight for grid in kernel for row in grid for weight in row]
    flipped = [weight for grid in kernel for row in grid[::-1] for weight in row[::-1]]
    added: list[Expression] = [bias] if given.bias else []

    def entry(window: Window) -> tuple[Expression, dict[str, Expression]]:
        def terms(factors: list[Name]) -> list[Expression]:
            return [x * k for x, k in zip(window, factors, strict=True) if x] or [number(0)]

        products = terms(weights)
        mistaken = {"flipped_kernel": total(terms(flipped) + added)}
        return total(products + added), mistaken | ({"no_bias": total(products)} if added else {})

    rule = sentences(
        _("Multiply each cell of the window by the kernel's entry on top of it, and add them up."),
        _("Add up over all the channels.") * (len(image) > 1),
        _("Then add the bias.") * len(added),
        _("Padded cells are 0, so their terms are left out.") * any(given.padding),
    )
    size = tuple(dict.fromkeys(kernels.shape[1:]))
    results, more, drawing = _work_windows(
        sheet, image, kernel, size, given, given.stride, entry, rule
    )
    task = ngettext(
        "Convolve the image {image} with the kernel {kernel}.",
        "Convolve the image whose channels are {image} "
        "with the kernel whose channels are {kernel}.",
        len(image),
    )
    del more["size"]
    question = [task.format(**grids), settings]
    return sheet.finish(_("Convolution"), question, results, more | inputs, MISTAKES, drawing)


def pool(given: Pool, sheet: WorksheetBuilder) -> Worksheet:
    size, padding = pair(given.size, ("size",)), pair(given.padding, ("padding",))
    if padding[0] >= size[0] or padding[1] >= size[1]:
        fix = "Use padding that is smaller than the window."
        raise SolveError("a window would hold nothing but padding", fix, ("padding",))
    image = sheet.givens("image", "x", given.image[None])
    stride = given.stride or given.size

    def entry(window: Window) -> tuple[Expression, dict[str, Expression]]:
        cells = [cell for cell in window if cell]
        largest, mean = call("max", *cells), total(cells) / len(window)
        if given.mode == "average":
            return mean, {"other_mode": largest, "no_mean": total(cells)}
        padded = {"padding_wins": call("max", 0, *cells)} if len(cells) < len(window) else {}
        return largest, {"other_mode": mean, **padded}

    if given.mode == "max":
        title, task = _("Max pooling"), _("Apply max pooling to {image}.")
        rule, padded = _("Take the largest value in each window."), _("Padding is ignored.")
    else:
        title, task = _("Average pooling"), _("Apply average pooling to {image}.")
        rule = _("Add up each window and divide by its number of cells.")
        padded = _("Padded cells count as 0.")
    rule = sentences(rule, padded * any(padding))
    results, inputs, drawing = _work_windows(
        sheet, image, [], given.size, given, stride, entry, rule
    )
    question = [
        task.format(image=_grids(given.image[None])),
        sentences(
            _("The window is {size}.").format(size=rf"${size[0]} \times {size[1]}$"),
            window_output_size.movement(drawing.stride, drawing.padding),
            sheet.task(_("Give the output's size and its entries.")),
        ),
    ]
    return sheet.finish(title, question, results, inputs | {"mode": given.mode}, MISTAKES, drawing)


def _grids(channels: Array) -> str:
    return listed([f"${given_tex(channel)}$" for channel in channels])


def _work_windows(
    sheet: WorksheetBuilder,
    image: list[Any],
    kernel: list[Any],
    written_size: tuple[int, ...],
    given: Conv | Pool,
    written_stride: tuple[int, ...],
    entry: Entry,
    rule: str,
) -> tuple[dict[str, Any], dict[str, Any], figure_data.Windows]:
    height, width = len(image[0]), len(image[0][0])
    size, stride = pair(written_size, ("size",)), pair(written_stride, ("stride",))
    padding = pair(given.padding, ("padding",))
    k = window_output_size.given(sheet, "size", "k", written_size)
    s = window_output_size.given(sheet, "stride", "s", written_stride)
    p = window_output_size.given(sheet, "padding", "p", given.padding)
    shape = Shape(
        window_output_size.side(
            sheet,
            f"shape.{axis}",
            in_maths(name),
            sheet.given(f"side.{axis}", "n", (height, width)[axis]),
            (k[axis], s[axis], p[axis]),
            ("kernel" if kernel else "size",),
        )
        for axis, name in enumerate((_("rows"), _("columns")))
    )
    asks = [ask(_("Output size"), shape, form="shape", final=True)]
    sheet.step(_("The size of the output"), _(window_output_size.RULE), shape, asks)
    rows, columns = (int(sheet[side]) for side in shape)
    check_entries(rows * columns)
    spend(rows * columns * size[0] * size[1] * len(image))

    def window(row: int, column: int, stride: Pair = stride, padding: Pair = padding) -> Window:
        top, left = row * stride[0] - padding[0], column * stride[1] - padding[1]
        return [
            grid[i][j] if 0 <= i < height and 0 <= j < width else None
            for grid in image
            for i in range(top, top + size[0])
            for j in range(left, left + size[1])
        ]

    output: list[list[Name]] = []
    for row in range(rows):
        output.append([])
        sheet.section = _("Row {row} of the output").format(row=row + 1)
        for column in range(columns):
            right, mistaken = entry(window(row, column))
            if max(stride) > 1:
                mistaken["no_stride"] = _or_zero(entry, window(row, column, stride=(1, 1)))
            if any(padding):
                mistaken["no_padding"] = _or_zero(entry, window(row, column, padding=(0, 0)))
            symbol = f"y_{{{row + 1},{column + 1}}}"
            cell = sheet.cell(f"output.{row}.{column}", symbol, right, True, **mistaken)
            output[-1].append(cell)
            title = _("Row {row}, column {column}").format(row=row + 1, column=column + 1)
            focus = [f"window{row}.{column}"]
            sheet.step(title, rule, [cell], [sheet.ask(cell, final=True)], focus=focus)
    image_names, kernel_names, (output_names,) = (
        tuple(tuple(map(cell_names, grid)) for grid in grids) for grids in (image, kernel, [output])
    )
    return (
        {"shape": shape, "output": output},
        {
            "image": image if given.image.ndim == 3 else image[0],
            "size": as_written(k),
            "stride": as_written(s),
            "padding": as_written(p),
        },
        figure_data.Windows(image_names, kernel_names, output_names, size, stride, padding),
    )


def _or_zero(entry: Entry, window: Window) -> Expression:
    return entry(window)[0] if any(window) else number(0)


def fresh_conv(given: Conv, random: Random) -> dict[str, Any]:
    return {"image": like(given.image, random), "kernel": like(given.kernel, random, reach=2)}


def fresh_pool(given: Pool, random: Random) -> dict[str, Any]:
    return {"image": like(given.image, random)}
