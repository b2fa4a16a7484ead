"""When a problem fetches its variants, and what happens if they do not arrive."""

import pytest
from playwright.sync_api import expect


def test_working_on_a_problem_fetches_its_variants_before_they_are_asked_for(page, problem_site):
    page.goto((problem_site / "review.html").as_uri())
    page.locator(".problem[data-mode]").wait_for()
    with page.expect_request("**/*variants*"), page.expect_request("**/katex.min.js"):
        page.get_by_role("button", name="Try step by step").click()
    expect(page.locator(".problem-panel")).to_have_count(0)


def test_variants_that_fail_to_load_are_reported_on_a_press_and_tried_again(
    browser, problem_site, served
):
    with browser.new_context() as context:
        context.route("**/*variants*", lambda route: route.abort())
        page = context.new_page()
        page.goto(served(problem_site) + "review.html")
        page.locator(".problem[data-mode]").wait_for()
        button = page.get_by_role("button", name="New numbers").first
        with page.expect_event("requestfailed"):
            button.hover()
        expect(page.get_by_role("alert")).to_have_count(0)
        button.click()
        expect(page.get_by_role("alert")).to_contain_text("did not load")
        context.unroute_all()
        button.click()
        expect(page.locator(".problem-panel")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_next_variant_waits_out_of_sight_and_is_the_one_shown_next(page, problem_site):
    page.goto(f"{(problem_site / 'review.html').as_uri()}?variant=review.1")
    waiting = page.locator(".problem-waiting")
    expect(waiting.locator(".sheet")).to_have_attribute("data-variant", "2")
    assert waiting.evaluate("(frame) => frame.offsetHeight") == 0
    expect(page.get_by_role("button", name="Close")).to_have_count(1)
    page.locator(".problem-panel").get_by_role("button", name="New numbers").click()
    expect(page.locator(".problem-panel .sheet")).to_have_attribute("data-variant", "2")
    expect(page.locator(".problem-panel h4").first).to_be_focused()
    expect(waiting.locator(".sheet")).to_have_attribute("data-variant", "3")
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".problem-variant > *")).to_have_count(0)


@pytest.fixture
def phone(browser):
    with browser.new_context(has_touch=True, viewport={"width": 360, "height": 740}) as context:
        yield context.new_page()


def test_a_problem_gets_ready_when_the_student_stops_at_it(phone, make_site):
    page, asked = phone, []
    filler = "A paragraph.\n\n" * 60
    problem = "```problem\nid: p\nkind: graph\nexpr: x*y\ninputs: {x: 3, y: 2}\n```\n\n"
    site = make_site({"a.md": filler + problem + filler})
    page.on("request", lambda request: asked.append(request.url))
    page.clock.install()
    page.goto((site / "a.html").as_uri())
    page.locator(".problem[data-mode]").wait_for(state="attached")

    def scroll(to):
        page.evaluate(f"new Promise((done) => {{ onscroll = done; {to} }})")
        page.screenshot()
        page.clock.run_for(1000)

    scroll("scrollTo({top: 200, behavior: 'instant'})")
    assert [url for url in asked if "katex.min.js" in url or "variants" in url] == []
    scroll("document.querySelector('.problem').scrollIntoView({behavior: 'instant'})")
    waiting = page.locator(".problem-waiting .sheet").get_attribute("data-variant")
    expect(page.locator(".problem-panel")).to_have_count(0)
    asked.clear()
    page.get_by_role("button", name="New numbers").click()
    expect(page.locator(".problem-panel .sheet")).to_have_attribute("data-variant", waiting)
    assert [url for url in asked if url.endswith(".js")] == []
