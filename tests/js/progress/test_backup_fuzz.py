"""Whatever a file holds, it is refused or can be replayed and written again."""

import json
import random
from pathlib import Path

from tests.running import fuzzed

VALUES = [None, True, -1, 0, 2.5, 1e300, "", "~", "__proto__", "toString", "0000-01-01", [], {}]
VALUES += [["x"], [1], "answer", "move", "undo", "k1", "9999-12-31", 1, 4]
HARNESS = """
function trial(text) {
  const { events, refusal } = revsite.progress_file.read(text, "fixture");
  if (refusal) return refusal;
  const { latest_answers, memory, replay, progress_file: { read, write } } = revsite;
  for (const view of [latest_answers, memory]) replay.start(view).take(events);
  return read(write(events, "fixture"), "fixture").refusal ? "unwritable" : "read";
}
"""


def test_mutated_files(logic):
    engine = logic("days", "events", "replay", "latest_answers", "memory", "progress_file")
    engine.eval(HARNESS)
    source = Path(__file__).with_name("progress-v1.json").read_text(encoding="utf-8")
    chance = random.Random(8)
    outcomes = set()
    for _ in range(fuzzed(500)):
        file = json.loads(source)
        for record in chance.sample([file, *file["events"]], chance.randint(1, 2)):
            record[chance.choice(list(record))] = chance.choice(VALUES)
        text = json.dumps(file)
        if chance.random() < 0.2:
            at = chance.randrange(len(text))
            text = text[:at] + text[at + chance.randint(1, 9) :]
        outcomes.add(engine.call("trial", text))
    assert {"read", "damaged"} <= outcomes <= {"read", "damaged", "foreign", "newer", "course"}
