"""A small network's forward pass and, given a target, its backward pass."""

from random import Random
from typing import Any, Literal

import numpy as np

from revsite.decimal_marks import joined
from revsite.fields import Fields
from revsite.i18n import N_, _, ngettext
from revsite.message_formatting import counted
from revsite.solver.expressions.nodes import Expression, Name, call
from revsite.solver.expressions.tex import typed_tex
from revsite.solver.field_types import Numbers, Real, Rows
from revsite.solver.kinds.message_joining import sentences
from revsite.solver.kinds.network import backward
from revsite.solver.kinds.network.backward import LayerCells
from revsite.solver.numbers.exact import ZERO
from revsite.solver.operations.array_functions import Array, as_array
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants.nearby_numbers import like
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, listed, table, total
from revsite.solver.worksheet.model import Worksheet
from revsite.solver.worksheet.printing import given_tex, tuple_tex

MISTAKES = {
    "no_bias": (N_("Missing bias"), N_("Add the unit's bias to its weighted sum.")),
    "transposed": (N_("Transposed weights"), N_("Use the weights that lead into the unit.")),
    "no_activation": (
        N_("Activation left out"),
        N_("Pass the weighted sum through the activation."),
    ),
    "zero_is_negative": (
        N_("Zero taken as off"),
        N_(r"A step unit outputs 1 when $z \ge 0$, 0 included."),
    ),
    "lost_sign": (N_("Lost minus sign"), N_("Keep the sign of each negative weight or input.")),
} | backward.MISTAKES
# How a question names each activation, and its rule.
_ACTIVATIONS = {
    "none": (N_("There is no activation."), ""),
    "relu": (
        N_("The activation is a ReLU."),
        N_("ReLU keeps a positive value and turns any other into 0."),
    ),
    "sigmoid": (N_("The activation is a sigmoid."), N_(r"Then $\sigma(z) = 1 / (1 + \exp(-z))$.")),
    "tanh": (N_("The activation is tanh."), N_(r"Take $\tanh$ of each sum.")),
    "step": (
        N_("The activation is a step."),
        N_(r"A step outputs 1 if $z \ge 0$, and otherwise 0."),
    ),
    "softmax": (N_("The activation is a softmax."), N_("Softmax divides each $e^z$ by their sum.")),
}


class Layer(Fields, frozen=True):
    W: Rows
    b: Numbers | None = None
    activation: Literal["none", "relu", "sigmoid", "tanh", "step", "softmax"] = "none"


class Network(Fields, frozen=True):
    x: Rows
    layers: tuple[Layer, ...]
    target: Numbers | None = None
    rate: Real | None = None
    loss: Literal["half_sse", "sse", "mse", "cross_entropy"] | None = None
    product: Literal["XW", "Wx"] | None = None


def _fitted(layer: Layer, index: int, inputs: int, by_unit: bool) -> tuple[Array, Array]:
    """The layer's weights as [inputs][units], and a bias per unit."""
    weights = layer.W[:, None] if layer.W.ndim == 1 else layer.W.T if by_unit else layer.W
    if len(weights) != inputs:
        each = "column" if by_unit else "row"
        raise SolveError(
            f"layer {index + 1} gets {counted(inputs, 'input')}, "
            f"but its weights are for {len(weights)}",
            f"Give W a {each} for each input. The bias goes in b.",
            ("layers", index, "W"),
        )
    units = weights.shape[1]
    bias = np.asarray(ZERO if layer.b is None else layer.b, dtype=object)
    if bias.shape not in ((), (units,)):
        message = f"layer {index + 1} has {counted(units, 'unit')}, but {bias.size} biases"
        raise SolveError(message, "Give one bias for each unit.", ("layers", index, "b"))
    return weights, np.broadcast_to(bias, units)


def work(network: Network, sheet: WorksheetBuilder) -> Worksheet:
    if not network.layers:
        raise SolveError("there are no layers", "Add one, such as {W: [1, 1]}.", ("layers",))
    by_unit = (network.product or sheet.conventions.product) == "Wx"
    samples = np.atleast_2d(network.x)
    x = [sheet.givens(f"x.{index}", "x", row) for index, row in enumerate(samples)]
    passes: list[LayerCells] = []
    for index, layer in enumerate(network.layers):
        inputs, width = (passes[-1].out, len(passes[-1].b)) if passes else (x, len(x[0]))
        weights, bias = _fitted(layer, index, width, by_unit)
        mark = f"^{{({index + 1})}}" if len(network.layers) > 1 else ""
        if len(bias) == 1:
            w = [[weight] for weight in sheet.givens(f"W{index}", f"w{mark}", weights[:, 0])]
            b = [sheet.given(f"b{index}.0", f"b{mark}", bias[0])]
        else:
            w = sheet.givens(f"W{index}", f"w{mark}", weights.T if by_unit else weights)
            w = [list(row) for row in zip(*w, strict=True)] if by_unit else w
            b = sheet.givens(f"b{index}", f"b{mark}", bias)
        biased = layer.b is not None
        passes.append(
            LayerCells(index, mark, layer.activation, inputs, w, b, biased, by_unit, [], [])
        )
    question = _described(sheet, passes)
    for sample in range(len(x)):
        sheet.section = (
            _("Input ({entries})").format(entries=joined(map(sheet.text, x[sample])))
            if len(x) > 1
            else _("Forward pass")
        )
        for layer_pass in passes:
            _forward(sheet, layer_pass, sample, layer_pass is passes[-1])
    if len(x) > 1:
        _tabulate(sheet, x, passes)

    rows = listed([f"${tuple_tex(row)}$" for row in samples])
    request = ngettext(
        "Find the output for the input {inputs}.",
        "Find the output for each of the inputs {inputs}.",
        len(x),
    )
    facts = ngettext("The input is {inputs}.", "The inputs are {inputs}.", len(x))
    question.append(sheet.task(request, facts).format(inputs=rows))
    layers: list[dict[str, Any]] = [{"net": each.net, "out": each.out} for each in passes]
    results: dict[str, Any] = {"layers": layers, "output": passes[-1].out}
    given: dict[str, Any] = {
        "x": x if network.x.ndim > 1 else x[0],
        "layers": [{"W": each.as_written(each.w), "b": each.b} for each in passes],
    }
    if network.target is not None:
        question.append(backward.work(sheet, passes, network.target, network.loss, results, given))
    if network.rate is not None:
        if network.target is None:
            raise SolveError("a rate needs a target", "Add `target`, or remove `rate`.", ("rate",))
        given["rate"] = backward.update(sheet, passes, network.rate, layers)
        task = sheet.task(
            _("Then update the parameters by one step with learning rate {rate}."),
            _("The parameters are updated by one step with learning rate {rate}."),
        )
        rate = rf"$\eta = {typed_tex(network.rate)}$"
        question[-1] = sentences(question[-1], task.format(rate=rate))
    sheet.tied = _is_dull(sheet, x, passes, results.get("loss"))
    drawn = tuple(
        figure_data.Layer(
            tuple(map(cell_names, p.w)), cell_names(p.b), p.activation, cell_names(p.out[0])
        )
        for p in passes
    )
    title = _("A forward pass") if network.target is None else _("Backprop through a network")
    drawing = figure_data.Network(cell_names(x[0]), drawn)
    return sheet.finish(title, question, results, given, MISTAKES, drawing)


def _is_dull(
    sheet: WorksheetBuilder, x: list[list[Name]], passes: list[LayerCells], loss: Name | None
) -> bool:
    """Whether the numbers leave little to work out or to compare, which fresh ones avoid."""

    def rows(grid: list[list[Name]]) -> set[tuple[Any, ...]]:
        return {tuple(sheet[cell] for cell in row) for row in grid}

    fed_forward = [x, *(layer.out for layer in passes[:-1])]
    return (
        any(not any(map(any, rows(grid))) for grid in fed_forward)
        or len(rows(x)) < len(x)
        or len(rows(passes[-1].out)) == 1 < len(x)
        or (loss is not None and not sheet[loss])
        # A ReLU has no derivative at 0.
        or (
            loss is not None
            and any(0 in row for p in passes if p.activation == "relu" for row in rows(p.net))
        )
    )


def _described(sheet: WorksheetBuilder, passes: list[LayerCells]) -> list[str]:
    def settings(layer: LayerCells, weights: str) -> str:
        bias = f"$b{layer.mark} = {tuple_tex(sheet[b] for b in layer.b)}$"
        if len(passes) == len(layer.b) == 1:
            has = (
                _("It has {weights} and {bias}.")
                if layer.biased
                else _("It has {weights} and no bias.")
            )
        elif layer.biased:
            has = _("Layer {number} has {weights} and {bias}.")
        else:
            has = _("Layer {number} has {weights} and no bias.")
        has = has.format(number=layer.index + 1, weights=f"${weights}$", bias=bias)
        return sentences(has, _(_ACTIVATIONS[layer.activation][0]))

    first = passes[0]
    if len(passes) == len(first.b) == 1:
        weights = f"w = {tuple_tex(sheet[w] for [w] in first.w)}"
        return [sentences(_(r"A neuron computes $z = w \cdot x + b$."), settings(first, weights))]
    formula = "$z = Wx + b$" if first.by_unit else "$z = xW + b$"
    computes = _("Each layer computes {formula} from its input, then its activation.")
    lines = [computes.format(formula=formula)]
    for layer in passes:
        matrix = as_array([[sheet[w] for w in row] for row in layer.as_written(layer.w)])
        lines.append(settings(layer, f"W{layer.mark} = {given_tex(matrix)}"))
    return lines


def _forward(sheet: WorksheetBuilder, layer: LayerCells, sample: int, last: bool) -> None:
    x, units, activation = layer.inputs[sample], range(len(layer.b)), layer.activation
    net = []
    for unit in units:
        column = [row[unit] for row in layer.w]
        terms: list[Expression] = [w * entry for w, entry in zip(column, x, strict=True)]
        bias = [layer.b[unit]] * layer.biased
        mistaken = {"no_bias": total(terms)} if bias else {}
        if len(x) == len(units) > 1:
            crossed = [w * entry for w, entry in zip(layer.w[unit], x, strict=True)]
            mistaken["transposed"] = total([*crossed, *bias])
        mistaken["lost_sign"] = total([*(call("abs", term) for term in terms), *bias])
        name, symbol = f"net{layer.index}.{sample}.{unit}", layer.symbol(f"z{layer.mark}", unit)
        net.append(sheet.cell(name, symbol, total([*terms, *bias]), False, **mistaken))
    out = net if activation == "none" else [_activate(sheet, layer, net, u, last) for u in units]
    layer.net.append(net)
    layer.out.append(out)
    rule = sentences(
        _("Each unit multiplies each input by its weight, and adds them up."),
        _("Then it adds its bias.") * layer.biased,
        "" if out is net else _(_ACTIVATIONS[activation][1]),
    )
    asks = [ask(f"$z{layer.mark}$", net, form="array", final=last and out is net)]
    if out is not net:
        label = r"$\hat{y}$" if last else f"$h{layer.mark}$"
        asks.append(ask(label, out, form="array", final=last))
    cells, focus = net if out is net else net + out, [f"layer{layer.index}"]
    title = (
        _("Layer {number}").format(number=layer.index + 1)
        if layer.mark
        else _("The weighted sum and the output")
    )
    sheet.step(title, rule, cells, asks, focus=focus)


def _activate(
    sheet: WorksheetBuilder, layer: LayerCells, net: list[Name], unit: int, last: bool
) -> Name:
    z, activation = net[unit], layer.activation
    name = z.cell.replace("net", "out")
    symbol = layer.symbol(r"\hat{y}" if last else f"h{layer.mark}", unit)
    if activation in ("relu", "step"):
        sheet.branches.append((name, sheet[z] > 0))
    if activation == "step":
        sheet.slip("zero_is_negative", name, call("greater", z, 0))
    if activation != "softmax":
        return sheet.cell(name, symbol, call(activation, z), no_activation=z)
    share = call("exp", z) / total([call("exp", other) for other in net])
    return sheet.cell(name, symbol, share, no_activation=z)


def _tabulate(sheet: WorksheetBuilder, x: list[list[Name]], passes: list[LayerCells]) -> None:
    sheet.section = _("All the inputs")
    columns = {"$x$": x}
    for layer in passes:
        columns |= {} if layer.activation == "none" else {f"$z{layer.mark}$": layer.net}
        columns[_("Output") if layer is passes[-1] else f"$h{layer.mark}$"] = layer.out
    rows = [
        [f"${', '.join(map(sheet.tex, cells))}$" for cells in row]
        for row in zip(*columns.values(), strict=True)
    ]
    rule = _("Each row follows one input from left to right.")
    sheet.step(_("The pass in one table"), rule, [], table=table(columns, rows))


def fresh(network: Network, random: Random) -> dict[str, Any]:
    layers = []
    for layer in network.layers:
        # A zero weight cuts a wire, and a few of them leave nothing to work out: keep the old one.
        weights = like(layer.W, random, signed=True)
        drawn = {"W": np.where(weights == 0, layer.W, weights), "activation": layer.activation}
        if layer.b is not None:
            drawn["b"] = like(as_array(layer.b), random, signed=True).tolist()
        layers.append(drawn)
    # A table of 0s and 1s is a truth table, whose rows are the point of the problem.
    truth_table = network.x.ndim > 1 and len(network.x) > 1 and set(network.x.flat) <= {0, 1}
    return {"layers": layers, "x": network.x if truth_table else like(network.x, random)}
