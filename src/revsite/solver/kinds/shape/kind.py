"""The shape of an array operation's result. Here, shapes that do not fit are an answer."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import structs

from revsite.decimal_marks import python_tuple
from revsite.fields import Fields
from revsite.i18n import N_, _, ngettext
from revsite.solver.expressions.nodes import Name, call
from revsite.solver.field_types import Between, Count
from revsite.solver.kinds.message_joining import in_maths, sentences
from revsite.solver.kinds.shape import numpy_rules
from revsite.solver.kinds.shape.numpy_rules import Outcome
from revsite.solver.numbers.values import Shape
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names
from revsite.solver.worksheet.model import Flag, Worksheet

MISTAKES = {
    "left_aligned": (
        N_("Aligned from the left"),
        N_("Broadcasting lines shapes up from the right."),
    ),
    "smaller_size": (
        N_("Kept the 1"),
        N_("A size of 1 stretches, so the larger size is the result."),
    ),
    "entrywise": (
        N_("Used the broadcasting rule"),
        N_("A matrix product needs equal inner sizes."),
    ),
    "inner_kept": (
        N_("Kept the shared size"),
        N_("The size that the two arrays share disappears."),
    ),
    "reversed": (N_("Axes swapped"), N_("The first array's axis comes first.")),
    "added": (N_("Sizes added"), N_("Sizes multiply here.")),
    "larger_size": (N_("Sizes broadcast"), N_("A Kronecker product multiplies the sizes.")),
    "no_division": (
        N_("Other axes ignored"),
        N_("Divide the number of entries by the other sizes."),
    ),
    "summed_sizes": (
        N_("Entries miscounted"),
        N_("The number of entries is the product of the sizes."),
    ),
    "new_axis_last": (N_("New axis put last"), N_("By default the new axis comes first.")),
    "joined": (N_("Joined along an old axis"), N_("Stacking leaves the old axes as they are.")),
    "axes_kept": (
        N_("Named axes kept"),
        N_("The axes that are named are the ones that disappear."),
    ),
    "counted_from_one": (N_("Axes counted from 1"), N_("The first axis is axis 0.")),
    "inverse_order": (
        N_("Order read backwards"),
        N_("The list says where each new axis comes from."),
    ),
    "no_channels": (
        N_("Channels left out"),
        N_("A patch holds every channel of each of its pixels."),
    ),
    "one_side": (N_("One side counted"), N_("Multiply the patches down by the patches across.")),
}
_MOST_AXES = 12
_REDUCTIONS = {
    "mean": (N_("Take its mean over axis {axes}."), N_("Take its mean over the axes {axes}.")),
    "sum": (N_("Take its sum over axis {axes}."), N_("Take its sum over the axes {axes}.")),
    "max": (N_("Take its maximum over axis {axes}."), N_("Take its maximum over the axes {axes}.")),
    "min": (N_("Take its minimum over axis {axes}."), N_("Take its minimum over the axes {axes}.")),
    "std": (
        N_("Take its standard deviation over axis {axes}."),
        N_("Take its standard deviation over the axes {axes}."),
    ),
}
_PAIRS = {
    "broadcast": N_("Take $A + B$."),
    "matmul": N_("Take the matrix product $AB$."),
    "kron": N_(r"Take the Kronecker product $A \otimes B$."),
    "cdist": N_("Take the table of distances between the rows of $A$ and the rows of $B$."),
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
    return f"${python_tuple(sizes)}$"


def _pose(
    shapes: Shapes, op: str, cells: dict[str, Any], sheet: WorksheetBuilder
) -> tuple[Outcome, str, list[Name]]:
    """The rule's outcome, the question, and the grid of patches if there is one."""
    if op == "patches":
        a = [cells[name] for name in _NEEDS[op][:4]]
        grid = [
            sheet.cell(f"grid.{name}", in_maths(word), call("floor_divide", side, cells["patch"]))
            for name, word, side in (("down", _("down"), a[1]), ("across", _("across"), a[2]))
        ]
        question = _(
            "A batch of images has shape {shape}: batch, height, width, channels. "
            "Cut each into {size} patches and flatten each patch."
        ).format(
            shape=_tuple(tuple(sheet[size] for size in a)),
            size=rf"${shapes.patch} \times {shapes.patch}$",
        )
        return numpy_rules.patches(sheet, a, cells["patch"], grid), question, grid
    a = list(cells["a"])
    if op in _PAIRS:
        outcome = getattr(numpy_rules, op)(sheet, a, list(cells["b"]))
        start = _("$A$ has shape {first} and $B$ has shape {second}.")
        start = start.format(first=_tuple(shapes.a), second=_tuple(shapes.b))
        return outcome, sentences(start, _(_PAIRS[op])), []
    if op == "reshape":
        outcome = numpy_rules.reshape(sheet, a, cells["to"])
        task = _("Reshape it to {shape}.").format(shape=_tuple(shapes.to))
    elif op == "stack":
        outcome, count = numpy_rules.stack(sheet, a, cells["count"]), shapes.count or 1
        task = ngettext("Stack {count} such array.", "Stack {count} such arrays.", count)
        task = task.format(count=count)
    elif op == "transpose":
        outcome, task = numpy_rules.permute(sheet, a, list(range(len(a)))[::-1]), _("Transpose it.")
        outcome = structs.replace(outcome, rule=_("Transposing reverses the order of the axes."))
    elif op == "permute":
        outcome = numpy_rules.permute(sheet, a, _axes(shapes, op))
        task = _("Permute its axes to the order {axes}.").format(axes=_tuple(shapes.axes))
    else:
        outcome = numpy_rules.reduce(sheet, a, _axes(shapes, op))
        axes = _tuple(shapes.axes) if shapes.axes[1:] else f"${shapes.axes[0]}$"
        task = _(_REDUCTIONS[op][len(shapes.axes) > 1]).format(axes=axes)
    start = _("$A$ has shape {shape}.").format(shape=_tuple(shapes.a))
    return outcome, sentences(start, task), []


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
            in_maths(_("fits")),
            outcome.test or call("equal", 1, 1),
            False,
            **outcome.wrong_tests,
        )
        fits, results["fits"] = bool(sheet[test]), Flag(test.cell)
        sheet.branches.append(("fits", fits))
        asks = [ask(_("Do the shapes fit?"), [test], form="yes_no", final=True)]
        verdict = sentences(outcome.why, _("The shapes fit.") if fits else _("This is an error."))
        sheet.step(_("Check that it works"), outcome.test_rule, [], asks, verdict, ["a", "b"])
    names = [_("Images")] if grid else ["A", "B"]
    rows = [
        figure_data.AxesRow(
            part, name, tuple(size.cell if size else None for size in sizes), tuple(marked)
        )
        for part, name, (sizes, marked) in zip("ab", names, outcome.rows, strict=False)
    ]
    if fits:
        if grid:
            results["grid"] = Shape(grid)
            asks = [ask(_("Patches down and across"), grid, form="shape")]
            sheet.step(
                _("Count the patches"), _("Divide each side by the patch's side."), grid, asks
            )
        results["shape"] = shape = _result(outcome, sheet)
        rows.append(figure_data.AxesRow("result", _("Result"), _under(shape, rows, op)))
    else:
        results["error"] = outcome.why
    asked = _("What shape is the result?")
    if checked:
        asked = _("Does this work? If so, what shape is the result?")
    drawing = figure_data.Axes(tuple(rows), fits)
    return sheet.finish(
        _("Array shapes"),
        [question, sheet.task(asked)],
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
            in_maths(_("axis {number}"), number=str(axis)),
            size,
            False,
            **{mistake: sizes[axis] for mistake, sizes in outcome.mistaken.items()},
        )
        for axis, size in enumerate(outcome.sizes)
    )
    asks = [ask(_("Shape of the result"), shape, form="shape", final=True)] if shape else []
    remark = _("The result has shape {shape}.").format(
        shape=_tuple(tuple(sheet[size] for size in shape))
    )
    remark = sentences(remark, "" if shape else _("It is a single number."))
    sheet.step(_("Work out each axis"), outcome.rule, shape, asks, remark, ["result"])
    return shape


def _under(shape: Shape, rows: list[figure_data.AxesRow], op: str) -> tuple[str | None, ...]:
    """The result's sizes, with a blank under each column that cancels."""
    sizes: list[str | None] = list(cell_names(shape))
    for column in sorted(rows[0].marked) if op in ("matmul", *_REDUCTIONS) else ():
        sizes.insert(column, None)
    return tuple(sizes)
