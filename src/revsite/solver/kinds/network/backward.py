"""The backward half of a `network` problem: loss, deltas, gradients and the update."""

from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct

from revsite.i18n import N_, _, ngettext
from revsite.message_formatting import counted
from revsite.solver.expressions.nodes import Expression, Name, call, number
from revsite.solver.expressions.tex import partial
from revsite.solver.kinds import loss_and_rate
from revsite.solver.kinds.graph.nodes import slope
from revsite.solver.kinds.message_joining import sentences
from revsite.solver.numbers.values import Scalar, Value
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, listed, total
from revsite.solver.worksheet.printing import tuple_tex

Grid: TypeAlias = list[list[Name]]

MISTAKES = {
    "error_sign": (
        N_("Error reversed"),
        N_(r"The gradient starts from $\hat{y} - y$: output minus target."),
    ),
    "no_slope": (
        N_("Activation's slope left out"),
        N_("Multiply by the activation's own derivative."),
    ),
    "log10": loss_and_rate.LOG10,
    "update_sign": loss_and_rate.UPHILL,
}
_SLOPES = {
    "none": N_("With no activation, that derivative is 1."),
    "relu": N_("A ReLU's derivative is $[z > 0]$: 1 if $z$ is above 0, and otherwise 0."),
    "sigmoid": N_("A sigmoid's derivative is its output times one minus its output."),
    "tanh": N_("The derivative of tanh is one minus its output squared."),
}


class LayerCells(Struct, frozen=True):
    """One layer's cells. `w` is [input][unit]; `inputs`, `net` and `out` have a row per sample."""

    index: int
    mark: str
    activation: str
    inputs: Grid
    w: Grid
    b: list[Name]
    biased: bool
    by_unit: bool
    net: Grid
    out: Grid

    def symbol(self, letter: str, unit: int) -> str:
        """A layer's only unit needs no subscript."""
        return f"{letter}_{{{unit + 1}}}" if len(self.b) > 1 else letter

    def as_written(self, grid: Grid) -> Grid:
        """An [input][unit] grid in the layout that the course gives its weights."""
        return [list(row) for row in zip(*grid, strict=True)] if self.by_unit else grid


def work(
    sheet: WorksheetBuilder,
    passes: list[LayerCells],
    target: Value,
    chosen: str | None,
    results: dict[str, Any],
    inputs: dict[str, Any],
) -> str:
    """Adds the backward pass to `results` and `inputs`, and gives its part of the question."""
    last = passes[-1]
    loss = chosen or ("cross_entropy" if last.activation == "softmax" else "half_sse")
    targets = _checked(passes, target, loss)
    y = inputs["target"] = [
        [sheet.given(f"y.{sample}.{u}", last.symbol("y", u), entry) for u, entry in enumerate(row)]
        for sample, row in enumerate(targets)
    ]
    sheet.section = _("Backward pass")
    results["loss"], formula = _loss(sheet, last, y, loss)
    deltas: Grid = []
    for layer in reversed(passes):
        if layer is last:
            deltas = _output_deltas(sheet, last, y, loss)
        else:
            deltas = _hidden_deltas(sheet, layer, passes[layer.index + 1], deltas)
        results["layers"][layer.index] |= {"delta": deltas, **_gradients(sheet, layer, deltas)}
    stated = listed([f"${tuple_tex(row)}$" for row in targets])
    request = ngettext(
        "With the target {targets} and the loss {loss}, find the loss and its gradients "
        "with respect to the parameters.",
        "With the targets {targets} and the loss {loss}, find the loss and its gradients "
        "with respect to the parameters.",
        len(y),
    )
    facts = ngettext(
        "The target is {targets}, and the loss is {loss}.",
        "The targets are {targets}, and the loss is {loss}.",
        len(y),
    )
    return sheet.task(request, facts).format(targets=stated, loss=formula)


def _checked(passes: list[LayerCells], target: Value, loss: str) -> Any:
    last = passes[-1]
    for layer in passes:
        path = ("layers", layer.index, "activation")
        if layer.activation == "step":
            fix = "Use a sigmoid, or remove `target`."
            raise SolveError("a step has no slope, so backprop cannot train it", fix, path)
        if layer.activation == "softmax" and (layer is not last or loss != "cross_entropy"):
            fix = "Put it last, with `loss: cross_entropy`."
            raise SolveError("backprop cannot go through this softmax", fix, path)
    shape = (len(last.out), len(last.b))
    targets = np.asarray(target, dtype=object)
    if targets.shape != shape and (targets.size != shape[0] * shape[1] or min(shape) > 1):
        fix = f"Give {counted(shape[0], 'row')} of {shape[1]}."
        raise SolveError("the target does not fit the output", fix, ("target",))
    targets = targets.reshape(shape)
    if loss == "cross_entropy":
        if last.activation not in ("sigmoid", "softmax"):
            fix = "End with a sigmoid or a softmax."
            raise SolveError("cross-entropy needs probabilities", fix, ("loss",))
        fix = "Use entries from 0 to 1. For a softmax, each row adds up to 1."
        loss_and_rate.check_probabilities(targets, last.activation == "softmax", fix)
    return targets


def _loss(sheet: WorksheetBuilder, last: LayerCells, y: Grid, loss: str) -> tuple[Name, str]:
    pairs = [pair for rows in zip(last.out, y, strict=True) for pair in zip(*rows, strict=True)]
    if loss == "cross_entropy":
        shares: list[tuple[Expression, Expression]] = [(t, p) for p, t in pairs if sheet[t]]
        formula = r"$L = -\sum y \ln \hat{y}$"
        if last.activation == "sigmoid":
            shares += [(number(1) - t, number(1) - p) for p, t in pairs if sheet[t] != 1]
            formula = r"$L = -\sum (y \ln \hat{y} + (1 - y) \ln(1 - \hat{y}))$"
        right, wrong = (-total([t * call(log, p) for t, p in shares]) for log in ("log", "log10"))
        cell = sheet.cell("loss", "L", right, len(y) > 1, log10=wrong)
    else:
        formula = rf"$L = {loss_and_rate.SQUARED[loss]} (\hat{{y}} - y)^2$"
        cell = sheet.cell(
            "loss", "L", loss_and_rate.squared(loss, [p - t for p, t in pairs]), len(y) > 1
        )
    sheet.step(_("The loss"), formula, [cell], [sheet.ask(cell, final=True)])
    return cell, formula


def _through(layer: LayerCells, sample: int, unit: int, upstream: Expression) -> Expression:
    if layer.activation == "none":
        return upstream
    node = call(layer.activation, layer.net[sample][unit])
    return upstream * slope(node, 0, layer.out[sample][unit])


def _deltas(
    sheet: WorksheetBuilder, layer: LayerCells, upstream: list[list[Any]], rule: str, flat: bool
) -> Grid:
    """`upstream` is the gradient at the layer's outputs or, if `flat`, already at its sums."""
    deltas: Grid = []
    for sample, row in enumerate(upstream):
        deltas.append([])
        for unit, gradient in enumerate(row):
            name = f"delta{layer.index}.{sample}.{unit}"
            delta = gradient if flat else _through(layer, sample, unit, gradient)
            mistaken = {} if delta is gradient else {"no_slope": gradient}
            symbol = layer.symbol(rf"\delta{layer.mark}", unit)
            deltas[-1].append(sheet.cell(name, symbol, delta, False, **mistaken))
        asks = [ask(rf"$\delta{layer.mark}$", deltas[-1], form="array")]
        title = _("The gradient with respect to the sums of layer {layer}")
        if len(upstream) > 1:
            title = _("Input {sample}: the gradient with respect to the sums of layer {layer}")
        title = title.format(layer=layer.index + 1, sample=sample + 1)
        sheet.step(title, rule, deltas[-1], asks, focus=[f"layer{layer.index}"])
    return deltas


def _output_deltas(sheet: WorksheetBuilder, last: LayerCells, y: Grid, loss: str) -> Grid:
    flat, count = loss == "cross_entropy", len(y) * len(y[0])
    errors = [
        [
            p - t if flat else loss_and_rate.scaled(loss, p - t, count)
            for p, t in zip(*rows, strict=True)
        ]
        for rows in zip(last.out, y, strict=True)
    ]
    error = rf"${'' if flat else loss_and_rate.SLOPES[loss]}(\hat{{y}} - y)$"
    if not flat:
        rule = _("{delta} is {error} times the activation's derivative.")
        rule = sentences(rule, _(_SLOPES[last.activation]))
    elif last.activation == "softmax":
        rule = _("For a softmax with cross-entropy, {delta} is {error}.")
    else:
        rule = _("For a sigmoid with cross-entropy, {delta} is {error}.")
    rule = rule.format(delta=rf"$\delta = {partial('L', 'z')}$", error=error)
    deltas = _deltas(sheet, last, errors, rule, flat)
    for delta in (delta for row in deltas for delta in row):
        sheet.slip("error_sign", delta.cell, call("negative", sheet.cells[delta.cell].expression))
    return deltas


def _hidden_deltas(
    sheet: WorksheetBuilder, layer: LayerCells, above: LayerCells, deltas: Grid
) -> Grid:
    upstream = [
        [total([w * delta for w, delta in zip(out, row, strict=True)]) for out in above.w]
        for row in deltas
    ]
    rule = sentences(
        _(r"For each unit, add up weight times $\delta$ over the next layer's units."),
        _("Multiply that by the derivative of the unit's activation."),
        _(_SLOPES[layer.activation]),
    )
    return _deltas(sheet, layer, upstream, rule, flat=False)


def _gradients(sheet: WorksheetBuilder, layer: LayerCells, deltas: Grid) -> dict[str, Any]:
    several = len(deltas) > 1

    def gradient(of: Name, terms: list[Any]) -> Name:
        return sheet.cell(f"grad.{of.cell}", partial("L", sheet.symbol(of)), total(terms), several)

    def of_weight(source: int, unit: int) -> Name:
        terms = [x[source] * row[unit] for x, row in zip(layer.inputs, deltas, strict=True)]
        return gradient(layer.w[source][unit], terms)

    units = range(len(layer.b))
    dw = layer.as_written([[of_weight(i, unit) for unit in units] for i in range(len(layer.w))])
    db = [gradient(layer.b[u], [row[u] for row in deltas]) for u in units if layer.biased]
    rule = sentences(
        _(r"A weight's gradient is its input times its unit's $\delta$."),
        _(r"A bias's gradient is the $\delta$ itself.") * bool(db),
        _("Add up over all the samples.") * several,
    )
    labels = [f"${partial('L', name + layer.mark)}$" for name in "Wb"]
    title = _("The gradients of layer {number}").format(number=layer.index + 1)
    _parameter_step(sheet, layer, title, rule, labels, dw, db)
    return {"dW": dw} | ({"db": db} if db else {})


def _parameter_step(
    sheet: WorksheetBuilder,
    layer: LayerCells,
    title: str,
    rule: str,
    labels: list[str],
    w: Grid,
    b: list[Name],
) -> None:
    asks = [ask(labels[0], *w, form="array", final=True)]
    asks += [ask(labels[1], b, form="array", final=True)] if b else []
    cells = [*(cell for row in w for cell in row), *b]
    sheet.step(title, rule, cells, asks, focus=[f"layer{layer.index}"])


def update(
    sheet: WorksheetBuilder, passes: list[LayerCells], rate: Scalar, layers: list[dict[str, Any]]
) -> Name:
    """Adds the new weights and biases to `layers`, and gives the rate's cell."""
    sheet.section = _("Update")
    eta = loss_and_rate.learning_rate(sheet, rate)

    def moved(old: Name) -> Name:
        change = eta * Name(f"grad.{old.cell}")
        symbol = f"{{{sheet.symbol(old)}}}'"
        return sheet.cell(f"new.{old.cell}", symbol, old - change, update_sign=old + change)

    for layer, result in zip(passes, layers, strict=True):
        w = layer.as_written([[moved(old) for old in row] for row in layer.w])
        b = [moved(old) for old in layer.b if layer.biased]
        result |= {"W": w} | ({"b": b} if b else {})
        rule = _(r"Subtract $\eta$ times each parameter's gradient.")
        labels = [_("New {name}").format(name=f"${name}{layer.mark}$") for name in "Wb"]
        title = _("Update layer {number}").format(number=layer.index + 1)
        _parameter_step(sheet, layer, title, rule, labels, w, b)
    return eta
