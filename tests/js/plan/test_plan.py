"""Scheduling: FSRS itself, and the plan that aims it at a date."""

import collections
import random

import fsrs
import pytest

from tests.js.plan import simulation

HARNESS = """
const remember = (log) => {
  const memories = new Map();
  for (const [id, day, grade] of log) {
    memories.set(id, revsite.memory.after(memories.get(id), day, grade));
  }
  return memories;
};
function ids(name, entries, log, calendar) {
  return revsite.plan[name](entries, remember(log), calendar).map((entry) => entry.id);
}
function intervals(log, exam) {
  return log.map(([id, today], at) => {
    const memory = remember(log.slice(0, at + 1)).get(id);
    return revsite.plan.due(memory, { today, exam }) - today;
  });
}
function forecast(entries, log, calendar) {
  return revsite.forecast.forecast(entries, remember(log), calendar);
}
function topics(entries, log, today) {
  const all = revsite.forecast.topics(entries, remember(log), today);
  return { all, weakest: revsite.forecast.weakest(all, 3).map(({ page }) => page) };
}
"""


@pytest.fixture
def engine(logic):
    engine = logic("review_queue", "forecast")
    engine.eval(HARNESS)
    return engine


def cards(count, prefix="c", **fields):
    return [{"id": f"{prefix}{at}", "type": "card", "exam": False, **fields} for at in range(count)]


@pytest.mark.parametrize("exam", [None, -1], ids=["no date", "a past date"])
def test_intervals_match_python_fsrs(engine, exam):
    chance = random.Random(4)
    for _ in range(150):
        card, day, log, expected = fsrs.Card(card_id=1), 0, [], []
        for _ in range(10):
            grade = chance.choices([1, 2, 3, 4], [2, 2, 5, 1])[0]
            now = simulation.noon(day)
            card, _ = simulation.SCHEDULER.review_card(card, fsrs.Rating(grade), now)
            log.append(["item", day, grade])
            expected.append((card.due - now).days)
            day += chance.choice([0, 1, min(expected[-1], 400), chance.randrange(40)])
        assert engine.call("intervals", log, exam) == expected


@pytest.mark.parametrize("seed", simulation.SEEDS[:3])
def test_fourteen_days_of_three_hundred_items(engine, seed):
    aimed, plain = (
        simulation.figures(
            simulation.study(engine, days=14, seed=seed, dated=dated), 14, morning=True
        )
        for dated in (True, False)
    )
    assert aimed.mean >= 0.98
    assert aimed.least >= 0.90
    assert aimed.week_later >= 0.88
    assert aimed.reviews <= 1.5 * plain.reviews
    assert aimed.busiest <= 250


def test_a_student_who_never_slips_needs_no_exam_morning(engine):
    log = simulation.study(engine, days=14, seed=1, slips=False)
    figures = simulation.figures(log, 14, morning=False)
    assert figures.mean >= 0.98
    assert figures.least >= 0.90
    assert figures.busiest <= 250


@pytest.mark.parametrize("days", [2, 3, 5, 14, 60])
def test_every_item_is_met_and_comes_round_again_before_the_day(engine, days):
    seen = collections.defaultdict(set)
    for item, day, _ in simulation.study(engine, days=days, seed=7919):
        seen[item].add(day)
    assert len(seen) == simulation.ITEMS
    assert all(len(each - {days}) >= 2 for each in seen.values())


def test_a_student_short_of_time_spends_it_on_what_the_exam_draws_on(engine):
    log = simulation.study(engine, days=5, seed=7919, drawn=60, limit=100)
    drawn = {f"item{at}" for at in range(240, 300)}
    assert {item for item, _, _ in log[:60]} <= drawn
    assert sum(simulation.recalls(log, 5)[240:]) / 60 >= 0.97


def test_without_a_date_a_day_brings_twenty_new_items_after_those_due(engine):
    log = [["c50", 0, 3], ["c51", 0, 4], ["c0", 2, 3]]
    queue = engine.call("ids", "queue", cards(60), log, {"today": 2, "exam": None})
    assert queue == ["c50", *(f"c{at}" for at in range(1, 20))]


def test_exam_items_lead_with_their_types_mixed_until_the_exam_is_over(engine):
    entries = [
        *cards(2),
        *cards(4, "m", type="mcq", exam=True),
        *cards(2, "p", type="problem", exam=True),
    ]
    log = [["c1", 0, 3]]
    before = engine.call("ids", "queue", entries, log, {"today": 5, "exam": 10})
    assert before == ["m0", "p0", "m1", "m2", "p1", "m3", "c0", "c1"]
    after = engine.call("ids", "queue", entries, log, {"today": 11, "exam": 10})
    assert after == ["c1", "c0", "m0", "m1", "m2", "m3", "p0", "p1"]


def test_before_an_exam_new_items_come_between_the_shaky_and_the_fair(engine):
    log = [["c0", 0, 3], ["c1", 0, 1], ["c1", 0, 3]]
    assert engine.call("ids", "queue", cards(3), log, {"today": 2, "exam": 9}) == ["c1", "c2", "c0"]


def test_the_morning_of_the_exam_is_not_flooded_with_what_was_never_met(engine):
    entries = [*cards(200), *cards(5, "m", exam=True)]
    queue = engine.call("ids", "queue", entries, [], {"today": 7, "exam": 7})
    assert (len(queue), queue[0]) == (20, "m0")


GAPS = [{"id": name, "type": "cloze", "exam": False} for name in ["a", "a~2", "a~3", "b", "b~2"]]


@pytest.mark.parametrize(
    ("log", "today", "expected"),
    [
        ([], 0, ["a", "b"]),
        ([["a", 0, 3]], 0, ["b"]),
        ([["a", 0, 1]], 0, ["a", "b"]),
        ([["a", 0, 3], ["b", 0, 3]], 1, ["a~2", "b~2"]),
        ([["a", 0, 3], ["a~2", 1, 2], ["a~3", 2, 3]], 30, ["a~2", "b"]),
        ([["a", 0, 3], ["a~2", 1, 2], ["a~2", 30, 3]], 30, ["b"]),
    ],
)
def test_a_day_has_one_gap_of_each_cloze(engine, log, today, expected):
    assert engine.call("ids", "queue", GAPS, log, {"today": today, "exam": None}) == expected


def test_practice_ahead_keeps_the_gaps_of_a_cloze_apart(engine):
    order = engine.call("ids", "ahead", [*GAPS, *cards(1)], [], {"today": 0, "exam": None})
    assert order == ["a", "b", "c0", "a~2", "b~2", "a~3"]


def test_each_day_of_new_items_is_a_mix_that_a_reload_does_not_change(engine):
    entries = [
        *cards(20, "p", type="problem", exam=True),
        *cards(30, "x", type="mcq"),
        *cards(80, "m", type="mcq", exam=True),
        *cards(290),
    ]
    calendar = {"today": 0, "exam": 10}
    day = engine.call("ids", "queue", entries, [], calendar)
    assert collections.Counter(name[0] for name in day) == {"m": 36, "p": 9, "c": 14, "x": 1}
    done = [[name, 0, 3] for name in day[:40]]
    assert engine.call("ids", "queue", entries, done, calendar) == day[40:]


def test_a_new_student_starts_with_a_short_question(engine):
    entries = [*cards(3, "p", type="problem", exam=True), *cards(1)]
    queue = engine.call("ids", "queue", entries, [], {"today": 0, "exam": 10})
    assert queue == ["c0", "p0", "p1", "p2"]


def test_a_session_too_short_for_anything_still_opens_with_the_quickest(engine):
    queue = [*cards(1, "p", type="problem"), *cards(1, type="short")]
    assert engine.call("revsite.review_queue.pick", queue, 59, True) == queue[1]
    assert engine.call("((...all) => !revsite.review_queue.pick(...all))", queue, 59, False)


def test_a_failed_item_is_owed_until_it_is_passed(engine):
    calendar = {"today": 0, "exam": None}
    assert engine.call("ids", "queue", cards(1), [["c0", 0, 1]], calendar) == ["c0"]
    assert engine.call("ids", "queue", cards(1), [["c0", 0, 1], ["c0", 0, 3]], calendar) == []


def test_practice_ahead_takes_the_least_sure_first_and_todays_last(engine):
    log = [["c0", 3, 2], ["c1", 2, 4], ["c2", 2, 3]]
    order = engine.call("ids", "ahead", cards(4), log, {"today": 3, "exam": None})
    assert order == ["c3", "c2", "c1", "c0"]


def test_the_last_minutes_go_to_something_that_fits(engine):
    queue = [*cards(1, "p", type="problem"), *cards(1)]
    picks = [engine.call("revsite.review_queue.pick", queue, seconds) for seconds in (600, 60)]
    assert picks == queue


@pytest.mark.parametrize("exam", [14, None])
def test_the_forecast_is_what_then_happens(engine, exam):
    log = simulation.study(engine, days=14, seed=1, slips=False, dated=exam is not None)
    forecast = engine.call("forecast", cards(300, "item"), [], {"today": 0, "exam": exam})
    load = collections.Counter(day for _, day, _ in log)
    assert [day["reviews"] + day["fresh"] for day in forecast["load"]] == [
        load[day] for day in range(14)
    ]
    mean = simulation.figures(log, 14, morning=False).mean
    assert forecast["curve"][-1] == {"day": 14, "planned": pytest.approx(mean), "idle": 0}


def test_mastery_and_the_weakest_topics(engine):
    pages = ["strong", "shaky", "failed", "unread"]
    entries = [
        {"id": f"item{at}", "type": "card", "page": pages[at // 2]} for at in range(2 * len(pages))
    ]
    log = [["item0", 0, 4], ["item1", 0, 4], ["item2", 0, 3], ["item4", 0, 1]]
    topics = engine.call("topics", entries, log, 0)
    recalls = simulation.recalls(log, 7)
    assert topics["weakest"] == ["failed", "shaky"]
    assert [topic["secure"] for topic in topics["all"]] == [2, 0, 0, 0]
    assert [topic["mastery"] for topic in topics["all"]] == pytest.approx(
        [(recalls[at] + recalls[at + 1]) / 2 for at in range(0, 8, 2)]
    )
