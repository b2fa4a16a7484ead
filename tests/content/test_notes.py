"""Claims in the notes that no `\\val` can compute, confirmed with NumPy."""

import numpy as np
from numpy.testing import assert_allclose

from tests.content.bundled import CONTENT


def test_the_data_types_are_those_in_the_comments():
    notes = (CONTENT / "02-notes/01-numpy.md").read_text("utf-8")
    section = notes.partition("### Data types")[2].partition("\n## ")[0]
    code = section.partition("```python\n")[2].partition("```")[0]
    names = {"np": np}
    exec(code, names)
    said = {line[0]: line.partition("# ")[2] for line in code.splitlines()}
    kinds = {"i": "integers", "f": "floats"}
    assert {name: kinds[names[name].dtype.kind] for name in "abcd"} == said

    assert "After `a[0] = 2.7`, the integer array `a` holds 2" in section
    names["a"][0] = 2.7
    assert names["a"][0] == 2


def test_the_formulas_for_any_layer_match_central_differences():
    notes = (CONTENT / "02-notes/06-backprop-theory.md").read_text("utf-8")
    assert r"\delta_k\, h_{k-1}^\top, \qquad \pd{e}{h_{k-1}} = W_k^\top \delta_k" in notes
    rng = np.random.default_rng(0)
    W, h, y = rng.normal(size=(2, 3)), rng.normal(size=3), rng.normal(size=2)

    def loss(W, h):
        return np.sum((y - np.tanh(W @ h)) ** 2)

    def gradient(f, x):
        steps = 1e-6 * np.eye(x.size).reshape(-1, *x.shape)
        return np.reshape([(f(x + step) - f(x - step)) / 2e-6 for step in steps], x.shape)

    output = np.tanh(W @ h)
    delta = -2 * (y - output) * (1 - output**2)
    assert_allclose(np.outer(delta, h), gradient(lambda W: loss(W, h), W), rtol=1e-6)
    assert_allclose(W.T @ delta, gradient(lambda h: loss(W, h), h), rtol=1e-6)
