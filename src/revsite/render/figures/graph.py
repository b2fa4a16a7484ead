"""The computational graph, laid out left to right and, for a phone, top to bottom.

The page holds one drawing. Each node and label carries its second position, and the stylesheet
chooses between them.
"""

from functools import lru_cache

from msgspec import Struct

from revsite import limits
from revsite.render.figures.fan_out_sums import written_sum
from revsite.render.figures.graph_directions import PHONE, LeftToRight, TopToBottom
from revsite.render.figures.graph_geometry import Geometry, Needs, Plan
from revsite.render.figures.labels import Labels, symbol
from revsite.render.figures.layering import Layers, layers
from revsite.solver.worksheet.figure_data import Graph, Node

NUMBER = 42
SUM_LINE = 140
SUM_TERM = 58
SYMMETRIC = {"+", "×", "min", "max"}


class Layout(Struct, frozen=True):
    """`across` is None where the graph is too large to draw; the table is then the figure.

    `down` is None where it would not help on a phone.
    """

    names: tuple[tuple[str, tuple[str, ...]], ...]
    shares: tuple[tuple[str, ...], ...]
    across: Geometry | None = None
    down: Geometry | None = None
    ordered: bool = False


def lay_out(graph: Graph, labels: Labels) -> Layout:
    arranged, table = _arranged(graph)
    if not arranged:
        return table
    across, down = [], []
    for node, shares in zip(graph.nodes, table.shares, strict=True):
        lines, terms = written_sum(shares, node.gradient, labels) if shares[1:] else ([], [])
        numbers = labels.widest((node.value, node.gradient), NUMBER)
        branches = labels.widest(shares, NUMBER) if lines else 0
        across.append(
            Needs(numbers, branches, *_added(labels, f"sum {node.name}", lines, SUM_LINE))
        )
        down.append(Needs(numbers, branches, *_added(labels, f"term {node.name}", terms, SUM_TERM)))
    return _drawn(graph, tuple(across), tuple(down))


def _added(labels: Labels, name: str, lines: list[str], least: int) -> tuple[tuple[str, ...], int]:
    """Adds the lines to the labels. Returns their keys, and the width that they need."""
    keys = tuple(f"{name} {number}" for number in range(len(lines)))
    labels.update(zip(keys, lines, strict=True))
    return keys, labels.widest(keys, least) if keys else 0


def _is_ordered(node: Node) -> bool:
    return len(node.wires) > 1 and node.operation not in SYMMETRIC


@lru_cache(maxsize=64)
def _arranged(graph: Graph) -> tuple[Layers | None, Layout]:
    """The columns, and all of the layout that the table needs. Shares go from top to bottom."""
    nodes = graph.nodes
    index = {node.name: at for at, node in enumerate(nodes)}
    operands = tuple(tuple(index[wire.source] for wire in node.wires) for node in nodes)
    names = tuple(
        (symbol(node.name), tuple(symbol(wire.source) for wire in node.wires)) for node in nodes
    )
    shares: list[list[str]] = [[] for _ in nodes]
    if len(nodes) + sum(map(len, operands)) > limits.FIGURE_PARTS:
        for wire in (wire for node in nodes for wire in node.wires):
            shares[index[wire.source]].append(wire.share)
        return None, Layout(names, tuple(map(tuple, shares)))
    arranged = layers(operands, frozenset(at for at, node in enumerate(nodes) if _is_ordered(node)))
    for at, sent in enumerate(shares):
        sent += (nodes[link.wire[0]].wires[link.wire[1]].share for link in arranged.leaving[at])
    return arranged, Layout(names, tuple(map(tuple, shares)))


@lru_cache(maxsize=256)
def _drawn(graph: Graph, needs_across: tuple[Needs, ...], needs_down: tuple[Needs, ...]) -> Layout:
    table = _arranged(graph)[1]
    across = _geometry(LeftToRight, graph, needs_across)
    down = _geometry(TopToBottom, graph, needs_down) if across.width > PHONE else None
    if down and down.width >= across.width:
        down = None
    return Layout(table.names, table.shares, across, down, any(map(_is_ordered, graph.nodes)))


@lru_cache(maxsize=256)
def _geometry(direction: type[Plan], graph: Graph, needs: tuple[Needs, ...]) -> Geometry:
    arranged = _arranged(graph)[0]
    assert arranged
    return direction(graph.nodes, needs, arranged).geometry()
