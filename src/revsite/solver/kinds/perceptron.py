"""Perceptron training: every update of the first epoch, then the later epochs in brief."""

from random import Random
from typing import Annotated, Any

from revsite import limits
from revsite.fields import Fields
from revsite.i18n import N_, _, ngettext
from revsite.solver.expressions.nodes import Name, call
from revsite.solver.expressions.tex import typed_tex
from revsite.solver.field_types import Between, Real, Rows, Vector
from revsite.solver.kinds.loss_and_rate import learning_rate
from revsite.solver.kinds.message_joining import sentences
from revsite.solver.numbers.exact import ONE, ZERO, whole
from revsite.solver.operations.array_functions import as_array
from revsite.solver.operations.table import apply
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, listed, table, total
from revsite.solver.worksheet.model import Worksheet
from revsite.solver.worksheet.printing import tuple_tex

MISTAKES = {
    "update_sign": (
        N_("Update with the wrong sign"),
        N_(r"The error is $y - \hat{y}$, target minus prediction, and the update is added."),
    ),
    "zero_is_negative": (
        N_("Zero taken as class 0"),
        N_(r"The output is 1 when $z \ge 0$, 0 included."),
    ),
    "no_bias_update": (
        N_("Bias not updated"),
        N_("The bias moves too, as a weight whose input is 1."),
    ),
    "no_rate": (N_("Learning rate left out"), N_(r"Every change is scaled by the rate $\eta$.")),
}


class Perceptron(Fields, frozen=True):
    x: Rows
    y: Vector
    w: Vector | None = None
    b: Real = ZERO
    rate: Real = ONE
    max_epochs: Annotated[int, Between(1, limits.EPOCHS)] = 20


def _data(given: Perceptron) -> tuple[Any, Any]:
    x = given.x.reshape(len(given.x), -1)
    w = as_array([ZERO] * x.shape[1]) if given.w is None else given.w
    if len(given.y) != len(x):
        message = f"there are {len(x)} samples but {len(given.y)} labels"
        raise SolveError(message, "Give one label for each row of x.", ("y",))
    if any(label not in (0, 1) for label in given.y):
        raise SolveError("a perceptron's labels are 0 and 1", "Write 0 for −1.", ("y",))
    if len(w) != x.shape[1]:
        message = f"{len(w)} weights do not fit {x.shape[1]} inputs"
        raise SolveError(message, "Give one weight for each entry of a sample.", ("w",))
    return x, w


def work(given: Perceptron, sheet: WorksheetBuilder) -> Worksheet:
    samples, start = _data(given)
    x = [sheet.givens(f"x.{index}", "x", row) for index, row in enumerate(samples)]
    y = [sheet.given(f"y.{index}", "y", label) for index, label in enumerate(given.y)]
    rate = learning_rate(sheet, given.rate)
    w, b = sheet.givens("w", "w", start), sheet.given("b", "b", given.b)
    inputs = {"x": x, "y": y, "w": w, "b": b, "rate": rate, "max_epochs": given.max_epochs}
    lines = [figure_data.Line("start", _("At the start"), cell_names(w), b.cell)]

    sheet.section = _("Epoch 1")
    updates = []
    for index in range(len(x)):
        updates.append(_update(sheet, index, x[index], y[index], w, b, rate, index == len(x) - 1))
        w, b = updates[-1]["w"], updates[-1]["b"]
    mistakes = sum(sheet[u["predicted"]] != sheet[t] for u, t in zip(updates, y, strict=True))
    _tabulate(sheet, updates, x, y, mistakes)
    lines.append(
        figure_data.Line(
            "epoch1", _("After epoch {number}").format(number=1), cell_names(w), b.cell
        )
    )

    epochs = [
        {"mistakes": mistakes, "w": w, "b": b},
        *_later(sheet, given, samples, w, b, mistakes),
    ]
    converged = not epochs[-1]["mistakes"]
    if len(epochs) > 1:
        w, b = epochs[-1]["w"], epochs[-1]["b"]
        lines.append(
            figure_data.Line(
                "end", _("After epoch {number}").format(number=len(epochs)), cell_names(w), b.cell
            )
        )
        _summarise(sheet, epochs, converged)
    sheet.tied = not mistakes
    data = [f"${tuple_tex(row)} \\to {label}$" for row, label in zip(samples, given.y, strict=True)]
    start_and_data = _(
        "It starts at {w} and {b}, with learning rate {rate}. The samples, in order, are {samples}."
    ).format(
        w=f"$w = {tuple_tex(start)}$",
        b=f"$b = {typed_tex(given.b)}$",
        rate=rf"$\eta = {typed_tex(given.rate)}$",
        samples=listed(data),
    )
    question = [
        sentences(
            _(r"A perceptron outputs 1 when $z = w \cdot x + b \ge 0$, and otherwise 0."),
            start_and_data,
        ),
        sheet.task(
            _("Train it for one epoch, and give $w$ and $b$ at the end."),
            _("It is trained for one epoch."),
        ),
    ]
    results = {"converged": converged, "epochs_run": len(epochs), "w": w, "b": b}
    results |= {"first_epoch": updates, "after_each_epoch": epochs}
    drawing = figure_data.Boundary(tuple(map(cell_names, x)), cell_names(y), tuple(lines))
    return sheet.finish(_("Perceptron training"), question, results, inputs, MISTAKES, drawing)


def _update(
    sheet: WorksheetBuilder,
    index: int,
    x: list[Name],
    y: Name,
    w: list[Name],
    b: Name,
    rate: Name,
    last: bool,
) -> dict[str, Any]:
    name, focus = f"sample{index}", [f"point{index}"]
    z = sheet.cell(f"{name}.z", "z", total([*(a * c for a, c in zip(w, x, strict=True)), b]))
    guess = sheet.cell(
        f"{name}.predicted", r"\hat{y}", call("step", z), zero_is_negative=call("greater", z, 0)
    )
    right = sheet[guess] == sheet[y]
    verdict = _("The label is {label}, so this is a mistake.")
    if right:
        verdict = _("The label is {label}, so this is right.")
    sheet.step(
        _("Sample {number}: predict for {sample}").format(
            number=index + 1, sample=f"$x = {tuple_tex(sheet[entry] for entry in x)}$"
        ),
        _(r"$z = w \cdot x + b$, and $\hat{y}$ is 1 if $z \ge 0$."),
        [z, guess],
        [sheet.ask(z), sheet.ask(guess)],
        verdict.format(label=sheet[y]),
        focus,
    )
    error, moved = y - guess, []
    for position, (old, entry) in enumerate([*zip(w, x, strict=True), (b, None)]):
        change, unscaled = (rate * error * entry, error * entry) if entry else (rate * error, error)
        mistaken = {"update_sign": old - change}
        mistaken |= {} if sheet[rate] == 1 else {"no_rate": old + unscaled}
        mistaken |= {} if entry else {"no_bias_update": old + 0}
        cell, symbol = f"{name}.weight.{position}", f"w_{{{position + 1}}}" if entry else "b"
        moved.append(sheet.cell(cell, symbol, old + change, True, **mistaken))
    sheet.step(
        _("Sample {number}: update, with {label}").format(
            number=index + 1, label=f"$y = {sheet[y]}$"
        ),
        _(r"$w \leftarrow w + \eta\,(y - \hat{y})\,x$ and $b \leftarrow b + \eta\,(y - \hat{y})$."),
        moved,
        [ask("$w$", moved[:-1], form="array", final=last), sheet.ask(moved[-1], final=last)],
        _("A right prediction changes nothing.") if right else "",
        focus,
    )
    return {"z": z, "predicted": guess, "w": moved[:-1], "b": moved[-1]}


def _weights(sheet: WorksheetBuilder, state: dict[str, Any]) -> list[str]:
    return [f"$({', '.join(map(sheet.tex, state['w']))})$", f"${sheet.tex(state['b'])}$"]


def _tabulate(
    sheet: WorksheetBuilder,
    updates: list[dict[str, Any]],
    x: list[Any],
    y: list[Name],
    mistakes: int,
) -> None:
    rows = [
        [
            f"${tuple_tex(sheet[entry] for entry in sample)}$",
            *(f"${sheet.tex(cell)}$" for cell in (label, update["z"], update["predicted"])),
            *_weights(sheet, update),
        ]
        for update, sample, label in zip(updates, x, y, strict=True)
    ]
    remark = _("The epoch had no mistake, so training stops.")
    if mistakes:
        remark = ngettext(
            "The epoch had {count} mistake, so training is not over.",
            "The epoch had {count} mistakes, so training is not over.",
            mistakes,
        ).format(count=mistakes)
    summary = table(["$x$", "$y$", "$z$", r"$\hat{y}$", _("$w$ after"), _("$b$ after")], rows)
    rule = _("Training stops only after a whole epoch without a mistake.")
    sheet.step(_("The epoch in one table"), rule, [], [], remark, ["epoch1"], summary)


def _later(
    sheet: WorksheetBuilder, given: Perceptron, samples: Any, w: list[Name], b: Name, mistakes: int
) -> list[dict[str, Any]]:
    """These are only reported, so their sums are not kept as cells."""
    weights = [sheet[cell] for cell in (*w, b)]
    rows = [[*row, ONE] for row in samples.tolist()]
    epochs: list[dict[str, Any]] = []
    outcomes: dict[tuple[Any, ...], tuple[list[Any], int]] = {}
    while mistakes and len(epochs) + 1 < given.max_epochs:
        # Data that no line separates soon repeats its epochs.
        if (state := tuple(weights)) not in outcomes:
            outcomes[state] = _epoch(weights, rows, given)
        weights, mistakes = outcomes[state]
        *after, bias = sheet.givens(f"epoch{len(epochs) + 2}", "w", weights)
        epochs.append({"mistakes": mistakes, "w": after, "b": bias})
    return epochs


def _epoch(weights: list[Any], rows: list[list[Any]], given: Perceptron) -> tuple[list[Any], int]:
    mistakes = 0
    for row, label in zip(rows, given.y, strict=True):
        z = apply("add", [apply("multiply", pair) for pair in zip(weights, row, strict=True)])
        if apply("step", [z]) != label:
            mistakes += 1
            scale = given.rate if label else -given.rate
            changes = [apply("multiply", [scale, entry]) for entry in row]
            weights = [apply("add", pair) for pair in zip(weights, changes, strict=True)]
    return weights, mistakes


def _summarise(sheet: WorksheetBuilder, epochs: list[dict[str, Any]], converged: bool) -> None:
    sheet.section = _("Later epochs")
    rows = [
        [str(count), str(epoch["mistakes"]), *_weights(sheet, epoch)]
        for count, epoch in enumerate(epochs, 1)
    ]
    remark = _("Epoch {number} is the first without a mistake: the perceptron has converged.")
    if not converged:
        remark = _(
            "In epoch {number} it still makes mistakes. "
            "If no line separates the classes, it never stops."
        )
    remark = remark.format(number=len(epochs))
    summary = table([_("Epoch"), _("Mistakes"), _("$w$ after"), _("$b$ after")], rows)
    rule = _("Repeat the same rule over the samples, in the same order.")
    sheet.step(_("Keep training"), rule, [], [], remark, ["end"], summary, folded=True)


def fresh(given: Perceptron, random: Random) -> dict[str, Any]:
    """The samples stay, since they are often the point: a logic gate. The start moves."""
    unit = given.rate if isinstance(given.rate, float) or given.rate < 1 else ONE
    *w, b = (unit * whole(random.randint(-2, 2)) for _weight in range(len(_data(given)[1]) + 1))
    return {"w": w, "b": b}
