"""Points and lines on axes: a perceptron's boundary, and a line fitted to data."""

from itertools import accumulate
from math import ceil, isfinite
from typing import TypeAlias

from msgspec import Struct

from revsite.render.figures.labels import Labels, width
from revsite.render.figures.scales import Scale, scale
from revsite.solver.worksheet.figure_data import Boundary, Cells, Fit, Line

WIDTH = 280
HEIGHT = 220
NUMBER_LINE = 64
TOP = 22
RIGHT = 26
BELOW = 28
TICK = 6

Point: TypeAlias = tuple[float, float]
Pixel: TypeAlias = tuple[int, int]


class Frame(Struct, frozen=True):
    """The axes. Ticks are labels with their places, and `grid` is a path for their lines."""

    width: int
    height: int
    box: tuple[int, int, int, int]
    grid: str
    ticks_across: tuple[tuple[str, int, int], ...]
    ticks_up: tuple[tuple[str, int, int], ...]
    name_across: Pixel
    name_up: Pixel


class Layout(Struct, frozen=True):
    """What differs between variants is in the labels: `place of 0`, `line 0` and so on.

    A line gives away those before it too, so its `cells` include theirs. It is not `drawn` if it
    misses the frame or is `flat`, with no weight but 0. `ones` are the points labelled 1.
    """

    frame: Frame | None
    cells: tuple[Cells, ...]
    drawn: tuple[bool, ...] = ()
    flat: tuple[bool, ...] = ()
    ones: tuple[bool, ...] = ()


class Axes:
    def __init__(self, across: Scale, up: Scale, high: int) -> None:
        self.across, self.up, self.high = across, up, high
        widths = [width(text) for text, _ in up.ticks]
        self.left = max(TICK + 2 + max(widths, default=0), RIGHT, self.widest // 2 + 2)

    @property
    def widest(self) -> int:
        return max(width(text) for text, _ in self.across.ticks)

    def pixel(self, point: Point, places: int | None = None) -> Point:
        x, y = self.across.share(point[0]), self.up.share(point[1])
        return round(self.left + WIDTH * x, places), round(TOP + self.high * (1 - y), places)

    def path(self, points: list[Point], places: int | None = None) -> str:
        """A curve needs `places`, or it looks jagged."""
        pixels = (self.pixel(point, places) for point in points)
        return "M" + " ".join(f"{x} {y}" for x, y in pixels) if points else ""

    def frame(self) -> Frame:
        left, bottom = self.left, TOP + self.high
        xs = [(text, round(left + WIDTH * share)) for text, share in self.across.ticks]
        ys = [(text, round(bottom - self.high * share)) for text, share in self.up.ticks]
        grid = [f"M{x} {TOP}V{bottom}" for _, x in xs] + [f"M{left} {y}h{WIDTH}" for _, y in ys]
        every = ceil((self.widest + TICK) / (xs[1][1] - xs[0][1])) if len(xs) > 1 else 1
        return Frame(
            width=left + WIDTH + max(RIGHT, self.widest // 2 + 2),
            height=bottom + BELOW,
            box=(left, TOP, WIDTH, self.high),
            grid="".join(grid),
            ticks_across=tuple((text, x, bottom + BELOW - TICK) for text, x in xs[::every]),
            ticks_up=tuple((text, left - TICK, y) for text, y in ys),
            name_across=(left + WIDTH + RIGHT // 2, bottom - TICK),
            name_up=(left + 2 * TICK, TOP - TICK - 2),
        )

    def split(self, a: float, b: float, c: float) -> tuple[list[Point], list[Point]]:
        """Where the line ax + by + c = 0 meets the frame, and the corners of its positive side."""
        x, y = self.across, self.up
        corners = [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)]
        ends: list[Point] = []
        side: list[Point] = []
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
            here, there = a * x0 + b * y0 + c, a * x1 + b * y1 + c
            if here >= 0:
                side.append((x0, y0))
            if (here >= 0) != (there >= 0):
                share = here / (here - there)
                ends.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
                side.append(ends[-1])
        return ends, side

    def mark(self, points: list[Point], labels: Labels) -> None:
        for index, point in enumerate(points):
            labels[f"place of {index}"] = "{} {}".format(*self.pixel(point))

    def rule(self, lines: list[tuple[float, float, float]], labels: Labels) -> tuple[bool, ...]:
        """Draw the lines, and tell which of them cross the frame."""
        crosses = []
        for index, line in enumerate(lines):
            ends, side = self.split(*line)
            labels[f"line {index}"], labels[f"side {index}"] = self.path(ends), self.path(side)
            crosses.append(bool(ends))
        return tuple(crosses)


def _cells(lines: tuple[Line, ...]) -> tuple[Cells, ...]:
    return tuple(accumulate((*line.w, line.b) for line in lines))


def _scale_of(values: list[float]) -> Scale:
    return scale(min(values), max(values))


def boundary(drawing: Boundary, labels: Labels) -> Layout:
    """One input is drawn on a number line, two on a plane, and more only as a table."""
    inputs = len(drawing.points[0])
    if inputs > 2:
        return Layout(None, _cells(drawing.lines))

    def pair(cells: tuple[str, ...]) -> Point:
        return labels.position(cells[0]), labels.position(cells[1]) if inputs == 2 else 0.0

    points = [pair(point) for point in drawing.points]
    across = _scale_of([x for x, _ in points])
    if inputs == 2:
        plot = Axes(across, _scale_of([y for _, y in points]), HEIGHT)
    else:
        plot = Axes(across, Scale(-1, 1, ()), NUMBER_LINE)
    lines = [(*pair(line.w), labels.position(line.b)) for line in drawing.lines]
    plot.mark(points, labels)
    return Layout(
        plot.frame(),
        _cells(drawing.lines),
        drawn=plot.rule(lines, labels),
        flat=tuple(a == b == 0 for a, b, _ in lines),
        ones=tuple(labels.position(label) > 0 for label in drawing.labels),
    )


def fit(drawing: Fit, labels: Labels) -> Layout:
    """The axes hold the data and every line, since a step that goes too far is the lesson."""
    xs, ys = ([labels.position(cell) for cell in cells] for cells in (drawing.x, drawing.y))
    lines = [(labels.position(line.w[0]), -1.0, labels.position(line.b)) for line in drawing.lines]
    predicted, *later = ([slope * x + intercept for x in xs] for slope, _, intercept in lines)
    heights = [*ys, *predicted, *(z for line in later for z in line if isfinite(z))]
    plot = Axes(_scale_of(xs), _scale_of(heights), HEIGHT)
    plot.mark(list(zip(xs, ys, strict=True)), labels)
    labels["errors"] = "".join(
        plot.path([(x, y), (x, z)]) for x, y, z in zip(xs, ys, predicted, strict=True)
    )
    return Layout(plot.frame(), _cells(drawing.lines), drawn=plot.rule(lines, labels))
