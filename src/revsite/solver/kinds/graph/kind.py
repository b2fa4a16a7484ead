"""A computational graph: values forward, gradients back, sums where a value branches."""

from fractions import Fraction
from itertools import combinations, islice
from random import Random
from typing import Any

from msgspec import field

from revsite.messages import _, ngettext
from revsite.solver.expressions import tex
from revsite.solver.expressions.evaluation import evaluate, names_in, parts, substitute
from revsite.solver.expressions.nodes import Expression, Name, call, number
from revsite.solver.expressions.tex import partial, symbol, symbol_piece
from revsite.solver.fields import Fields, Real, at, check_name
from revsite.solver.kinds.graph.explanations import MISTAKES, OTHER_TITLE, RULES, TITLES
from revsite.solver.kinds.graph.nodes import Gate, Use, Wiring, wire
from revsite.solver.kinds.wording import in_maths, sentences
from revsite.solver.numbers.values import Scalar
from revsite.solver.operations.scalar_functions import order, size
from revsite.solver.statement import SolveError
from revsite.solver.variants.nearby_numbers import near
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, listed, total
from revsite.solver.worksheet.model import Worksheet
from revsite.solver.worksheet.printing import stated

_CHOICES = ("min", "max", "relu", "abs")
_SATURATING = ("exp", "sigmoid", "tanh")
# Past this many parts, one expression is too long to read, and the question names its nodes.
_MOST_PARTS = 60
_MOST_ALTERNATIVES = 24
_SMALL = [Fraction(text) for text in ("0.5", "1", "1", "2", "2", "3")]
_EASY_DIVISORS = [Fraction(text) for text in ("0.5", "0.5", "0.25", "2", "2", "4", "5")]


class Graph(Fields, frozen=True):
    inputs: dict[str, Real]
    expr: str = ""
    let: dict[str, str] = field(default_factory=dict)
    output: str = ""


def _wiring(graph: Graph) -> Wiring:
    if not graph.expr and not graph.let:
        raise SolveError('"expr" is missing', "Add the expression, such as `expr: x*y + 1`.")
    if graph.output:
        check_name(graph.output, ("output",))
    for name in ("value", "grad", "branches"):
        if name in graph.let or name == graph.output:
            raise SolveError(f'"{name}" is the name of a result', "Rename the node.", ("let", name))
    return wire(graph.expr, tuple(graph.let.items()), tuple(graph.inputs), graph.output)


def work(graph: Graph, sheet: WorksheetBuilder) -> Worksheet:
    wiring = _wiring(graph)
    gates, out = wiring.gates, wiring.gates[-1].name
    inputs = {name: sheet.given(name, symbol(name), x) for name, x in graph.inputs.items()}
    sheet.section = _("Forward pass")
    for gate in gates:
        with at(*gate.path):
            node = sheet.cell(gate.name, symbol(gate.name), gate.call, terse=True)
        asks = [sheet.ask(node, final=gate.name == out)]
        rule = f"${_equation(gate)}$"
        title = _(TITLES.get(gate.call.operation, OTHER_TITLE)).format(
            node=f"${symbol(gate.name)}$"
        )
        sheet.step(title, rule, [node], asks, focus=[gate.name])

    sheet.section = _("Backward pass")
    seed = sheet.given(f"grad.{out}", partial(symbol(out), symbol(out)), 1)
    rule = _(
        "The output's gradient with respect to itself is 1. From there, each node multiplies "
        "the gradient that reaches it (upstream) by its own local derivative."
    )
    sheet.step(_("Start at the output"), rule, [seed], focus=[out])
    for gate in reversed(gates):
        _add_branches(gate.name, wiring, sheet, final=False)
        with at(*gate.path):
            _back_through(gate, wiring, sheet, graph)
    for name in inputs:
        _add_branches(name, wiring, sheet, final=True)

    _other_branches_kept(wiring, sheet)

    used = [name for name in inputs if name in wiring.uses]
    nodes = [gate.name for gate in gates]
    results = {
        "value": Name(out),
        "grad": {
            name: Name(f"grad.{name}") if f"grad.{name}" in sheet.cells else 0
            for name in [*inputs, *nodes]
        },
        "branches": {
            name: [_share(use, wiring) for use in uses] for name, uses in wiring.uses.items()
        },
    } | {name: Name(name) for name in nodes}
    drawn = [figure_data.Node(name, "", (), name, f"grad.{name}") for name in used]
    for gate in gates:
        wires = tuple(figure_data.Wire(use.source, _share(use, wiring).cell) for use in gate.uses)
        drawn.append(figure_data.Node(gate.name, gate.label, wires, gate.name, f"grad.{gate.name}"))
    question = _question(graph, wiring, used)
    return sheet.finish(
        _("Graph and backprop"),
        question,
        results,
        inputs,
        MISTAKES,
        figure_data.Graph(tuple(drawn)),
    )


def _tex(expression: Expression) -> str:
    return tex.tex(expression, lambda name: symbol_piece(symbol(name)))


def _equation(gate: Gate) -> str:
    return f"{symbol(gate.name)} = {_tex(gate.call)}"


def _question(graph: Graph, wiring: Wiring, used: list[str]) -> list[str]:
    out = symbol(wiring.gates[-1].name)
    defined = [f"${symbol(name)} = {_tex(each)}$" for name, each in _posed(wiring).items()]
    values = listed([f"${stated(symbol(name), graph.inputs[name])}$" for name in used])
    wanted = listed([f"${partial(out, symbol(name))}$" for name in used])
    task = _(
        "Draw the computational graph. Find {output} by a forward pass, "
        "then {gradients} by backpropagation."
    )
    return [
        _("Let {function}, with {values}.").format(function=listed(defined), values=values),
        task.format(output=f"${out}$", gradients=wanted),
    ]


def _posed(wiring: Wiring) -> dict[str, Expression]:
    """The output as one expression in the inputs, since finding its nodes is the first step.

    A part that would make it too long is defined before it, under its node's name.
    """
    defined: dict[str, Expression] = {}
    written_out: dict[str, Expression] = {}
    for gate in wiring.gates:
        whole = substitute(gate.call, written_out)
        if gate is wiring.gates[-1] or len(list(parts(whole))) > _MOST_PARTS:
            defined[gate.name] = whole
        else:
            written_out[gate.name] = whole
    return defined


def _share(use: Use, wiring: Wiring) -> Name:
    """What one use sends back. If it is the only use, that is the source's whole gradient."""
    alone = len(wiring.uses[use.source]) == 1
    return Name(f"grad.{use.source}" if alone else f"share.{use.node}.{use.position}")


def _back_through(gate: Gate, wiring: Wiring, sheet: WorksheetBuilder, graph: Graph) -> None:
    out, here = symbol(wiring.gates[-1].name), symbol(gate.name)
    upstream, operation = Name(f"grad.{gate.name}"), gate.call.operation
    twice = len({use.source for use in gate.uses}) < len(gate.uses)
    cells, asks = [], []
    for use in gate.uses:
        source, share = symbol(use.source), _share(use, wiring)
        side = (_("left"), _("right"))[use.position] if twice else ""
        wanted, local_symbol = partial(out, source), partial(here, source)
        if not share.cell.startswith("grad."):
            via = in_maths(_("via {node}"), node=here)
            wanted = _marked(wanted, rf"{via},\, {in_maths(side)}" if side else via)
        if side:
            local_symbol = _marked(local_symbol, in_maths(side))
        try:
            if gate is wiring.gates[-1]:
                local = sheet.cell(share.cell, wanted, use.slope)
            else:
                local = sheet.cell(f"local.{gate.name}.{use.position}", local_symbol, use.slope)
                cells.append(local)
                sheet.cell(share.cell, wanted, upstream * local, no_upstream=local)
        except SolveError as error:
            message = f'{operation} has no derivative at node "{gate.name}": {error.message}'
            raise type(error)(message, error.fix) from None
        for mistake, wrong in _wrong_slopes(gate, use):
            sheet.slip(mistake, local.cell, wrong)
        cells.append(share)
        final = share.cell.startswith("grad.") and use.source in graph.inputs
        asks.append(sheet.ask(share, final))
    remark = _choice(gate, sheet) if operation in _CHOICES else ""
    sheet.step(
        _("Back through {node}").format(node=f"${_equation(gate)}$"),
        _rule(gate),
        cells,
        asks,
        remark,
        [gate.name],
    )


def _rule(gate: Gate) -> str:
    operation = gate.call.operation
    if operation == "divide" and gate.call.operands[0] == number(1):
        return _("The local derivative of $1/u$ is $-1/u^2$.")
    if operation == "power" and gate.uses[-1].position:
        exponent = _(r"For the exponent it is the node's own value times $\ln u$.")
        return sentences(_(RULES[operation]), exponent)
    if operation in RULES:
        return _(RULES[operation])
    here = symbol(gate.name)
    slopes = [f"${partial(here, symbol(use.source))} = {_tex(use.slope)}$" for use in gate.uses]
    return ngettext(
        "Multiply the upstream gradient by the local derivative, {derivatives}.",
        "Multiply the upstream gradient by the local derivatives, {derivatives}.",
        len(slopes),
    ).format(derivatives=listed(slopes))


def _marked(derivative: str, mark: str) -> str:
    return rf"\left.{derivative}\right|_{{{mark}}}"


def _wrong_slopes(gate: Gate, use: Use) -> list[tuple[str, Expression]]:
    operation = gate.call.operation
    if operation in ("min", "max"):
        return [("wrong_winner", number(1) - use.slope)]
    if operation == "multiply":
        return [("no_swap", Name(use.source))]
    if operation == "relu":
        return [("relu_ignored", number(1))]
    if operation == "negative" or (operation in ("subtract", "divide") and use.position):
        return [("lost_sign", call("negative", use.slope))]
    return [] if operation == "exp" else [("value_for_slope", Name(gate.name))]


def _choice(gate: Gate, sheet: WorksheetBuilder) -> str:
    """Notes which way a min, max, ReLU or abs went, and says so."""
    operation = gate.call.operation
    sides = (*gate.call.operands, number(0))[:2]
    ranking = order(*(evaluate(side, sheet.values) for side in sides))
    sheet.branches.append((gate.name, ranking > 0))
    sheet.tied |= not ranking
    key = _("A test in square brackets is 1 if it holds and 0 if not.")
    if operation == "abs":
        return ""
    if operation == "relu":
        if ranking > 0:
            return sentences(_("The input is above 0, so the ReLU passes the gradient on."), key)
        return sentences(_("The input is not above 0, so the ReLU is dead: it sends back 0."), key)
    if not ranking:
        why = _("{input} comes first in a tie, so it takes the whole gradient.")
    elif operation == "min":
        why = _("{input} is smaller, so it takes the whole gradient.")
    else:
        why = _("{input} is larger, so it takes the whole gradient.")
    winner = _tex(sides[ranking == (1 if operation == "min" else -1)])
    return sentences(why.format(input=f"${winner}$"), key)


def _add_branches(name: str, wiring: Wiring, sheet: WorksheetBuilder, final: bool) -> None:
    shares = [_share(use, wiring) for use in wiring.uses.get(name, ())]
    if len(shares) > 1:
        wanted = partial(symbol(wiring.gates[-1].name), symbol(name))
        gradient = sheet.cell(f"grad.{name}", wanted, total(shares), no_branch_sum=shares[0])
        rule = ngettext(
            "{node} is used {count} time, so add what each use sends back.",
            "{node} is used {count} times, so add what each use sends back.",
            len(shares),
        ).format(node=f"${symbol(name)}$", count=len(shares))
        title = _("Add the branches of {node}").format(node=f"${symbol(name)}$")
        sheet.step(title, rule, [gradient], [sheet.ask(gradient, final)], focus=[name])


def _other_branches_kept(wiring: Wiring, sheet: WorksheetBuilder) -> None:
    """A missed branch sum may keep any of the branches, and not only the first.

    Every sum takes each of its ways in some alternative. Each is judged from the entries before it.
    """
    ways: list[list[dict[str, Expression]]] = []
    for name, uses in wiring.uses.items():
        shares = [_share(use, wiring) for use in uses]
        # Keeping one, or losing one, is likelier than keeping some.
        counts = dict.fromkeys((1, len(shares) - 1, *range(2, len(shares) - 1)))
        kept = (each for count in counts for each in combinations(shares, count))
        if len(shares) > 1:
            ways.append([{f"grad.{name}": total(x)} for x in islice(kept, _MOST_ALTERNATIVES)])
    if ways:
        together = [
            {name: sum_ for way in ways for name, sum_ in way[min(index, len(way) - 1)].items()}
            for index in range(1, max(map(len, ways)))
        ]
        sheet.alternatives["no_branch_sum"] = tuple(together)


def fresh(graph: Graph, random: Random) -> dict[str, Any]:
    gates = _wiring(graph).gates
    calls = [gate.call for gate in gates]
    divisors = {x for c in calls if c.operation == "divide" for x in names_in(c.operands[1])}
    # A choice can only go both ways if signs may change, and negative numbers may be the point.
    signed = any(c.operation in _CHOICES for c in calls) or min(graph.inputs.values()) < 0
    # A sum of several products soon leaves the range in which these functions do anything.
    gentle = len(graph.inputs) > 2 and any(c.operation in _SATURATING for c in calls)
    inputs = {}
    for name, value in graph.inputs.items():
        if name in divisors:
            drawn: Scalar = random.choice(_EASY_DIVISORS)
        elif gentle and 0.5 <= size(value) <= 3:
            drawn = random.choice(_SMALL)
        else:
            drawn = size(near(value or Fraction(1), random))
        inputs[name] = -drawn if signed and random.random() < 0.35 else drawn
    return {"inputs": inputs}
