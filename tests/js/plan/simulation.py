"""A seeded student follows the plan, and the Python `fsrs` package judges what they would recall.

Run this file to print the figures that docs/studying.md gives.
"""

import collections
import dataclasses
import datetime
import statistics
from pathlib import Path

import fsrs
from py_mini_racer import MiniRacer

from revsite.render import bundles
from revsite.render.theme_assets import STATIC

SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
ITEMS = 300
SEEDS = [7919 * number for number in range(1, 11)]


def noon(day):
    return datetime.datetime(2027, 1, 1, 12, tzinfo=datetime.UTC) + datetime.timedelta(days=day)


def study(engine, **options):
    """The log that student.js leaves. `engine` has the plan loaded."""
    engine.eval(Path(__file__).with_name("student.js").read_text(encoding="utf-8") + ";0")
    return engine.call("simulate", {"items": ITEMS, "dated": True, **options})


def recalls(log, day):
    cards = collections.defaultdict(lambda: fsrs.Card(card_id=1))
    for item, reviewed, grade in log:
        cards[item], _ = SCHEDULER.review_card(cards[item], fsrs.Rating(grade), noon(reviewed))
    return [SCHEDULER.get_card_retrievability(cards[f"item{at}"], noon(day)) for at in range(ITEMS)]


@dataclasses.dataclass(frozen=True)
class Figures:
    mean: float
    least: float
    week_later: float
    reviews: int
    busiest: int


def figures(log, days, *, morning):
    """With `morning`, the student also does what is due on the day of the exam."""
    log = [review for review in log if morning or review[1] < days]
    on_the_day = recalls(log, days)
    return Figures(
        mean=statistics.mean(on_the_day),
        least=min(on_the_day),
        week_later=statistics.mean(recalls(log, days + 7)),
        reviews=len(log),
        busiest=max(collections.Counter(day for _, day, _ in log).values()),
    )


def report(engine):
    for days in (14, 5):
        for slips, dated in [(True, True), (True, False), (False, True), (False, False)]:
            logs = [study(engine, days=days, seed=seed, slips=slips, dated=dated) for seed in SEEDS]
            for morning in (True, False):
                runs = [dataclasses.asdict(figures(log, days, morning=morning)) for log in logs]
                spans = {name: sorted(run[name] for run in runs) for name in runs[0]}
                text = ", ".join(f"{name} {v[0]:.4g}-{v[-1]:.4g}" for name, v in spans.items())
                print(f"{days=} {slips=} {dated=} {morning=}: {text}")


if __name__ == "__main__":
    with MiniRacer() as racer:
        racer.eval(bundles.standalone(STATIC, "plan/logic/plan.js", "core/logic/days.js"))
        report(racer)
