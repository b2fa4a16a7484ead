"""What format 1 stored, in a browser or in a file, opens whole."""

import json

from playwright.sync_api import expect

from revsite.solver.solve import solve
from revsite.solver.statement_and_errors import Conventions, Statement
from tests.js.courses import SETTINGS, answer

NETWORK = "```problem\nid: net\nkind: dense\nsizes: [7, 9]\nbatch: 5\npractice: true\n```\n"
# An attempt and its database as the first release wrote them. X was entered without its bias.
CHECKED = [["5", "7"], ["7", "9"], ["5", "9"], ["63"], ["63"]]
SAVED = {
    "style": "steps",
    "log": [["check", step, texts] for step, texts in enumerate(CHECKED)],
    "drafts": {},
    "print": 0.5,
    "state": "partial",
}
MARKED = {"source": "page", "state": "partial", "marks": 4, "outOf": 5, "saved": SAVED}
EVENT = answer(1, "net", mistakes=["Missing bias"], **MARKED)
STORE = """(batch) => new Promise((resolve) => {
  const request = indexedDB.open("revsite:fixture", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("log", {autoIncrement: true}).add(batch);
    request.result.createObjectStore("derived");
  };
  request.onsuccess = () => resolve(request.result.close());
})"""


def test_a_browser_with_labels_in_its_log(enrol):
    student = enrol({"course.yaml": SETTINGS + "conventions: {bias: folded}", "a.md": NETWORK})
    page = student.page
    page.goto(student.base + "study/decks.html")
    page.evaluate(STORE, json.dumps([EVENT]))
    student.open("a.html")
    expect(page.get_by_text("the mark for 4 of 5 steps")).to_be_visible()

    # The same mistake, made now, joins the old one.
    page.locator("[data-do=again]").click()
    for texts in CHECKED:
        boxes = page.locator(".step[aria-current] input")
        for at, text in enumerate(texts):
            boxes.nth(at).fill(text)
        student.press("Enter")
    student.settle()
    exported = json.loads(student.export())
    expect(page.locator("#mistakes li")).to_contain_text("Missing bias 2 times")
    assert exported["version"] == 2
    assert [each["mistakes"] for each in exported["events"]] == [["no_bias"], ["no_bias"]]
    assert exported["events"][0] == EVENT | {"mistakes": ["no_bias"]}


def test_the_old_labels_of_a_kind_lead_to_its_present_ids(logic):
    table = logic("migrations").eval("JSON.stringify([...revsite.migrations.FORMAT_1_MISTAKES])")
    ids = dict(json.loads(table))
    fields = {"op": "matmul", "a": ["2", "3"], "b": ["3", "4"]}
    sheet = solve(Statement("p", "shape", fields), Conventions())
    assert ids["Axes swapped"] in {mistake.id for mistake in sheet.mistakes}
    assert ids["Axes swapped"] != ids["Subtracted the wrong way round"]
    assert ids.keys().isdisjoint(ids.values())
