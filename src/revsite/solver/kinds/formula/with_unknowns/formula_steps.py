"""A step that uses formulas, put on the worksheet: its key, its mistakes and its line of working.

`d: derivative(f, x)` becomes one cell with a `FormulaKey`. `s: at(d, x=2)` becomes an ordinary
number, with a second expression that follows the student's own `d`.
"""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct, structs

from revsite.solver.algebra import checking
from revsite.solver.algebra.derivatives import first_step
from revsite.solver.algebra.follow_through import followed
from revsite.solver.algebra.symbolic_evaluation import Algebra
from revsite.solver.algebra.tidying import tidy
from revsite.solver.expressions.evaluation import distinct_names, parts, substitute
from revsite.solver.expressions.nodes import Call, Expression, Name, call
from revsite.solver.expressions.parse_and_check import Known
from revsite.solver.expressions.symbolic import Scalars, Symbolic
from revsite.solver.expressions.to_scalars import entry_names
from revsite.solver.field_types import at
from revsite.solver.kinds.formula.steps import StepWriter, Working
from revsite.solver.kinds.formula.with_unknowns import formula_mistakes
from revsite.solver.kinds.formula.with_unknowns.formula_mistakes import (
    has_calculus,
    without_rearranging,
)
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.model import Cell, FormulaKey

_NEED_SYMPY = ("integral", "limit", "taylor", "roots-in")


class AsWritten(Struct, frozen=True):
    """A step as its author wrote it. With no `mistakes`, it gets those that it invites.

    `names` has the cell of each name that a student's formula may use.
    """

    expression: Expression
    check: Expression | None = None
    constant: bool | None = None
    mistakes: Sequence[tuple[str, Expression]] | None = ()
    names: dict[str, str] = {}
    path: tuple[str | int, ...] = ()


def step(
    writer: StepWriter,
    cell: str,
    symbol: str,
    known: Known,
    written: AsWritten,
    asked: bool = False,
    shown: bool = False,
) -> Working:
    """`known` is what `written` came to."""
    sheet, algebra, source = writer.sheet, Algebra(writer.known), written.expression
    value, integral_in = known.value, _integral_in(algebra, known.value, written)
    if written.check:
        with at(*written.path, "check"):
            checking.confirm(algebra, source, written.check, integral_in)
    depends = writer.depends(source)
    follow = followed(algebra, source, writer.depends, integral_in) if depends else None
    follows = not depends or (follow is not None and writer.follows(source))
    rule = next((x for x in (source, written.check) if x and has_calculus(x)), None)
    working = _working(algebra, source, rule is source, writer.symbols) if shown else ()
    rule_tex = algebra.tex(rule or source, writer.symbols)
    working = tuple([form for form in working if not rule or form != rule_tex])
    if isinstance(value, Symbolic):
        value = structs.replace(value, integral_in=integral_in)
        own = written.mistakes
        if own is None:
            found = formula_mistakes.inferred(algebra, source, written.check, value)
            own = [(name, form) for name, form in found if name not in writer.own_mistakes]
        mistakes = formula_mistakes.distinct(algebra, value, [*own, *_carried(writer, source)])
        for name, wrong in mistakes.items():
            sheet.formula_slip(name, cell, wrong)
        sheet.formulas[cell] = formula_key(algebra, value, mistakes, follow, written.names)
        sheet.add(Cell(cell, symbol, call("formula"), value, known.unit, True, working))
        writer.remember(cell, symbol, structs.replace(known, value=value))
        lines: tuple[str, ...] = (cell,)
        remark = ""
    else:
        forms = [(name, algebra.resolved(form)) for name, form in written.mistakes or ()]
        forms += [each for each in _carried(writer, source) if each[0] not in dict(forms)]
        numbers = [x for x in forms if algebra.unknowns.keys().isdisjoint(distinct_names(x[1]))]
        done = writer.step(cell, symbol, known, asked, shown, numbers)
        lines, remark, follows = done.lines, done.remark, follows and done.follows
        rule = rule or source
        if cell in sheet.cells:
            sheet.cells[cell] = structs.replace(sheet.cells[cell], working=working)
        if follow:
            names = entry_names(cell, follow.shape)
            sheet.from_formulas.update(zip(names, follow.entries, strict=True))
    writer.note_answer(cell, asked, depends, follows)
    used = tuple([name for name in distinct_names(source) if name not in sheet.unknowns])
    is_formula = isinstance(value, Symbolic)
    for name in entry_names(cell, () if is_formula else getattr(value, "shape", ())):
        sheet.uses[name] = used
    writer.rules[cell] = f"{symbol} = {rule_tex}"
    # A rule shows before the step is answered, and one with no calculus in it is the answer.
    return Working(
        writer.rules[cell] if rule and rule_tex != symbol else "", lines, remark, follows
    )


def formula_key(
    algebra: Algebra,
    right: Symbolic,
    mistakes: Mapping[str, Symbolic],
    follow: Scalars | None = None,
    names: Mapping[str, str] | None = None,
) -> FormulaKey:
    return FormulaKey(
        algebra.scalars(right.expression),
        right.integral_in,
        {name: algebra.scalars(wrong.expression) for name, wrong in mistakes.items()},
        follow,
        dict(names or {}),
    )


def _integral_in(algebra: Algebra, value: object, written: AsWritten) -> str:
    if not isinstance(value, Symbolic):
        if written.constant:
            raise SolveError("`constant` is for a formula, but this is a number", "Remove it.")
        return ""
    if written.constant is False:
        return ""
    found = value.integral_in or (algebra.integral_in(written.check) if written.check else "")
    if written.constant and not found:
        if len(value.unknowns) > 1 or value.unknowns[0].shape:
            fix = "Write `check: integral(f, x)`, with the unknown that is integrated over."
            raise SolveError("`constant` does not say which unknown it is constant in", fix)
        return value.unknowns[0].name
    return found


def _carried(writer: StepWriter, source: Expression) -> list[tuple[str, Expression]]:
    """What each mistake in an earlier formula makes of this step, where that needs no SymPy."""
    source, found = without_rearranging(source), []
    if any(isinstance(x, Call) and x.operation in _NEED_SYMPY for x in parts(source)):
        return []
    for name, formulas in writer.sheet.formula_slips.items():
        if wrong := {x: Known(formulas[x]) for x in distinct_names(source) if x in formulas}:
            with suppress(SolveError):
                found.append((name, Algebra(ChainMap(wrong, writer.known)).resolved(source)))
    return found


def _working(
    algebra: Algebra, source: Expression, is_rule: bool, symbols: Mapping[str, str]
) -> tuple[str, ...]:
    """The step in symbols, then with its formulas written in, then a derivative's first move."""
    decimals = algebra.has_decimals(source)

    def written_in(part: Expression) -> Expression:
        if isinstance(part, Call) and has_calculus(part):
            operands = list(map(written_in, part.operands))
            if part.operation == "at":
                operands[0] = part.operands[0] if type(part.operands[0]) is Name else operands[0]
                operands[1::2] = [Name(algebra.unknown(x, "at").name) for x in part.operands[1::2]]
            return Call(part.operation, tuple(operands), part.keywords)
        with suppress(SolveError):
            return algebra.closed(algebra.resolved(part), decimals)[0]
        return algebra.filled(algebra.resolved(part))

    forms = [] if is_rule else [source]
    plain = without_rearranging(source)
    if plain != source and not has_calculus(plain):
        # What is to be rearranged, before anything in it is collected or cancelled.
        formulas = {
            name: value.expression
            for name in distinct_names(plain)
            if algebra.free(Name(name)) and isinstance(value := algebra.known[name].value, Symbolic)
        }
        forms.append(algebra.filled(substitute(plain, formulas)))
    elif has_calculus(source):
        forms.append(filled := without_rearranging(written_in(source)))
        match filled:
            case Call("derivative", (f, Name(x))) if not (has_calculus(f) or algebra.shape(filled)):
                if not any(each.shape for each in algebra.free(f)):
                    forms.append(tidy(first_step(f, x), decimals))
    return tuple([algebra.tex(form, symbols) for form in forms])
