"""A student for each built-in kind, who knows only the question and the rules that its steps print.

Each takes the question's numbers and `write`, and calls `write` once for each answer box, in the
order of the page. It returns what went in the box, which the student then carries on with.
Nothing here uses the solver.
"""

import math

import numpy as np

# An operation's value from its operands, and its local derivatives from those and its own value.
NODES = {
    "+": (lambda u, v: u + v, lambda u, v, own: (1, 1)),
    "-": (lambda u, v: u - v, lambda u, v, own: (1, -1)),
    "*": (lambda u, v: u * v, lambda u, v, own: (v, u)),
    "/": (lambda u, v: u / v, lambda u, v, own: (1 / v, -u / v**2)),
    "^": (math.pow, lambda u, n, own: (n * math.pow(u, n - 1), own * math.log(abs(u) or 1))),
    "min": (min, lambda u, v, own: (u <= v, v < u)),
    "max": (max, lambda u, v, own: (u >= v, v > u)),
    "neg": (lambda u: -u, lambda u, own: (-1,)),
    "relu": (lambda u: max(u, 0), lambda u, own: (u > 0,)),
    "abs": (abs, lambda u, own: (np.sign(u),)),
    "exp": (math.exp, lambda u, own: (own,)),
    "ln": (math.log, lambda u, own: (1 / u,)),
    "sqrt": (math.sqrt, lambda u, own: (1 / (2 * own),)),
    "sin": (math.sin, lambda u, own: (math.cos(u),)),
    "sigmoid": (lambda u: 1 / (1 + math.exp(-u)), lambda u, own: (own * (1 - own),)),
    "tanh": (math.tanh, lambda u, own: (1 - own**2,)),
}


def graph(given, write, nodes):
    """`nodes` is the graph that the student drew, as in "a * x y; f + a 1"."""
    nodes = [node.split() for node in nodes.split(";")]
    values, sent_back = dict(given), {nodes[-1][0]: [1]}

    def operands(names):
        return [values[name] if name in values else float(name) for name in names]

    def gradient(name):
        shares = sent_back[name]
        return write(sum(shares)) if len(shares) > 1 else shares[0]

    for name, operation, *sources in nodes:
        values[name] = write(NODES[operation][0](*operands(sources)))
    for name, operation, *sources in reversed(nodes):
        upstream = gradient(name)
        slopes = NODES[operation][1](*operands(sources), values[name])
        for source, slope in zip(sources, slopes, strict=True):
            if source in values:
                sent_back.setdefault(source, []).append(write(upstream * slope))
    for name in given:
        gradient(name)


def dense(given, write, bias="folded", product="XW"):
    def shape(across, along):
        if product == "XW":
            return write(across), write(along)
        along = write(along)
        return write(across), along

    counts, output = [], (given["batch"], given["sizes"][0])
    for units in given["sizes"][1:]:
        x = shape(output[0], output[1] + (bias == "folded"))
        w = shape(x[1], units)
        output = shape(x[0], w[1])
        counts.append(write(w[0] * w[1] + w[1] * (bias == "separate")))
    write(sum(counts))


def softmax(given, write):
    z, y = given["logits"], given["target"]
    shifted = max(map(abs, z)) > 12
    m = write(max(z)) if shifted else 0
    u = [write(math.exp(logit - m)) for logit in z]
    total = write(sum(u))
    p = [write(each / total) for each in u]
    if shifted:
        write(sum(t * (math.log(total) - (logit - m)) for t, logit in zip(y, z, strict=True)))
    else:
        write(-sum(t * math.log(each) for t, each in zip(y, p, strict=True) if t))
    for each, t in zip(p, y, strict=True):
        write(each - t)


def perceptron(given, write):
    w, b, rate = given["w"], given["b"], given["rate"]
    for x, y in zip(given["x"], given["y"], strict=True):
        z = write(np.dot(w, x) + b)
        error = y - write(z >= 0, yes_no=True)
        w = [write(old + rate * error * entry) for old, entry in zip(w, x, strict=True)]
        b = write(b + rate * error)


def written(write, array):
    return np.reshape([write(entry) for entry in np.ravel(array)], np.shape(array))


def factor(loss, count):
    return {"half_sse": 1, "sse": 2, "mse": 2 / count}[loss]


def descent(given, write, loss="half_sse"):
    x, y, w, b = (np.array(given[name]) for name in "xywb")
    errors = written(write, written(write, w * x + b) - y)
    write(np.mean(errors**2))
    dw, db = (write(factor(loss, len(x)) * sum(terms)) for terms in (errors * x, errors))
    w, b = write(w - given["rate"] * dw), write(b - given["rate"] * db)
    write(np.mean((written(write, w * x + b) - y) ** 2))


ACTIVATIONS = {
    "none": (None, lambda z, out: 1),
    "relu": (lambda z: np.maximum(z, 0), lambda z, out: z > 0),
    "step": (lambda z: z >= 0, None),
    "sigmoid": (lambda z: 1 / (1 + np.exp(-z)), lambda z, out: out * (1 - out)),
    "tanh": (np.tanh, lambda z, out: 1 - out**2),
    "softmax": (lambda z: np.exp(z) / np.exp(z).sum(), None),
}


def network(given, write, activations, loss="half_sse", product="XW", unbiased=()):
    def turned(matrix):
        return np.transpose(matrix) if product == "Wx" else np.array(matrix)

    def write_parameters(index, w, b):
        w = turned(written(write, turned(w)))
        return w, b if index in unbiased else written(write, b)

    layers = [(turned(layer["W"]), np.array(layer["b"])) for layer in given["layers"]]
    outs = [list(np.atleast_2d(given["x"]))] + [[] for _ in layers]
    sums = [[] for _ in layers]
    for sample in range(len(outs[0])):
        for index, (w, b) in enumerate(layers):
            sums[index].append(z := written(write, outs[index][sample] @ w + b))
            activate = ACTIVATIONS[activations[index]][0]
            outs[index + 1].append(written(write, activate(z)) if activate else z)
    if "target" not in given:
        return
    y, out = np.array(given["target"]), np.array(outs[-1])
    if loss == "cross_entropy":
        pairs = [*zip(y.flat, out.flat, strict=True)]
        pairs += [(1 - t, 1 - p) for t, p in pairs if activations[-1] == "sigmoid"]
        write(-sum(t * math.log(p) for t, p in pairs if t))
    else:
        write(factor(loss, y.size) / 2 * ((out - y) ** 2).sum())
    gradients = {}
    upstream = out - y if loss == "cross_entropy" else factor(loss, y.size) * (out - y)
    for index in reversed(range(len(layers))):
        if loss != "cross_entropy" or gradients:
            slope = ACTIVATIONS[activations[index]][1]
            upstream = upstream * slope(np.array(sums[index]), np.array(outs[index + 1]))
        delta = written(write, upstream)
        gradients[index] = write_parameters(index, np.transpose(outs[index]) @ delta, delta.sum(0))
        upstream = delta @ layers[index][0].T
    for index, (w, b) in enumerate(layers if "rate" in given else ()):
        dw, db = gradients[index]
        write_parameters(index, w - given["rate"] * dw, b - given["rate"] * db)


def sides(image, size, given):
    stride, padding = (np.broadcast_to(given[name], 2) for name in ("stride", "padding"))
    return (np.array(image) + 2 * padding - size) // stride + 1, stride, padding


def windows(given, write, size, filler):
    """The page has a box for each true entry, whatever size the student gave."""
    image = np.array(given["image"], dtype=float, ndmin=3)
    (rows, columns), stride, (above, beside) = sides(image.shape[1:], size, given)
    write(rows)
    write(columns)
    image = np.pad(image, [(0, 0), (above, above), (beside, beside)], constant_values=filler)
    for top in range(0, rows * stride[0], stride[0]):
        for left in range(0, columns * stride[1], stride[1]):
            yield image[:, top : top + size[0], left : left + size[1]]


def conv(given, write):
    kernel = np.array(given["kernel"], ndmin=3)
    for window in windows(given, write, kernel.shape[1:], 0):
        write((window * kernel).sum() + given["bias"])


def pool(given, write):
    largest = given["mode"] == "max"
    for window in windows(
        given, write, np.broadcast_to(given["size"], 2), -np.inf if largest else 0
    ):
        write(window.max() if largest else window.mean())


def cnn(given, write):
    shape, counts = given["input"], []
    for layer in given["layers"]:
        before, weights = shape, None
        if "size" in layer:
            size = np.broadcast_to(layer["size"], 2)
            shape = [*sides(before[:2], size, layer)[0], layer.get("filters", before[2])]
            weights = size.prod() * before[2] if "filters" in layer else None
        elif "units" in layer:
            shape, weights = [layer["units"]], math.prod(before)
        else:
            shape = [math.prod(before)]
        shape = [write(size) for size in shape]
        counts.append(write(0 if weights is None else (weights + 1) * shape[-1]))
    write(sum(counts))


def shape(given, write, operation=None, checked=True):
    """`operation` is NumPy's own, on arrays of the question's shapes."""
    if not operation:
        side = given["patch"]
        fits = given["height"] % side == given["width"] % side == 0
        write(fits, yes_no=True)
        if fits:
            count = write(given["height"] // side) * write(given["width"] // side)
            written(write, [given["batch"], count, side * side * given["channels"]])
        return
    arrays = [np.zeros(given[name], dtype=np.int8) for name in "ab" if name in given]
    try:
        result = operation(*arrays, *(given[x] for x in ("to", "axes", "count") if x in given))
    except ValueError:
        write(False, yes_no=True)
        return
    if checked:
        write(True, yes_no=True)
    written(write, result.shape)


def elimination(given, write):
    rows = np.column_stack([given["A"], given["b"]]).astype(float)
    # The page shows which rows to swap and to clear, and a slip does not change that.
    right, size, sign = rows.copy(), len(rows), 1
    for column in range(size):
        first, *others = column + np.flatnonzero(abs(right[column:, column]) > 1e-9)
        if first != column:
            sign = -sign
            for matrix in (rows, right):
                matrix[[column, first]] = matrix[[first, column]]
        for row in others:
            right[row] -= right[row, column] / right[column, column] * right[column]
            times = write(float(rows[row, column]) / float(rows[column, column]))
            new = rows[row] - times * rows[column]
            new[: column + 1] = 0
            written = [write(entry) for entry in new]
            rows[row] = written
    x = np.zeros(size)
    for row in reversed(range(size)):
        x[row] = write(float(rows[row, -1] - rows[row, :-1] @ x) / float(rows[row, row]))
    write(sign * np.prod(rows.diagonal()))
