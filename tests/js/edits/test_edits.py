"""Histories across rebuilds, with no ids written."""

import re

from playwright.sync_api import expect

HESIAN = "Q: What is the Hesian?\nA: The matrix of second derivatives.\n\n"
HESSIAN = HESIAN.replace("Hesian", "Hessian")
NORM = "Q: Is the L1 norm convex?\nA: Yes.\n\n"
STEMS = """Q: Which statement is true?
- [x] Variance is never negative
- [ ] Covariance is never negative

Q: Which statement is true?
- [ ] Every matrix has an inverse
- [x] Every matrix has a transpose
"""


def study(student, *grades):
    student.review()
    for grade in grades:
        student.grade(grade)


def grades(student):
    return [memory["grade"] for memory in student.memories().values()]


def test_typos_answers_order_and_files(enrol, make_site):
    student = enrol({"a.md": HESIAN + NORM, "b.md": "Nothing yet."})
    study(student, "4", "2")
    first, second = student.memories().values()
    reworded = HESSIAN.replace("The matrix", "A square matrix")
    for a, b, expected in [
        (HESSIAN + NORM, "Nothing yet.", [first, second]),
        (reworded + NORM, "Nothing yet.", [first, second]),
        (NORM + reworded, "Nothing yet.", [second, first]),
        (NORM, reworded.replace("What", "Waht"), [second, first]),
        (NORM.replace("L1", "L2"), reworded, [first]),
        (NORM, reworded, [second, first]),
    ]:
        make_site({"a.md": a, "b.md": b})
        assert list(student.memories().values()) == expected


def test_a_corrected_card_keeps_its_due_date(enrol, make_site):
    student = enrol({"a.md": HESIAN})
    study(student, "4")
    make_site({"a.md": HESSIAN})
    student.on_day(7)
    student.review()
    expect(student.page.get_by_text("Tomorrow has 1 question")).to_be_visible()
    student.on_day(8)
    student.review()
    expect(student.page.locator(".review-counts")).to_contain_text("1 to review · 0 new")


def test_each_gap_of_a_cloze_follows_it(enrol, make_site):
    cloze = "C: A {{c1::row}} tims a {{c2::column}} is a number.\n"
    student = enrol({"a.md": cloze})
    study(student, "3")
    student.on_day(1)
    student.review()
    expect(student.item).to_have_attribute("data-item", re.compile("~2$"))
    student.grade("4")
    make_site({"a.md": cloze.replace("tims", "times")})
    assert grades(student) == [3, 4]


def test_twins_come_and_go(enrol, make_site):
    one, two = "Q: Name a norm.\nA: Euclidean.\n\n", "Q: Name a norm.\nA: Manhattan.\n\n"
    student = enrol({"a.md": one})
    study(student, "4")
    make_site({"a.md": two + one})
    student.review()
    expect(student.item).to_contain_text("Manhattan")
    student.grade("2")
    for text, expected in [
        (two + one, [2, 4]),
        (two.replace("Manhattan", "Taxicab") + one, [2, 4]),
        (one, [4]),
        (one + two.replace("Manhattan", "Taxicab"), [4, 2]),
    ]:
        make_site({"a.md": text})
        assert grades(student) == expected


def test_questions_with_one_stem_keep_their_own_answers_through_edits(enrol, make_site):
    student = enrol({"a.md": STEMS})
    student.open("a.html")
    student.page.get_by_text("Variance is never negative", exact=True).click()
    student.settle()
    student.open("a.html")
    items = student.page.locator(".item")
    expect(items.first).to_have_attribute("data-state", "right")
    assert items.last.get_attribute("data-state") is None

    make_site({"a.md": STEMS.replace("Which statement", "Which statment", 1)})
    student.open("a.html")
    expect(items.first).to_have_attribute("data-state", "right")
    assert items.last.get_attribute("data-state") is None
    make_site({"a.md": STEMS.replace("Variance is never", "Variance is nevr")})
    assert grades(student) == [3]


def test_a_choice_survives_a_typo_fix_that_sorts_the_options_anew(enrol, make_site):
    mcq = "Q: What is a weight?\n- [x] The strength of a link\n- [ ] Teh total\n- [ ] The sum\n"
    student = enrol({"a.md": mcq})
    student.open("a.html")
    student.page.get_by_text("The strength of a link", exact=True).click()
    student.settle()
    make_site({"a.md": mcq.replace("Teh", "The")})
    student.open("a.html")
    expect(student.page.locator(".item")).to_have_attribute("data-state", "right")
    assert grades(student) == [3]


def test_a_choice_survives_a_typo_fix_in_the_chosen_option(enrol, make_site):
    mcq = "Q: What is a weight?\n- [x] Teh strength of a link\n- [ ] The total\n"
    student = enrol({"a.md": mcq})
    student.open("a.html")
    student.page.get_by_text("Teh strength of a link", exact=True).click()
    student.settle()
    make_site({"a.md": mcq.replace("Teh", "The")})
    student.open("a.html")
    expect(student.page.locator(".item")).to_have_attribute("data-state", "right")


def test_a_device_with_an_older_build_merges_in(enrol, make_site, other_device):
    phone = enrol({"a.md": HESIAN})
    study(phone, "3")
    old = phone.export()
    make_site({"a.md": HESSIAN})
    laptop = other_device(phone)
    study(laptop, "4")
    assert laptop.take_in(old) == "imported"
    assert [each["reviews"] for each in laptop.memories().values()] == [2]


def test_a_deleted_question_leaves_its_neighbour_alone(enrol, make_site):
    student = enrol({"a.md": HESIAN + HESSIAN})
    study(student, "3")
    make_site({"a.md": HESSIAN})
    assert student.memories() == {}


def test_writing_an_id_keeps_the_history(enrol, make_site):
    student = enrol({"a.md": HESSIAN})
    study(student, "4")
    make_site({"a.md": HESSIAN.replace("?", "? {#hessian}")})
    assert list(student.memories()) == ["hessian"]


def test_an_unedited_page_needs_neither_the_catalog_nor_fsrs(enrol):
    marked = "\n\nQ: What is half of 8?\nN: 4\n"
    student = enrol({"a.md": NORM, "b.md": NORM.replace("L1", "L2") + marked})
    study(student, "3")
    requests = []
    student.page.on("request", lambda request: requests.append(request.url))
    student.open("b.html")
    assert [url for url in requests if "js/storage" in url]
    assert [url for url in requests if "catalog" in url or "fsrs" in url] == []
