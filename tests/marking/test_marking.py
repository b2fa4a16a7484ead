"""The browser's marking, run in V8 on every variant of every kind."""

import random

import pytest

from tests.marking import students
from tests.marking.marker import Marker


@pytest.fixture
def marker(logic):
    return Marker(logic)


every_kind = pytest.mark.parametrize("name", students.PROBLEMS)


@every_kind
def test_the_browser_reproduces_each_scalar_cell(marker, name):
    for sheet in map(marker.load, students.sheets(name)):
        worked = dict(marker.call("follow(scheme)"))
        for cell in sheet.cells.values():
            if cell.expression is not None:
                assert worked[cell.name] == pytest.approx(float(cell.value), rel=1e-9, abs=1e-12)


@every_kind
def test_right_answers_get_full_marks_however_they_were_rounded(marker, name):
    for sheet in map(marker.load, students.sheets(name)):
        for entries in (students.careful(sheet), students.rounding(sheet)):
            for style in ("steps", "final"):
                assert set(marker.mark(entries, style)["verdicts"].values()) == {"right"}


@every_kind
def test_one_slip_loses_exactly_one_step(marker, name):
    tried = 0
    for sheet in map(marker.load, students.sheets(name)[:8]):
        for step, entries in students.slips(sheet):
            for action in ("check", "hand in"):
                assert marker.mark(entries, action=action)["lost"] == [step]
            tried += 1
    assert tried >= 5


@every_kind
def test_each_known_mistake_is_named_and_no_other(marker, name):
    named = set()
    for sheet in map(marker.load, students.sheets(name)):
        for mistake, entries in students.mistaken(sheet):
            score = marker.mark(entries)
            assert sheet.mistakes.index(mistake) in score["mistakes"] + score["possible"], entries
            assert set(score["mistakes"]) <= {sheet.mistakes.index(mistake)}, entries
            assert score["lost"]
            named.update(score["mistakes"])
    assert len(named) >= (1 if name == "length" else 2)


@every_kind
def test_one_number_in_every_box_earns_nothing_by_follow_through(marker, name):
    for sheet in map(marker.load, students.sheets(name)[:8]):
        right = students.careful(sheet)
        for number in ("0", "1", "2"):
            score = marker.mark(dict.fromkeys(right, number))
            for step in score["verdicts"].keys() - score["lost"]:
                boxes = students.boxes(sheet, step)
                assert {float(right[box]) for box in boxes} == {float(number)}, (number, boxes)


def test_both_roundings_of_the_sigmoid_graph_are_right(marker):
    sheet = marker.load(students.sheets("sig")[0])
    for style in ("steps", "final"):
        for text, right in [("0.39", 1), (".4", 1), ("0.3932", 1), ("0.41", 0), ("0.37", 0)]:
            score = marker.mark(students.careful(sheet) | {"grad.x0": text}, style)
            assert (score["state"] == "right") == right, text


@pytest.mark.parametrize("name", ["sig", "sm", "net", "score"])
def test_any_mix_of_rounding_and_carrying_is_right(marker, name):
    chance = random.Random(5)
    for sheet in map(marker.load, students.sheets(name)):
        for share in (0.5, 0.5, 1):
            entries = students.rounding_some(sheet, lambda: chance.random() < share)  # noqa: B023
            assert marker.mark(entries)["lost"] == [], entries


def test_marking_follows_the_branch_that_a_slip_leads_to(marker):
    sheet = marker.formula("inputs: {x: 3}\nlet: {a: x + 1, b: 'min(a, 5)', c: 2*b}")
    score = marker.mark({"a": "7", "b": "5", "c": "10"})
    assert list(score["verdicts"].values()) == ["wrong", "sound", "sound"]
    assert marker.mark({"a": "7", "b": "7", "c": "14"})["lost"] == students.steps_asked(sheet)[:2]


def test_a_slip_is_followed_through_arrays(marker):
    marker.formula(
        "inputs: {x: [1, 2, 6]}\nlet: {m: mean(x), c: x - m, S: c @ c, v: S/len(x), o: sort(c)}"
    )
    working = {"m": "4", "c#0": "-3", "c#1": "-2", "c#2": "2", "S": "17", "v": "5.67"}
    score = marker.mark(working | {"o#0": "-3", "o#1": "-2", "o#2": "2"})
    assert list(score["verdicts"].values()) == ["wrong", "sound", "sound", "sound", "sound"]
    assert marker.mark(working | {"S": "16"}, action="hand in")["verdicts"][2] == "wrong"


def test_a_hint_is_free_and_a_shown_answer_costs_its_step(marker):
    marker.formula("inputs: {x: 3}\nlet: {a: x + 1, b: 2*a}")
    rest = ("check", None, {"a": "4", "b": "8"})
    assert marker.play(("hint", 0, None), rest)["lost"] == []
    assert marker.play(("show", 0, None), rest)["verdicts"] == {0: "shown", 1: "right"}


def test_only_the_first_try_counts(marker):
    marker.formula("inputs: {x: 3}\nlet: {a: x + 1, b: 2*a}")
    tries = [("check", 0, {"a": "5"}), ("check", 0, {"a": "4"}), ("check", 1, {"b": "8"})]
    assert marker.play(*tries)["verdicts"] == {0: "wrong", 1: "right"}


def test_a_student_may_go_on_from_a_shown_answer_after_another_slip(marker):
    marker.formula("inputs: {x: 3}\nlet: {a: x + 1, b: x*x, c: a + b}")
    slips = [("check", 0, {"a": "5"}), ("show", 0, None), ("check", 1, {"b": "6"})]
    for text, verdict in [("10", "sound"), ("11", "sound"), ("13", "right"), ("12", "wrong")]:
        assert marker.play(*slips, ("check", 2, {"c": text}))["verdicts"][2] == verdict


def test_right_final_answers_earn_the_working_left_blank(marker):
    marker.formula("inputs: {x: 3}\nlet: {a: x + 1, b: 2*a, c: b + x}\nask: [c]")
    assert marker.mark({"c": "11"}, action="hand in")["state"] == "right"
    assert marker.mark({"a": "9", "c": "11"}, action="hand in")["lost"] == [0]
    assert marker.mark({"a": "4", "b": "4..0"}, action="hand in")["lost"] == [1, 2]
    assert marker.mark({}, action="hand in")["state"] == "wrong"


def test_a_paper_tells_an_empty_or_unreadable_box_from_a_wrong_one(marker):
    marker.formula("inputs: {x: [1, 2]}\nlet: {a: 2*x, b: sum(a)}\nask: [b]")
    first, second = marker.call("scheme.steps[0].asks[0].rows[0]")
    for entries, verdict in [
        ({}, "blank"),
        ({first: "2"}, "incomplete"),
        ({first: "3"}, "wrong"),
        ({first: "2", second: "4..0"}, "unreadable"),
        ({first: "2", "b": "6"}, "implied"),
    ]:
        assert marker.mark(entries, action="hand in")["verdicts"][0] == verdict


def test_steps_after_reading_the_solution_earn_nothing(marker):
    marker.formula("inputs: {x: 3}\nlet: {a: x + 1, b: 2*a}")
    score = marker.play(("check", 0, {"a": "4"}), ("reveal", None, None), ("check", 1, {"b": "8"}))
    assert (score["verdicts"], score["earned"]) == ({0: "right", 1: "shown"}, 1)


@pytest.mark.parametrize("kept", ["2", "30", "400", "32", "402", "430"])
def test_a_missed_branch_sum_is_named_whichever_branch_was_kept(marker, kept):
    text = "```problem\nid: p\nkind: graph\nexpr: 2*x + 30*x + 400*x\ninputs: {x: 1}\n```\n"
    sheet = marker.load(students.solved(text)[0])
    score = marker.mark(students.careful(sheet) | {"grad.x": kept})
    assert [sheet.mistakes[index].name for index in score["mistakes"]] == ["no_branch_sum"]


def test_mistakes_that_tie_are_offered_and_not_counted(marker):
    marker.formula("inputs: {x: 3}\nlet: {a: x + 1, b: x*x}")
    marker.v8.eval("scheme.mistakes = [[{a: 7, b: 1}], [{a: 7, b: 2}], [{a: 7, b: 2}]]; 0")
    for second, certain, possible in [("1", [0], []), ("2", [], [1, 2])]:
        score = marker.mark({"a": "7", "b": second})
        assert (score["mistakes"], score["possible"]) == (certain, possible)


def test_a_mistake_is_named_only_if_it_explains_the_whole_answer(marker):
    sheet = marker.load(students.sheets("layers")[0])
    right = students.careful(sheet)
    rows, columns = next(
        ask.rows[0]
        for step in sheet.steps
        for ask in step.asks
        if [right[box] for box in ask.rows[0]] == ["8", "9"]
    )
    step = next(i for i in students.steps_asked(sheet) if rows in students.boxes(sheet, i))

    def named(*shape):
        entries = right | dict(zip((rows, columns), shape, strict=True))
        shown = [("show", later, None) for later in students.steps_asked(sheet) if later > step]
        before = [("check", i, entries) for i in students.steps_asked(sheet) if i <= step]
        return [sheet.mistakes[i].label for i in marker.play(*before, *shown)["mistakes"]]

    assert len(named("9", "8")) == 1
    assert named("9", "5") == named("9", "9") == []


@pytest.mark.parametrize(
    ("expression", "accepted", "refused"),
    [
        ("6.626e-34*x", ["1.99e-33", "1.9878e-33"], ["0", "0.00", "2.1e-33", "1e-5"]),
        ("6.022e23*x", ["1.81e24", "1.8066e24"], ["1.7e24", "1.81e23"]),
        ("46119181*x", ["138357543", "138 357 543"], ["1.38e8", "138357544"]),
        ("x/24", ["0.13", "0.125", "1/8"], ["0.1", "0.14"]),
    ],
)
def test_small_and_vast_answers_are_marked_by_their_figures(marker, expression, accepted, refused):
    marker.formula(f"inputs: {{x: 3}}\nlet: {{a: {expression}}}")
    for text in accepted + refused:
        assert (marker.mark({"a": text})["state"] == "right") == (text in accepted), text


def test_leaving_out_the_bias_names_no_other_mistake(marker):
    """Every output is right but for the bias, which other mistakes happen to give in places."""
    text = students.block("edges", "bias: 1")
    tried = 0
    for sheet in map(marker.load, students.solved(text)):
        for mistake, entries in students.mistaken(sheet):
            if "bias" in mistake.id:
                assert marker.mark(entries)["mistakes"] == [sheet.mistakes.index(mistake)]
                tried += 1
    assert tried >= 5
