"""Convolution and pooling: the output's size, then each entry from its window."""

from collections.abc import Callable
from random import Random
from typing import Annotated, Any, Literal, TypeAlias

from revsite.phrases import counted
from revsite.solver.expressions.nodes import Expression, Name, call, number
from revsite.solver.expressions.tex import typed_tex
from revsite.solver.fields import Count, Fields, Margin, Rank, Real
from revsite.solver.kinds import window_output_size
from revsite.solver.numbers.exact import ZERO, check_entries, spend
from revsite.solver.numbers.values import Shape
from revsite.solver.operations.array_functions import Array
from revsite.solver.statement import SolveError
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
    "flipped_kernel": ("Flipped kernel", "Lay the kernel on the window as written, unflipped."),
    "no_bias": ("Missing bias", "Add the bias to every entry of the output."),
    "other_mode": ("Wrong kind of pooling", "Check whether it takes the largest or the mean."),
    "no_mean": ("Sum instead of mean", "Divide by the number of cells in the window."),
    "padding_wins": ("Padding counted", "Max pooling ignores padding, even against negatives."),
}


class Conv(Fields, frozen=True):
    image: Image
    kernel: Image
    stride: Count = 1
    padding: Margin = 0
    bias: Real = ZERO


class Pool(Fields, frozen=True):
    image: Annotated[Array, Rank(2, 2, "rows of numbers, such as [[1, 2], [3, 4]]")]
    mode: Literal["max", "average"] = "max"
    size: Count = 2
    stride: Count | None = None
    padding: Margin = 0


def conv(given: Conv, sheet: WorksheetBuilder) -> Worksheet:
    channels, kernels = (a if a.ndim == 3 else a[None] for a in (given.image, given.kernel))
    if len(channels) != len(kernels):
        message = (
            f"the image has {counted(len(channels), 'channel')}, but the kernel has {len(kernels)}"
        )
        raise SolveError(message, "Give the kernel one grid for each channel.", ("kernel",))
    image, kernel = sheet.givens("image", "x", channels), sheet.givens("kernel", "k", kernels)
    bias = sheet.given("bias", "b", given.bias)
    weights = [weight for grid in kernel for row in grid for weight in row]
    flipped = [weight for grid in kernel for row in grid[::-1] for weight in row[::-1]]
    added: list[Expression] = [bias] if given.bias else []

    def entry(window: Window) -> tuple[Expression, dict[str, Expression]]:
        def terms(factors: list[Name]) -> list[Expression]:
            return [x * k for x, k in zip(window, factors, strict=True) if x] or [number(0)]

        products = terms(weights)
        slips = {"flipped_kernel": total(terms(flipped) + added)}
        return total(products + added), slips | ({"no_bias": total(products)} if added else {})

    rule = "Multiply each cell of the window by the kernel's entry on top of it, and add them up"
    rule += " over all the channels" * (len(image) > 1) + " with the bias" * len(added)
    rule += "." + " Padded cells are 0, so their terms are left out." * bool(given.padding)
    size = (kernels.shape[1], kernels.shape[2])
    results, inputs, drawing = _slide(sheet, image, kernel, size, given, given.stride, entry, rule)
    question = [
        f"Convolve the image {_grids(channels)} with the kernel {_grids(kernels)}.",
        f"Use stride {given.stride}, {_padding(given.padding)} and "
        + (f"bias ${typed_tex(given.bias)}$" if added else "no bias")
        + ". As in a CNN, do not flip the kernel. Give the output's size and its entries.",
    ]
    inputs |= {"kernel": kernel if given.kernel.ndim == 3 else kernel[0], "bias": bias}
    return sheet.finish("Convolution", question, results, inputs, MISTAKES, drawing)


def pool(given: Pool, sheet: WorksheetBuilder) -> Worksheet:
    if given.padding >= given.size:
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
        rule = "Take the largest value in each window."
        rule += " Padding is ignored." * bool(given.padding)
    else:
        rule = "Add up each window and divide by its number of cells."
        rule += " Padded cells count as 0." * bool(given.padding)
    size = (given.size, given.size)
    results, inputs, drawing = _slide(sheet, image, [], size, given, stride, entry, rule)
    question = [
        f"Apply {given.mode} pooling to {_grids(given.image[None])}.",
        rf"Use a ${given.size} \times {given.size}$ window, stride {stride} and "
        f"{_padding(given.padding)}. Give the output's size and its entries.",
    ]
    title = f"{given.mode.capitalize()} pooling"
    return sheet.finish(
        title,
        question,
        results,
        inputs | {"size": given.size, "mode": given.mode},
        MISTAKES,
        drawing,
    )


def _grids(channels: Array) -> str:
    grids = listed([f"${given_tex(channel)}$" for channel in channels])
    return grids if len(channels) == 1 else f"whose channels are {grids}"


def _padding(padding: int) -> str:
    return f"padding {padding}" if padding else "no padding"


def _slide(
    sheet: WorksheetBuilder,
    image: list[Any],
    kernel: list[Any],
    size: tuple[int, int],
    given: Conv | Pool,
    stride: int,
    entry: Entry,
    rule: str,
) -> tuple[dict[str, Any], dict[str, Any], figure_data.Windows]:
    height, width, padding = len(image[0]), len(image[0][0]), given.padding
    s, p = sheet.given("stride", "s", stride), sheet.given("padding", "p", padding)
    shape = Shape(
        window_output_size.side(
            sheet,
            f"shape.{axis}",
            rf"\text{{{name}}}",
            sheet.given(f"side.{axis}", "n", (height, width)[axis]),
            (sheet.given(f"size.{axis}", "k", size[axis]), s, p),
            ("kernel" if kernel else "size",),
        )
        for axis, name in enumerate(("rows", "columns"))
    )
    asks = [ask("Output size", shape, form="shape", final=True)]
    sheet.step("The size of the output", window_output_size.RULE, shape, asks)
    rows, columns = (int(sheet[side]) for side in shape)
    check_entries(rows * columns)
    spend(rows * columns * size[0] * size[1] * len(image))

    def window(top: int, left: int) -> Window:
        return [
            grid[i][j] if 0 <= i < height and 0 <= j < width else None
            for grid in image
            for i in range(top, top + size[0])
            for j in range(left, left + size[1])
        ]

    output: list[list[Name]] = []
    for row in range(rows):
        output.append([])
        sheet.section = f"Row {row + 1} of the output"
        for column in range(columns):
            right, slips = entry(window(row * stride - padding, column * stride - padding))
            if stride > 1:
                slips["no_stride"] = _or_zero(entry, window(row - padding, column - padding))
            if padding:
                slips["no_padding"] = _or_zero(entry, window(row * stride, column * stride))
            symbol = f"y_{{{row + 1},{column + 1}}}"
            cell = sheet.cell(f"output.{row}.{column}", symbol, right, True, **slips)
            output[-1].append(cell)
            title, focus = f"Row {row + 1}, column {column + 1}", [f"window{row}.{column}"]
            sheet.step(title, rule, [cell], [sheet.ask(cell, final=True)], focus=focus)
    image_names, kernel_names, (output_names,) = (
        tuple(tuple(map(cell_names, grid)) for grid in grids) for grids in (image, kernel, [output])
    )
    return (
        {"shape": shape, "output": output},
        {"image": image if given.image.ndim == 3 else image[0], "stride": s, "padding": p},
        figure_data.Windows(image_names, kernel_names, output_names, size, stride, padding),
    )


def _or_zero(entry: Entry, window: Window) -> Expression:
    return entry(window)[0] if any(window) else number(0)


def fresh_conv(given: Conv, random: Random) -> dict[str, Any]:
    return {"image": like(given.image, random), "kernel": like(given.kernel, random, reach=2)}


def fresh_pool(given: Pool, random: Random) -> dict[str, Any]:
    return {"image": like(given.image, random)}
