import numpy as np
import pytest
from scipy.signal import convolve2d

from tests.solver.stating import results

IMAGE, KERNEL = [[1, 0, 2], [2, 3, 0], [-1, 0, 3]], [[1, 0, 4], [1, 2, -3]]


@pytest.mark.parametrize(("stride", "padding"), [((1, 1), 0), ((2, 2), 0), ((3, 2), 1)])
def test_it_is_the_full_convolution_of_the_spread_out_image(stride, padding):
    spread = np.zeros((2 * stride[0] + 1, 2 * stride[1] + 1))
    spread[:: stride[0], :: stride[1]] = IMAGE
    expected = (
        convolve2d(spread, KERNEL)[padding : -padding or None, padding : -padding or None] + 5
    )
    fields = {"image": IMAGE, "kernel": KERNEL, "stride": list(stride), "padding": padding}
    found = results({"kind": "conv", "transposed": "true", "bias": 5, **fields})
    assert found == {"shape": list(expected.shape), "output": expected.tolist()}
