"""A session of review: its choices, its clock, and what it says at the end."""

import datetime

from playwright.sync_api import expect

from tests.js.actions import button, logged, reload, tap
from tests.js.courses import MIXED, PROBLEM, SETTINGS, answer, deck
from tests.js.student import MORNING


def test_a_reload_keeps_the_minutes_and_the_undo(enrol):
    student = enrol({"a.md": deck("Deck", 4)})
    student.review("?minutes=20")
    student.grade("3")
    student.at(MORNING + datetime.timedelta(minutes=15))
    reload(student.page)
    expect(student.page.get_by_text("5 minutes left")).to_be_visible()
    student.press("u")
    expect(student.item).to_have_attribute("data-item", "c0")


def test_start_after_setting_a_date_leads_to_the_question(enrol):
    student = enrol({"a.md": MIXED})
    page = student.page
    student.open("index.html")
    page.get_by_role("link", name="Set a date").click()
    page.get_by_label("My exam date").fill("2027-01-20")
    tap(button(page, "Start"))
    page.wait_for_url("**/review.html?page=*")
    expect(student.item).to_be_visible()
    expect(page.get_by_label("My exam date")).to_be_hidden()
    assert [each["value"] for each in logged(page, "note")] == ["2027-01-20"]


def test_choices_made_while_the_page_loads_stay(enrol):
    student = enrol({"a.md": deck("Deck", 2)})
    page, held = student.page, []
    page.route("**/catalog.*", lambda route: held.append(route))
    with page.expect_request("**/catalog.*"):
        page.goto(student.base + "study/review.html", wait_until="domcontentloaded")
    page.get_by_text("Topic, time and exam date").click()
    page.get_by_label("Minutes that I have").fill("7")
    page.get_by_label("My exam date").fill("2027-01-20")
    held[0].continue_()
    expect(student.item).to_be_visible()
    expect(page.get_by_label("Minutes that I have")).to_have_value("7")
    expect(page.get_by_label("My exam date")).to_have_value("2027-01-20")


def test_finishing_a_topic_says_what_the_plan_has_left(enrol):
    student = enrol({"a.md": deck("Alpha", 1, "a"), "b.md": deck("Beta", 5, "b")})
    student.review("?page=a.html")
    student.grade("4")
    expect(student.page.get_by_text("plan has 5 more questions")).to_be_visible()
    expect(student.page.get_by_role("heading", name="Done for today", exact=True)).to_be_hidden()


def test_a_short_session_has_a_question(enrol):
    student = enrol({"a.md": PROBLEM})
    student.review("?minutes=3")
    expect(student.item).to_be_visible()


def test_a_card_graded_before_midnight_is_not_due_just_after_it(enrol):
    student = enrol({"a.md": deck("Deck", 1)})
    midnight = datetime.datetime(2027, 1, 3).astimezone()
    student.at(midnight - datetime.timedelta(minutes=10))
    student.review()
    student.grade("2")
    student.at(midnight + datetime.timedelta(minutes=5))
    student.review()
    expect(student.page.get_by_role("heading", name="Done for today", exact=True)).to_be_visible()
    student.at(midnight + datetime.timedelta(hours=4))
    student.review()
    expect(student.item).to_be_visible()


def test_an_import_does_not_count_undone_grades_and_home_says_when_recall_is_for(enrol):
    student = enrol({"course.yaml": SETTINGS, "a.md": deck("Deck", 2)})
    undo = {"id": "u", "at": 1798800000009, "kind": "undo", "of": "e2"}
    student.take_in([answer(1, "c0", grade=2), answer(2, "c1"), undo])
    expect(student.page.get_by_text("with 1 answer that")).to_be_visible()
    student.open("index.html")
    expect(student.page.locator(".weakest li")).to_contain_text("In a week")
