"""Softmax and cross-entropy, from the logits to their gradient."""

from random import Random
from typing import Any

import numpy as np

from revsite.fields import Fields
from revsite.i18n import N_, _
from revsite.solver.expressions.nodes import Expression, Name, call
from revsite.solver.expressions.tex import partial
from revsite.solver.field_types import Numbers, Vector
from revsite.solver.kinds.loss_and_rate import LOG10, check_probabilities
from revsite.solver.kinds.message_joining import sentences
from revsite.solver.numbers.exact import ONE, ZERO
from revsite.solver.operations.array_functions import Array, as_array
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants.nearby_numbers import like
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, cell_names, total
from revsite.solver.worksheet.model import Worksheet
from revsite.solver.worksheet.printing import tuple_tex

MISTAKES = {
    "log10": LOG10,
    "wrong_class": (
        N_("Wrong class"),
        N_("The loss uses the probability of the true class, even when another is more likely."),
    ),
    "no_exp": (
        N_("Logits not exponentiated"),
        N_("Softmax divides $e^z$ by the sum of the $e^z$."),
    ),
    "no_minus": (
        N_("Missing minus sign"),
        N_("The loss is minus the log, so it is never negative."),
    ),
    "gradient_sign": (N_("Gradient reversed"), N_("The gradient is probability minus target.")),
}
# Past this, e^z is no number to write down, so the largest logit is subtracted first.
_LARGE = 12


class Softmax(Fields, frozen=True):
    logits: Vector
    target: Numbers


def _target(softmax: Softmax) -> Array:
    target, classes = softmax.target, len(softmax.logits)
    if classes < 2:
        raise SolveError("softmax needs at least two logits", "Add a class.", ("logits",))
    if not isinstance(target, np.ndarray) and target in range(classes):
        return as_array([ONE if index == target else ZERO for index in range(classes)])
    if not isinstance(target, np.ndarray) or target.shape != (classes,):
        fix = f"Give {classes} probabilities, or the true class as an index from 0."
        raise SolveError(f"the target does not fit {classes} logits", fix, ("target",))
    fix = "Use entries from 0 to 1 that add up to 1, such as [0, 1] or [1/3, 2/3]."
    check_probabilities(target[None], True, fix)
    return target


def work(softmax: Softmax, sheet: WorksheetBuilder) -> Worksheet:
    target = _target(softmax)
    z, y = sheet.givens("z", "z", softmax.logits), sheet.givens("y", "y", target)
    classes = range(len(z))
    everything = [f"class{k}" for k in classes]
    shifted = max(map(abs, softmax.logits)) > _LARGE
    powers: list[Expression] = list(z)
    if shifted:
        peak = sheet.cell("peak", "m", call("max", *z))
        powers = [logit - peak for logit in z]
        rule = _(
            "Softmax does not change if the same amount is subtracted from every logit, "
            "so subtract the largest."
        )
        sheet.step(_("Shift the logits"), rule, [peak], [sheet.ask(peak)])

    exps = [
        sheet.cell(f"exp.{k}", f"u_{{{k + 1}}}", call("exp", powers[k]), no_exp=z[k])
        for k in classes
    ]
    formula = "$u_k = e^{z_k - m}$" if shifted else "$u_k = e^{z_k}$"
    rule = _("{formula}, which makes every score positive.").format(formula=formula)
    sheet.step(_("Exponentiate each logit"), rule, exps, map(sheet.ask, exps), focus=everything)
    exp_sum = sheet.cell("exp_sum", "S", total(exps))
    sheet.step(_("Add them up"), r"$S = \sum_k u_k$", [exp_sum], [sheet.ask(exp_sum)])
    probs = [sheet.cell(f"probs.{k}", f"p_{{{k + 1}}}", exps[k] / exp_sum) for k in classes]
    predicted = sheet.cell("predicted", r"\hat{k}", call("first_largest", *z))
    best = int(sheet[predicted])
    sheet.step(
        _("Divide by the sum"),
        _("$p_k = u_k / S$, so that the probabilities add up to 1."),
        probs,
        [sheet.ask(prob, final=True) for prob in probs],
        _("The largest is {probability}, so that class is the prediction.").format(
            probability=f"$p_{{{best + 1}}}$"
        ),
        everything,
    )
    stable = [call("log", exp_sum) - power for power in powers] if shifted else []
    loss = _loss(sheet, y, probs, stable, best)
    gradients = [
        sheet.cell(
            f"grad.{k}",
            partial("L", f"z_{{{k + 1}}}"),
            probs[k] - y[k],
            gradient_sign=y[k] - probs[k],
        )
        for k in classes
    ]
    rule = _("For softmax with cross-entropy, {formula}.").format(
        formula=f"${partial('L', 'z_k')} = p_k - y_k$"
    )
    asks = [sheet.ask(gradient, final=True) for gradient in gradients]
    sheet.step(
        _("The gradient with respect to the logits"), rule, gradients, asks, focus=everything
    )

    sheet.branches.append(("predicted", target[best] == target.max()))
    sheet.tied = list(softmax.logits).count(softmax.logits[best]) > 1
    question = [
        _("A classifier gives the logits {logits}, and the target is {target}.").format(
            logits=f"$z = {tuple_tex(softmax.logits)}$", target=f"$y = {tuple_tex(target)}$"
        ),
        sheet.task(
            _(
                "Find the softmax probabilities, the cross-entropy loss, and its gradient "
                "with respect to the logits."
            )
        ),
    ]
    results = {} if shifted else {"exp": exps, "exp_sum": exp_sum}
    results |= {"probs": probs, "loss": loss, "grad_logits": gradients, "predicted": predicted}
    drawing = figure_data.Bars(cell_names(z), cell_names(probs), cell_names(y))
    inputs = {"logits": z, "target": y}
    return sheet.finish(
        _("Softmax and cross-entropy"), question, results, inputs, MISTAKES, drawing
    )


def _loss(
    sheet: WorksheetBuilder, y: list[Name], probs: list[Name], stable: list[Any], predicted: int
) -> Name:
    """`stable` has each −ln p in a form that survives a probability too small to hold."""
    true = [k for k, share in enumerate(y) if sheet[share]]

    def summed(log: str) -> Expression:
        logs = [call(log, probs[k]) for k in true]
        return (
            logs[0]
            if len(true) == 1
            else total([y[k] * x for k, x in zip(true, logs, strict=True)])
        )

    rule = r"$L = -\sum_k y_k \ln p_k$."
    if len(true) == 1:
        rule = sentences(rule, _("The target is one-hot, so only the true class's term is left."))
    right: Expression = -summed("log")
    wrong = {"log10": -summed("log10"), "no_minus": summed("log")}
    if stable:
        right = stable[true[0]] if len(true) == 1 else total([y[k] * stable[k] for k in true])
        wrong = {"log10": right / call("log", 10), "no_minus": -right}
        rule = sentences(
            rule, _(r"Write $-\ln p_k$ as $\ln S - (z_k - m)$, which works however small $p_k$ is.")
        )
    other = predicted if true != [predicted] else (predicted + 1) % len(y)
    wrong["wrong_class"] = stable[other] if stable else -call("log", probs[other])
    loss = sheet.cell("loss", "L", right, False, **wrong)
    focus = [f"class{k}" for k in true]
    sheet.step(
        _("The cross-entropy loss"), rule, [loss], [sheet.ask(loss, final=True)], focus=focus
    )
    return loss


def fresh(softmax: Softmax, random: Random) -> dict[str, Any]:
    target, logits = _target(softmax), softmax.logits
    offset = min(logits) // 1 if min(map(abs, logits)) > _LARGE else 0
    drawn = like(logits - offset, random, reach=len(logits) + 3, signed=True)
    return {"logits": drawn + offset, "target": random.sample(list(target), len(target))}
