"""One student's way through a course, by the visible controls alone."""

import json
import re
from contextlib import ExitStack

import pytest

from revsite.builder.build import build
from tests.browsers.drivers import running
from tests.browsers.person import Person

FILES = {
    "course.yaml": """\
id: journey
title: Mechanics
exam: {minutes: 30, mcqs: {count: 1, pages: [bank.md]}, problems: {count: 1}}
""",
    "notes/energy.md": r"""# Energy

## Conservation

In a closed system the total of $\frac{1}{2}mv^2 + mgh$ is invariant.

Q: What is the unit of energy? {#unit}
- [x] The joule
- [ ] The watt
""",
    "bank.md": """# Question bank

Q: Which of these is a vector? {#vector}
- [x] Velocity
- [ ] Speed
""",
    "cards.md": "# Cards\n\nQ: What is inertia? {#inertia}\nA: Resistance to a change of motion.\n",
    "problems.md": r"""# Trolleys

```problem
id: trolley
kind: formula
prompt: A trolley has mass \val{trolley.inputs.m} and speed \val{trolley.inputs.v} today.
inputs: {m: 3, v: 2}
vary: {m: 4..9, v: 4..9}
let: {p: m * v}
ask: [p]
```
""",
}
BOX = "input[type=text]"


@pytest.fixture(scope="module")
def course_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("journey")
    for name, text in FILES.items():
        (folder / "content" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "content" / name).write_text(text, encoding="utf-8")
    build(folder / "content", folder / "site", cache=False)
    return folder / "site"


def go_to(person, title):
    person.click("Contents", "button")
    person.click(title, "[popover] a")
    person.sees(title, "h1")


def momentum(person, within):
    """Worked from the question as it is shown. A formula's text may hold its number twice."""
    person.sees("A trolley has mass", within)
    mass, speed = re.search(r"mass\W+(\d).*?speed\W+(\d)", person.text(within)).groups()
    return int(mass) * int(speed)


def answer_on_a_page(person):
    person.click("Energy", "main a")
    person.click("The joule")
    person.sees("Marks: 1 of 1")
    person.reload()
    person.sees("Marks: 1 of 1")


def practise_a_variant(person):
    go_to(person, "Trolleys")
    person.click("New numbers")
    answer = momentum(person, ".problem-variant")
    assert answer != 3 * 2
    person.type(answer, f".problem-variant {BOX}")
    person.click("Check", ".problem-variant button")
    person.sees("Full marks")


def review(person):
    go_to(person, "Cards")
    person.click("Review", "main a")
    person.sees("What is inertia?")
    person.click("Show answer")
    person.sees("Resistance to a change of motion.")
    person.click("Easy")
    person.wait_for(lambda: "What is inertia?" not in person.text(), "end to the review")


def sit_a_paper_through_a_reload(person):
    go_to(person, "Mock exam")
    person.click("Start the exam")
    person.click("Velocity")
    answer = momentum(person, "[data-type=problem]")
    person.type(answer, BOX)
    person.reload()
    person.wait_for(lambda: person.find(BOX).get_property("value") == str(answer), "kept entry")
    person.click("Finish and hand in")
    person.click("Hand in now")
    person.sees("100%", "h2")


def search(person):
    person.click("Search", "button")
    person.type("invariant", "input[type=search]")
    person.click("Conservation", "[role=option]")
    person.sees("Energy", "h1")
    person.sees("Marks: 1 of 1")


def export(person, downloads):
    go_to(person, "Progress")
    person.click("Export", "button")
    # Firefox makes the file empty, and fills it afterwards.
    saved = person.wait_for(
        lambda: [path for path in downloads.glob("*.json") if path.stat().st_size], "saved file"
    )
    return json.loads(saved[0].read_bytes())


def test_all_that_a_student_does_is_in_their_export(engine, address_of, course_site, tmp_path):
    home = f"{address_of(course_site)}index.html"
    with ExitStack() as browser:

        def start_browser():
            browser.close()
            person = Person(browser.enter_context(running(engine, tmp_path)))
            person.driver.get(home)
            return person

        person = start_browser()
        answer_on_a_page(person)
        practise_a_variant(person)
        review(person)
        sit_a_paper_through_a_reload(person)
        search(person)
        # MiniBrowser keeps nothing once it is closed. "webkit_stored" covers that for WebKit.
        if engine != "webkit":
            person = start_browser()
        events = export(person, tmp_path / "downloads")["events"]
    answered = sorted(event["item"] for event in events if event["kind"] == "answer")
    assert answered == ["inertia", "trolley", "trolley", "unit", "vector"]
