"""Which edits of a question keep its history."""

import pytest

TYPOS = [
    ("What is the Hesian?", "What is the Hessian?"),
    ("What is teh Hessian?", "What is the Hessian?"),
    ("Wat is the Hessian", "What is the Hessian?"),
    ("What is the the Hessian?", "What is the Hessian?"),
    ("What is Hessian?", "What is the **Hessian**?"),
    ("What is a epoch?", "What is an epoch?"),
    ("Whatis softmax?", "What is softmax?"),
    ("Yoy double the rate.", "You double the rate."),
    ("Which is nt convex?", "Which is not convex?"),
    ("What si a norm in NumPt?", "What is a norm in NumPy?"),
    ("Name an ctivation.", "Name an activation."),
    ("Is relu convex?", "Is ReLU convex?"),
    ("Defnie regularizaton in one line.", "Define regularisation in one line."),
    ("Give the lenght of $(1,1)$.", r"Give the length of \((1, 1)\)."),
    ("Its slop is at most {{c1::$1/4$}}.", "Its slope is at most {{c1::$1/4$}}."),
    ("Qu'est-ce qu'une derivée ?", "Qu’est-ce qu’une dérivée ?"),
]
OTHERS = [
    ("What is the L1 norm?", "What is the L2 norm?"),
    ("Round 3.14 down.", "Round 3.41 down."),
    ("What is the square of 2?", "What is the square of -2?"),
    ("Is $x^2$ convex?", "Is $e^x$ convex?"),
    ("Is $x + y$ linear?", "Is $x - y$ linear?"),
    ("Is ELU continuous?", "Is ReLU continuous?"),
    ("Does a CNN share weights?", "Does a RNN share weights?"),
    ("Is the loss convex?", "Is the loss concave?"),
    ("Is the loss convex?", "Is the loss not convex?"),
    ("Can a kernel be symmetric?", "Can a kernel be asymmetric?"),
    ("Can the loss increase?", "Can the loss decrease?"),
    ("Is the loss ever zero?", "Is the loss never zero?"),
    ("Is the loss now zero?", "Is the loss not zero?"),
    ("Is the cell hypotonic?", "Is the cell hypertonic?"),
    ("Is a million enough?", "Is a billion enough?"),
    ("Is 5 mm visible?", "Is 5 nm visible?"),
    ("Is Na an element?", "Is N an element?"),
    ("Is the MSE convex?", "Is the MMSE convex?"),
    ("Is ATP a nucleotide?", "Is ADP a nucleotide?"),
    ("Does Adam keep a mean?", "Does AdamW keep a mean?"),
    ("Is cos periodic?", "Is cot periodic?"),
    ("Is a type II error costly?", "Is a type I error costly?"),
    ("Is claim ii true?", "Is claim iii true?"),
    ("Is matrix Q square?", "Is matrix A square?"),
    ("Why can it fail?", "Why can't it fail?"),
    ("Is x positive?", "Is z positive?"),
    ("Is min differentiable?", "Is max differentiable?"),
    ("Is matrix A square?", "Is matrix B square?"),
    ("What does `np.sum` return?", "What does `np.sin` return?"),
    ("What is the Hessian?", "What is the Jacobian?"),
    ("Is recall above precision?", "Is precision above recall?"),
]


@pytest.fixture
def moves(logic):
    engine = logic("typo_matching")
    engine.eval(
        """function moves(orphans, prints, old) {
          const found = revsite.typo_matching.moves(orphans, prints, (_, id) => !old.includes(id));
          return Object.fromEntries(found.map(([from, [to]]) => [from, to]));
        }"""
    )
    return lambda orphans, prints, old=(): engine.call("moves", orphans, prints, list(old))


def test_a_typo_fix_keeps_the_history(moves):
    lost = [pair for pair in TYPOS if not moves([["old", pair[0], "a"]], [["new", pair[1], "a"]])]
    assert lost == []


def test_another_question_starts_fresh_even_with_the_same_answer(moves):
    taken = [pair for pair in OTHERS if moves([["old", pair[0], "a"]], [["new", pair[1], "a"]])]
    assert taken == []


def test_a_typo_that_changed_the_order_of_options_is_followed(moves):
    now = [["new", "What is a weight? The bias The strength Their sum", "b", 2, 2, 2]]
    before = "What is a weight? Teh strength The bias Their sum"
    assert moves([["old", before, "a"]], now) == {"old": "new"}
    for other in [before.replace("weight", "height"), before.replace("Teh strength", "A signal")]:
        assert moves([["old", other, "a"]], now) == {}


def test_a_likeness_with_another_answer_is_not_enough(moves):
    assert moves([["old", "What is an alkane?", "a"]], [["new", "What is an alkene?", "b"]]) == {}


def test_two_equal_likenesses_get_nothing_unless_one_was_there_before(moves):
    orphans = [["old", "Define the Hesian", "a"]]
    prints = [["one", "Define the Hessian", "a"], ["two", "Define a Hesian", "a"]]
    assert moves(orphans, prints) == {}
    assert moves(orphans, prints, old=["two"]) == {"old": "one"}


def test_twins_are_told_apart_by_their_answers(moves):
    twins = [["q-a", "Name one", "a"], ["q-b", "Name one", "b"]]
    assert moves([["q", "Name one", "b"]], twins) == {"q": "q-b"}
    assert moves(twins, [["q", "Name one", "b"]]) == {"q-b": "q"}
    assert moves(twins[:1], [["q", "Name one", "b"]]) == {}
    assert moves([["q-a", "Even? No Yes", "a"]], [["q", "Even? No Yes", "b", 1, 1]]) == {}


def test_a_twin_keeps_its_history_when_its_answer_is_edited(moves):
    prints = [["q-c", "Name one", "c"], ["q-b", "Name one", "b"]]
    assert moves([["q-a", "Name one", "a"]], prints, old=["q-b"]) == {"q-a": "q-c"}


@pytest.mark.parametrize(
    ("stored", "published", "same"),
    [
        ("What is teh Hessian? %%ask Sam%%", "What is the Hessian?", True),
        ("Simplfy $$ x^2 % ask Sam + 1 % or not $$", "Simplify $$ x^2 + 1 $$", True),
        (
            r"Solve \begin{align} x &= y % a b \\ y &= 2 \end{align}",
            r"Solve \begin{align} x &= y \\ y &= 2 \end{align}",
            True,
        ),
        ("Simplify $$ x^2 % ask Sam + 1 $$", "Simplify $$ x^3 + 1 $$", False),
        ("Is $x % a b $ not convex?", "Is $x $ convex?", False),
    ],
)
def test_a_stored_wording_may_have_comments_that_are_no_longer_published(
    moves, stored, published, same
):
    assert bool(moves([["old", stored, "a"]], [["new", published, "a"]])) == same
