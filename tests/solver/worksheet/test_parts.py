import pytest

from revsite.builder.build import check
from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import reworked_answers
from tests.marking.marker import Marker
from tests.running import revsite
from tests.solver.stating import EXAMPLES, solve

CHAIN = {
    "kind": "formula",
    "inputs": {"x": 3},
    "let": {"a": "x+1", "b": "2*x", "c": "a^2", "d": "c+b"},
}
PAGE = (
    "```problem\nid: p\nkind: formula\ninputs: {x: 3}\nlet: {a: x + 1, b: 2*a}\nparts:\nMORE\n```\n"
)


def steps(sheet):
    return [(step.part, *reworked_answers.asked_in(step)) for step in sheet.steps]


def test_a_part_has_the_steps_that_it_needs_and_no_earlier_part_has():
    assert steps(solve(CHAIN | {"parts": [["b"], [], ["d"]]})) == [
        (0, "b"),
        (2, "a"),
        (2, "c"),
        (2, "d"),
    ]
    assert steps(solve(CHAIN | {"parts": [["c"]]})) == [(0, "a"), (0, "c")]


@pytest.mark.parametrize(
    ("example", "first", "second"),
    [
        ("branching", "value", "grad.x"),
        ("folded", "layers[0]", "params"),
        ("soft", "probs", "loss"),
        ("gate", "first_epoch[0]", "after_each_epoch[0]"),
        ("mean_loss", "dw", "mse_after"),
        ("training", "output", "loss"),
        ("strided", "shape", "output[0]"),
        ("largest", "shape", "output"),
        ("stack", "shapes", "params"),
        ("matmul", "fits", "shape"),
    ],
)
def test_every_kind_takes_parts(logic, example, first, second):
    marker = Marker(logic)
    sheet = marker.load(solve(EXAMPLES[example] | {"parts": [[first], [second]]}))
    assert {step.part for step in sheet.steps if any(ask.final for ask in step.asks)} == {0, 1}
    question = " ".join(piece for each in sheet.question for piece in each if type(piece) is str)
    assert not any(word in question for word in ("Find", "find", "Give", "give ", "What"))
    right = {name: str(float(sheet.cells[name].value)) for name in reworked_answers.asked(sheet)}
    assert marker.mark({x: text.removesuffix(".0") for x, text in right.items()})["lost"] == []


def test_a_step_that_is_left_out_takes_its_mistakes_with_it():
    let = {
        "a": {"expr": "x+1", "mistakes": {"sign": {"expr": "x-1", "say": "Add."}}},
        "b": {"expr": "2*x", "mistakes": {"halved": {"expr": "x/2", "say": "Double."}}},
    }
    sheet = solve(CHAIN | {"let": let, "parts": [["a"]]})
    assert [mistake.name for mistake in sheet.mistakes] == ["sign"]


def test_right_answers_earn_only_their_own_parts_blank_steps(logic):
    marker = Marker(logic)
    marker.load(solve(CHAIN | {"parts": [["c"], ["d"]]}))
    verdicts = marker.mark({"c": "16", "d": "1"}, action="hand in")["verdicts"]
    assert list(verdicts.values()) == ["implied", "right", "blank", "wrong"]


def test_a_part_cannot_ask_for_what_is_already_worked():
    with pytest.raises(SolveError, match='an earlier part already works out "a"'):
        solve(CHAIN | {"parts": [["c"], ["a"]]})


@pytest.mark.parametrize(
    ("more", "line", "message"),
    [
        ("- {q: One, ask: [a]}\n- {q: Two, ask: [bb]}", 8, 'no result called "bb"'),
        ("- {q: One}", 7, "this part has no answer"),
        ("- {ask: [a]}", 7, "this part has no question"),
        ("- {q: One, ask: [a], a: Four}", 7, '"a" does not go with "ask"'),
        ("- {q: One, options: [Up, Down]}", 7, "no right option"),
        ("- {q: One, ask: [b]}\nask: [a]", 8, '"ask" does not go with "parts"'),
        ("- {q: One, ask: [b]}\nmarks: 5", 8, "the parts are worth 2"),
        ("- {q: 'With $x = 3$, find it.', ask: [b]}\nvary: {x: 4..9}", 7, '"x" varies'),
        ("- {q: One, a: Two}\n" * 27, 6, "more than 26 parts"),
    ],
)
def test_a_fault_in_a_part_is_reported_on_its_line(make_course, more, line, message):
    (fault,) = check(make_course({"a.md": PAGE.replace("MORE", more)})).diagnostics
    assert message in fault.message
    assert fault.line == line


def test_solve_prints_each_part_and_a_part_can_show_what_varies(make_course):
    more = r"""- {q: 'Take $x = \val{x}$.', ask: [a], marks: 3}
- {q: Which is it?, options: ['\val{a}', '\val{2*x - 2}'], correct: '\val{a}'}
prompt: Add one.
vary: {x: 3..5}""".replace("2*x - 2", "5")
    course = make_course({"a.md": PAGE.replace("MORE", more)})
    printed = revsite("solve", course / "a.md").stdout
    assert printed.index("(a) Take x = 3. [3 marks]") < printed.index("(b) Which is it? [1 mark]")
    # With x = 4, both options would read 5.
    assert "p: 1 variant\n" in revsite("solve", course / "a.md", "--variants").stdout
