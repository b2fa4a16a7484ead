"""Any subject: named inputs, then named steps over numbers and arrays."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from revsite.solver import notation
from revsite.solver.arrays import as_array
from revsite.solver.expressions import bind, evaluate, finished, names_in, parts, rewrite
from revsite.solver.fields import Fields, Numbers, Shorthand, at, numbers
from revsite.solver.kinds.fresh import like, near
from revsite.solver.notation import symbol, symbol_piece
from revsite.solver.parsing import parse
from revsite.solver.printing import given_tex, unit_tex
from revsite.solver.scalars import order
from revsite.solver.statement import SolveError
from revsite.solver.working import Working, ask, listed
from revsite.solver.worksheet import Call, Cell, Expression, Name, Number, Shape, Worksheet, call
from revsite.spelling import suggest

MISTAKES = {
    "log10": ("Log base 10", r"The logarithm here is the natural one, $\ln$."),
    "natural_log": ("Natural log", r"This logarithm is not $\ln$: check its base."),
    "degrees": (
        "Calculator in degrees",
        "Angles here are in radians. Check the calculator's mode.",
    ),
    "radians": ("Calculator in radians", "This angle is in degrees. Check the calculator's mode."),
    "no_root": ("Forgotten root", "That is the value under the root. Take the root as well."),
    "no_square": ("Forgotten power", "A quantity here is raised to a power before it is used."),
    "no_abs": ("Signs kept", "Take absolute values first, so that nothing cancels."),
    "no_mean": ("Sum instead of mean", "Divide the sum by the number of entries."),
    "other_divisor": ("Wrong divisor", "Check whether this spread divides by $n$ or by $n - 1$."),
    "entrywise": ("Product taken entry by entry", "A matrix product pairs rows with columns."),
    "wrong_axis": ("Wrong axis", "The axis that is named is the one that disappears."),
    "lost_sign": ("Lost minus sign", "The minus sign in the formula changes the result's sign."),
    "sign_slip": ("Wrong sign", "Check which terms are added and which are subtracted."),
    "reversed": ("Subtracted the wrong way round", "Take the second term from the first."),
    "upside_down": ("Divided the wrong way round", "Divide the top by the bottom."),
    "no_division": ("Forgotten division", "That is the top of the fraction. Divide it as well."),
    "lost_factor": ("Forgotten factor", "One of the factors in the product was left out."),
    "added": ("Added instead of multiplied", "These quantities are multiplied."),
    "lost_term": ("Forgotten term", "One of the terms in the sum was left out."),
}
_MOST_BOXES = 36
_MOST_SLIPS = 4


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
    inputs: dict[str, Given] = {}
    ask: tuple[str, ...] = ()


def work(formula: Formula, sheet: Working) -> Worksheet:
    if not formula.let:
        raise SolveError("there are no steps", "Add one, such as `area: pi*r^2`.", ("let",))
    wanted = formula.ask or (list(formula.let)[-1],)
    for index, name in enumerate(wanted):
        if name not in formula.let:
            fix = suggest(name, formula.let, "Ask for one of the steps of `let`.")
            raise SolveError(f'no step called "{name}"', fix, ("ask", index))
    inputs = {
        name: sheet.given(name, given.tex or symbol(name), given.value, given.unit)
        for name, given in formula.inputs.items()
    }
    for name, line in formula.let.items():
        with at("let", name):
            _work_line(name, line, sheet, name in wanted)
    stated = [
        f"${sheet.symbol(inputs[name])} = {given_tex(given.value)}{unit_tex(given.unit)}$"
        + (given.say and f" ({given.say})")
        for name, given in formula.inputs.items()
    ]
    sought = [
        f"${sheet.cells[name].symbol}$"
        + (formula.let[name].say and f" ({_phrase(formula.let[name].say)})")
        for name in dict.fromkeys(wanted)
    ]
    # With no words for a step, its formula is all that says what is being asked.
    defined = [f"${_equation(name, sheet)}$" for name, line in formula.let.items() if not line.say]
    question = [f"Let {listed(stated)}."] if stated else []
    question.append(f"Find {listed(sought)}" + (f", where {listed(defined)}." if defined else "."))
    results = {name: Name(name) for name in formula.let}
    return sheet.finish("Calculation", question, results, inputs, MISTAKES)


def _phrase(say: str) -> str:
    """A step's heading as it reads inside a sentence."""
    say = say.rstrip(".:")
    return say[0].lower() + say[1:] if say.split(" ")[0] in ("The", "A", "An", "Its") else say


def _equation(name: str, sheet: Working) -> str:
    cell = sheet.cells[name]
    assert cell.expression is not None
    rule = notation.tex(cell.expression, lambda x: symbol_piece(sheet.cells[x].symbol))
    return f"{cell.symbol} = {rule}"


def _work_line(name: str, line: Line, sheet: Working, final: bool) -> None:
    if name in sheet.cells:
        raise SolveError(f'"{name}" is already an input', "Give this step another name.")
    used = names_in(parse(line.expr))
    known = frozenset(x for cited in used if (x := cited.split(".")[0]) in sheet.cells)
    try:
        expression, slips = _prepared(line.expr, known)
    except SolveError:
        bind(parse(line.expr), sheet.cells)  # Suggests a spelling from all the names.
        raise
    value = finished(evaluate(expression, sheet.values))
    if isinstance(value, Shape):
        value, expression = numbers(list(value), ()), call("array", expression)
    cell = sheet.add(Cell(name, line.tex or symbol(name), expression, value, line.unit))
    for mistake, wrong in slips:
        if _same_shape(wrong, sheet, value):
            sheet.slip(mistake, name, wrong)
    _note_choices(name, expression, sheet)
    form: Any = "array" if np.ndim(value) else "number"
    label = f"${sheet.symbol(cell)}$"
    askable = 0 < np.size(value) <= _MOST_BOXES and np.ndim(value) <= 2
    asks = [ask(label, [cell], form=form, final=final)] if askable else []
    sheet.step(line.say or f"Find {label}", f"${_equation(name, sheet)}$", [cell], asks)


def _same_shape(wrong: Expression, sheet: Working, value: Any) -> bool:
    """A slip that would not fit the answer's boxes is one that nobody could enter."""
    if not any(isinstance(sheet.values[name], np.ndarray) for name in names_in(wrong)):
        return not np.ndim(value)
    try:
        return np.size(value) <= _MOST_BOXES and np.shape(
            evaluate(wrong, sheet.values)
        ) == np.shape(value)
    except SolveError:
        return False


def _note_choices(name: str, expression: Expression, sheet: Working) -> None:
    match expression:
        case Call("min" | "max" | "relu" | "step", operands) if len(operands) <= 2:
            a, b, *_ = (*(evaluate(side, sheet.values) for side in operands), 0.0, 0.0)
            if not np.ndim(a) and not np.ndim(b):
                sheet.branches.append((name, order(a, b) > 0))
                sheet.tied |= not order(a, b)


@lru_cache(maxsize=1024)
def _prepared(text: str, known: frozenset[str]) -> tuple[Expression, list[tuple[str, Expression]]]:
    """A step's expression, and what each known mistake that could apply makes of it."""
    expression = bind(parse(text), known)
    found = {name for part in parts(expression) for name in _slips(part)}
    ranked = [name for name in MISTAKES if name in found][:_MOST_SLIPS]
    return expression, [(name, rewrite(expression, _making(name))) for name in ranked]


def _making(mistake: str) -> Callable[[Expression], Expression]:
    """A misread rule is misread everywhere, but a slip in arithmetic is made once."""
    once = list(MISTAKES).index(mistake) >= list(MISTAKES).index("lost_sign")
    made = False

    def change(part: Expression) -> Expression:
        nonlocal made
        wrong = None if made and once else _slips(part).get(mistake)
        made |= wrong is not None
        return wrong or part

    return change


def _slips(part: Expression) -> dict[str, Expression]:
    match part:
        case Call("log", (a,)):
            return {"log10": call("log10", a)}
        case Call("log10" | "log2" | "log_base", (a, *_)):
            return {"natural_log": call("log", a)}
        case Call("sin" | "cos" | "tan" as name, (Call("radians", (a,)),)):
            return {"radians": call(name, a)}
        case Call("sin" | "cos" | "tan" as name, (a,)):
            return {"degrees": call(name, call("radians", a))}
        case Call("degrees", (a,)):
            return {"radians": a}
        case Call("sqrt" | "cbrt", (a,)):
            return {"no_root": a}
        case Call("norm", (a,)):
            return {"no_root": call("sum", a**2), "no_square": call("sum", call("abs", a))}
        case Call("power", (a, Number(n))) if n > 0:
            return {"no_square" if n > 1 else "no_root": a}
        case Call("abs", (a,)):
            return {"no_abs": a}
        case Call("var" | "std" as name, operands, keywords):
            given = dict(zip(keywords, operands[1:], strict=True))
            given["ddof"] = -given.get("ddof", Number(0.0)) + 1
            other = Call(name, (operands[0], *given.values()), tuple(given))
            rootless = {"no_root": Call("var", operands, keywords)} if name == "std" else {}
            return {"other_divisor": other, **rootless}
        case Call(name, operands, keywords) if name == "mean" or keywords == ("axis",):
            slips: dict[str, Expression] = {}
            if name == "mean":
                slips["no_mean"] = Call("sum", operands, keywords)
            if keywords == ("axis",):
                slips["wrong_axis"] = Call(name, (*operands[:-1], -operands[-1] + 1), keywords)
            return slips
        case Call("matmul", (a, b)):
            return {"entrywise": a * b}
        case Call("negative", (a,)):
            return {"lost_sign": a}
        case Call("subtract", (a, b)):
            return {"sign_slip": a + b, "reversed": b - a}
        case Call("divide", (a, b)):
            return {"upside_down": b / a, "no_division": a}
        case Call("multiply", (a, b)):
            return {"lost_factor": a if names_in(a) else b, "added": a + b}
        case Call("add", (a, b)):
            return {"sign_slip": a - b, "lost_term": a}
    return {}


def fresh(formula: Formula, random: Random) -> dict[str, Any]:
    inputs = {}
    for name, given in formula.inputs.items():
        value = given.value
        if not isinstance(value, np.ndarray):
            value = near(value, random)
        elif value.min() >= 0 and value.sum() == 1:
            value = as_array(random.sample(list(value.flat), value.size)).reshape(value.shape)
        else:
            drawn = like(value, random)
            symmetric = value.ndim == 2 and np.array_equal(value, value.T)
            value = np.where(np.tri(len(value)), drawn, drawn.T) if symmetric else drawn
        inputs[name] = {"value": value, "say": given.say, "tex": given.tex, "unit": given.unit}
    return {"inputs": inputs}
