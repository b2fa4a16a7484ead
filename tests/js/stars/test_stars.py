import json
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.js.actions import assert_accessible, button, choose, double_tap, reload
from tests.js.courses import PROBLEM, SETTINGS, deck

CARDS = """# Cards

Q: What does the varaince of a sample measure?
A: Its spread.

Q: Which number is prime? {#prime}
- [x] Seven
- [ ] Nine

C: A {{c1::row}} times a {{c2::column}} is a number. {#dot}
"""


def flag(student, number, name):
    student.page.locator(".question-button").nth(number).click()
    student.page.get_by_role("checkbox", name=name).check()
    student.press("Escape")
    student.settle()


def test_flags_shape_the_plan_and_travel_through_a_file_and_an_edit(
    enrol, make_site, other_device, axe
):
    student = enrol({"course.yaml": SETTINGS, "a.md": CARDS})
    student.open("a.html")
    flag(student, 0, "Star")
    flag(student, 1, "Set aside")
    flag(student, 2, "Set aside")
    student.page.locator(".question-button").first.click()
    assert_accessible(student.page, axe)
    student.open("study/exam.html")
    expect(student.page.locator("#rs-exam")).to_have_attribute("data-showing", "empty")
    student.open("index.html")
    expect(student.page.locator("[data-slot=fresh]")).to_have_text("1")
    file = student.export()
    assert json.loads(file)["version"] == 2

    make_site({"course.yaml": SETTINGS, "a.md": CARDS.replace("varaince", "variance")})
    student.open("a.html")
    corner = student.page.locator(".question-button").first
    expect(corner).to_have_attribute("data-shows", "starred")

    other = other_device(student)
    assert other.take_in(file) == "imported"
    expect(other.page.locator(".key-numbers [data-slot=total]")).to_have_text("1")
    other.page.get_by_text("Questions set aside").click()
    rows = other.page.locator("[data-flag=aside] li")
    expect(rows).to_contain_text(["Which number is prime?", "times a"])
    rows.last.get_by_role("button").click()
    expect(rows).to_have_count(1)
    expect(other.page.locator(".key-numbers [data-slot=total]")).to_have_text("3")
    other.review("?starred")
    expect(other.item).to_contain_text("variance")
    expect(other.page.locator(".review-counts")).to_contain_text("1 question left")


def test_review_stars_sets_aside_and_takes_a_double_tap_once(enrol):
    student = enrol({"course.yaml": SETTINGS, "a.md": deck("Deck", 6)})
    student.review()
    page = student.page
    student.press("*")
    expect(button(page, "Star")).to_have_attribute("aria-pressed", "true")
    for number, name in enumerate(["Set aside", "Set aside", "Skip"], 1):
        double_tap(button(page, name))
        expect(student.item).to_contain_text(f"Question {number}?")
    double_tap(button(page, "Undo"))
    expect(student.item).to_contain_text("Question 1?")
    expect(page.locator(".review-counts")).to_contain_text("4 new")
    student.press("u")
    expect(button(page, "Star")).to_have_attribute("aria-pressed", "true")


def test_an_ungraded_answer_follows_an_edit_of_its_question(enrol, make_site):
    text = "Q: Which of these numbres is prime?\n- [x] Seven\n- [ ] Nine\n"
    student = enrol({"course.yaml": SETTINGS, "a.md": text})
    student.review()
    choose(student.item, "Nine")
    make_site({"course.yaml": SETTINGS, "a.md": text.replace("numbres", "numbers")})
    reload(student.page)
    expect(student.item).to_contain_text("numbers")
    expect(student.item).to_have_attribute("data-state", "wrong")


def test_a_report_names_the_variant_on_show(enrol):
    settings = SETTINGS + "repository: https://github.com/o/r\n"
    student = enrol({"course.yaml": settings, "a.md": PROBLEM})
    page = student.page

    def reported():
        address = urlsplit(page.get_by_role("link", name="Report a mistake").get_attribute("href"))
        assert address[:3] == ("https", "github.com", "/o/r/issues/new")
        return parse_qs(address.query)["body"][0].split()[0]

    student.review()
    question = student.item.locator(".question").inner_text()
    address = reported()
    assert address.startswith(f"{student.base}a.html?variant=speed.")
    page.goto(address)
    expect(page.locator(".problem-panel .question")).to_have_text(question, use_inner_text=True)
    page.locator(".question-button").click()
    assert reported() == address


def test_the_buttons_come_late_but_move_nothing(make_site, page):
    site = make_site({"a.md": f"{CARDS}\nQ: What is 6 times 7?\nN: 42\n\n{PROBLEM}"})
    page.set_viewport_size({"width": 360, "height": 4000})
    page.goto((site / "a.html").as_uri())
    expect(page.locator(".question-button")).to_have_count(5)
    with_them, without = page.evaluate("""() => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        const heights = () => all(".item").map((item) => item.offsetHeight);
        const before = heights();
        for (const button of all(".question-button")) button.remove();
        return [before, heights()];
    }""")
    assert with_them == without
