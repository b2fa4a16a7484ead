"""Shapes and parameter counts through a stack of convolution, pooling and dense layers."""

from random import Random
from typing import Any, Literal

from msgspec import structs

from revsite.fields import Fields
from revsite.i18n import N_, _, ngettext
from revsite.solver.expressions.nodes import Expression, Name, number
from revsite.solver.field_types import Count
from revsite.solver.kinds import window_output_size
from revsite.solver.kinds.message_joining import sentences
from revsite.solver.kinds.window_output_size import Margins, Sizes, as_written, pair
from revsite.solver.numbers.values import Shape
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.variants.nearby_numbers import near_count
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, product, total
from revsite.solver.worksheet.model import Worksheet

MISTAKES = window_output_size.MISTAKES | {
    "no_bias": (
        N_("Missing bias"),
        N_("Each filter, and each unit of a dense layer, has one bias."),
    ),
    "no_channels": (
        N_("Channels left out"),
        N_("A filter or a unit has weights for every input channel."),
    ),
}
# For each type of layer, the fields that it must have and those that it may.
_FIELDS = {
    "conv": (("filters", "size"), ("stride", "padding")),
    "pool": (("size",), ("stride", "padding")),
    "flatten": ((), ()),
    "dense": (("units",), ()),
}
_PAIRS = frozenset(("size", "stride", "padding"))
_SYMBOLS = {"filters": "F", "size": "k", "stride": "s", "padding": "p", "units": "U"}


class Layer(Fields, frozen=True):
    type: Literal["conv", "pool", "flatten", "dense"]
    filters: Count | None = None
    size: Sizes | None = None
    stride: Sizes | None = None
    padding: Margins | None = None
    units: Count | None = None


class Cnn(Fields, frozen=True):
    input: tuple[Count, ...]
    layers: tuple[Layer, ...]


def _written(layer: Layer) -> dict[str, Any]:
    return {name: value for name, value in structs.asdict(layer).items() if value is not None}


def _settings(layer: Layer, index: int, flat: bool) -> dict[str, Any]:
    """The layer's numbers, with their defaults."""
    needed, optional = _FIELDS[layer.type]
    settings = _written(layer)
    del settings["type"]
    for name in (*needed, *settings):
        if name not in settings:
            message = f'a {layer.type} layer needs "{name}"'
            raise SolveError(message, f"Add `{name}:`.", ("layers", index))
        if name not in needed + optional:
            message = f'a {layer.type} layer has no "{name}"'
            raise SolveError(message, "Remove it.", ("layers", index, name))
    if optional and flat:
        message = f"a {layer.type} layer cannot follow a flat one"
        raise SolveError(message, "Put it before the dense layers.", ("layers", index))
    for name in sorted(_PAIRS & settings.keys()):
        pair(settings[name], ("layers", index, name))
    defaults: dict[str, Any] = {
        "stride": layer.size if layer.type == "pool" else (1,),
        "padding": (0,),
    }
    return (defaults if optional else {}) | settings


def _label(kind: str, settings: dict[str, Any]) -> str:
    if kind == "flatten":
        return _("Flatten")
    if kind == "dense":
        count = settings["units"]
        return ngettext("Dense, {count} unit", "Dense, {count} units", count).format(count=count)
    size = settings["size"]
    window = {name: " × ".join(map(str, settings[name])) for name in ("stride", "padding")}
    window["size"] = f"{size[0]} × {size[-1]}"
    if kind == "pool":
        return _("Pool {size}, stride {stride}, padding {padding}").format(**window)
    return ngettext(
        "Conv, {count} filter of {size}, stride {stride}, padding {padding}",
        "Conv, {count} filters of {size}, stride {stride}, padding {padding}",
        settings["filters"],
    ).format(count=settings["filters"], **window)


def _input(cnn: Cnn) -> tuple[int, ...]:
    if len(cnn.input) != 3:
        fix = "Write [height, width, channels], such as [28, 28, 1]."
        raise SolveError("the input needs three sizes", fix, ("input",))
    return cnn.input


def work(cnn: Cnn, sheet: WorksheetBuilder) -> Worksheet:
    if not cnn.layers:
        raise SolveError(
            "there are no layers", "Add one, such as {type: pool, size: 2}.", ("layers",)
        )
    shape = first = Shape(
        sheet.given(f"input.{axis}", f"{axis}_{{0}}", size)
        for axis, size in zip("HWC", _input(cnn), strict=True)
    )
    stages = [figure_data.Stage("input", _("Input"), cell_names(shape), None)]
    shapes, counts, written, described = [], [], [], []
    for index, layer in enumerate(cnn.layers):
        settings = _settings(layer, index, len(shape) == 1)
        label = _label(layer.type, settings)
        sheet.section = _("Layer {number}: {layer}").format(number=index + 1, layer=label)
        described.append(_("Layer {number}: {layer}.").format(number=index + 1, layer=label))
        given = {
            name: window_output_size.given(sheet, f"layer{index}.{name}", _SYMBOLS[name], value)
            if name in _PAIRS
            else [sheet.given(f"layer{index}.{name}", _SYMBOLS[name], value)]
            for name, value in settings.items()
        }
        before, shape = shape, _shape(sheet, index, layer.type, given, shape)
        counts.append(_count(sheet, index, layer.type, given, before, shape[-1]))
        stages.append(figure_data.Stage(f"layer{index}", label, cell_names(shape), counts[-1].cell))
        shapes.append(shape)
        written.append({name: as_written(cells) for name, cells in given.items()})
    sheet.section = _("The whole network")
    params = sheet.cell("params", "P", total(counts))
    asks = [ask(_("Parameters in all"), [params], final=True)]
    sheet.step(_("Count the parameters"), _("Add the layers' counts."), [params], asks)
    opening = _(
        "An input of {shape} (height, width, channels) goes through these layers. "
        "Every filter and every dense unit has a bias."
    )
    question = [
        opening.format(shape=" × ".join(map(str, cnn.input))),
        *described,
        sheet.task(_("Find the shape after each layer, and the number of parameters.")),
    ]
    results = {"shapes": shapes, "layer_params": counts, "params": params}
    inputs, drawing = {"input": first, "layers": written}, figure_data.Stack(tuple(stages))
    return sheet.finish(_("Shapes through a CNN"), question, results, inputs, MISTAKES, drawing)


def _shape(
    sheet: WorksheetBuilder, index: int, kind: str, given: dict[str, list[Name]], before: Shape
) -> Shape:
    name, mark = f"shape{index}", f"_{{{index + 1}}}"
    if kind in ("conv", "pool"):
        windows = zip(given["size"], given["stride"], given["padding"], strict=True)
        path = ("layers", index, "size")
        sides = [
            window_output_size.side(sheet, f"{name}.{axis}", axis + mark, side, window, path)
            for axis, side, window in zip("HW", before[:2], windows, strict=True)
        ]
        shape = Shape(
            [*sides, sheet.cell(f"{name}.C", "C" + mark, given.get("filters", before)[-1])]
        )
        channels = (
            _("Each filter makes one channel.")
            if kind == "conv"
            else _("The number of channels stays the same.")
        )
        rule = sentences(_(window_output_size.RULE), channels)
    elif kind == "dense":
        shape = Shape([sheet.cell(name, "D" + mark, given["units"][0])])
        rule = _("A dense layer gives one value for each unit.")
    else:
        shape = Shape([sheet.cell(name, "D" + mark, product(before))])
        rule = _("Flattening puts all the values in one row.")
    asks = [
        ask(
            _("Shape after layer {number}").format(number=index + 1),
            shape,
            form="shape",
            final=True,
        )
    ]
    sheet.step(_("Its shape"), rule, shape, asks, focus=[f"layer{index}"])
    return shape


def _count(
    sheet: WorksheetBuilder,
    index: int,
    kind: str,
    given: dict[str, list[Name]],
    before: Shape,
    each: Name,
) -> Name:
    """`each` is the last size of the layer's shape: it counts the filters or the units."""
    name, symbol = f"params{index}", f"P_{{{index + 1}}}"
    if kind in ("pool", "flatten"):
        count = sheet.cell(name, symbol, number(0))
        rule = _("Parameters are what training changes: weights and biases.")
    else:
        area: list[Expression] = list(given["size"] if kind == "conv" else before[:-1])
        weights = product([*area, before[-1]])
        mistaken = {"no_channels": (product(area) + 1) * each} if area else {}
        count = sheet.cell(
            name, symbol, (weights + 1) * each, False, no_bias=weights * each, **mistaken
        )
        rule = _(
            "There is a unit for each value of the output. Each unit has a weight "
            "for every value of the input, and a bias."
        )
        if kind == "conv":
            rule = _(
                "There is a filter for each output channel. Each filter has a weight "
                "for every cell of its window in every input channel, and a bias."
            )
    remark = _("This layer has nothing to learn.") if not sheet[count] else ""
    asks = [ask(_("Parameters in layer {number}").format(number=index + 1), [count])]
    sheet.step(_("Its parameters"), rule, [count], asks, remark, [f"layer{index}"])
    return count


def fresh(cnn: Cnn, random: Random) -> dict[str, Any]:
    layers = []
    for layer in cnn.layers:
        drawn: dict[str, Any] = {
            k: list(v) if k in _PAIRS else v for k, v in _written(layer).items()
        }
        drawn |= {k: near_count(drawn[k], random) for k in ("filters", "units") if k in drawn}
        if layer.type == "conv" and layer.size in ((3,), (5,)) and len(layer.padding or ()) < 2:
            drawn["size"] = random.choice((3, 5))
            drawn["padding"] = random.choice((0, drawn["size"] // 2))
        layers.append(drawn)
    height, width, channels = _input(cnn)
    growth = 2 * random.randint(-min(height, width) // 8, 4)
    channels = random.choice((1, 3)) if channels in (1, 3) else channels
    return {"input": [height + growth, width + growth, channels], "layers": layers}
