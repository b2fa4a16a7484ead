"""The index of decks, and the slideshow."""

from playwright.sync_api import expect

from tests.js.actions import assert_accessible, button, options, press

CARDS = "study/slides.html?page=cards.html"


def test_decks_lead_to_the_page_and_the_slideshow(visit, axe):
    page = visit("study/decks.html")
    deck = page.locator(".deck", has_text="Activations")
    for text in ("2 cards · 1 fill-in · 1 short answer", "Quiz 1, HW 1", "Sources: Lecture 2"):
        expect(deck).to_contain_text(text)
    assert_accessible(page, axe)
    press(deck.get_by_role("link", name="Slideshow"))
    expect(page.locator(".slide #half")).to_be_visible()
    page.go_back()
    press(deck.get_by_role("link", name="Read"))
    expect(page.locator(".item")).to_have_count(4)


def test_question_then_answer_by_keys_with_the_place_in_the_address(visit, axe):
    page = visit(CARDS)
    slide = page.locator(".slide")
    expect(slide.locator(".given .katex")).to_be_visible()
    expect(slide.get_by_text("One half.")).to_be_hidden()
    page.keyboard.press("Space")
    expect(slide.get_by_text("One half.")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(slide.locator("#limit .given .katex")).to_be_visible()
    page.keyboard.press("PageDown")
    page.reload()
    expect(slide.get_by_text("Unity, from below.")).to_be_visible()
    expect(page.locator(".slides-place")).to_have_text("2 of 5")
    assert_accessible(page, axe)
    page.keyboard.press("ArrowLeft")
    expect(slide.get_by_text("Unity, from below.")).to_be_hidden()
    page.keyboard.press("ArrowLeft")
    expect(slide.get_by_text("One half.")).to_be_visible()


def test_each_gap_number_is_a_slide(visit):
    for place, shown, hidden in [(3, "variance", "mean"), (4, "mean", "variance")]:
        question = visit(f"{CARDS}&at={place}").locator(".slide .question")
        expect(question).to_contain_text(shown)
        expect(question).not_to_contain_text(hidden)
    expect(question).to_contain_text("spread")


def test_the_end_and_addresses_that_lead_nowhere(visit):
    page = visit(f"{CARDS}&at=99&answer=1")
    expect(page.get_by_text("cannot separate XOR").first).to_be_visible()
    page.keyboard.press("Space")
    expect(page.get_by_text("That was the last slide")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.locator(".slide #half")).to_be_visible()
    expect(visit(f"{CARDS}&at=-x").locator(".slide #half")).to_be_visible()
    expect(visit("study/slides.html?page=gone").get_by_text("no questions here")).to_be_visible()


def test_an_mcq_on_a_slide_can_be_answered_or_just_shown(visit):
    page = visit("study/slides.html?page=quiz.html")
    page.keyboard.press(str(options(page.locator("#slope")).index("Tanh") + 1))
    expect(page.get_by_text("flattens")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.locator("#primes")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.get_by_text("three squared")).to_be_visible()
    expect(page.locator(".verdict")).to_have_count(0)


def test_a_problem_on_a_slide(visit):
    page = visit("study/slides.html?page=problems.html")
    expect(page.get_by_text("mass 3 has speed 2")).to_be_visible()
    expect(page.get_by_text("Momentum comes first")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.get_by_text("Momentum comes first")).to_be_visible()


def test_a_shuffle_shows_each_slide_once_and_survives_a_reload(visit):
    def run_through():
        seen = []
        for place in range(1, 13):
            expect(page.locator(".slides-place")).to_have_text(f"{place} of 12")
            expect(page.locator(".slide .item:not([data-revealed])")).to_be_visible()
            seen.append(page.locator(".slide .item").get_attribute("id"))
            page.keyboard.press("Space")
            expect(page.locator(".slide .item[data-revealed]")).to_be_visible()
            page.keyboard.press("Space")
        return seen

    page = visit("study/slides.html?page=bank/algebra.html")
    expect(page.locator(".slide .item")).to_be_visible()
    page.keyboard.press("s")
    expect(button(page, "Shuffle")).to_have_attribute("aria-pressed", "true")
    address = page.url
    shuffled = run_through()
    written = [f"Algebra-{n}" for n in range(12)]
    assert shuffled != written
    assert sorted(shuffled) == sorted(written)
    page.goto(address)
    assert run_through() == shuffled


def test_swipes(visit):
    page = visit(CARDS)
    expect(page.locator("#half")).to_be_visible()
    session = page.context.new_cdp_session(page)
    box = page.locator(".slide").bounding_box()
    y = box["y"] + box["height"] - 30

    def swipe(start, end, rise=0):
        for kind, points in [
            ("touchStart", [{"x": start, "y": y}]),
            ("touchMove", [{"x": end, "y": y - rise}]),
            ("touchEnd", []),
        ]:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    swipe(280, 100)
    expect(page.get_by_text("One half.")).to_be_visible()
    swipe(100, 280)
    expect(page.get_by_text("One half.")).to_be_hidden()
    swipe(200, 140, rise=150)
    assert "answer" not in page.url


def test_full_screen(visit, axe):
    page = visit(CARDS)
    expect(page.locator("#half")).to_be_visible()
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("Space")
    expect(page.get_by_text("One half.")).to_be_visible()
    assert_accessible(page, axe)
    page.evaluate("document.exitFullscreen()")
    expect(button(page, "Full screen")).to_have_attribute("aria-pressed", "false")


def cards(*names):
    return {"deck.md": "".join(f"Q: What is {name}?\nA: A letter.\n\n" for name in names)}


def test_a_shared_link_opens_its_question_after_the_deck_is_edited(make_site, visit):
    page = visit("study/slides.html?at=2", make_site(cards("alpha", "beta", "gamma")))
    expect(page.locator(".slide")).to_contain_text("beta")
    link = page.url
    make_site(cards("omega", "delta", "alpha", "beta", "gamma"))
    page.goto(link)
    expect(page.locator(".slides-place")).to_have_text("4 of 5")
    expect(page.locator(".slide")).to_contain_text("beta")
    expect(page.get_by_text("changed or removed")).to_be_hidden()
    make_site(cards("alpha", "gamma"))
    page.goto(link)
    expect(page.locator(".slide")).to_contain_text("gamma")
    expect(page.get_by_text("changed or removed")).to_be_visible()


def test_show_answer_brings_the_answer_above_the_buttons(make_site, visit):
    site = make_site({"deck.md": f"Q: {'A long question. ' * 40}\nA: Found at last.\n"})
    page = visit("study/slides.html", site)
    expect(page.locator(".slide .item")).to_be_visible()
    button(page, "Show answer").click()
    answer = page.get_by_text("Found at last.")
    expect(answer).to_be_in_viewport(ratio=1)
    box = answer.bounding_box()
    assert box["y"] + box["height"] <= page.locator(".slides-steps").bounding_box()["y"]


def test_a_figure_grows_in_full_screen(make_site, visit):
    problem = "```problem\nid: g\nkind: graph\nexpr: x*y + x\ninputs: {x: 3, y: 2}\n```\n"
    page = visit("study/slides.html?answer=1", make_site({"deck.md": problem}))
    page.set_viewport_size({"width": 1920, "height": 1080})
    node = page.locator(".slide .node").first
    before = node.bounding_box()["height"]
    page.keyboard.press("f")
    expect(button(page, "Full screen")).to_have_attribute("aria-pressed", "true")
    assert node.bounding_box()["height"] > 2 * before
