"""The kinds of problem. Each is a function from its typed fields to a worksheet."""

from revsite.solver.kinds import (
    cnn,
    dense,
    descent,
    formula,
    fresh_formulas,
    fresh_shapes,
    graph,
    network,
    perceptron,
    shape,
    softmax,
    windows,
)
from revsite.solver.working import Kind

KINDS: dict[str, Kind] = {
    "graph": Kind(graph.Graph, graph.work, graph.fresh),
    "dense": Kind(dense.Dense, dense.work, dense.fresh),
    "softmax": Kind(softmax.Softmax, softmax.work, softmax.fresh),
    "perceptron": Kind(perceptron.Perceptron, perceptron.work, perceptron.fresh),
    "descent": Kind(descent.Descent, descent.work, descent.fresh),
    "network": Kind(network.Network, network.work, network.fresh),
    "conv": Kind(windows.Conv, windows.conv, windows.fresh_conv),
    "pool": Kind(windows.Pool, windows.pool, windows.fresh_pool),
    "cnn": Kind(cnn.Cnn, cnn.work, cnn.fresh),
    "shape": Kind(shape.Shapes, shape.work, fresh_shapes.fresh),
    "formula": Kind(formula.Formula, formula.work, formula.fresh, fresh_formulas.plausible),
}
