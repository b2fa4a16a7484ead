"""Shapes and parameter counts through a stack of convolution, pooling and dense layers."""

from random import Random
from typing import Any, Literal

from msgspec import structs

from revsite.phrases import counted
from revsite.solver.expressions.nodes import Expression, Name, number
from revsite.solver.fields import Count, Fields, Margin
from revsite.solver.kinds import window_output_size
from revsite.solver.numbers.values import Shape
from revsite.solver.statement import SolveError
from revsite.solver.variants.nearby_numbers import near_count
from revsite.solver.worksheet import figure_data
from revsite.solver.worksheet.builder import WorksheetBuilder, ask, cell_names, product, total
from revsite.solver.worksheet.model import Worksheet

MISTAKES = window_output_size.MISTAKES | {
    "no_bias": ("Missing bias", "Each filter, and each unit of a dense layer, has one bias."),
    "no_channels": ("Channels left out", "A filter or a unit has weights for every input channel."),
}
# For each type of layer, the fields that it must have and those that it may.
_FIELDS = {
    "conv": (("filters", "size"), ("stride", "padding")),
    "pool": (("size",), ("stride", "padding")),
    "flatten": ((), ()),
    "dense": (("units",), ()),
}


class Layer(Fields, frozen=True):
    type: Literal["conv", "pool", "flatten", "dense"]
    filters: Count | None = None
    size: Count | None = None
    stride: Count | None = None
    padding: Margin | None = None
    units: Count | None = None


class Cnn(Fields, frozen=True):
    input: tuple[Count, ...]
    layers: tuple[Layer, ...]


def _written(layer: Layer) -> dict[str, Any]:
    return {name: value for name, value in structs.asdict(layer).items() if value is not None}


def _settings(layer: Layer, index: int, flat: bool) -> dict[str, int]:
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
    defaults: dict[str, Any] = {"stride": layer.size if layer.type == "pool" else 1, "padding": 0}
    return (defaults if optional else {}) | settings


def _label(kind: str, settings: dict[str, int]) -> str:
    if kind in ("flatten", "dense"):
        return f"Dense, {counted(settings['units'], 'unit')}" if settings else "Flatten"
    window = "{size} × {size}, stride {stride}, padding {padding}".format(**settings)
    return (
        f"Conv, {counted(settings['filters'], 'filter')} of {window}"
        if kind == "conv"
        else f"Pool {window}"
    )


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
    stages = [figure_data.Stage("input", "Input", cell_names(shape), None)]
    shapes, counts, written = [], [], []
    for index, layer in enumerate(cnn.layers):
        settings = _settings(layer, index, len(shape) == 1)
        sheet.section = f"Layer {index + 1}: {(label := _label(layer.type, settings))}"
        symbols = {"filters": "F", "size": "k", "stride": "s", "padding": "p", "units": "U"}
        given = {k: sheet.given(f"layer{index}.{k}", symbols[k], v) for k, v in settings.items()}
        before, shape = shape, _shape(sheet, index, layer.type, given, shape)
        counts.append(_count(sheet, index, layer.type, given, before))
        stages.append(figure_data.Stage(f"layer{index}", label, cell_names(shape), counts[-1].cell))
        shapes.append(shape)
        written.append(given)
    sheet.section = "The whole network"
    params = sheet.cell("params", "P", total(counts))
    asks = [ask("Parameters in all", [params], final=True)]
    sheet.step("Count the parameters", "Add the layers' counts.", [params], asks)
    question = [
        f"An input of {' × '.join(map(str, cnn.input))} (height, width, channels) goes through "
        "these layers. Every filter and every dense unit has a bias.",
        *(f"Layer {index}: {stage.label}." for index, stage in enumerate(stages[1:], 1)),
        "Find the shape after each layer, and the number of parameters.",
    ]
    results = {"shapes": shapes, "layer_params": counts, "params": params}
    inputs, drawing = {"input": first, "layers": written}, figure_data.Stack(tuple(stages))
    return sheet.finish("Shapes through a CNN", question, results, inputs, MISTAKES, drawing)


def _shape(
    sheet: WorksheetBuilder, index: int, kind: str, given: dict[str, Name], before: Shape
) -> Shape:
    name, mark = f"shape{index}", f"_{{{index + 1}}}"
    if kind in ("conv", "pool"):
        window = (given["size"], given["stride"], given["padding"])
        path = ("layers", index, "size")
        sides = [
            window_output_size.side(sheet, f"{name}.{axis}", axis + mark, side, window, path)
            for axis, side in zip("HW", before[:2], strict=True)
        ]
        shape = Shape(
            [*sides, sheet.cell(f"{name}.C", "C" + mark, given.get("filters", before[2]))]
        )
        channels = "Each filter makes one channel." if kind == "conv" else "The channels stay."
        rule = f"{window_output_size.RULE} {channels}"
    elif kind == "dense":
        shape = Shape([sheet.cell(name, "D" + mark, given["units"])])
        rule = "A dense layer gives one value for each unit."
    else:
        shape = Shape([sheet.cell(name, "D" + mark, product(before))])
        rule = "Flattening lays all the values in one row."
    asks = [ask(f"Shape after layer {index + 1}", shape, form="shape", final=True)]
    sheet.step("Its shape", rule, shape, asks, focus=[f"layer{index}"])
    return shape


def _count(
    sheet: WorksheetBuilder, index: int, kind: str, given: dict[str, Name], before: Shape
) -> Name:
    name, symbol = f"params{index}", f"P_{{{index + 1}}}"
    if kind in ("pool", "flatten"):
        count = sheet.cell(name, symbol, number(0))
        rule = "Parameters are what training changes: weights and biases."
    else:
        area: list[Expression] = [given["size"]] * 2 if kind == "conv" else list(before[:-1])
        each, weights = (
            given["filters" if kind == "conv" else "units"],
            product([*area, before[-1]]),
        )
        slips = {"no_channels": (product(area) + 1) * each} if area else {}
        count = sheet.cell(
            name, symbol, (weights + 1) * each, False, no_bias=weights * each, **slips
        )
        rule = "Each unit has a weight for every value of the flattened input, and a bias."
        if kind == "conv":
            rule = r"Each filter has $k \times k$ weights for every input channel, and a bias."
    remark = "This layer has nothing to learn." if not sheet[count] else ""
    asks = [ask(f"Parameters in layer {index + 1}", [count])]
    sheet.step("Its parameters", rule, [count], asks, remark, [f"layer{index}"])
    return count


def fresh(cnn: Cnn, random: Random) -> dict[str, Any]:
    layers = []
    for layer in cnn.layers:
        drawn = _written(layer)
        drawn |= {k: near_count(drawn[k], random) for k in ("filters", "units") if k in drawn}
        if layer.type == "conv" and layer.size in (3, 5):
            drawn["size"] = random.choice((3, 5))
            drawn["padding"] = random.choice((0, drawn["size"] // 2))
        layers.append(drawn)
    height, width, channels = _input(cnn)
    growth = 2 * random.randint(-min(height, width) // 8, 4)
    channels = random.choice((1, 3)) if channels in (1, 3) else channels
    return {"input": [height + growth, width + growth, channels], "layers": layers}
