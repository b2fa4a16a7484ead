"""Options written as code cannot cite a result, so NumPy itself confirms their keys."""

from ast import literal_eval

import numpy as np

from tests.content.bundled import items, markup


def options(wording: str) -> dict[str, bool]:
    """The code in each option of the one MCQ with this wording, and whether it is ticked."""
    (item,) = (each for each in items("mcq") if wording in each.wording)
    return {markup(option.html).snippets[0]: option.correct for option in item.options}


def test_the_shape_of_a_broadcast_product():
    shape = (np.ones((5, 1)) * np.ones(3)).shape
    for code, ticked in options("`(5, 1)` and `(3,)` are multiplied").items():
        assert ticked == (literal_eval(code) == shape), code


def test_only_the_ticked_shape_broadcasts():
    def broadcasts(shape):
        try:
            np.broadcast_shapes(shape, (6, 4))
        except ValueError:
            return False
        return True

    for code, ticked in options("broadcast with `(6, 4)`").items():
        assert ticked == broadcasts(literal_eval(code)), code


def test_only_the_ticked_expression_gives_the_quadratic():
    for code, ticked in options("$a^2 + 2a + 1$ for every element").items():
        result = eval(code, {"A": np.array([[1, 2], [3, 4]])})
        assert ticked == (result.tolist() == [[4, 9], [16, 25]]), code
