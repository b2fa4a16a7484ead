"""Where a graph's nodes and wires go, whichever way it runs.

"Along" is the way that the graph runs, and "aside" is at right angles to that. Along a layer come
the node, its value and gradient, and the branches that it fans out to. Wires bend only in the gaps
between layers, where there is no text, so nothing can overlap.
"""

from abc import ABC, abstractmethod
from math import sqrt

from msgspec import Struct

from revsite.render.figures.labels import symbol, width
from revsite.render.figures.layering import Layers, Link
from revsite.render.figures.straightening import positions
from revsite.solver.worksheet.figure_data import Node

NODE = 32
PORT = 12
PADDING = 4
SPREAD = 20
ARROW = 7

Point = tuple[int, int]


class Needs(Struct, frozen=True):
    """The widths of a node's numbers and of its branches' shares; their sum's lines and width."""

    numbers: int
    shares: int
    sum_lines: tuple[str, ...]
    sum: int


class LabelPlaces(Struct, frozen=True):
    name: Point
    value: Point
    gradient: Point
    shares: tuple[Point, ...]
    sum: tuple[tuple[str, Point], ...]


class PlacedNode(Struct, frozen=True):
    """All else is measured from `centre`, so that variants' markup stays alike.

    `wires` is a path for those that enter it, and for its own as far as no other node draws it.
    """

    centre: Point
    box: tuple[int, int, int, int]
    wires: str
    junction: Point | None
    labels: LabelPlaces


class Geometry(Struct, frozen=True):
    nodes: tuple[PlacedNode, ...]
    width: int
    height: int


class Layer(Struct, frozen=True):
    """How far along the nodes, their numbers and their branches start, and where all end."""

    nodes: int
    numbers: int
    branches: int
    end: int


class Plan(ABC):
    """The coordinates of every slot: a node, or a place where a wire passes through a layer."""

    straight: str
    """The path command for a line along."""
    margin: int
    """What the drawing needs after the last slot's room."""

    @abstractmethod
    def point(self, along: int, aside: int) -> Point:
        """As (x, y). It also turns (x, y) into (along, aside)."""

    @abstractmethod
    def branch_pitch(self, slot: int) -> int:
        """The distance between the branches of a node that fans out."""

    @abstractmethod
    def room(self, slot: int) -> tuple[int, int]:
        """What a slot needs on each side."""

    @abstractmethod
    def spaced(self, slots: list[int], start: int) -> Layer:
        """The layer that holds these nodes."""

    @abstractmethod
    def gap(self, shift: int) -> int:
        """The length of a bend that takes a wire so far aside."""

    @abstractmethod
    def label_places(self, slot: int) -> LabelPlaces:
        """Measured from the node's centre."""

    def __init__(self, nodes: tuple[Node, ...], needs: tuple[Needs, ...], arranged: Layers) -> None:
        self.nodes, self.needs, self.arranged = nodes, needs, arranged
        self.sizes = [_size(node) for node in nodes]
        self.branch: dict[Link, int] = {}
        self.port: dict[Link, int] = {}
        room = {slot: self.room(slot) for column in arranged.columns for slot in column}
        for slot in room:
            is_node = slot < len(nodes)
            self.branch |= _spread(arranged.leaving[slot], is_node and self.branch_pitch(slot))
            self.port |= _spread(arranged.entering[slot], is_node and self.port_pitch(slot))
        self.aside = self.positions(room)
        self.breadth = max(self.aside[slot] + room[slot][1] for slot in room) + self.margin
        self.layer: dict[int, Layer] = {}
        self.length = PADDING
        for slots in arranged.columns:
            layer = self.spaced([slot for slot in slots if slot < len(nodes)], self.length)
            self.layer.update(dict.fromkeys(slots, layer))
            shifts = (abs(self.shift(link)) for slot in slots for link in arranged.leaving[slot])
            shift = max(shifts, default=0)
            self.length = layer.end + ARROW + (self.gap(shift) if shift else 0)

    def positions(self, room: dict[int, tuple[int, int]]) -> dict[int, int]:
        return positions(self.arranged, room, self.branch)

    def geometry(self) -> Geometry:
        placed = tuple(map(self.placed, range(len(self.nodes))))
        return Geometry(placed, *self.point(self.length, self.breadth))

    def port_pitch(self, slot: int) -> int:
        breadth = self.point(*self.sizes[slot])[1]
        return min(PORT, (breadth - 2 * PADDING) // max(len(self.nodes[slot].wires), 1))

    def half_fan(self, slot: int) -> int:
        return max(len(self.arranged.leaving[slot]) - 1, 0) * self.branch_pitch(slot) // 2

    def branches(self, slot: int) -> list[int]:
        """How far aside each branch runs, if the node's wire fans out."""
        leaving = self.arranged.leaving[slot]
        return [self.branch[link] for link in leaving] if leaving[1:] else []

    def shift(self, link: Link) -> int:
        return self.aside[link.right] + self.port[link] - self.aside[link.left] - self.branch[link]

    def centre(self, slot: int) -> int:
        return (self.layer[slot].nodes + self.layer[slot].numbers) // 2

    def placed(self, slot: int) -> PlacedNode:
        (wide, high), centre = self.sizes[slot], self.centre(slot)
        junction = self.layer[slot].branches - centre
        wires = "".join(self.wire(link) for link in self.arranged.entering[slot])
        if len(self.arranged.leaving[slot]) != 1:
            wires += f"M{self.pair(self.point(wide, high)[0] // 2, 0)}{self.straight}{junction}"
        return PlacedNode(
            self.point(centre, self.aside[slot]),
            (-wide // 2, -high // 2, wide, high),
            wires,
            self.point(junction, 0) if self.branches(slot) else None,
            self.label_places(slot),
        )

    def wire(self, last: Link) -> str:
        """From the source, or from where its wire splits, through the slots that it passes."""
        links = [last]
        while links[-1].left >= len(self.nodes):
            links += self.arranged.entering[links[-1].left]
        source, centre = links[-1].left, self.centre(last.right)
        aside = self.aside[source] - self.aside[last.right]
        if self.branches(source):
            path = f"M{self.pair(self.layer[source].branches - centre, aside)}"
            path += self.bend(SPREAD, self.branch[links[-1]])
        else:
            edge = self.centre(source) + self.point(*self.sizes[source])[0] // 2
            path = f"M{self.pair(edge - centre, aside)}"
        for link in reversed(links):
            if shift := self.shift(link):
                start, end = self.layer[link.left].end, self.layer[link.right].nodes - ARROW
                path += f"{self.straight}{start - centre}{self.bend(end - start, shift)}"
        # The node's corner is round, so a wire off its centre line has further to go.
        (length, breadth), radius = self.point(*self.sizes[last.right]), NODE // 2
        round_part = max(abs(self.port[last]) - (breadth - NODE) // 2, 0)
        inset = round(radius - sqrt(radius**2 - round_part**2))
        arrow = f"m{self.pair(-4, -3)} {self.pair(4, 3)} {self.pair(-4, 3)}"
        return f"{path}{self.straight}{inset - length // 2 - 1}{arrow}".replace(" -", "-")

    def bend(self, length: int, shift: int) -> str:
        half = length // 2
        return f"c{self.pair(half, 0)} {self.pair(half, shift)} {self.pair(length, shift)}"

    def pair(self, along: int, aside: int) -> str:
        x, y = self.point(along, aside)
        return f"{x} {y}"


def _size(node: Node) -> Point:
    text = width(node.operation or symbol(node.name))
    return 2 * (max(NODE, text + 12) // 2), max(NODE, PORT * len(node.wires) + 8)


def _spread(links: list[Link], pitch: int) -> dict[Link, int]:
    return {link: (2 * row + 1 - len(links)) * pitch // 2 for row, link in enumerate(links)}
