"""Put a graph's nodes in columns, and order each column so that few wires cross.

This is Sugiyama's method. A wire that skips columns takes a slot of its own in each of them,
which is what keeps it clear of nodes and labels.
"""

from bisect import bisect_right, insort
from collections import defaultdict
from random import Random
from typing import TypeAlias

from msgspec import Struct

Operands: TypeAlias = tuple[tuple[int, ...], ...]
Order: TypeAlias = list[list[int]]

STARTS = 4
SWEEPS = 3
NEAR_THE_LEFT = 2


class Link(Struct, frozen=True):
    """The stretch of one wire between neighbouring columns.

    A slot is a node's index, or a larger number where a wire passes. `wire` is the operation
    and which operand this is. `port` breaks the tie between wires whose order matters.
    """

    left: int
    right: int
    wire: tuple[int, int]
    port: float


class Layers(Struct, frozen=True):
    """Slots from top to bottom, and the links that enter and leave each, in that order too."""

    columns: Order
    entering: dict[int, list[Link]]
    leaving: dict[int, list[Link]]


def layers(operands: Operands, ordered: frozenset[int]) -> Layers:
    """`operands` lists each node's sources. An `ordered` node takes its first one on top."""
    graph = _with_passing_slots(operands, ordered)
    random = Random(0)
    best, fewest = graph.columns, _crossings(graph, graph.columns)
    order = [list(column) for column in best]
    for _ in range(STARTS):
        for _ in range(SWEEPS):
            if not fewest:
                break
            _sweep(graph, order)
            _swap_neighbours(graph, order)
            if (count := _crossings(graph, order)) < fewest:
                best, fewest = [list(column) for column in order], count
        for column in order:
            column.sort(key=lambda _: random.random())
    row = _rows(best)
    for links in graph.entering.values():
        links.sort(key=lambda link: (link.port, row[link.left]))
    for links in graph.leaving.values():
        links.sort(key=lambda link: row[link.right] + link.port)
    return Layers(best, graph.entering, graph.leaving)


def _columns(operands: Operands) -> list[int]:
    """Each node goes just before its first use, unless an earlier column needs less wire."""
    users: list[list[int]] = [[] for _ in operands]
    column: list[int] = []
    for node, sources in enumerate(operands):
        column.append(max((column[source] + 1 for source in sources), default=0))
        for source in sources:
            users[source].append(node)
    for node in reversed(range(len(operands))):
        column[node] = min((column[user] - 1 for user in users[node]), default=column[node])
    for node, sources in enumerate(operands):
        if len(sources) > len(users[node]):
            column[node] = max(column[source] for source in sources) + 1
    return [
        0 if not sources and at <= NEAR_THE_LEFT else at
        for sources, at in zip(operands, column, strict=True)
    ]


def _with_passing_slots(operands: Operands, ordered: frozenset[int]) -> Layers:
    """Depth first from the output, an order in which a tree has no crossing."""
    column = _columns(operands)
    graph = Layers([[] for _ in range(max(column) + 1)], defaultdict(list), defaultdict(list))
    seen: set[int] = set()

    def visit(node: int) -> None:
        if node in seen:
            return
        seen.add(node)
        graph.columns[column[node]].append(node)
        for index, source in enumerate(operands[node]):
            right, port = node, index / len(operands[node]) if node in ordered else 0.0
            for at in range(column[node] - 1, column[source] - 1, -1):
                left = source
                if at > column[source]:
                    left = len(column)
                    column.append(at)
                    graph.columns[at].append(left)
                link = Link(left, right, (node, index), port)
                graph.entering[right].append(link)
                graph.leaving[left].append(link)
                right, port = left, 0.0
            visit(source)

    for node in reversed(range(len(operands))):
        visit(node)
    return graph


def _rows(order: Order) -> dict[int, int]:
    return {slot: row for column in order for row, slot in enumerate(column)}


def _crossings(graph: Layers, order: Order) -> int:
    row, count = _rows(order), 0
    for column in order:
        above: list[float] = []
        for slot in column:
            for end in sorted(row[link.right] + link.port for link in graph.leaving[slot]):
                count += len(above) - bisect_right(above, end)
                insort(above, end)
    return count


def _ends(graph: Layers, row: dict[int, int], slot: int, forward: bool) -> list[float]:
    """The rows that the slot's wires reach in the next column, or in the one before."""
    if forward:
        return [row[link.right] + link.port for link in graph.leaving[slot]]
    return [row[link.left] for link in graph.entering[slot]]


def _sweep(graph: Layers, order: Order) -> None:
    """Sort each column by the mean row of its sources, and then of its users."""
    row = _rows(order)
    for forward, columns in ((False, order[1:]), (True, order[-2::-1])):
        for column in columns:
            joined = {slot: ends for slot in column if (ends := _ends(graph, row, slot, forward))}
            moving = iter(sorted(joined, key=lambda slot: sum(joined[slot]) / len(joined[slot])))
            column[:] = [next(moving) if slot in joined else slot for slot in column]
            row.update(_rows([column]))


def _swap_neighbours(graph: Layers, order: Order) -> None:
    row = _rows(order)
    for column in order:
        for index in range(len(column) - 1):
            upper, lower = column[index : index + 2]
            gain = sum(
                (high > low) - (high < low)
                for forward in (False, True)
                for high in _ends(graph, row, upper, forward)
                for low in _ends(graph, row, lower, forward)
            )
            if gain > 0:
                column[index : index + 2] = lower, upper
                row[lower], row[upper] = index, index + 1
