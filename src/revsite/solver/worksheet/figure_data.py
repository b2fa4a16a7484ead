"""Plain data for each kind's figure.

A `CellName` is looked up in the worksheet, so a figure holds no number of its own. A `part` is
a name that a step's `focus` can light up.
"""

from typing import TypeAlias

from msgspec import Struct

from revsite.solver.worksheet.author_figures import ShownFigures

CellName: TypeAlias = str
Cells: TypeAlias = tuple[CellName, ...]
Grid: TypeAlias = tuple[Cells, ...]


class Wire(Struct, frozen=True):
    """From the node `source` into an operation. `share` is the gradient sent back along it."""

    source: str
    share: CellName


class Node(Struct, frozen=True):
    """`name` is its part and its label. `operation` is plain text (×, +1, 1/x), or "" on inputs."""

    name: str
    operation: str
    wires: tuple[Wire, ...]
    value: CellName
    gradient: CellName


class Graph(Struct, frozen=True):
    """Nodes in forward order; the last is the output."""

    nodes: tuple[Node, ...]


class Block(Struct, frozen=True):
    """One dense layer; `bias` is empty unless it is a vector of its own."""

    part: str
    input: Cells
    weights: Cells
    bias: Cells
    output: Cells
    params: CellName


class Blocks(Struct, frozen=True):
    layers: tuple[Block, ...]
    weights_first: bool
    folded: bool


class Bars(Struct, frozen=True):
    """Parts: `class0`, `class1`, ..."""

    logits: Cells
    probs: Cells
    target: Cells


class Line(Struct, frozen=True):
    part: str
    label: str
    w: Cells
    b: CellName


class Boundary(Struct, frozen=True):
    """Labelled points (parts `point0`, ...) and the lines w·x + b = 0."""

    points: Grid
    labels: Cells
    lines: tuple[Line, ...]


class Fit(Struct, frozen=True):
    """Data (parts `point0`, ...) and the lines y = wx + b."""

    x: Cells
    y: Cells
    lines: tuple[Line, ...]


class Layer(Struct, frozen=True):
    """`weights` is [inputs][units]; `out` is for the first sample."""

    weights: Grid
    bias: Cells
    activation: str
    out: Cells


class Network(Struct, frozen=True):
    """Parts: `layer0`, ... and `layer0.unit0`, ..."""

    x: Cells
    layers: tuple[Layer, ...]


class Windows(Struct, frozen=True):
    """A grid per channel, unpadded; pooling has no `kernel`. Parts: `window<row>.<column>`."""

    image: tuple[Grid, ...]
    kernel: tuple[Grid, ...]
    output: Grid
    size: tuple[int, int]
    stride: tuple[int, int]
    padding: tuple[int, int]


class Stage(Struct, frozen=True):
    part: str
    label: str
    shape: Cells
    params: CellName | None


class Stack(Struct, frozen=True):
    stages: tuple[Stage, ...]


class AxesRow(Struct, frozen=True):
    """Sizes by column, None for a blank. `marked` columns stretch, cancel or clash."""

    part: str
    label: str
    sizes: tuple[CellName | None, ...]
    marked: tuple[int, ...] = ()


class Axes(Struct, frozen=True):
    """Operands, then the result, which is left out where the shapes do not fit."""

    rows: tuple[AxesRow, ...]
    fits: bool


Drawing: TypeAlias = (
    Graph | Blocks | Bars | Boundary | Fit | Network | Windows | Stack | Axes | ShownFigures
)
