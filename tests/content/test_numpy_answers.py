"""Every NumPy card is run as it stands, and held to what it claims.

PyTorch is not a dependency, so the cards whose ids start with `torch-` are not run here.
"""

import math
import statistics

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.content.bundled import Card, items

CLAIMS = {}

DATA = np.array([[1.0, 2.0], [2.0, 4.0], [2.0, 12.0]])
MATRIX = np.array([[1, 2, 3], [4, 5, 6]])
PHOTOS = np.random.default_rng(0).random((2, 4, 5, 3))


def claim(check):
    """Registers the check of the card whose id is the function's name."""
    CLAIMS[check.__name__.replace("_", "-")] = check
    return check


def is_about_code(card: Card) -> bool:
    sides = card.question, card.answer
    return any(side.listings or side.snippets or "NumPy" in side.text for side in sides)


CARDS = {item.id: item for item in items("card") if is_about_code(Card(item))}
NUMPY_CARDS = [name for name in CARDS if not name.startswith("torch-")]


@pytest.mark.parametrize("name", NUMPY_CARDS)
def test_the_card_does_what_it_claims(name):
    card = Card(CARDS[name])
    assert name in CLAIMS, f"Give this card an id, and a claim here: {CARDS[name].wording}"
    CLAIMS[name](card)
    assert card.answer_was_run == bool(card.answer.listings)


def test_every_claim_has_its_card():
    assert set(CLAIMS) <= set(NUMPY_CARDS)


def test_no_numpy_code_hides_on_a_pytorch_card():
    for name in CARDS.keys() - NUMPY_CARDS:
        card = Card(CARDS[name])
        assert "PyTorch" in card.question.text or "tensor" in card.question.text + card.answer.text
        assert not any("np." in code for code in card.answer.listings), name


@claim
def draw_gaussian(card):
    # The card's generator is unseeded; a seeded one keeps the tolerances from ever failing.
    seeded = np.random.default_rng(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(np.random, "default_rng", lambda: seeded)
        draws = [card.run()["X"] for _ in range(100)]
    assert draws[0].shape == (1000, 2)
    assert_allclose(np.vstack(draws).mean(axis=0), [-1, 2], atol=0.05)
    assert_allclose(np.cov(np.vstack(draws).T), [[9, 0.5], [0.5, 1]], rtol=0.05)


@claim
def design_matrix(card):
    assert card.run(X=MATRIX)["A"].tolist() == [[1, 1, 2, 3], [1, 4, 5, 6]]


@claim
def matrix_times_vector(card):
    assert card.evaluate("A @ z", A=np.ones((5, 3)), z=np.ones(3)).shape == (5,)


@claim
def pseudoinverse(card):
    tall = np.array([[1, 0], [1, 1], [1, 2]])
    assert_allclose(card.run(A=tall, y=np.array([0, 0, 3]))["z"], [-0.5, 1.5])
    assert_allclose(card.run(A=np.array([[1, 1]]), y=np.array([2]))["z"], [1, 1])


@claim
def ridge_in_numpy(card):
    y = np.array([1, 0, 3])
    extra_rows = np.vstack([DATA, math.sqrt(2.5) * np.eye(2)])
    least_squares = np.linalg.lstsq(extra_rows, [*y, 0, 0])[0]
    assert_allclose(card.run(A=DATA, y=y, lam=2.5)["w"], least_squares)


@claim
def variance_in_numpy(card):
    x = [2, 4, 9, 1]
    got = card.run(x=np.array(x))
    assert_allclose(got["population"], statistics.pvariance(x))
    assert_allclose(got["sample"], statistics.variance(x))


@claim
def norms_in_numpy(card):
    got = card.run(v=np.array([-2, 1, 0]))
    assert_allclose([got["l1"], got["l2"], got["linf"]], [3, math.sqrt(5), 2])


@claim
def distance_in_numpy(card):
    assert card.run(a=np.array([1, 2]), b=np.array([4, 6]))["d"] == 5


@claim
def axis_zero(card):
    assert_allclose(card.evaluate("X.mean(axis=0)", X=DATA), [5 / 3, 6])


@claim
def centre_columns(card):
    assert card.run(X=MATRIX)["Xc"].tolist() == [[-1.5] * 3, [1.5] * 3]


@claim
def centring_broadcasts(card):
    assert_allclose(card.evaluate("X - X.mean(axis=0)", X=DATA)[:, 1], [-4, -2, 6])


@claim
def column_norms(card):
    assert_allclose(card.run(X=DATA)["norms"], [3, math.sqrt(164)])


@claim
def unit_columns(card):
    X = np.array([[1, 0, 0.1], [2, 0, 0.1], [2, 0, 0.1]])
    X[:, 2] -= X[:, 2].mean()
    assert X[:, 2].any()
    assert_allclose(card.run(X=X)["U"], [[1 / 3, 0, 0], [2 / 3, 0, 0], [2 / 3, 0, 0]], atol=1e-12)


@claim
def check_unit_columns(card):
    unit = np.array([[0.6, 1], [0.8, 0]])
    assert card.run(U=unit)["ok"]
    assert not card.run(U=unit.T)["ok"]
    with_constant_columns = np.array([[1, 5, 0.1], [2, 5, 0.1], [6, 5, 0.1]])
    centred = Card(CARDS["centre-columns"]).run(X=with_constant_columns)["Xc"]
    assert card.run(U=Card(CARDS["unit-columns"]).run(X=centred)["U"])["ok"]


@claim
def choose_dtype(card):
    assert_array_equal(card.run()["a"], np.arange(1, 4, dtype="f4"), strict=True)
    assert np.array([1, 2, 3]).dtype.kind == "i"


@claim
def integers_to_floats(card):
    got = card.run(a=MATRIX)
    assert (got["a"].dtype.kind, got["b"].dtype.kind) == ("i", "f")
    assert got["b"].tolist() == [[1, 2, 3], [4, 5, 6]]


@claim
def dividing_integers(card):
    a = np.array([1, 2, 3])
    assert card.evaluate("a / 2", a=a).tolist() == [0.5, 1, 1.5]
    with pytest.raises(TypeError, match="Cannot cast"):
        a /= 2


@claim
def keepdims(card):
    got = card.run(X=MATRIX)
    assert got["means"].shape == (2, 1)
    assert got["Xc"].tolist() == [[-1, 0, 1], [-1, 0, 1]]


@claim
def standardise_columns(card):
    X = np.array([[1, 0.1, 5], [2, 0.1, 5], [3, 0.1, 5]])
    assert X.std(axis=0)[1] > 0
    edge = math.sqrt(1.5)
    assert_allclose(card.run(X=X)["Z"], [[-edge, 0, 0], [0, 0, 0], [edge, 0, 0]], atol=1e-12)
    # The guard must not depend on the unit: a large constant, zeros, and a tiny real spread.
    X = np.array([[1e6 / 7, 0, 1e-13 * row] for row in range(1000)])
    assert X.std(axis=0)[0] > 1e-12
    Z = card.run(X=X)["Z"]
    assert_allclose(Z[:, :2], 0, atol=1e-6)
    assert_allclose(Z[:, 2].std(), 1)


@claim
def paired_shuffle(card):
    got = card.run(X=np.arange(200).reshape(100, 2), y=np.arange(100))
    assert got["y"].tolist() != sorted(got["y"]) == list(range(100))
    assert got["X"].tolist() == [[2 * label, 2 * label + 1] for label in got["y"]]


@claim
def split_rows(card):
    got = card.run(X=np.arange(150).reshape(150, 1), y=np.arange(150))
    assert got["X_train"][:, 0].tolist() == got["y_train"].tolist() == list(range(120))
    assert got["X_test"][:, 0].tolist() == got["y_test"].tolist() == list(range(120, 150))


@claim
def star_or_at(card):
    pair = {"A": np.array([[1, 2], [3, 4]]), "B": np.array([[0, 1], [1, 0]])}
    assert card.evaluate("A * B", **pair).tolist() == [[0, 2], [3, 0]]
    assert card.evaluate("A @ B", **pair).tolist() == [[2, 1], [4, 3]]


@claim
def row_major(card):
    assert np.frombuffer(MATRIX.data, MATRIX.dtype).tolist() == [1, 2, 3, 4, 5, 6]


@claim
def index_base(card):
    assert card.evaluate("A[0, 0]", A=MATRIX) == 1


@claim
def flat_a(card):
    for (m, n), entry in np.ndenumerate(MATRIX):
        assert card.evaluate("a[m*N + n]", a=MATRIX.ravel(), m=m, n=n, N=3) == entry


@claim
def flat_b(card):
    for (n, p), entry in np.ndenumerate(MATRIX):
        assert card.evaluate("b[n*P + p]", b=MATRIX.ravel(), n=n, p=p, P=3) == entry


@claim
def flat_product(card):
    B = np.arange(12).reshape(3, 4)
    got = card.run(a=MATRIX.ravel(), b=B.ravel(), M=2, N=3, P=4)
    assert_array_equal(got["c"], (MATRIX @ B).ravel())


@claim
def reshape_minus_one(card):
    assert card.evaluate("A.reshape(3, -1)", A=MATRIX).shape == (3, 2)
    with pytest.raises(ValueError, match="one unknown"):
        MATRIX.reshape(-1, -1)


@claim
def reshape_is_not_transpose(card):
    assert card.evaluate("A.reshape(3, 2)", A=MATRIX).tolist() == [[1, 2], [3, 4], [5, 6]]
    assert card.evaluate("A.T", A=MATRIX).tolist() == [[1, 4], [2, 5], [3, 6]]


@claim
def flatten_or_ravel(card):
    assert not np.shares_memory(card.evaluate("A.flatten()", A=MATRIX), MATRIX)
    assert np.shares_memory(card.evaluate("A.ravel()", A=MATRIX), MATRIX)
    assert not np.shares_memory(card.evaluate("A.ravel()", A=MATRIX.T), MATRIX)


@claim
def vec_and_mat(card):
    got = card.run()
    assert got["vec"](MATRIX).tolist() == [1, 4, 2, 5, 3, 6]
    assert_array_equal(got["mat"](np.array([1, 4, 2, 5, 3, 6]), 2, 3), MATRIX)


@claim
def kron(card):
    blocks = np.block([[entry * DATA for entry in row] for row in MATRIX])
    assert_array_equal(card.run(A=MATRIX, B=DATA)["K"], blocks)


@claim
def vec_identity(card):
    rng = np.random.default_rng(0)
    got = card.run(A=rng.random((2, 3)), B=rng.random((3, 4)), C=rng.random((4, 5)))
    assert got["ok"]
    assert got["left"].shape == got["right"].shape == (10,)


@claim
def stack_images(card):
    batch = card.run(a=np.zeros((427, 640, 3)), b=np.ones((427, 640, 3)))["batch"]
    assert batch.shape == (2, 427, 640, 3)
    assert batch[:, 0, 0, 0].tolist() == [0, 1]


@claim
def channel_means(card):
    means = [statistics.fmean(PHOTOS[..., channel].flat) for channel in range(3)]
    assert_allclose(card.run(batch=PHOTOS)["mean"], means, strict=True)


@claim
def channel_spreads(card):
    spreads = [statistics.pstdev(PHOTOS[..., channel].ravel().tolist()) for channel in range(3)]
    assert_allclose(card.run(batch=PHOTOS)["sd"], spreads, strict=True)


@claim
def image_means(card):
    means = [[statistics.fmean(photo[..., c].flat) for c in range(3)] for photo in PHOTOS]
    assert_allclose(card.run(batch=PHOTOS)["means"], means, strict=True)


@claim
def images_to_rows(card):
    assert card.run(images=np.zeros((100, 1024, 1024), np.uint8))["X"].shape == (100, 1048576)
    assert card.run(images=np.stack([MATRIX, -MATRIX]))["X"][0].tolist() == [1, 2, 3, 4, 5, 6]


@claim
def pixel_means(card):
    assert card.run(X=MATRIX)["mean"].tolist() == [2.5, 3.5, 4.5]


@claim
def loop_in_batches(card):
    batches = []
    card.run(images=np.arange(250), process=batches.append)
    assert [len(batch) for batch in batches] == [100, 100, 50]
    assert np.concatenate(batches).tolist() == list(range(250))


@claim
def sd_by_norm(card):
    assert_allclose(card.run(X=DATA)["sd"], [statistics.pstdev(c) for c in DATA.T.tolist()])


@claim
def row_distances(card):
    assert_allclose(card.run(X=DATA, q=np.array([2, 4]))["d"], [math.sqrt(5), 0, 8])


@claim
def five_nearest(card):
    assert card.run(d=np.array([9, 2, 7, 1, 8, 3, 5]))["nearest"].tolist() == [3, 1, 5, 6, 2]


@claim
def neighbour_labels(card):
    assert card.run(y=np.array([7, 8, 9]), nearest=np.array([2, 0]))["labels"].tolist() == [9, 7]


@claim
def commonest_label(card):
    assert card.run(labels=np.array([0, 1, 1, 0, 1]))["winner"] == 1
    assert card.run(labels=np.array([9, 7, 4, 7]))["winner"] == 7


@claim
def tied_vote(card):
    assert Card(CARDS["commonest-label"]).run(labels=np.array([2, 1, 0, 2, 1]))["winner"] == 1


@claim
def patchify(card):
    x = np.arange(2 * 3 * 4 * 6).reshape(2, 3, 4, 6)
    within = [(row, column, colour) for row in (0, 1) for column in (0, 1) for colour in (0, 1, 2)]
    corners = [(top, left) for top in (0, 2) for left in (0, 2, 4)]
    patches = [
        [[image[c, top + i, left + j] for i, j, c in within] for top, left in corners]
        for image in x
    ]
    assert card.run(x=x, B=2, C=3, H=4, W=6, P=2)["patches"].tolist() == patches


@claim
def patchify_one_image(card):
    x = np.arange(4 * 6 * 3).reshape(4, 6, 3)
    corners = [(top, left) for top in (0, 2) for left in (0, 2, 4)]
    patches = [x[top : top + 2, left : left + 2].ravel().tolist() for top, left in corners]
    assert card.run(x=x, H=4, W=6, C=3, P=2)["patches"].tolist() == patches


def matches_its_loop(card, result, **given):
    assert_allclose(card.run(**given)[result], card.run_question(**given)[result], strict=True)


@claim
def vectorise_relu(card):
    matches_its_loop(card, "B", A=np.array([-1, 0, 0.5, 2]))


@claim
def vectorise_mse(card):
    matches_its_loop(card, "mse", z=DATA[:, 0], y=DATA[:, 1])


@claim
def vectorise_layer(card):
    matches_its_loop(card, "z", X=DATA, w=np.array([2, -1]), b=0.5)
