"""One full-batch step of gradient descent on a straight line."""

from random import Random
from typing import Any, Literal

from revsite.solver.expressions.nodes import Expression, Name
from revsite.solver.expressions.tex import partial, typed_tex
from revsite.solver.fields import Fields, Real, Vector
from revsite.solver.kinds import loss_and_rate
from revsite.solver.numbers.exact import ZERO
from revsite.solver.statement import SolveError
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, listed, total
from revsite.solver.worksheet.model import Worksheet
from revsite.solver.worksheet.printing import tuple_tex

MISTAKES = {
    "update_sign": loss_and_rate.UPHILL,
    "error_sign": ("Error reversed", "The error here is prediction minus target, $z - y$."),
    "no_x": ("Input left out", "The slope's gradient weights each error by its $x$."),
    "no_rate": ("Learning rate left out", r"Scale the gradient by $\eta$ before subtracting it."),
    "other_loss": (
        "Gradient of another loss",
        "The factor before the sum depends on the loss: check which one is being minimised.",
    ),
    "no_mean": ("Sum instead of mean", "Divide the sum of squares by the number of points."),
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

    sheet.section = "Before the step"
    z = _predict(sheet, "", x, w, b, ["before"])
    errors = [
        sheet.cell(f"error.{i}", f"e_{{{i + 1}}}", z[i] - y[i], error_sign=y[i] - z[i])
        for i in range(len(x))
    ]
    rule = "$e_i = z_i - y_i$: prediction minus target."
    sheet.step("The errors", rule, errors, map(sheet.ask, errors), focus=points)
    before = _mse(sheet, "", list(errors), "e_i^2", None)

    sheet.section = "The step"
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
    rule = r"Move each parameter against its gradient, scaled by the rate $\eta$."
    asks = [sheet.ask(new_w, final=True), sheet.ask(new_b, final=True)]
    sheet.step("Update", rule, [new_w, new_b], asks, focus=["after"])

    sheet.section = "After the step"
    new_z = _predict(sheet, "'", x, new_w, new_b, ["after"])
    gaps: list[Expression] = [a - c for a, c in zip(new_z, y, strict=True)]
    after = _mse(sheet, "'", gaps, "(z'_i - y_i)^2", before)

    sheet.tied = not sheet[dw] or not sheet[db]
    name, prefix = loss_and_rate.SQUARED[given.loss]
    data = listed([f"${tuple_tex(point)}$" for point in zip(given.x, given.y, strict=True)])
    question = [
        f"The line $z = wx + b$ starts at $w = {typed_tex(given.w)}$ and "
        f"$b = {typed_tex(given.b)}$. The data $(x, y)$ are {data}.",
        rf"Take one step of gradient descent at rate $\eta = {typed_tex(given.rate)}$ on {name}, "
        f"$L = {prefix} (z_i - y_i)^2$. Give the new $w$ and $b$, and the mean squared error "
        "(MSE) before and after.",
    ]
    results = {"predictions": z, "errors": errors, "mse_before": before, "dw": dw, "db": db}
    results |= {"w": new_w, "b": new_b, "new_predictions": new_z, "mse_after": after}
    lines = (
        figure_data.Line("before", "Before", (w.cell,), b.cell),
        figure_data.Line("after", "After", (new_w.cell,), new_b.cell),
    )
    inputs = {"x": x, "y": y, "w": w, "b": b, "rate": rate}
    drawing = figure_data.Fit(cell_names(x), cell_names(y), lines)
    return sheet.finish("A gradient-descent step", question, results, inputs, MISTAKES, drawing)


def _predict(
    sheet: WorksheetBuilder, prime: str, x: list[Name], w: Name, b: Name, focus: list[str]
) -> list[Name]:
    z = [sheet.cell(f"z{prime}.{i}", f"z{prime}_{{{i + 1}}}", w * at + b) for i, at in enumerate(x)]
    title = "Predict again" if prime else "Predict"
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
        remark = "The loss fell, so the step helped." if fell else "The loss is unchanged."
        if sheet[mse] > sheet[before]:
            remark = "The loss rose: the rate is too large, and the step overshot the minimum."
    asks = [ask(f"MSE {'after' if before else 'before'}", [mse], final=True)]
    rule = rf"${symbol} = \frac{{1}}{{n}} \sum {square}$"
    sheet.step("The new loss" if before else "The loss", rule, [mse], asks, remark)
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
    rule = (
        rf"By the chain rule, ${partial('L', 'w')} = {factor}\sum e_i x_i$ and "
        rf"${partial('L', 'b')} = {factor}\sum e_i$."
    )
    sheet.step("The gradients", rule, cells, map(sheet.ask, cells))
    return cells


def fresh(given: Descent, random: Random) -> dict[str, Any]:
    count = len(given.x)
    lowest = -2 if min(given.x) < 0 else 0
    x = sorted(random.sample(range(lowest, lowest + count + 2), count))
    slope, intercept = random.choice([-1, 1, 2, 2, 3]), random.randint(0, 3)
    y = [slope * at + intercept + random.randint(-1, 1) for at in x]
    start = {"w": random.randint(0, 2), "b": random.randint(-1, 1)} if given.w or given.b else {}
    return {"x": x, "y": y, **start}
