"""Shapes and parameter counts through fully connected layers."""

from random import Random
from typing import Any, Literal

from revsite.fields import Fields
from revsite.i18n import N_, _, ngettext
from revsite.solver.expressions.nodes import Name
from revsite.solver.field_types import Count
from revsite.solver.kinds.message_joining import in_maths, sentences
from revsite.solver.numbers.values import Shape
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants.nearby_numbers import near_count
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, listed, total
from revsite.solver.worksheet.model import Worksheet

MISTAKES = {
    "no_bias": (
        N_("Missing bias"),
        N_("Every unit has a bias, so it has one more parameter than it has inputs."),
    ),
    "transposed": (
        N_("Transposed weights"),
        N_("The inner sizes of the product must match, so check which side the weights are on."),
    ),
    "batch_in_weights": (
        N_("Batch size in the weights"),
        N_("The same weights serve every sample, so the batch size never affects their shape."),
    ),
}
_BIASES = {
    "folded": N_(
        "The biases are part of the weights: each layer's input gets an extra entry of 1."
    ),
    "separate": N_("Each layer has a separate bias vector."),
    "none": N_("There are no biases."),
}
_SIDES = {"rows": N_("rows of {matrix}"), "columns": N_("columns of {matrix}")}
_RULES = {
    "XW": {
        "data": N_("There is a row for each of the $N$ samples, and a column for each input."),
        "previous": N_("Start from the shape of {previous}, the output of the layer before."),
        "ones": N_("Add a column of ones for the bias."),
        "weights": N_("There is a row for each column of {input}, and a column for each unit."),
        "biases": N_("There is also a bias for each column of {weights}."),
    },
    "Wx": {
        "data": N_("There is a column for each of the $N$ samples, and a row for each input."),
        "previous": N_("Start from the shape of {previous}, the output of the layer before."),
        "ones": N_("Add a row of ones for the bias."),
        "weights": N_("There is a column for each row of {input}, and a row for each unit."),
        "biases": N_("There is also a bias for each row of {weights}."),
    },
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
    layers: list[dict[str, Any]] = []
    samples, width = batch, sizes[0]
    for index in range(1, len(sizes)):
        layers.append(_layer(index, samples, width, sizes, batch, bias, weights_first, sheet))
        samples, width = layers[-1]["output"][:: -1 if weights_first else 1]
    sheet.section = _("The whole network")
    params = sheet.cell("params", "P", total([layer["params"] for layer in layers]))
    remark = _("Activations change no shape and add no parameters.")
    asks = [ask(_("Parameters in all"), [params], final=True)]
    sheet.step(_("Count the parameters"), _("Add the layers' counts."), [params], asks, remark)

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
    question = _question(sheet, dense, bias, weights_first)
    results = {"layers": layers, "output": layers[-1]["output"], "params": params}
    drawing = figure_data.Blocks(blocks, weights_first, bias == "folded")
    inputs = {"sizes": sizes, "batch": batch}
    return sheet.finish(_("Weight shapes"), question, results, inputs, MISTAKES, drawing)


def _question(sheet: WorksheetBuilder, dense: Dense, bias: str, weights_first: bool) -> list[str]:
    inputs, *units = dense.sizes
    activations = listed([name.replace("relu", "ReLU") for name in dense.activations])
    network = sentences(
        ngettext(
            "A fully connected network has {count} input.",
            "A fully connected network has {count} inputs.",
            inputs,
        ).format(count=inputs),
        _("Its layers have {counts} units.").format(counts=listed(list(map(str, units))))
        if units[1:]
        else ngettext(
            "Its one layer has {count} unit.", "Its one layer has {count} units.", units[0]
        ).format(count=units[0]),
        activations
        and ngettext(
            "The activation is {names}.", "The activations are {names}.", len(dense.activations)
        ).format(names=activations),
        ngettext(
            "It takes a batch of {count} sample.",
            "It takes a batch of {count} samples.",
            dense.batch,
        ).format(count=dense.batch),
        _("Each layer computes $WX$, with a sample in each column.")
        if weights_first
        else _("Each layer computes $XW$, with a sample in each row."),
        _(_BIASES[bias]),
    )
    return [
        network,
        sheet.task(
            _(
                "Find the shape of each weight matrix and of the output, "
                "and the number of parameters."
            )
        ),
    ]


def _layer(
    index: int,
    samples_before: Name,
    before: Name,
    sizes: list[Name],
    batch: Name,
    bias: str,
    weights_first: bool,
    sheet: WorksheetBuilder,
) -> dict[str, Any]:
    """`samples_before` and `before` are the sides of the previous output, or of the data."""
    sheet.section = _("Layer {number}").format(number=index)
    units, focus = sizes[index], [f"layer{index - 1}"]
    x, w, z = f"X_{{{index}}}", f"W_{{{index}}}", f"Z_{{{index}}}"
    across, along = ("columns", "rows") if weights_first else ("rows", "columns")
    rules = _RULES["Wx" if weights_first else "XW"]

    def rule(name: str) -> str:
        return _(rules[name]).format(
            input=f"${x}$", weights=f"${w}$", previous=f"$Z_{{{index - 1}}}$"
        )

    def side(matrix: str, axis: str, size: Any, **mistaken: Any) -> Name:
        symbol = in_maths(_(_SIDES[axis]), matrix=matrix)
        return sheet.cell(f"{matrix[0]}{index}.{axis}", symbol, size, **mistaken)

    def step(
        title: str, rule: str, matrix: str, shape: Shape, final: bool, remark: str = ""
    ) -> None:
        name = f"${matrix}$"
        asks = [ask(_("Shape of {matrix}").format(matrix=name), shape, form="shape", final=final)]
        remark = remark or _("{matrix} is {shape}.").format(matrix=name, shape=f"${tex(shape)}$")
        sheet.step(title, rule, shape, asks, remark, focus)

    def ordered(first: Name, second: Name) -> Shape:
        return Shape((second, first) if weights_first else (first, second))

    def tex(shape: Shape) -> str:
        return r" \times ".join(map(sheet.tex, shape))

    folded = bias == "folded"
    samples = side(x, across, samples_before)
    width = side(x, along, before + 1, no_bias=before) if folded else side(x, along, before)
    given = ordered(samples, width)
    said = sentences(rule("data" if index == 1 else "previous"), rule("ones") * folded)
    step(_("The input {matrix}").format(matrix=f"${x}$"), said, x, given, False)

    fan_in = side(w, across, width, transposed=units, batch_in_weights=batch)
    fan_out = side(w, along, units, transposed=width)
    weights = ordered(fan_in, fan_out)
    step(_("The weights {matrix}").format(matrix=f"${w}$"), rule("weights"), w, weights, True)

    output = ordered(side(z, across, samples), side(z, along, fan_out, transposed=units))
    left, right = (weights, given) if weights_first else (given, weights)
    shapes = rf"$({tex(left)})({tex(right)}) \to {tex(output)}$"
    step(
        _("The output {matrix}").format(matrix=f"${z} = {w + x if weights_first else x + w}$"),
        _("In a matrix product the inner sizes disappear and the outer sizes remain."),
        z,
        output,
        index == len(sizes) - 1,
        _("The inner sizes agree: {shapes}.").format(shapes=shapes),
    )

    layer: dict[str, Any] = {"input": given, "weights": weights}
    count = weights[0] * weights[1]
    said = _("Every entry of {weights} is a parameter.").format(weights=f"${w}$")
    name, symbol = f"P{index}", f"P_{{{index}}}"
    if bias == "separate":
        layer["bias"] = Shape([units])
        params = sheet.cell(name, symbol, count + fan_out, no_bias=count, transposed=count + units)
        said = sentences(said, rule("biases"))
    else:
        params = sheet.cell(name, symbol, count)
        said = sentences(said, _("The biases are among them.") * folded)
    asks = [ask(_("Parameters in layer {number}").format(number=index), [params])]
    sheet.step(_("Its parameters"), said, [params], asks, focus=focus)
    return layer | {"output": output, "params": params}


def fresh(dense: Dense, random: Random) -> dict[str, Any]:
    # Equal sizes would hide a transposed matrix, or a batch size in the wrong place.
    counts: list[int] = []
    for size in (dense.batch, *dense.sizes):
        draws = [near_count(size, random) for _try in range(4)]
        counts.append(next((x for x in draws if x not in counts and x - 1 not in counts), draws[0]))
    return {"batch": counts[0], "sizes": counts[1:]}
