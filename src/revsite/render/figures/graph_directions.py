"""The two ways that a graph runs. Text stays level, so each puts the labels in its own places."""

from revsite.render.figures.graph_geometry import (
    NODE,
    PADDING,
    SPREAD,
    LabelPlaces,
    Layer,
    Plan,
    Point,
)
from revsite.render.figures.labels import symbol, width
from revsite.render.figures.straightening import squeezed

PHONE = 326
"""The width that a figure has on a screen of 360 pixels."""
LINE = 16
PASSING = 8
ABOVE = 6
BELOW = 14
BESIDE = 6
BRANCH = 30


class LeftToRight(Plan):
    """The value is above the wire and the gradient below it. Labels are centred."""

    straight = "H"
    margin = PADDING

    def point(self, along: int, aside: int) -> Point:
        return along, aside

    def branch_pitch(self, slot: int) -> int:
        return BRANCH

    def gap(self, shift: int) -> int:
        return min(14 + shift // 2, 110)

    def sum_top(self, slot: int) -> int:
        return max(self.half_fan(slot) + BELOW, self.sizes[slot][1] // 2) + PADDING

    def room(self, slot: int) -> tuple[int, int]:
        if slot >= len(self.nodes):
            return PASSING, PASSING
        name = LINE + PADDING if self.nodes[slot].operation else PASSING
        lines = len(self.needs[slot].sum_lines)
        below = self.sum_top(slot) + (LINE * lines + 3 * PADDING if lines else PADDING)
        return max(self.sizes[slot][1] // 2 + name, self.half_fan(slot) + PASSING), below

    def spaced(self, slots: list[int], start: int) -> Layer:
        needs = [self.needs[slot] for slot in slots]
        names = (width(symbol(self.nodes[slot].name)) for slot in slots)
        numbers = start + max([*names, *(self.sizes[slot][0] for slot in slots)], default=0)
        branches = numbers + max((each.numbers for each in needs), default=0) + PADDING
        shares = max((each.shares for each in needs), default=0)
        sums = max((each.sum for each in needs), default=0)
        end = branches + SPREAD + shares + PADDING if shares else branches - PADDING
        return Layer(start, numbers, branches, max(end, start + sums))

    def label_places(self, slot: int) -> LabelPlaces:
        needs, layer, x = self.needs[slot], self.layer[slot], self.centre(slot)
        middle = (layer.numbers + layer.branches) // 2 - x
        share_x = layer.branches - x + SPREAD + needs.shares // 2
        return LabelPlaces(
            name=(0, -self.sizes[slot][1] // 2 - ABOVE),
            value=(middle, -ABOVE),
            gradient=(middle, BELOW),
            shares=tuple((share_x, y + BELOW) for y in self.branches(slot)),
            sum=tuple(
                (line, (layer.end - x, self.sum_top(slot) + LINE * number))
                for number, line in enumerate(needs.sum_lines, 1)
            ),
        )


class TopToBottom(Plan):
    """Labels start at the right of the wire: the value, the gradient, then the terms of its sum.

    Numbers stand lower than the nodes, so they may reach under the next node by `margin`.
    """

    straight = "V"
    margin = NODE // 2 - PADDING

    def point(self, along: int, aside: int) -> Point:
        return aside, along

    def branch_pitch(self, slot: int) -> int:
        return self.needs[slot].shares + BESIDE

    def gap(self, shift: int) -> int:
        return min(12 + shift // 4, 50)

    def room(self, slot: int) -> tuple[int, int]:
        if slot >= len(self.nodes):
            return NODE // 2, PADDING
        node, needs, half = self.nodes[slot], self.needs[slot], self.sizes[slot][0] // 2
        name = PADDING + width(symbol(node.name)) if node.operation else 0
        numbers = BESIDE + max(needs.numbers, needs.sum, self.half_fan(slot) + needs.shares)
        left = max(half + 2, self.half_fan(slot) + NODE // 2)
        return left, max(half + name + PADDING, numbers - self.margin)

    def positions(self, room: dict[int, tuple[int, int]]) -> dict[int, int]:
        return squeezed(self.arranged, room, super().positions(room), PHONE - self.margin)

    def spaced(self, slots: list[int], start: int) -> Layer:
        numbers = start + max((self.sizes[slot][1] for slot in slots), default=0)
        terms = max((len(self.needs[slot].sum_lines) for slot in slots), default=0)
        branches = numbers + LINE * (2 + terms) + (PADDING if terms else 0)
        return Layer(start, numbers, branches, branches + (SPREAD + LINE if terms else 0))

    def label_places(self, slot: int) -> LabelPlaces:
        layer, y = self.layer[slot], self.centre(slot)
        value = layer.numbers - y + LINE - 3
        return LabelPlaces(
            name=(self.sizes[slot][0] // 2 + PADDING, PADDING),
            value=(BESIDE, value),
            gradient=(BESIDE, value + LINE),
            shares=tuple((x + BESIDE, layer.end - y - PADDING) for x in self.branches(slot)),
            sum=tuple(
                (line, (BESIDE, value + LINE * number))
                for number, line in enumerate(self.needs[slot].sum_lines, 2)
            ),
        )
