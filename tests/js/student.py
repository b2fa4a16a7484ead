"""A student at a phone-sized browser, on 2 January 2027."""

import datetime
import json

import pytest
from playwright.sync_api import expect

MORNING = datetime.datetime(2027, 1, 2, 10, tzinfo=datetime.UTC)


class Student:
    def __init__(self, page, base):
        self.page, self.base = page, base
        self.item = page.locator("#current-card .item")
        page.set_viewport_size({"width": 360, "height": 740})
        # Listening only just before a key is pressed can miss the chooser that it opens.
        page.on("filechooser", lambda _: None)

    def at(self, moment):
        self.page.clock.set_fixed_time(moment)

    def on_day(self, day):
        self.at(MORNING + datetime.timedelta(days=day))

    def open(self, path):
        self.page.goto("about:blank")
        self.page.goto(self.base + path)
        self.page.evaluate("Promise.all(Object.values(revsite).map((module) => module.ready))")

    def review(self, query=""):
        self.open(f"study/review.html{query}")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, selector):
        """Reaches a control by the keyboard alone."""
        for _ in range(120):
            if self.page.evaluate(
                "(selector) => document.activeElement.matches(selector)", selector
            ):
                return
            self.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    def settle(self):
        """Waits until all that was written has been committed."""
        self.page.evaluate("revsite.log.refresh()")

    def then_moves_on(self, key):
        shown = self.item.element_handle()
        self.press(key)
        self.page.wait_for_function("(shown) => !shown.isConnected", arg=shown)
        self.settle()

    def grade(self, key):
        """Shows the answer and grades it."""
        self.press("Space")
        expect(self.page.locator("[data-grade='3']")).to_be_visible()
        self.then_moves_on(key)

    def waits(self):
        return self.page.locator("[data-grade] small").all_text_contents()

    def events(self, kind="answer"):
        events = sorted(self.page.evaluate("revsite.log.all()"), key=lambda event: event["at"])
        return [event for event in events if event["kind"] == kind]

    def memories(self):
        """What a fresh visit finds for each item of the course that has been met."""
        self.open("study/progress.html")
        return self.page.evaluate(
            """async () => {
              const { catalog, view } = await revsite.study_state.open();
              const met = catalog.items.filter(({ id }) => view().memories.has(id));
              return Object.fromEntries(met.map(({ id }) => [id, view().memories.get(id)]));
            }"""
        )

    def export(self):
        self.open("study/progress.html")
        self.tab_to("[data-do=export]")
        with self.page.expect_download() as download:
            self.press("Enter")
        return download.value.path().read_bytes()

    def take_in(self, file):
        """Imports bytes, or a list of events, and gives the outcome."""
        self.open("study/progress.html")
        if isinstance(file, list):
            head = {"format": "revsite-progress", "version": 1}
            course = self.page.evaluate("revsite.site.id")
            file = json.dumps({**head, "course": course, "events": file}).encode()
        self.tab_to("[data-do=import]")
        with self.page.expect_file_chooser() as chooser:
            self.press("Enter")
        chooser.value.set_files({"name": "p.json", "mimeType": "application/json", "buffer": file})
        return self.page.locator("#transfer-status p").get_attribute("data-outcome")

    def in_new_tab(self):
        return Student(self.page.context.new_page(), self.base)

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def enrol(make_site, served, page):
    def enrol(files):
        student = Student(page, served(make_site(files)))
        student.on_day(0)
        return student

    return enrol


@pytest.fixture
def other_device(open_profile):
    context = open_profile("other")

    def visit(student):
        other = Student(context.new_page(), student.base)
        other.on_day(0)
        return other

    return visit
