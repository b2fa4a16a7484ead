"""The backward pass of a `graph` problem: a step for each node, and for each branch sum."""

from collections.abc import Collection
from functools import lru_cache
from itertools import combinations, islice

from revsite import i18n
from revsite.i18n import _, ngettext
from revsite.solver.expressions.evaluation import evaluate
from revsite.solver.expressions.nodes import Expression, Name, call, number
from revsite.solver.expressions.tex import partial, symbol
from revsite.solver.field_types import at
from revsite.solver.kinds.graph.explanations import RULES
from revsite.solver.kinds.graph.nodes import CHOICES, Gate, Use, Wiring, equation, node_tex
from revsite.solver.kinds.message_joining import in_maths, sentences
from revsite.solver.operations.scalar_functions import order
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet.builder import WorksheetBuilder, listed, total

_MOST_ALTERNATIVES = 24


def work(wiring: Wiring, inputs: Collection[str], sheet: WorksheetBuilder) -> None:
    gates, out = wiring.gates, wiring.gates[-1].name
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
            _back_through(gate, wiring, sheet, inputs)
    for name in inputs:
        _add_branches(name, wiring, sheet, final=True)

    if alternatives := _other_branches_kept(wiring):
        sheet.alternatives["no_branch_sum"] = alternatives


def share_of(use: Use, wiring: Wiring) -> Name:
    """What one use sends back. If it is the only use, that is the source's whole gradient."""
    alone = len(wiring.uses[use.source]) == 1
    return Name(f"grad.{use.source}" if alone else f"share.{use.node}.{use.position}")


def _back_through(
    gate: Gate, wiring: Wiring, sheet: WorksheetBuilder, inputs: Collection[str]
) -> None:
    out, here = symbol(wiring.gates[-1].name), symbol(gate.name)
    upstream, operation = Name(f"grad.{gate.name}"), gate.call.operation
    twice = len({use.source for use in gate.uses}) < len(gate.uses)
    cells, asks = [], []
    for use in gate.uses:
        source, share = symbol(use.source), share_of(use, wiring)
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
        final = share.cell.startswith("grad.") and use.source in inputs
        asks.append(sheet.ask(share, final))
    remark = _choice(gate, sheet) if operation in CHOICES else ""
    sheet.step(
        _("Back through {node}").format(node=f"${equation(gate)}$"),
        _rule(gate),
        cells,
        asks,
        remark,
        [gate.name],
    )


@i18n.cached(1024)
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
    slopes = [f"${partial(here, symbol(use.source))} = {node_tex(use.slope)}$" for use in gate.uses]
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
    winner = node_tex(sides[ranking == (1 if operation == "min" else -1)])
    return sentences(why.format(input=f"${winner}$"), key)


def _add_branches(name: str, wiring: Wiring, sheet: WorksheetBuilder, final: bool) -> None:
    shares = [share_of(use, wiring) for use in wiring.uses.get(name, ())]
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


@lru_cache(maxsize=256)
def _other_branches_kept(wiring: Wiring) -> tuple[dict[str, Expression], ...]:
    """A missed branch sum may keep any of the branches, and not only the first.

    Every sum takes each of its ways in some alternative. Each is judged from the entries before it.
    """
    ways: list[list[dict[str, Expression]]] = []
    for name, uses in wiring.uses.items():
        shares = [share_of(use, wiring) for use in uses]
        # Keeping one, or losing one, is likelier than keeping some.
        counts = dict.fromkeys((1, len(shares) - 1, *range(2, len(shares) - 1)))
        kept = (each for count in counts for each in combinations(shares, count))
        if len(shares) > 1:
            ways.append([{f"grad.{name}": total(x)} for x in islice(kept, _MOST_ALTERNATIVES)])
    return tuple(
        {name: sum_ for way in ways for name, sum_ in way[min(index, len(way) - 1)].items()}
        for index in range(1, max(map(len, ways), default=0))
    )
