"""A loop, step marks, `accept` and a choice, wherever a problem appears."""

from playwright.sync_api import expect

from tests.js.actions import button, tap

COURSE = {
    "course.yaml": "id: t\ntitle: T\nexam: {minutes: 30, mcqs: {count: 0}, problems: {count: 1}}",
    "_kinds/doubling.yaml": """title: Doubling
inputs: {x: {say: the start}}
let:
  twice: {repeat: 3, let: {x: 2*x}}
  larger: {expr: x + 1, accept: entry > x, marks: 4}
  size: where(x > 8, "large", "small")
""",
    "a.md": "```problem\n{id: p, kind: doubling, x: 1, variants: 0, practice: true}\n```\n",
}
# The second round slips, and the rest follow from it: 7 of the 8 marks.
TYPED = {"x@1": "2", "x@2": "5", "x@3": "10", "larger": "50"}


def answer(problem, check):
    for name, text in TYPED.items():
        box = problem.locator(f"input[name='{name}']")
        box.fill(text)
        if check:
            box.press("Enter")
    problem.locator("select").select_option(label="large")
    if check:
        tap(button(problem.locator(".step:has(select)"), "Check"))


def marks(page):
    page.wait_for_function("revsite.log.all().then((all) => all.some((x) => x.item === 'p'))")
    [event] = [x for x in page.evaluate("revsite.log.all()") if x.get("item") == "p"]
    return event["marks"], event["outOf"]


def test_on_a_page(visit, make_site):
    page = visit("a.html", make_site(COURSE))
    problem = page.locator(".problem[data-mode]")
    expect(problem.locator("input").first).to_be_visible()
    expect(problem.locator("table")).to_be_hidden()
    answer(problem, check=True)
    expect(problem.locator("tbody tr")).to_have_count(3)
    expect(problem.locator("table")).to_be_visible()
    assert marks(page) == (7, 8)


def test_in_the_queue(enrol):
    student = enrol(COURSE)
    student.review()
    answer(student.item, check=True)
    expect(student.item).to_have_attribute("data-state", "partial")
    tap(student.page.locator("[data-grade='3']"))
    student.settle()
    assert marks(student.page) == (7, 8)


def test_on_a_paper_and_a_slide(visit, make_site):
    site = make_site(COURSE)
    page = visit("study/exam.html?seed=one", site)
    tap(button(page, "Start the exam"))
    expect(page.locator(".problem table")).to_be_hidden()
    answer(page.locator(".problem"), check=False)
    tap(button(page, "Finish and hand in"))
    tap(button(page, "Hand in now"))
    expect(page.get_by_role("heading", name="You scored")).to_contain_text("7")

    page = visit("study/slides.html?page=a.html", site)
    expect(page.locator(".slide .question")).to_be_visible()
    expect(page.locator(".slide table")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.locator(".slide table")).to_be_visible()
