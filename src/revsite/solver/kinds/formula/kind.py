"""Any subject: named inputs, then named steps over numbers and arrays."""

from typing import Annotated, Any

import numpy as np
from msgspec import field, structs

from revsite import limits
from revsite.solver.expressions import tex as notation
from revsite.solver.expressions.angles import is_degrees
from revsite.solver.expressions.evaluation import evaluate, finished, names_in, rewrite
from revsite.solver.expressions.nodes import Call, Expression, Name, call
from revsite.solver.expressions.reading import Known, read
from revsite.solver.expressions.tex import symbol, symbol_piece
from revsite.solver.fields import Between, Fields, Numbers, Shorthand, at, numbers
from revsite.solver.kinds.formula.common_mistakes import MISTAKES, slips
from revsite.solver.numbers.values import Shape
from revsite.solver.operations.scalar_functions import order
from revsite.solver.statement import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, listed
from revsite.solver.worksheet.model import Cell, Worksheet
from revsite.solver.worksheet.printing import stated, unit_tex
from revsite.spelling import suggest

_MOST_BOXES = 36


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
    inputs = {
        name: sheet.given(name, given.tex.strip("$ ") or symbol(name), given.value, given.unit)
        for name, given in formula.inputs.items()
    }
    for name, line in formula.let.items():
        with at("let", name):
            _work_line(name, line, sheet, name in wanted)
    for index, name in enumerate(formula.ask):
        if not _fits_boxes(sheet.values[name]):
            fix = f"Ask for a number, or a vector or matrix of 1 to {_MOST_BOXES} entries."
            raise SolveError(f'"{name}" does not fit in answer boxes', fix, ("ask", index))
    givens = [
        f"${stated(sheet.symbol(inputs[name]), given.value)}{unit_tex(given.unit)}$"
        + (given.say and f" ({given.say})")
        for name, given in formula.inputs.items()
    ]
    sought = [
        f"${sheet.cells[name].symbol}$" + _aside(formula.let[name].say)
        for name in dict.fromkeys(wanted)
    ]
    # With no words for a step, its formula is all that says what is being asked.
    defined = [
        f"${_equation(name, sheet)}$" for name, line in formula.let.items() if not _aside(line.say)
    ]
    question = [f"Let {listed(givens)}."] if givens else []
    question.append(f"Find {listed(sought)}" + (f", where {listed(defined)}." if defined else "."))
    results = {name: Name(name) for name in formula.let}
    worked = sheet.finish("Calculation", question, results, inputs, MISTAKES)
    return structs.replace(worked, figures=formula.figures or sheet.conventions.figures)


def _aside(say: str) -> str:
    """A step's words in brackets, if they name a thing. A whole sentence is an instruction."""
    if not say or say.endswith("."):
        return ""
    # Any other capital may be a name's, as in "Bayes' rule".
    plain = say.startswith(("The ", "A ", "An ", "Its ", "Their "))
    return f" ({say[0].lower() + say[1:] if plain else say})"


def _equation(name: str, sheet: WorksheetBuilder) -> str:
    cell = sheet.cells[name]
    assert cell.expression is not None

    def marked(part: Expression) -> Expression:
        match part:
            # The angle's own value carries the degree sign.
            case Call("sin" | "cos" | "tan" as function, (Call("radians", (Name(a),)),)):
                if is_degrees(sheet.cells[a].unit):
                    return call(function, Name(a))
            # Between two arrays, × would read as a cross or a matrix product.
            case Call("multiply", (Name(a), Name(b))):
                if np.ndim(sheet.values[a]) and np.ndim(sheet.values[b]):
                    return call("hadamard", *part.operands)
            # And a matrix's power would read as a repeated matrix product.
            case Call("power", (base, _)):
                over_matrices = any(np.ndim(sheet.values[x]) == 2 for x in names_in(base))
                if over_matrices and np.ndim(evaluate(base, sheet.values)) == 2:
                    return call("hadamard_power", *part.operands)
        return part

    shown = rewrite(cell.expression, marked)
    rule = notation.tex(shown, lambda x: symbol_piece(sheet.cells[x].symbol))
    return f"{cell.symbol} = {rule}"


def _work_line(name: str, line: Line, sheet: WorksheetBuilder, final: bool) -> None:
    if name in sheet.cells:
        raise SolveError(f'"{name}" is already an input', "Give this step another name.")
    known = {x: Known(cell.value, cell.unit, cell.expression) for x, cell in sheet.cells.items()}
    expression = read(line.expr, line.unit, known, sheet.conventions)
    value = finished(evaluate(expression, sheet.values))
    if isinstance(value, Shape):
        value, expression = numbers(list(value), ()), call("array", expression)
    tex = line.tex.strip("$ ") or symbol(name)
    cell = sheet.add(Cell(name, tex, expression, value, line.unit, terse=True))
    for mistake, wrong in slips(expression):
        if _same_shape(wrong, sheet, value):
            sheet.slip(mistake, name, wrong)
    _note_choices(name, expression, sheet)
    form: Any = "array" if np.ndim(value) else "number"
    label = f"${sheet.symbol(cell)}$"
    asks = [ask(label, [cell], form=form, final=final)] if _fits_boxes(value) else []
    sheet.step(line.say or f"Find {label}", f"${_equation(name, sheet)}$", [cell], asks)


def _fits_boxes(value: Any) -> bool:
    return 0 < np.size(value) <= _MOST_BOXES and np.ndim(value) <= 2


def _same_shape(wrong: Expression, sheet: WorksheetBuilder, value: Any) -> bool:
    """A slip that would not fit the answer's boxes is one that nobody could enter."""
    if not any(isinstance(sheet.values[name], np.ndarray) for name in names_in(wrong)):
        return not np.ndim(value)
    try:
        return _fits_boxes(value) and np.shape(evaluate(wrong, sheet.values)) == np.shape(value)
    except SolveError:
        return False


def _note_choices(name: str, expression: Expression, sheet: WorksheetBuilder) -> None:
    match expression:
        case Call("min" | "max" | "relu" | "step", operands) if len(operands) <= 2:
            a, b, *_ = (*(evaluate(side, sheet.values) for side in operands), 0.0, 0.0)
            if not np.ndim(a) and not np.ndim(b):
                sheet.branches.append((name, order(a, b) > 0))
                sheet.tied |= not order(a, b)
