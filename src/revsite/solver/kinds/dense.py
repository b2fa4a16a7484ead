"""Shapes and parameter counts through fully connected layers."""

from random import Random
from typing import Any, Literal

from revsite.solver.expressions.nodes import Name
from revsite.solver.fields import Count, Fields
from revsite.solver.numbers.values import Shape
from revsite.solver.statement import SolveError
from revsite.solver.variants.nearby_numbers import near_count
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, listed, total
from revsite.solver.worksheet.model import Worksheet

MISTAKES = {
    "no_bias": (
        "Missing bias",
        "Every unit has a bias. Folded in, it adds one input, and so one more weight per unit.",
    ),
    "transposed": (
        "Transposed weights",
        "The inner sizes of the product must match, so check which side the weights are on.",
    ),
    "batch_in_weights": (
        "Batch size in the weights",
        "The same weights serve every sample, so the batch size never affects their shape.",
    ),
}
_BIASES = {
    "folded": "Each layer's bias is folded in as an extra input of 1.",
    "separate": "Each layer has a separate bias vector.",
    "none": "There are no biases.",
}


class Dense(Fields, frozen=True):
    sizes: tuple[Count, ...]
    batch: Count = 1
    bias: Literal["folded", "separate", "none"] | None = None
    product: Literal["XW", "Wx"] | None = None
    activations: tuple[str, ...] = ()


def work(dense: Dense, sheet: WorksheetBuilder) -> Worksheet:
    if len(dense.sizes) < 2:
        fix = "List the inputs, then the units of each layer, such as [7, 9, 3]."
        raise SolveError("a network needs at least two sizes", fix, ("sizes",))
    if len(dense.activations) >= len(dense.sizes):
        fix = "Give one for each layer after the inputs."
        raise SolveError("there are more activations than layers", fix, ("activations",))
    bias = dense.bias or sheet.conventions.bias
    weights_first = (dense.product or sheet.conventions.product) == "Wx"
    batch = sheet.given("batch", "N", dense.batch)
    sizes = sheet.givens("sizes", "n", dense.sizes, first=0)
    layers = [
        _layer(index, sizes, batch, bias, weights_first, sheet) for index in range(1, len(sizes))
    ]
    sheet.section = "The whole network"
    params = sheet.cell("params", "P", total([layer["params"] for layer in layers]))
    remark = "Activations change no shape and add no parameters."
    asks = [ask("Parameters in all", [params], final=True)]
    sheet.step("Count the parameters", "Add the layers' counts.", [params], asks, remark)

    blocks = tuple(
        figure_data.Block(
            f"layer{index}",
            cell_names(layer["input"]),
            cell_names(layer["weights"]),
            cell_names(layer.get("bias", ())),
            cell_names(layer["output"]),
            layer["params"].cell,
        )
        for index, layer in enumerate(layers)
    )
    activations = listed([name.replace("relu", "ReLU") for name in dense.activations])
    layout = "$WX$, with a sample in each column" if weights_first else "$XW$, a sample per row"
    question = [
        f"A fully connected network has layer sizes {'–'.join(map(str, dense.sizes))}"
        + (activations and f" (activations: {activations})")
        + f" and takes a batch of {dense.batch}. Each layer computes {layout}. {_BIASES[bias]}",
        "Find the shape of each weight matrix and of the output, and the number of parameters.",
    ]
    results = {"layers": layers, "output": layers[-1]["output"], "params": params}
    drawing = figure_data.Blocks(blocks, weights_first, bias == "folded")
    inputs = {"sizes": sizes, "batch": batch}
    return sheet.finish("Weight shapes", question, results, inputs, MISTAKES, drawing)


def _layer(
    index: int,
    sizes: list[Name],
    batch: Name,
    bias: str,
    weights_first: bool,
    sheet: WorksheetBuilder,
) -> dict[str, Any]:
    sheet.section = f"Layer {index}"
    before, units, focus = sizes[index - 1], sizes[index], [f"layer{index - 1}"]
    x, w, z = f"X_{{{index}}}", f"W_{{{index}}}", f"Z_{{{index}}}"
    across, along = ("columns", "rows") if weights_first else ("rows", "columns")
    sample, feature = across[:-1], along[:-1]

    def side(matrix: str, axis: str, size: Any, **slips: Any) -> Name:
        return sheet.cell(
            f"{matrix[0]}{index}.{axis}", rf"\text{{{axis} of }} {matrix}", size, **slips
        )

    def shown(title: str, rule: str, matrix: str, shape: Shape, final: bool, remark: str) -> None:
        asks = [ask(f"Shape of ${matrix}$", shape, form="shape", final=final)]
        sheet.step(title, rule, shape, asks, remark, focus)

    def ordered(first: Name, second: Name) -> Shape:
        return Shape((second, first) if weights_first else (first, second))

    def tex(shape: Shape) -> str:
        return r" \times ".join(map(sheet.tex, shape))

    folded = bias == "folded"
    samples = side(x, across, batch)
    width = side(x, along, before + 1, no_bias=before) if folded else side(x, along, before)
    given = ordered(samples, width)
    rule = f"A {sample} for each of the $N$ samples and a {feature} for each input"
    rule += f", plus a {feature} of ones for the bias." if folded else "."
    shown(f"The input ${x}$", rule, x, given, False, f"${x}$ is ${tex(given)}$.")

    fan_in = side(w, across, width, transposed=units, batch_in_weights=batch)
    fan_out = side(w, along, units, transposed=width)
    weights = ordered(fan_in, fan_out)
    rule = f"A {sample} for each {feature} of ${x}$, and a {feature} for each unit of the layer."
    shown(f"The weights ${w}$", rule, w, weights, True, f"${w}$ is ${tex(weights)}$.")

    output = ordered(side(z, across, samples), side(z, along, fan_out, transposed=units))
    left, right = (weights, given) if weights_first else (given, weights)
    remark = rf"The inner sizes agree: $({tex(left)})({tex(right)}) \to {tex(output)}$."
    rule = "In a matrix product the inner sizes cancel and the outer sizes remain."
    title = f"The output ${z} = {w + x if weights_first else x + w}$"
    shown(title, rule, z, output, index == len(sizes) - 1, remark)

    layer: dict[str, Any] = {"input": given, "weights": weights}
    count, rule = weights[0] * weights[1], f"Every entry of ${w}$ is a parameter"
    if bias == "separate":
        layer["bias"] = Shape([units])
        params = sheet.cell(f"P{index}", f"P_{{{index}}}", count + units, no_bias=count)
        rule += ", and each unit has a bias as well."
    else:
        params = sheet.cell(f"P{index}", f"P_{{{index}}}", count)
        rule += ", the biases included." if folded else "."
    asks = [ask(f"Parameters in layer {index}", [params])]
    sheet.step("Its parameters", rule, [params], asks, focus=focus)
    return layer | {"output": output, "params": params}


def fresh(dense: Dense, random: Random) -> dict[str, Any]:
    # Equal sizes would hide a transposed matrix, or a batch size in the wrong place.
    counts: list[int] = []
    for size in (dense.batch, *dense.sizes):
        draws = [near_count(size, random) for _ in range(4)]
        counts.append(next((x for x in draws if x not in counts and x - 1 not in counts), draws[0]))
    return {"batch": counts[0], "sizes": counts[1:]}
