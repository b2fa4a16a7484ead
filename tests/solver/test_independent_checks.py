"""The solver against central differences, SciPy and NumPy, on random inputs."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest
from scipy import ndimage, signal, special

from revsite.solver.operations.scalar_operations import SCALAR_ROWS
from revsite.solver.statement_and_errors import Conventions
from tests.solver import random_expressions
from tests.solver.stating import results, solve, value

H = 1e-6


def test_gradients_of_random_expressions():
    random, compared = Random(1), 0
    for _ in range(400):
        problem = random_expressions.graph(random)
        text, inputs = problem["expr"], problem["inputs"]
        found = results(problem)
        assert found["value"] == pytest.approx(random_expressions.python_value(text, inputs))
        if solve(problem).tied:
            continue
        for name, at in inputs.items():
            up, down = (
                random_expressions.python_value(text, inputs | {name: at + h}) for h in (H, -H)
            )
            assert found["grad"][name] == pytest.approx(
                (up - down) / (2 * H), rel=1e-5, abs=1e-6
            ), problem
            compared += 1
    assert compared > 900


@pytest.mark.parametrize("name", [name for name, row in SCALAR_ROWS.items() if row.slopes])
def test_every_local_derivative(name):
    inputs = dict(zip("ab", (1.3 if name == "acosh" else 0.6, 1.7), strict=True))
    names = "ab"[: len(SCALAR_ROWS[name].slopes)]
    found = results({"kind": "graph", "expr": f"{name}({', '.join(names)})", "inputs": inputs})
    for by in names:
        up, down = (
            float(value(f"{name}({', '.join(str(inputs[x] + h * (x == by)) for x in names)})"))
            for h in (H, -H)
        )
        assert found["grad"][by] == pytest.approx((up - down) / (2 * H), rel=1e-6, abs=1e-8)


ACTIVATIONS = {
    "none": lambda z: z,
    "relu": lambda z: np.maximum(z, 0),
    "sigmoid": special.expit,
    "tanh": np.tanh,
    "softmax": lambda z: special.softmax(z, axis=1),
}


def network_loss(x, layers, y, loss):
    for layer in layers:
        x = ACTIVATIONS[layer["activation"]](x @ layer["W"] + layer["b"])
    if loss != "cross_entropy":
        return ((x - y) ** 2).sum() / {"half_sse": 2, "sse": 1, "mse": y.size}[loss]
    other = (1 - y) * np.log(1 - x) if layers[-1]["activation"] == "sigmoid" else 0
    return -(y * np.log(x) + other).sum()


@pytest.mark.parametrize("seed", range(40))
def test_network_backprop(seed):
    random = np.random.default_rng(seed)
    sizes = random.integers(2, 4, random.integers(2, 5))
    loss = ["half_sse", "sse", "mse", "cross_entropy"][seed % 4]
    layers = [
        {
            "W": random.uniform(-1, 1, (a, b)).round(3),
            "b": random.uniform(-1, 1, b).round(3),
            "activation": random.choice(["none", "relu", "sigmoid", "tanh"]),
        }
        for a, b in pairwise(sizes)
    ]
    if loss == "cross_entropy":
        layers[-1]["activation"] = random.choice(["sigmoid", "softmax"])
    x = random.uniform(-2, 2, (random.integers(1, 4), sizes[0])).round(2)
    y = np.eye(sizes[-1])[random.integers(0, sizes[-1], len(x))]
    product = ["XW", "Wx"][seed // 4 % 2]
    written = np.transpose if product == "Wx" else np.asarray
    stated = [
        layer | {"W": written(layer["W"]).tolist(), "b": layer["b"].tolist()} for layer in layers
    ]
    problem = {"x": x.tolist(), "layers": stated, "target": y.tolist(), "loss": loss, "rate": 0.1}
    found = results({"kind": "network", **problem}, Conventions(product=product))
    assert found["loss"] == pytest.approx(network_loss(x, layers, y, loss))
    for layer, worked in zip(layers, found["layers"], strict=True):
        for name in "Wb":
            slopes = np.zeros_like(layer[name])
            for at, old in np.ndenumerate(layer[name].copy()):
                for h in (H, -H):
                    layer[name][at] = old + h
                    slopes[at] += network_loss(x, layers, y, loss) / (2 * h)
                layer[name][at] = old
            np.testing.assert_allclose(written(worked["d" + name]), slopes, atol=1e-6)
            np.testing.assert_allclose(written(worked[name]), layer[name] - 0.1 * slopes, atol=1e-6)


@pytest.mark.parametrize("seed", range(60))
def test_convolution_and_pooling(seed):
    random = np.random.default_rng(seed)
    channels, stride, padding = random.integers(1, 4), random.integers(1, 4), random.integers(0, 3)
    image = random.integers(-9, 10, (channels, *random.integers(4, 8, 2)))
    kernel = random.integers(-3, 4, (channels, *random.integers(1, 5, 2)))
    common = {"stride": stride, "padding": padding}
    padded = np.pad(image, ((0, 0), (padding, padding), (padding, padding)))
    expected = signal.correlate(padded, kernel, "valid", "direct")[0, ::stride, ::stride] + 2
    found = results(
        {"kind": "conv", "image": image.tolist(), "kernel": kernel.tolist(), "bias": 2, **common}
    )
    assert found == {"shape": list(expected.shape), "output": expected.tolist()}

    size = random.integers(padding + 1, 5)
    for mode, outside, pool in (
        ("max", -99, ndimage.maximum_filter),
        ("average", 0, ndimage.uniform_filter),
    ):
        padded = np.pad(image[0].astype(float), padding, constant_values=outside)
        rows, columns = (slice(size // 2, side - (size - 1) // 2, stride) for side in padded.shape)
        found = results(
            {"kind": "pool", "image": image[0].tolist(), "mode": mode, "size": size, **common}
        )
        np.testing.assert_allclose(found["output"], pool(padded, size)[rows, columns], atol=1e-9)


@pytest.mark.parametrize("op", ["broadcast", "matmul", "kron", "reshape", "mean", "permute"])
def test_shapes_follow_numpy(op):
    random = Random(op)
    for _ in range(200):
        a, b = ([random.randint(1, 3) for _ in range(random.randint(1, 4))] for _ in "ab")
        axes = random.sample(
            range(-len(a), 0), len(a) if op == "permute" else random.randint(1, len(a))
        )
        to = [random.choice([-1, b[0]]), *b[1:]]
        fields, function, argument = {
            "broadcast": ({"b": b}, np.add, np.ones(b)),
            "matmul": ({"b": b}, np.matmul, np.ones(b)),
            "kron": ({"b": b}, np.kron, np.ones(b)),
            "reshape": ({"to": to}, np.reshape, to),
            "mean": ({"axes": axes}, np.mean, tuple(axes)),
            "permute": ({"axes": axes}, np.transpose, axes),
        }[op]
        try:
            expected = list(function(np.ones(a), argument).shape)
        except ValueError:
            expected = None
        assert results({"kind": "shape", "op": op, "a": a, **fields}).get("shape") == expected


NUMPY = """
sum(A); sum(A, axis=0); mean(A, axis=(0, 1)); mean(A, 1, keepdims=True); prod(v)
median(A, axis=1); var(A, axis=0); std(A, axis=1, ddof=1); np.max(A, 0); A.min(axis=1); argmax(A)
argmin(A, axis=1); maximum(A, 0); clip(A, -1, 1); where(A > 0, A, 0); count_nonzero(A > 1)
any(A > 9); all(v != 9); linalg.norm(A); linalg.norm(A, axis=0); linalg.norm(v, 3)
linalg.norm(v, inf); linalg.norm(A, 1, 1); cumsum(A); cumsum(A, axis=1); cumprod(v); diff(v)
sort(A, axis=0); argsort(v)[:2]; unique(A); flip(A, 0); A.T; A.reshape(4, -1)
reshape(A, (6, 2), order='F'); ravel(A); expand_dims(v, 0); squeeze(A[:1]); A[1]; A[:, -1]
A[1, 2]; A[::-1, 1:3]; A[[2, 0]]; v[v > 0]; v[(v > -2) & (v < 2)]; v[:, None] - v
stack([v, v], axis=1); concatenate([A, A], 1); vstack([A, v]); hstack((v, v))
column_stack([ones(3), A]); A @ v; A @ A.T; v @ v; dot(A, v); outer(v, v); kron(A, S)
cross(v[:3], v[1:]); diag(v); diag(S); trace(S); linalg.det(S); linalg.inv(S); linalg.pinv(A)
linalg.pinv(outer(v, v)); linalg.solve(S, v[:3]); linalg.inv(S * sqrt(2))
linalg.matrix_rank(outer(v, v) * sqrt(3)); linalg.svdvals(A); ones((2, 1, 3, 3)) @ A
sort(linalg.eigvals(S @ S.T)); np.cov(A); corrcoef(A); arange(1, 2, 0.25); linspace(0, 1, 5); eye(2)
A.size; v // 2; v % 3; floor(v / 2); ceil(v / 2); sign(v); abs(v) ** 1.5; cbrt(v); hypot(v, 2)
arctan2(v, 1); roll(v, 1); roll(A, -1, axis=0); tril(A); tril(S, -1); triu(A, k=1)
"""


@pytest.mark.parametrize(
    "text", [x.strip() for line in NUMPY.split("\n") for x in line.split(";") if x]
)
def test_arrays_follow_numpy(text):
    inputs = {
        "A": [[1, -2, 0.5, 4], [3, 0, -1.5, 2], [-1, 5, 2, 2.5]],
        "S": [[0, 2, 1], [1, -1, 3], [4, 0.5, 2]],
        "v": [3, -1, 0.5, -2.5],
    }
    expected = eval(text, vars(np) | {"np": np} | {k: np.array(x) for k, x in inputs.items()})
    found = results({"kind": "formula", "inputs": inputs, "let": {"r": text}})["r"]
    assert np.shape(found) == np.shape(expected)
    np.testing.assert_allclose(found, np.asarray(expected, dtype=float), atol=1e-12)
