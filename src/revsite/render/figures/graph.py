"""The computational graph: where each node, label and wire goes.

Across a column come the node, its value and gradient, and the branches it fans out to. Wires
bend only in the gaps between columns, where there is no text, so nothing can overlap.
"""

from functools import lru_cache
from math import sqrt

from msgspec import Struct

from revsite import limits
from revsite.render.figures.branches import sum_lines
from revsite.render.figures.heights import heights
from revsite.render.figures.labels import Labels, symbol, width
from revsite.render.figures.layering import Layers, Link, layers
from revsite.solver.worksheet.figure_data import Graph, Node

NODE = 32
PORT = 12
NUMBER = 42
SUM = 140
PADDING = 4
NAME_ABOVE = 6
VALUE_ABOVE = 6
GRADIENT_BELOW = 14
LINE = 16
BRANCH = 30
SPREAD = 20
ARROW = 7
PASSING = 8
SYMMETRIC = {"+", "×", "min", "max"}


class Text(Struct, frozen=True):
    label: str
    x: int
    y: int


class Placed(Struct, frozen=True):
    """A node. All else is measured from its `centre`, so that variants' markup stays alike.

    `wires` is a path for those that enter it, and for its own as far as no other node draws it.
    """

    node: Node
    centre: tuple[int, int]
    box: tuple[int, int, int, int]
    name: Text
    value: Text
    gradient: Text
    wires: str
    junction: int | None
    shares: tuple[Text, ...]
    sum: tuple[Text, ...]


class Layout(Struct, frozen=True):
    """`placed` is empty where the graph is too large to draw; the table is then the figure."""

    names: tuple[tuple[str, tuple[str, ...]], ...]
    shares: tuple[tuple[str, ...], ...]
    placed: tuple[Placed, ...] = ()
    width: int = 0
    height: int = 0
    ordered: bool = False


class Needs(Struct, frozen=True):
    """The widths of a node's numbers, of its branches' shares, and of each line of their sum."""

    numbers: int
    shares: int
    sum: tuple[int, ...]


class Column(Struct, frozen=True):
    """The x at which the nodes, their numbers and their branches start, and where all end."""

    nodes: int
    numbers: int
    branches: int
    end: int


def lay_out(graph: Graph, labels: Labels) -> Layout:
    arranged, table = _arranged(graph)
    needs = []
    for node, shares in zip(graph.nodes, table.shares, strict=True):
        lines = sum_lines(shares, node.gradient, labels) if len(shares) > 1 else []
        keys = [_sum_key(node, line) for line in range(len(lines))]
        labels.update(zip(keys, lines, strict=True))
        needs.append(
            Needs(
                labels.widest((node.value, node.gradient), NUMBER),
                labels.widest(shares, NUMBER) if lines else 0,
                tuple(labels.widest((key,), SUM) for key in keys),
            )
        )
    return _drawn(graph, tuple(needs)) if arranged else table


def _sum_key(node: Node, line: int) -> str:
    return f"sum {line} of {node.name}"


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
def _drawn(graph: Graph, needs: tuple[Needs, ...]) -> Layout:
    arranged, table = _arranged(graph)
    assert arranged
    plan = _Plan(graph.nodes, needs, arranged)
    placed = tuple(plan.placed(at, shares) for at, shares in enumerate(table.shares))
    ordered = any(map(_is_ordered, graph.nodes))
    return Layout(table.names, table.shares, placed, plan.width, plan.height, ordered)


def _offsets(groups: dict[int, list[Link]], pitch: int) -> dict[Link, int]:
    return {
        link: (2 * row + 1 - len(links)) * pitch // 2
        for links in groups.values()
        for row, link in enumerate(links)
    }


class _Plan:
    """The coordinates of every slot: first down each column, then across the page."""

    def __init__(self, nodes: tuple[Node, ...], needs: tuple[Needs, ...], arranged: Layers) -> None:
        self.nodes, self.needs, self.arranged = nodes, needs, arranged
        self.branch = _offsets(arranged.leaving, BRANCH)
        self.port = _offsets(arranged.entering, PORT)
        room = {slot: self.room(slot) for column in arranged.columns for slot in column}
        self.y = heights(arranged, room, self.branch)
        self.height = max(self.y[slot] + below for slot, (_, below) in room.items()) + PADDING
        self.column: dict[int, Column] = {}
        x = PADDING
        for slots in arranged.columns:
            column = self.spaced([slot for slot in slots if slot < len(nodes)], x)
            self.column.update(dict.fromkeys(slots, column))
            rises = [abs(self.rise(link)) for slot in slots for link in arranged.leaving[slot]]
            rise = max(rises, default=0)
            x = column.end + ARROW + (min(14 + rise // 2, 110) if rise else 0)
        self.width = x

    def size(self, slot: int) -> tuple[int, int]:
        node = self.nodes[slot]
        text = width(node.operation or symbol(node.name))
        return 2 * (max(NODE, text + 12) // 2), max(NODE, PORT * len(node.wires) + 8)

    def half_fan(self, slot: int) -> int:
        return max(len(self.arranged.leaving[slot]) - 1, 0) * BRANCH // 2

    def sum_top(self, slot: int) -> int:
        return max(self.half_fan(slot) + GRADIENT_BELOW, self.size(slot)[1] // 2) + PADDING

    def room(self, slot: int) -> tuple[int, int]:
        if slot >= len(self.nodes):
            return PASSING, PASSING
        above = self.size(slot)[1] // 2 + (
            LINE + PADDING if self.nodes[slot].operation else PASSING
        )
        lines = len(self.needs[slot].sum)
        below = self.sum_top(slot) + (LINE * lines + 3 * PADDING if lines else PADDING)
        return max(above, self.half_fan(slot) + PASSING), below

    def rise(self, link: Link) -> int:
        return self.y[link.right] + self.port[link] - self.y[link.left] - self.branch[link]

    def spaced(self, slots: list[int], x: int) -> Column:
        needs = [self.needs[slot] for slot in slots]
        names = (width(symbol(self.nodes[slot].name)) for slot in slots)
        numbers = x + max([*names, *(self.size(slot)[0] for slot in slots)], default=0)
        branches = numbers + max((each.numbers for each in needs), default=0) + PADDING
        shares = max((each.shares for each in needs), default=0)
        sums = max((line for each in needs for line in each.sum), default=0)
        end = branches + SPREAD + shares + PADDING if shares else branches - PADDING
        return Column(x, numbers, branches, max(end, x + sums))

    def centre(self, slot: int) -> int:
        return (self.column[slot].nodes + self.column[slot].numbers) // 2

    def placed(self, slot: int, shares: tuple[str, ...]) -> Placed:
        node, needs, column = self.nodes[slot], self.needs[slot], self.column[slot]
        (wide, high), x, leaving = self.size(slot), self.centre(slot), self.arranged.leaving[slot]
        middle, junction = (column.numbers + column.branches) // 2 - x, column.branches - x
        wires = "".join(self.wire(link) for link in self.arranged.entering[slot])
        branches = zip(shares, leaving, strict=True) if needs.sum else ()
        share_x = junction + SPREAD + needs.shares // 2
        return Placed(
            node,
            centre=(x, self.y[slot]),
            box=(-wide // 2, -high // 2, wide, high),
            name=Text(symbol(node.name), 0, -high // 2 - NAME_ABOVE),
            value=Text(node.value, middle, -VALUE_ABOVE),
            gradient=Text(node.gradient, middle, GRADIENT_BELOW),
            wires=wires if len(leaving) == 1 else f"{wires}M{wide // 2} 0H{junction}",
            junction=junction if needs.sum else None,
            shares=tuple(
                Text(share, share_x, self.branch[link] + GRADIENT_BELOW) for share, link in branches
            ),
            sum=tuple(
                Text(_sum_key(node, line), column.end - x, self.sum_top(slot) + LINE * (line + 1))
                for line in range(len(needs.sum))
            ),
        )

    def wire(self, last: Link) -> str:
        """From the source, or from where its wire splits, through the slots it passes."""
        links = [last]
        while links[-1].left >= len(self.nodes):
            links += self.arranged.entering[links[-1].left]
        source, x = links[-1].left, self.centre(last.right)
        y = self.y[source] - self.y[last.right]
        if self.needs[source].sum:
            path = f"M{self.column[source].branches - x} {y}{_bend(SPREAD, self.branch[links[-1]])}"
        else:
            path = f"M{self.centre(source) + self.size(source)[0] // 2 - x} {y}"
        for link in reversed(links):
            if rise := self.rise(link):
                start, end = self.column[link.left].end, self.column[link.right].nodes - ARROW
                path += f"H{start - x}{_bend(end - start, rise)}"
        # The node's corner is round, so a wire off its centre line has further to go.
        (wide, high), radius = self.size(last.right), NODE // 2
        round_part = max(abs(self.port[last]) - (high - NODE) // 2, 0)
        inset = round(radius - sqrt(radius**2 - round_part**2))
        return f"{path}H{inset - wide // 2 - 1}m-4-3 4 3-4 3"


def _bend(across: int, rise: int) -> str:
    half = across // 2
    return f"c{half} 0 {half} {rise} {across} {rise}"
