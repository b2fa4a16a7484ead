"""The shape of an array operation's result. Here, shapes that do not fit are an answer."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import structs

from revsite.solver.expressions.nodes import Name, call
from revsite.solver.fields import Between, Count, Fields
from revsite.solver.kinds.shape import numpy_rules
from revsite.solver.kinds.shape.numpy_rules import Outcome
from revsite.solver.numbers.values import Shape
from revsite.solver.statement import SolveError
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names
from revsite.solver.worksheet.model import Flag, Worksheet

MISTAKES = {
    "left_aligned": ("Aligned from the left", "Broadcasting lines shapes up from the right."),
    "smaller_size": ("Kept the 1", "A size of 1 stretches, so the larger size is the result."),
    "entrywise": ("Used the broadcasting rule", "A matrix product needs equal inner sizes."),
    "inner_kept": ("Kept the shared size", "The size that the two arrays share disappears."),
    "reversed": ("Axes swapped", "The first array's axis comes first."),
    "added": ("Sizes added", "Sizes multiply here."),
    "larger_size": ("Sizes broadcast", "A Kronecker product multiplies the sizes."),
    "no_division": ("Other axes ignored", "Divide the number of entries by the other sizes."),
    "summed_sizes": ("Entries miscounted", "The number of entries is the product of the sizes."),
    "new_axis_last": ("New axis put last", "By default the new axis comes first."),
    "joined": ("Joined along an old axis", "Stacking leaves the old axes as they are."),
    "axes_kept": ("Named axes kept", "The axes that are named are the ones that disappear."),
    "counted_from_one": ("Axes counted from 1", "The first axis is axis 0."),
    "inverse_order": ("Order read backwards", "The list says where each new axis comes from."),
    "no_channels": ("Channels left out", "A patch holds every channel of each of its pixels."),
    "one_side": ("One side counted", "Multiply the patches down by the patches across."),
}
_MOST_AXES = 12
_REDUCTIONS = ("mean", "sum", "max", "min", "std")
_PAIRS = {
    "broadcast": "$A + B$",
    "matmul": "the matrix product $AB$",
    "kron": r"the Kronecker product $A \otimes B$",
    "cdist": "the table of distances between the rows of $A$ and the rows of $B$",
}
_NEEDS = (
    dict.fromkeys(_PAIRS, ("a", "b"))
    | dict.fromkeys((*_REDUCTIONS, "permute"), ("a", "axes"))
    | {"reshape": ("a", "to"), "stack": ("a", "count"), "transpose": ("a",)}
    | {"patches": ("batch", "height", "width", "channels", "patch")}
)
Signed: TypeAlias = Annotated[int, Between(-_MOST_AXES)]


class Shapes(Fields, frozen=True):
    op: (
        Literal[
            "broadcast",
            "matmul",
            "kron",
            "cdist",
            "reshape",
            "stack",
            "permute",
            "transpose",
            "mean",
            "sum",
            "max",
            "min",
            "std",
            "patches",
        ]
        | None
    ) = None
    a: tuple[Count, ...] = ()
    b: tuple[Count, ...] = ()
    to: tuple[Signed, ...] = ()
    axes: tuple[Signed, ...] = ()
    count: Count | None = None
    batch: Count | None = None
    height: Count | None = None
    width: Count | None = None
    channels: Count | None = None
    patch: Count | None = None


def operands(shapes: Shapes) -> tuple[str, dict[str, Any]]:
    given = {name: value for name, value in structs.asdict(shapes).items() if value}
    op = given.pop("op", "patches" if shapes.patch else None)
    if op is None:
        raise SolveError('"op" is missing', f"Add `op:` with one of {', '.join(_NEEDS)}.")
    given = ({"batch": 1, "channels": 3} if op == "patches" else {}) | given
    for name in (*_NEEDS[op], *given):
        if name not in given:
            raise SolveError(f'{op} needs "{name}"', f"Add `{name}:`.", ("op",))
        if name not in _NEEDS[op]:
            raise SolveError(f'{op} has no "{name}"', f"It takes {', '.join(_NEEDS[op])}.", (name,))
        if isinstance(given[name], tuple) and len(given[name]) > _MOST_AXES:
            raise SolveError(f"there are more than {_MOST_AXES} axes", "Use fewer.", (name,))
        if op == "cdist" and len(given[name]) != 2:
            raise SolveError("cdist takes matrices", "Write [points, coordinates].", (name,))
    if shapes.to.count(-1) > 1 or any(size < 1 and size != -1 for size in shapes.to):
        raise SolveError("this is not a shape", "Use sizes from 1 up, and at most one −1.", ("to",))
    return op, given


def _axes(shapes: Shapes, op: str) -> list[int]:
    rank = len(shapes.a)
    axes = [axis + rank * (axis < 0) for axis in shapes.axes]
    if (
        len(set(axes) & set(range(rank))) != (rank if op == "permute" else len(axes))
        or len(axes) > rank
    ):
        fix = f"Name {'each' if op == 'permute' else 'any'} of the axes 0 to {rank - 1} once."
        raise SolveError(f"these axes do not suit an array with {rank}", fix, ("axes",))
    return axes


def _tuple(sizes: tuple[int, ...]) -> str:
    return f"$({', '.join(map(str, sizes))}{',' * (len(sizes) == 1)})$"


def _pose(
    shapes: Shapes, op: str, cells: dict[str, Any], sheet: WorksheetBuilder
) -> tuple[Outcome, str, list[Name]]:
    """The rule's outcome, the question, and the grid of patches if there is one."""
    if op == "patches":
        a = [cells[name] for name in _NEEDS[op][:4]]
        grid = [
            sheet.cell(
                f"grid.{name}", rf"\text{{{name}}}", call("floor_divide", side, cells["patch"])
            )
            for name, side in (("down", a[1]), ("across", a[2]))
        ]
        question = (
            f"A batch of images has shape {_tuple(tuple(sheet[size] for size in a))}: batch, "
            rf"height, width, channels. Cut each into ${shapes.patch} \times {shapes.patch}$ "
            "patches and flatten each patch."
        )
        return numpy_rules.patches(sheet, a, cells["patch"], grid), question, grid
    a, start = list(cells["a"]), f"$A$ has shape {_tuple(shapes.a)}"
    if op in _PAIRS:
        outcome = getattr(numpy_rules, op)(sheet, a, list(cells["b"]))
        return outcome, f"{start} and $B$ has shape {_tuple(shapes.b)}. Take {_PAIRS[op]}.", []
    if op == "reshape":
        outcome, task = (
            numpy_rules.reshape(sheet, a, cells["to"]),
            f"Reshape it to {_tuple(shapes.to)}",
        )
    elif op == "stack":
        outcome, task = (
            numpy_rules.stack(sheet, a, cells["count"]),
            f"Stack {shapes.count} such arrays",
        )
    elif op == "transpose":
        outcome, task = numpy_rules.permute(sheet, a, list(range(len(a)))[::-1]), "Transpose it"
        outcome = structs.replace(outcome, rule="Transposing reverses the order of the axes.")
    elif op == "permute":
        outcome = numpy_rules.permute(sheet, a, _axes(shapes, op))
        task = f"Permute its axes to the order {_tuple(shapes.axes)}"
    else:
        outcome = numpy_rules.reduce(sheet, a, _axes(shapes, op))
        over = f"axes {_tuple(shapes.axes)}" if shapes.axes[1:] else f"axis ${shapes.axes[0]}$"
        task = f"Take its {op} over {over}"
    return outcome, f"{start}. {task}.", []


def work(shapes: Shapes, sheet: WorksheetBuilder) -> Worksheet:
    op, given = operands(shapes)
    letters = {"to": "t", "count": "n", "batch": "B", "height": "H", "width": "W", "channels": "C"}
    cells: dict[str, Any] = {}
    for name, value in given.items():
        letter = letters.get(name, name[0])
        if isinstance(value, tuple):
            sizes = sheet.givens(name, letter, value, first=0)
            cells[name] = Shape(sizes) if name in "ab" else sizes
        else:
            cells[name] = sheet.given(name, letter, value)
    outcome, question, grid = _pose(shapes, op, cells, sheet)
    results: dict[str, Any] = {"fits": True}
    # A result with no axes has no boxes, so whether it works is all that can be asked.
    fits, checked = True, outcome.test is not None or not outcome.sizes
    if checked:
        test = sheet.cell(
            "fits",
            r"\text{fits}",
            outcome.test or call("equal", 1, 1),
            False,
            **outcome.wrong_tests,
        )
        fits, results["fits"] = bool(sheet[test]), Flag(test.cell)
        sheet.branches.append(("fits", fits))
        asks = [ask("Do the shapes fit?", [test], form="yes_no", final=True)]
        verdict = f"{outcome.why} " + ("The shapes fit." if fits else "This is an error.")
        sheet.step("Check that it works", outcome.test_rule, [], asks, verdict.strip(), ["a", "b"])
    names = ["Images"] if grid else ["A", "B"]
    rows = [
        figure_data.AxesRow(
            part, name, tuple(size.cell if size else None for size in sizes), tuple(marked)
        )
        for part, name, (sizes, marked) in zip("ab", names, outcome.rows, strict=False)
    ]
    if fits:
        if grid:
            results["grid"] = Shape(grid)
            asks = [ask("Patches down and across", grid, form="shape")]
            sheet.step("Count the patches", "Divide each side by the patch's side.", grid, asks)
        results["shape"] = shape = _result(outcome, sheet)
        rows.append(figure_data.AxesRow("result", "Result", _under(shape, rows, op)))
    else:
        results["error"] = outcome.why
    asked = "Does this work? If so, what shape" if checked else "What shape"
    drawing = figure_data.Axes(tuple(rows), fits)
    return sheet.finish(
        "Array shapes",
        [question, f"{asked} is the result?"],
        results,
        cells,
        MISTAKES,
        drawing,
        id_prefix="shape.",
    )


def _result(outcome: Outcome, sheet: WorksheetBuilder) -> Shape:
    shape = Shape(
        sheet.cell(
            f"shape.{axis}",
            rf"\text{{axis {axis}}}",
            size,
            False,
            **{mistake: sizes[axis] for mistake, sizes in outcome.slips.items()},
        )
        for axis, size in enumerate(outcome.sizes)
    )
    asks = [ask("Shape of the result", shape, form="shape", final=True)] if shape else []
    remark = f"The result has shape {_tuple(tuple(sheet[size] for size in shape))}."
    remark += "" if shape else " It is a single number."
    sheet.step("Work out each axis", outcome.rule, shape, asks, remark, ["result"])
    return shape


def _under(shape: Shape, rows: list[figure_data.AxesRow], op: str) -> tuple[str | None, ...]:
    """The result's sizes, with a blank under each column that cancels."""
    sizes: list[str | None] = list(cell_names(shape))
    for column in sorted(rows[0].marked) if op in ("matmul", *_REDUCTIONS) else ():
        sizes.insert(column, None)
    return tuple(sizes)
