"""The log's meaning, and its file."""

import json
import random
from pathlib import Path

import pytest

from tests.js import courses

FIXTURE = Path(__file__).with_name("progress-v1.json")
HARNESS = """
const tables = (replay) => JSON.parse(JSON.stringify(
  Object.values(replay.state).map((table) => Object.fromEntries(table)),
));
function whole(events) {
  const replay = revsite.replay.start(revsite.latest_answers);
  replay.take(events);
  return tables(replay);
}
// As a page does it: from a snapshot where that will do, and from the start where not.
function piecemeal(batches) {
  let replay = revsite.replay.start(revsite.latest_answers);
  batches.forEach((batch, at) => {
    if (!replay.take(batch)) {
      replay = revsite.replay.start(revsite.latest_answers);
      replay.take(batches.slice(0, at + 1).flat());
    }
    if (at % 3 === 0) replay = revsite.replay.start(revsite.latest_answers, replay.save());
  });
  return tables(replay);
}
"""


@pytest.fixture
def engine(logic):
    engine = logic("days", "events", "replay", "latest_answers", "progress_file")
    engine.eval(HARNESS)
    return engine


def answer(at, item, **fields):
    return courses.answer(at, item, at=at, source="page", **fields)


def event(at, kind, **fields):
    return {"id": f"e{at}", "at": at, "kind": kind, **fields}


def move(at, old, new):
    return event(at, "move", to=new, **{"from": old})


def test_a_move_takes_only_what_came_before_it(engine):
    log = [answer(1, "q"), answer(2, "q~2"), move(3, "q", "r"), answer(4, "q"), move(5, "r", "s")]
    assert [each["item"] for each in engine.call("revsite.events.standing", log)] == [
        *["s", "s~2"],
        "q",
    ]


def test_an_edit_that_is_taken_back_ends_where_it_began(engine):
    log = [answer(1, "q"), move(2, "q", "r"), answer(3, "r"), move(4, "r", "q")]
    assert [each["item"] for each in engine.call("revsite.events.standing", log)] == ["q", "q"]


def test_undo_and_clear(engine):
    log = [answer(1, "a", saved="first"), answer(2, "a"), event(3, "undo", of="e2")]
    log += [answer(4, "b"), event(5, "clear", items=["b"])]
    answers, _, _ = engine.call("whole", log)
    assert {item: result["saved"] for item, result in answers.items()} == {"a": "first"}


def test_the_order_of_arrival_and_snapshots_change_nothing(engine):
    chance = random.Random(1)
    for _ in range(200):
        log = []
        for at in range(1, 25):
            item, other = chance.sample("abcd", 2)
            undone = [each["id"] for each in log if each["kind"] == "answer"] or ["none"]
            kinds = [
                answer(at, item, saved=at),
                event(at, "note", key=item, value=at),
                event(at, "clear", items=[item]),
                event(at, "undo", of=chance.choice(undone[-3:])),
                move(at, item, other),
            ]
            log += chance.choices(kinds, [8, 3, 1, 2, 1])
        arrivals = sorted(
            log + log[5:8], key=lambda each: each["at"] + chance.choice([0] * 9 + [9])
        )
        batches = [arrivals[at : at + 2] for at in range(0, len(arrivals), 2)]
        assert engine.call("piecemeal", batches) == engine.call("whole", log)


def read(engine, text):
    return engine.call("revsite.progress_file.read", text, "fixture")


def test_the_version_1_file_opens_and_is_written_back_as_it_was(engine):
    text = FIXTURE.read_text(encoding="utf-8")
    events = read(engine, text)["events"]
    assert events == json.loads(text)["events"]
    assert {each["kind"] for each in events} == {
        "answer",
        "undo",
        "clear",
        "note",
        "wording",
        "move",
    }
    assert engine.call("revsite.progress_file.write", events[::-1], "fixture") == text.replace(
        '"version":1', '"version":2'
    )


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [
        ('"version":1', '"version":3', "newer"),
        ('"version":1', '"version":"1"', "damaged"),
        ('"course":"fixture"', '"course":"other"', "course"),
        ("revsite-progress", "something-else", "foreign"),
        ("\n]}", "", "damaged"),
        ('"events":[', '"events":[null,', "damaged"),
        ('"grade":3', '"grade":5', "damaged"),
        ('"day":"2027-01-02"', '"day":"2027-02-30"', "damaged"),
        ('"kind":"undo"', '"kind":"constructor"', "damaged"),
        ('"marks":0', '"marks":1e999', "damaged"),
        ('"id":"k2"', '"id":"k1"', "damaged"),
        ('"value":"2027-01-16"', '"value":{"a":{"__proto__":{"polluted":1}}}', "damaged"),
        ('"value":"2027-01-16"', f'"value":{"[" * 100}{"]" * 100}', "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused(engine, old, new, refusal):
    text = FIXTURE.read_text(encoding="utf-8")
    assert read(engine, text.replace(old, new)) == {"refusal": refusal}


@pytest.mark.parametrize("text", ["", "null", "[]", "3", "front,back", '{"decks": []}'])
def test_other_files_are_foreign(engine, text):
    assert read(engine, text) == {"refusal": "foreign"}
