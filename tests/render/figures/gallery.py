"""Problems whose figures the tests look at: everyday ones, extremes and random graphs."""

from itertools import count
from random import Random

import yaml

from revsite.render import figures
from revsite.solver import solve
from revsite.solver.statement_and_errors import Conventions, Statement

IMAGE = "[[3, 1, 0, 2, 4], [1, 5, 2, 0, 1], [0, 2, 6, 1, 3], [4, 0, 1, 7, 2], [2, 3, 0, 1, 5]]"
GATE = "x: [[0, 0], [0, 1], [1, 0], [1, 1]], w: [0, 0], b: 0, rate: 1"

GALLERY = yaml.load(
    f"""
branches: {{kind: graph, expr: "x*y*min(x/y, x)", inputs: {{x: 3, y: 2}}}}
sigmoid:
  kind: graph
  expr: 1/(1 + exp(-(w0*x0 + w1*x1 + w2)))
  inputs: {{w0: 2, x0: -1, w1: -3, x1: -2, w2: -3}}
shared: {{kind: graph, expr: (a + b)*(a + b) - a/b, inputs: {{a: 1, b: 3}}}}
many_branches: {{kind: graph, expr: x*x + exp(x) - x/3 + tanh(x), inputs: {{x: 0.7}}}}
long_names:
  kind: graph
  let: {{prediction_error: learning_rate*WWW - theta1*y_hat}}
  expr: max(prediction_error, 0.25)^2 * WWW
  inputs: {{learning_rate: 0.0000001, WWW: 123456789012345678, theta1: -2, y_hat: 1e-30, idle: 1}}
dense: {{kind: dense, sizes: [7, 9, 3], batch: 5}}
dense_wide: {{kind: dense, sizes: [3072, 128, 10], batch: 1, bias: separate}}
softmax: {{kind: softmax, logits: [2, -1, 0.5], target: [0.7, 0.1, 0.2]}}
softmax_ten:
  kind: softmax
  logits: [1, 2, 3, -20, 0, 1, 2.5, 0, -1, 2]
  target: [0, 0, 1, 0, 0, 0, 0, 0, 0, 0]
perceptron: {{kind: perceptron, {GATE}, y: [0, 0, 0, 1]}}
perceptron_line: {{kind: perceptron, x: [[-1], [1], [3]], y: [0, 0, 1], w: [0], b: 0, rate: 1}}
perceptron_space:
  {{kind: perceptron, x: [[0, 1, 2], [1, 0, 0]], y: [0, 1], w: [0, 0, 0], b: 0, rate: 1}}
perceptron_one_point: {{kind: perceptron, x: [[0, 0]], y: [1], w: [0, 0], b: 0, rate: 1}}
descent: {{kind: descent, x: [1, 2, 3], y: [2, 4, 7], w: 0.5, b: 1, rate: 0.1}}
descent_huge: {{kind: descent, x: [1e9, 3e9], y: [2e-9, 4e-9], w: 0, b: 0, rate: 1e30}}
network:
  kind: network
  x: [[1, -2]]
  layers:
    - {{W: [[0.5, -1], [-1, 2]], b: [0.5, 1], activation: relu}}
    - {{W: [[0.4], [3]], b: [-0.7], activation: sigmoid}}
network_wide:
  kind: network
  x: [[1, -2, 0.5]]
  layers:
    - W: [[0.125, -1, 2, -0.25], [-1, 2, 1, 1], [1, 0, -3, 1]]
      b: [0.5, 1, -1000.25, 0]
      activation: tanh
    - {{W: {[[1] * 12] * 4}, b: {[0] * 12}, activation: none}}
conv: {{kind: conv, image: {IMAGE}, kernel: [[1, 0, -1], [2, 1, 0], [0, -1, 3]]}}
conv_channels:
  kind: conv
  image: [[[1, 2, 3], [4, 5, 6], [7, 8, 9]], [[0, 1, 0], [-100, 0.25, 1], [2, 2, 2]]]
  kernel: [[[1, 0], [0, -1]], [[2, 1], [1, 2]]]
  stride: 2
  padding: 1
pool: {{kind: pool, image: {IMAGE}, mode: average, size: 3, stride: 2}}
cnn:
  kind: cnn
  input: [32, 32, 3]
  layers:
    - {{type: conv, filters: 8, size: 5, padding: 2}}
    - {{type: pool, size: 2, stride: 2}}
    - {{type: dense, units: 10}}
broadcast: {{kind: shape, op: broadcast, a: [5, 1, 3], b: [4, 1]}}
matmul: {{kind: shape, op: matmul, a: [5, 7], b: [7, 9]}}
mismatch: {{kind: shape, op: matmul, a: [5, 7], b: [8, 9]}}
reshape: {{kind: shape, op: reshape, a: [100, 1024, 1024], to: [100, -1]}}
""",
    yaml.BaseLoader,
)


def statement(fields):
    return Statement("p", fields["kind"], {k: v for k, v in fields.items() if k != "kind"})


def solved(fields, **conventions):
    return solve.solve(statement(fields), Conventions(**conventions))


def drawn(fields, **conventions):
    return figures.draw(solved(fields, **conventions))


def random_graph(nodes, seed):
    """A graph of just that many nodes, in which about one operand in five is used again."""
    for attempt in count():
        random = Random(f"{nodes} {seed} {attempt}")
        inputs = {f"x{n}": str(random.randint(1, 19) / 10) for n in range(1 + nodes // 4)}
        made, unused, let = list(inputs), list(inputs), {}
        while len(made) < nodes:
            form = random.choice(["# + #", "# * #", "# - #", "max(#, #)", "tanh(#)", "# / 3"])
            while "#" in form:
                source = random.choice(unused if unused and random.random() < 0.8 else made)
                unused = [name for name in unused if name != source]
                form = form.replace("#", source, 1)
            name = f"h{len(let)}"
            let[name] = form
            made.append(name)
            unused.append(name)
        if len(unused) == 1:
            return {"kind": "graph", "inputs": inputs, "let": let}
    raise AssertionError
