"""A graph's last steps, where it asks for derivatives as formulas in its inputs.

With `expr: x*y*min(x/y, x)` at x = 3 and y = 2, the min takes x/y, so ∂f/∂x is the formula 2x.
"""

from msgspec import Struct, structs

from revsite import i18n
from revsite.i18n import _
from revsite.solver.algebra.symbolic_evaluation import Algebra
from revsite.solver.expressions.evaluation import evaluate, substitute
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, call
from revsite.solver.expressions.parse_and_check import Known
from revsite.solver.expressions.symbolic import Symbolic, Unknown, as_formula
from revsite.solver.expressions.tex import partial, symbol, words
from revsite.solver.field_types import at
from revsite.solver.kinds.formula.with_unknowns import formula_mistakes
from revsite.solver.kinds.formula.with_unknowns.formula_steps import formula_key
from revsite.solver.kinds.graph.nodes import CHOICES, Wiring, slope
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder, listed
from revsite.solver.worksheet.model import Ask, Cell, FormulaKey
from revsite.spelling import suggest

Nodes = tuple[tuple[str, Expression], ...]


class _Found(Struct, frozen=True):
    value: Symbolic
    key: FormulaKey
    mistakes: dict[str, Symbolic]


def work(
    wiring: Wiring, inputs: list[str], wanted: tuple[str, ...], sheet: WorksheetBuilder
) -> tuple[dict[str, Name], str]:
    """Adds a step for each of `wanted`. Gives their cells, and the sentence that asks for them."""
    for index, name in enumerate(wanted):
        if name not in inputs or name in wanted[:index]:
            fix = suggest(name, set(inputs) - {name}, f"Name each once, of {', '.join(inputs)}.")
            raise SolveError(f'cannot differentiate by "{name}"', fix, ("derivative", index))
    # Well past the inputs, so that a logarithm or a root that has a value there has enough.
    reach = 4 * 2 ** max(int(abs(sheet.values[name]) / 2).bit_length() for name in inputs)
    unknowns = tuple([Unknown(name, symbol(name), (), -reach, reach) for name in inputs])
    sheet.unknowns = {each.name: each for each in unknowns}
    nodes = tuple([(gate.name, _branch(gate.call, sheet)) for gate in wiring.gates])
    out, cells = symbol(nodes[-1][0]), {}
    # A student may name a node, and then means its formula and not its number.
    names = {name: f"{name}@formula" for name, _call in nodes}
    sheet.section = _("As a formula")
    with at("derivative"):
        for name, cell in names.items():
            _add(cell, symbol(name), _formula(nodes, unknowns, name), {}, (), sheet)
        whole = sheet.cells[names[nodes[-1][0]]].value.tex
        for name in wanted:
            cell, tex = f"derivative.{name}", partial(out, symbol(name))
            working = (rf"{partial('', symbol(name))} \left({whole}\right)",)
            _add(cell, tex, _formula(nodes, unknowns, nodes[-1][0], name), names, working, sheet)
            cells[name] = Name(cell)
            sheet.step(
                _("Write {derivative} as a formula").format(derivative=f"${tex}$"),
                _("Multiply the local derivatives along each path, and add the paths."),
                [cells[name]],
                [Ask(words(f"${tex}$"), ((cell,),), "formula", final=True)],
            )
    request = _("Then write {derivatives} in terms of {inputs}.")
    if any(gate.call.operation in CHOICES for gate in wiring.gates):
        request = _("Then write {derivatives} in terms of {inputs}, for values near those given.")
    return cells, request.format(
        derivatives=listed([f"${sheet.symbol(cell)}$" for cell in cells.values()]),
        inputs=listed([f"${symbol(name)}$" for name in inputs]),
    )


def _branch(gate: Call, sheet: WorksheetBuilder) -> Expression:
    """A node that chooses, as the side that it takes with the given numbers."""
    if gate.operation not in CHOICES:
        return gate
    slopes = [evaluate(slope(gate, i, Name("")), sheet.values) for i in range(len(gate.operands))]
    return call("add", *[Number(+k) * x for k, x in zip(slopes, gate.operands, strict=True)])


@i18n.cached(256)
def _formula(nodes: Nodes, unknowns: tuple[Unknown, ...], node: str, by: str = "") -> _Found:
    """A node, or its derivative `by` an input. Variants that take the same branches share it."""
    algebra = Algebra({each.name: Known(as_formula(each)) for each in unknowns})
    written_out: dict[str, Expression] = {}
    for name, expression in nodes:
        written_out[name] = algebra.resolved(substitute(expression, written_out))
    source = call("derivative", written_out[node], Name(by)) if by else written_out[node]
    value = algebra.formula(source, unknowns)
    forms = list(formula_mistakes.inferred(algebra, source, None, value)) if by else []
    mistakes = formula_mistakes.distinct(algebra, value, forms)
    return _Found(value, formula_key(algebra, value, mistakes), mistakes)


def _add(
    cell: str,
    tex: str,
    found: _Found,
    names: dict[str, str],
    working: tuple[str, ...],
    sheet: WorksheetBuilder,
) -> None:
    sheet.add(Cell(cell, tex, call("formula"), found.value, "", True, working))
    sheet.formulas[cell], sheet.uses[cell] = structs.replace(found.key, names=names), ()
    for name, wrong in found.mistakes.items():
        sheet.formula_slip(name, cell, wrong)
