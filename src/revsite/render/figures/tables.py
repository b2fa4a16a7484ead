"""Figures that read best as HTML tables. Only their bars and blocks need measuring."""

from math import log2

from revsite.render.figures.labels import Labels
from revsite.solver.worksheet.figure_data import Axes, Bars, Blocks, Stack

SHORTEST_SIDE = 22
LONGEST_SIDE = 84
SIDE_PER_DOUBLING = 8


def as_given(drawing: Stack | Axes, labels: Labels) -> None:
    """The template needs nothing but the drawing."""


def bars(drawing: Bars, labels: Labels) -> None:
    for cell in drawing.probs + drawing.target:
        labels[f"percent of {cell}"] = f"{100 * labels.position(cell):.0f}"


def blocks(drawing: Blocks, labels: Labels) -> None:
    """Sides grow with the logarithm of their size: equal sizes match, and 3072 still fits."""
    for layer in drawing.layers:
        for cell in layer.input + layer.weights + layer.bias + layer.output:
            side = SHORTEST_SIDE + SIDE_PER_DOUBLING * log2(labels.position(cell))
            labels[f"side of {cell}"] = f"{min(side, LONGEST_SIDE):.0f}"
