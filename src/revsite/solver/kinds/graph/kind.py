"""A computational graph: values forward, gradients back, sums where a value branches."""

from typing import Annotated, Any

from msgspec import field

from revsite.fields import About, Fields
from revsite.i18n import _
from revsite.solver.expressions.nodes import Name
from revsite.solver.expressions.tex import symbol
from revsite.solver.field_types import Real, at, check_name
from revsite.solver.kinds.graph import backward
from revsite.solver.kinds.graph.explanations import MISTAKES
from revsite.solver.kinds.graph.nodes import Wiring, equation, wire
from revsite.solver.kinds.graph.question import question
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, listed
from revsite.solver.worksheet.model import Worksheet


class Graph(Fields, frozen=True):
    inputs: dict[str, Real]
    expr: str = ""
    let: dict[str, str] = field(default_factory=dict)
    output: str = ""
    derivative: Annotated[
        tuple[str, ...], About("Inputs whose gradients are also asked as formulas.")
    ] = ()


def wiring_of(graph: Graph) -> Wiring:
    if not graph.expr and not graph.let:
        raise SolveError('"expr" is missing', "Add the expression, such as `expr: x*y + 1`.")
    if graph.output:
        check_name(graph.output, ("output",))
    for name in ("value", "grad", "branches", *["derivative"] * bool(graph.derivative)):
        if name in graph.let or name == graph.output:
            raise SolveError(f'"{name}" is the name of a result', "Rename the node.", ("let", name))
    return wire(graph.expr, tuple(graph.let.items()), tuple(graph.inputs), graph.output)


def work(graph: Graph, sheet: WorksheetBuilder) -> Worksheet:
    wiring = wiring_of(graph)
    gates, out = wiring.gates, wiring.gates[-1].name
    inputs = {name: sheet.given(name, symbol(name), x) for name, x in graph.inputs.items()}
    sheet.section = _("Forward pass")
    for gate in gates:
        with at(*gate.path):
            node = sheet.cell(gate.name, symbol(gate.name), gate.call, terse=True)
        asks = [sheet.ask(node, final=gate.name == out)]
        title = _("Node {node}").format(node=f"${equation(gate)}$")
        sources = listed([f"${symbol(x)}$" for x in dict.fromkeys(u.source for u in gate.uses)])
        rule = _("Put in the numbers for {nodes}.").format(nodes=sources)
        sheet.step(title, rule, [node], asks, focus=[gate.name])

    backward.work(wiring, inputs, sheet)

    used = [name for name in inputs if name in wiring.uses]
    nodes = [gate.name for gate in gates]
    results: dict[str, Any] = {
        "value": Name(out),
        "grad": {
            name: Name(f"grad.{name}") if f"grad.{name}" in sheet.cells else 0
            for name in [*inputs, *nodes]
        },
        "branches": {
            name: [backward.share_of(use, wiring) for use in uses]
            for name, uses in wiring.uses.items()
        },
    } | {name: Name(name) for name in nodes}
    drawn = [figure_data.Node(name, "", (), name, f"grad.{name}") for name in used]
    for gate in gates:
        wires = tuple(
            figure_data.Wire(use.source, backward.share_of(use, wiring).cell) for use in gate.uses
        )
        drawn.append(figure_data.Node(gate.name, gate.label, wires, gate.name, f"grad.{gate.name}"))
    facts, request = question(wiring, {name: graph.inputs[name] for name in used})
    posed, mistakes = [facts, sheet.task(request)], MISTAKES
    if graph.derivative:
        from revsite.solver.kinds.formula.with_unknowns import formula_mistakes
        from revsite.solver.kinds.graph import as_formulas

        results["derivative"], request = as_formulas.work(wiring, used, graph.derivative, sheet)
        posed.append(sheet.task(request))
        mistakes = formula_mistakes.MISTAKES | MISTAKES
    return sheet.finish(
        _("Graph and backprop"),
        posed,
        results,
        inputs,
        mistakes,
        figure_data.Graph(tuple(drawn)),
    )
