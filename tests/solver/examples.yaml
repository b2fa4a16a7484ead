# A problem or more of every kind. Tests work each of these, and each of their variants.
branching: {kind: graph, expr: 'x*y*min(x/y, x)', inputs: {x: 3, y: 2}}
thirds: {kind: graph, expr: (a + b)*(a + b) - a/b, inputs: {a: 1, b: 3}}
neuron: {kind: graph, expr: relu(w1*x1 + w2*x2 + b), inputs: {w1: 1, x1: 2, w2: 0.5, x2: 1, b: 1}}
sigmoid:
  kind: graph
  let: {z: w0*x0 + w1*x1 + w2, neg: -z, exp: exp(neg), plus_one: exp + 1}
  expr: 1/plus_one
  inputs: {w0: 2, x0: -1, w1: -3, x1: -2, w2: -3}
calculus: {kind: graph, expr: log(x)*sqrt(y) + tanh(x - y)^2 + x^y, inputs: {x: 2, y: 3}}
folded: {kind: dense, sizes: [7, 9, 3], batch: 5, activations: [relu, softmax]}
columns: {kind: dense, sizes: [3072, 128, 10], bias: separate, product: Wx}
one_hot: {kind: softmax, logits: [1, 2], target: [1, 0]}
soft: {kind: softmax, logits: [2, -1, 0.5], target: [0.7, 0.1, 0.2]}
huge: {kind: softmax, logits: [1000, 0], target: 1}
gate: {kind: perceptron, x: [[0, 0], [0, 1], [1, 0], [1, 1]], y: [0, 0, 0, 1], rate: 0.1}
overshoot: {kind: descent, x: [1, 2], y: [2, 4], rate: 0.5}
mean_loss: {kind: descent, x: [1, 2, 3], y: [2, 4, 7], w: 0.5, b: 1, rate: 0.1, loss: mse}
xor:
  kind: network
  x: [[0, 0], [0, 1], [1, 0], [1, 1]]
  layers: [{W: [[1, 1], [1, 1]], b: [0, -1], activation: relu}, {W: [1, -2]}]
step: {kind: network, x: [[1, 0], [0, 2], [1, 1]], layers: [{W: [2, -1], b: -1, activation: step}]}
training:
  kind: network
  x: [1, -2]
  layers:
    - {W: [[0.5, -1], [-1, 2]], b: [0.5, 1], activation: relu}
    - {W: [[0.4], [3]], b: [-0.7], activation: sigmoid}
  target: 1
  rate: 0.5
classifier:
  kind: network
  product: Wx
  x: [1, 2]
  layers: [{W: [[1, 0], [0, 1], [1, -1]], b: [0, 0, 1], activation: softmax}]
  target: [0, 0, 1]
strided:
  kind: conv
  image: [[3, 1, 0, 2], [1, 5, 2, 0], [0, 2, 6, 1], [4, 0, 1, 7]]
  kernel: [[1, 0, -1], [2, 1, 0], [0, -1, 3]]
  stride: 2
  padding: 1
  bias: -1
largest: {kind: pool, image: [[1, 7, 2, 0], [5, 3, -1, 8], [-4, -2, 9, 6], [-3, -6, 4, 4]]}
average: {kind: pool, image: [[3, 1, 0, 2], [1, 5, 2, 0], [0, 2, 6, 1]], mode: average, size: 3, stride: 1}
stack:
  kind: cnn
  input: [30, 20, 3]
  layers:
    - {type: conv, filters: 8, size: 5, padding: 2}
    - {type: pool, size: 2}
    - {type: flatten}
    - {type: dense, units: 5}
oblong_conv:
  kind: conv
  image: [[[3, 1, 0, 2], [1, 5, 2, 0], [0, 2, 6, 1]], [[4, 0, 1, 7], [2, 2, 0, 1], [1, 0, 3, 5]]]
  kernel: [[[1, 0, -1], [2, 1, 0]], [[0, 2, 1], [-1, 1, 3]]]
  stride: [3, 2]
  padding: [1, 2]
oblong_pool: {kind: pool, image: [[1, 7, 2, 0], [5, 3, -1, 8], [-4, -2, 9, 6]], size: [3, 2], padding: [0, 1]}
oblong_stack:
  kind: cnn
  input: [30, 20, 3]
  layers:
    - {type: conv, filters: 8, size: [5, 3], stride: [3, 2], padding: [2, 0]}
    - {type: pool, size: [2, 1]}
    - {type: conv, filters: 4, size: 3}
    - {type: dense, units: 5}
broadcast: {kind: shape, op: broadcast, a: [5, 1, 3], b: [4, 3]}
matmul: {kind: shape, op: matmul, a: [5, 7], b: [7, 9]}
kron: {kind: shape, op: kron, a: [2, 3], b: [4, 5]}
cdist: {kind: shape, op: cdist, a: [8, 6], b: [100, 6]}
reshape: {kind: shape, op: reshape, a: [4, 6, 5], to: [3, -1]}
stacked: {kind: shape, op: stack, a: [427, 640, 3], count: 2}
reduced: {kind: shape, op: mean, a: [2, 427, 640, 3], axes: [1, 2]}
permuted: {kind: shape, op: permute, a: [2, 427, 640, 3], axes: [0, 3, 1, 2]}
patches: {kind: shape, batch: 2, height: 224, width: 224, patch: 16}
throw:
  kind: formula
  inputs: {v: {value: 20, unit: m/s, say: the speed}, theta: 35, g: {value: 9.81, unit: m/s^2}}
  let:
    up: {expr: v*sin(radians(theta)), say: The upward speed, tex: v_y, unit: m/s}
    t: 2*up/g
    h: up^2/(2*g)
  ask: [t, h]
  vary: {v: 10..30, theta: 20..70 step 5}
gravity:
  kind: formula
  inputs: {G: 6.674e-11, M: 5.972e24, r: 7e6, m: 0.002}
  let: {mu: G*M, v: sqrt(mu/r), tiny: G*m/3, back: tiny*M/r^2}
  vary: {r: 7e6..9e6 step 5e5, m: 0.001..0.009}
spread:
  kind: formula
  inputs: {x: [1, 2, 6]}
  let: {m: mean(x), c: x - m, s: sqrt(mean(c^2)), z: c/s, total: sum(z^2)}
  vary: {x: 1..9}
