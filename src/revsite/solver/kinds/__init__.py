"""The kinds of problem. Each is a function from its typed fields to a worksheet."""

from revsite.solver.kinds import (
    cnn,
    conv_and_pool,
    dense_shapes,
    elimination,
    line_fit_descent,
    perceptron,
    softmax,
)
from revsite.solver.kinds.formula import kind as formula
from revsite.solver.kinds.formula.fields import Formula, FromKindFile
from revsite.solver.kinds.graph import fresh_inputs
from revsite.solver.kinds.graph import kind as graph
from revsite.solver.kinds.kind import Kind
from revsite.solver.kinds.network import forward
from revsite.solver.kinds.shape import fresh_sizes
from revsite.solver.kinds.shape import kind as shape

KINDS: dict[str, Kind] = {
    "graph": Kind(graph.Graph, graph.work, fresh_inputs.fresh),
    "dense": Kind(dense_shapes.Dense, dense_shapes.work, dense_shapes.fresh),
    "softmax": Kind(softmax.Softmax, softmax.work, softmax.fresh),
    "perceptron": Kind(perceptron.Perceptron, perceptron.work, perceptron.fresh),
    "descent": Kind(line_fit_descent.Descent, line_fit_descent.work, line_fit_descent.fresh),
    "network": Kind(forward.Network, forward.work, forward.fresh),
    "conv": Kind(conv_and_pool.Conv, conv_and_pool.conv, conv_and_pool.fresh_conv),
    "pool": Kind(conv_and_pool.Pool, conv_and_pool.pool, conv_and_pool.fresh_pool),
    "cnn": Kind(cnn.Cnn, cnn.work, cnn.fresh),
    "shape": Kind(shape.Shapes, shape.work, fresh_sizes.fresh),
    "elimination": Kind(elimination.Elimination, elimination.work, elimination.fresh),
    "formula": Kind(Formula, formula.work),
}
# Works every kind that the library or a course writes in YAML.
YAML_KIND = Kind(FromKindFile, formula.work)
