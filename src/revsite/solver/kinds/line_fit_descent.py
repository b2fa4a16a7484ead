"""One full-batch step of gradient descent on a straight line."""

from random import Random
from typing import Any, Literal

from revsite.fields import Fields
from revsite.i18n import N_, _
from revsite.solver.expressions.nodes import Expression, Name
from revsite.solver.expressions.tex import partial, typed_tex
from revsite.solver.field_types import Real, Vector
from revsite.solver.kinds import loss_and_rate
from revsite.solver.kinds.message_joining import sentences
from revsite.solver.numbers.exact import ZERO
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, listed, total
from revsite.solver.worksheet.model import Worksheet
from revsite.solver.worksheet.printing import tuple_tex

MISTAKES = {
    "update_sign": loss_and_rate.UPHILL,
    "error_sign": (N_("Error reversed"), N_("The error here is prediction minus target, $z - y$.")),
    "no_x": (N_("Input left out"), N_("The gradient for $w$ multiplies each error by its $x$.")),
    "no_rate": (
        N_("Learning rate left out"),
        N_(r"Scale the gradient by $\eta$ before subtracting it."),
    ),
    "other_loss": (
        N_("Gradient of another loss"),
        N_("The factor before the sum depends on the loss: check which one is being minimised."),
    ),
    "no_mean": (
        N_("Sum instead of mean"),
        N_("Divide the sum of squares by the number of points."),
    ),
}
_TASKS = {
    "half_sse": N_(
        "Take one step of gradient descent with learning rate {rate} on half the sum of squared "
        "errors, {loss}."
    ),
    "sse": N_(
        "Take one step of gradient descent with learning rate {rate} on the sum of squared "
        "errors, {loss}."
    ),
    "mse": N_(
        "Take one step of gradient descent with learning rate {rate} on the mean squared "
        "error, {loss}."
    ),
}


class Descent(Fields, frozen=True):
    x: Vector
    y: Vector
    rate: Real
    w: Real = ZERO
    b: Real = ZERO
    loss: Literal["half_sse", "sse", "mse"] = "half_sse"


def work(given: Descent, sheet: WorksheetBuilder) -> Worksheet:
    if len(given.x) != len(given.y):
        message = f"there are {len(given.x)} values of x but {len(given.y)} of y"
        raise SolveError(message, "Give one y for each x.", ("y",))
    x, y = sheet.givens("x", "x", given.x), sheet.givens("y", "y", given.y)
    w, b = sheet.given("w", "w", given.w), sheet.given("b", "b", given.b)
    rate = loss_and_rate.learning_rate(sheet, given.rate)
    points = [f"point{index}" for index in range(len(x))]

    sheet.section = _("Before the step")
    z = _predict(sheet, "", x, w, b, ["before"])
    errors = [
        sheet.cell(f"error.{i}", f"e_{{{i + 1}}}", z[i] - y[i], error_sign=y[i] - z[i])
        for i in range(len(x))
    ]
    rule = _("$e_i = z_i - y_i$: prediction minus target.")
    sheet.step(_("The errors"), rule, errors, map(sheet.ask, errors), focus=points)
    before = _mse(sheet, "", list(errors), "e_i^2", None)

    sheet.section = _("The step")
    dw, db = _gradients(sheet, given.loss, errors, x)
    new_w, new_b = (
        sheet.cell(
            f"new.{old.cell}",
            f"{old.cell}'",
            old - rate * slope,
            update_sign=old + rate * slope,
            no_rate=old - slope,
        )
        for old, slope in ((w, dw), (b, db))
    )
    rule = _(r"Move each parameter against its gradient, scaled by the rate $\eta$.")
    asks = [sheet.ask(new_w, final=True), sheet.ask(new_b, final=True)]
    sheet.step(_("Update"), rule, [new_w, new_b], asks, focus=["after"])

    sheet.section = _("After the step")
    new_z = _predict(sheet, "'", x, new_w, new_b, ["after"])
    gaps: list[Expression] = [a - c for a, c in zip(new_z, y, strict=True)]
    after = _mse(sheet, "'", gaps, "(z'_i - y_i)^2", before)

    sheet.tied = not sheet[dw] or not sheet[db]
    data = listed([f"${tuple_tex(point)}$" for point in zip(given.x, given.y, strict=True)])
    start = _("The line $z = wx + b$ starts at {w} and {b}. The data $(x, y)$ are {data}.")
    task = _(_TASKS[given.loss]).format(
        rate=rf"$\eta = {typed_tex(given.rate)}$",
        loss=f"$L = {loss_and_rate.SQUARED[given.loss]} (z_i - y_i)^2$",
    )
    question = [
        start.format(w=f"$w = {typed_tex(given.w)}$", b=f"$b = {typed_tex(given.b)}$", data=data),
        sentences(
            task,
            sheet.task(
                _("Give the new $w$ and $b$, and the mean squared error (MSE) before and after.")
            ),
        ),
    ]
    results = {"predictions": z, "errors": errors, "mse_before": before, "dw": dw, "db": db}
    results |= {"w": new_w, "b": new_b, "new_predictions": new_z, "mse_after": after}
    lines = (
        figure_data.Line("before", _("Before"), (w.cell,), b.cell),
        figure_data.Line("after", _("After"), (new_w.cell,), new_b.cell),
    )
    inputs = {"x": x, "y": y, "w": w, "b": b, "rate": rate}
    drawing = figure_data.Fit(cell_names(x), cell_names(y), lines)
    return sheet.finish(_("A gradient-descent step"), question, results, inputs, MISTAKES, drawing)


def _predict(
    sheet: WorksheetBuilder, prime: str, x: list[Name], w: Name, b: Name, focus: list[str]
) -> list[Name]:
    z = [sheet.cell(f"z{prime}.{i}", f"z{prime}_{{{i + 1}}}", w * at + b) for i, at in enumerate(x)]
    title = _("Predict again") if prime else _("Predict")
    rule = f"$z{prime}_i = w{prime} x_i + b{prime}$"
    sheet.step(title, rule, z, map(sheet.ask, z), focus=focus)
    return z


def _mse(
    sheet: WorksheetBuilder, prime: str, errors: list[Expression], square: str, before: Name | None
) -> Name:
    symbol, summed = rf"\mathrm{{MSE}}{prime}", loss_and_rate.squared("sse", errors)
    mse = sheet.cell(f"mse{prime}", symbol, loss_and_rate.squared("mse", errors), no_mean=summed)
    remark = ""
    if before:
        fell = sheet[mse] < sheet[before]
        sheet.branches.append(("fell", fell))
        remark = _("The loss fell, so the step helped.") if fell else _("The loss is unchanged.")
        if sheet[mse] > sheet[before]:
            remark = _("The loss rose: the rate is too large, and the step went past the minimum.")
    asks = [ask(_("MSE after") if before else _("MSE before"), [mse], final=True)]
    rule = rf"${symbol} = \frac{{1}}{{n}} \sum {square}$"
    sheet.step(_("The new loss") if before else _("The loss"), rule, [mse], asks, remark)
    return mse


def _gradients(sheet: WorksheetBuilder, loss: str, errors: list[Name], x: list[Name]) -> list[Name]:
    other, count, plain = "half_sse" if loss == "mse" else "mse", len(x), total(errors)
    weighted = total([error * at for error, at in zip(errors, x, strict=True)])
    cells = [
        sheet.cell(
            f"d{name}",
            partial("L", name),
            loss_and_rate.scaled(loss, summed, count),
            other_loss=loss_and_rate.scaled(other, summed, count),
        )
        for name, summed in (("w", weighted), ("b", plain))
    ]
    sheet.slip("no_x", "dw", loss_and_rate.scaled(loss, plain, count))
    factor = loss_and_rate.SLOPES[loss]
    rule = _("By the chain rule, {first} and {second}.").format(
        first=rf"${partial('L', 'w')} = {factor}\sum e_i x_i$",
        second=rf"${partial('L', 'b')} = {factor}\sum e_i$",
    )
    sheet.step(_("The gradients"), rule, cells, map(sheet.ask, cells))
    return cells


def fresh(given: Descent, random: Random) -> dict[str, Any]:
    count = len(given.x)
    lowest = -2 if min(given.x) < 0 else 0
    x = sorted(random.sample(range(lowest, lowest + count + 2), count))
    slope, intercept = random.choice([-1, 1, 2, 2, 3]), random.randint(0, 3)
    y = [slope * at + intercept + random.randint(-1, 1) for at in x]
    start = {"w": random.randint(0, 2), "b": random.randint(-1, 1)} if given.w or given.b else {}
    return {"x": x, "y": y, **start}
