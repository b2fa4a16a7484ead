"""Any subject: named inputs, then named steps over numbers and arrays."""

from typing import Annotated

import numpy as np
from msgspec import field, structs

from revsite import limits
from revsite.fields import Fields, Shorthand
from revsite.messages import _
from revsite.solver.expressions.evaluation import evaluate, finished
from revsite.solver.expressions.nodes import Call, Expression, call
from revsite.solver.expressions.reading import Known, read
from revsite.solver.expressions.tex import symbol
from revsite.solver.expressions.unit_conversions import converted_unit
from revsite.solver.field_types import Between, Numbers, at, numbers
from revsite.solver.kinds.formula.common_mistakes import MISTAKES
from revsite.solver.kinds.formula.steps import MOST_BOXES, StepWriter, fits_boxes
from revsite.solver.numbers.values import Shape
from revsite.solver.operations.scalar_functions import order
from revsite.solver.statement import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder, listed
from revsite.solver.worksheet.model import Worksheet
from revsite.solver.worksheet.printing import stated, unit_tex
from revsite.spelling import suggest


class Given(Shorthand, frozen=True):
    value: Numbers
    say: str = ""
    tex: str = ""
    unit: str = ""


class Line(Shorthand, frozen=True):
    expr: str
    say: str = ""
    tex: str = ""
    unit: str = ""


class Formula(Fields, frozen=True):
    let: dict[str, Line]
    inputs: dict[str, Given] = field(default_factory=dict)
    ask: tuple[str, ...] = ()
    figures: Annotated[int, Between(1, limits.PLACES)] | None = None


def work(formula: Formula, sheet: WorksheetBuilder) -> Worksheet:
    if not formula.let:
        raise SolveError("there are no steps", "Add one, such as `area: pi*r^2`.", ("let",))
    wanted = formula.ask or (list(formula.let)[-1],)
    for index, name in enumerate(wanted):
        if name not in formula.let:
            fix = suggest(name, formula.let, "Ask for one of the steps of `let`.")
            raise SolveError(f'no step called "{name}"', fix, ("ask", index))
    writer = StepWriter(sheet)
    for name, given in formula.inputs.items():
        writer.given(name, given.tex.strip("$ ") or symbol(name), given.value, given.unit)
    for name, line in formula.let.items():
        with at("let", name):
            _work_line(name, line, writer, name in wanted)
    for index, name in enumerate(formula.ask):
        if not fits_boxes(writer.values[name]):
            fix = f"Ask for a number, or a vector or matrix of 1 to {MOST_BOXES} entries."
            raise SolveError(f'"{name}" does not fit in answer boxes', fix, ("ask", index))
    results = {name: writer.cells(name) for name in formula.let}
    inputs = {name: writer.cells(name) for name in formula.inputs}
    question = _question(formula, wanted, writer)
    worked = sheet.finish(_("Calculation"), question, results, inputs, MISTAKES)
    figures = formula.figures or sheet.conventions.figures
    return structs.replace(worked, figures=figures, known=writer.known)


def _question(formula: Formula, wanted: tuple[str, ...], writer: StepWriter) -> list[str]:
    givens = [
        _described(
            f"${stated(writer.symbols[name], given.value)}{unit_tex(given.unit)}$", given.say
        )
        for name, given in formula.inputs.items()
    ]
    sought = listed(
        [
            _described(f"${writer.symbols[name]}$", _noun_phrase(formula.let[name].say))
            for name in dict.fromkeys(wanted)
        ]
    )
    # With no words for a step, its formula is all that says what is being asked.
    rules = [
        f"${writer.rules[x]}$" for x, line in formula.let.items() if not _noun_phrase(line.say)
    ]
    find = _("Find {results}, where {rules}.") if rules else _("Find {results}.")
    let = [_("Let {inputs}.").format(inputs=listed(givens))] if givens else []
    return [*let, find.format(results=sought, rules=listed(rules))]


def _described(maths: str, words: str) -> str:
    return _("{maths} ({words})").format(maths=maths, words=words) if words else maths


def _noun_phrase(say: str) -> str:
    """A step's words, if they name a thing. A whole sentence is an instruction."""
    if say.endswith("."):
        return ""
    # Any other capital may be a name's, as in "Bayes' rule".
    plain = say.startswith(("The ", "A ", "An ", "Its ", "Their "))
    return say[0].lower() + say[1:] if plain else say


def _work_line(name: str, line: Line, writer: StepWriter, final: bool) -> None:
    if name in writer.known:
        raise SolveError(f'"{name}" is already an input', "Give this step another name.")
    expression = read(line.expr, line.unit, writer.known, writer.sheet.conventions)
    value = finished(evaluate(expression, writer.values))
    if isinstance(value, Shape):
        value, expression = numbers(list(value), ()), call("array", expression)
    unit = line.unit or converted_unit(expression)
    tex = line.tex.strip("$ ") or symbol(name)
    title = line.say or _("Find {result}").format(result=f"${tex}$")
    writer.step(name, tex, Known(value, unit, expression), title, final)
    _note_branch(name, expression, writer)


def _note_branch(name: str, expression: Expression, writer: StepWriter) -> None:
    match expression:
        case Call("min" | "max" | "relu" | "step", operands) if len(operands) <= 2:
            a, b = (*(evaluate(side, writer.values) for side in operands), 0.0)[:2]
            if not np.ndim(a) and not np.ndim(b):
                writer.sheet.branches.append((name, order(a, b) > 0))
                writer.sheet.tied |= not order(a, b)
