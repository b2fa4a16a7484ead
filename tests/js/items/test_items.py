"""Items on their page: as built, and without JavaScript."""

import pytest
from playwright.sync_api import expect

from revsite.builder.build import check
from tests.js.actions import assert_accessible, button, choose, press, reload


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("0.5", r"\val{1/2}", True),
        ("0.5", r"$\val{1/2}$", True),
        ("-2", r"\val{0-2}", True),
        (r"\val{0.331:2}", r"\val{0.334:2}", True),
        ("$a+b$", "$a + b$", True),
        ("two  words", "two words", True),
        (r"\val{0.331:3}", r"\val{0.334:3}", False),
        ("$x$", "$X$", False),
        ("`a  b`", "`ab`", False),
        (r"$\text{a b}$", r"$\text{ab}$", False),
    ],
)
def test_options_that_print_the_same_are_a_fault(make_course, first, second, same):
    course = make_course({"p.md": f"Q: Which?\n- [x] {first}\n- [ ] {second}\n"})
    faults = [(fault.line, "same" in fault.message) for fault in check(course).diagnostics]
    assert faults == ([(3, True)] if same else [])


def test_a_fault_in_two_options_does_not_make_them_the_same(make_course):
    course = make_course({"p.md": "Q: Which?\n- [x] \\val{one}\n- [ ] \\val{other}\n"})
    messages = [fault.message for fault in check(course).diagnostics]
    assert len(messages) == 2
    assert not any("same" in message for message in messages)


def test_everything_reads_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / "cards.html").as_uri())
        assert page.locator(".item-number").all_text_contents() == ["1", "2", "3", "4"]
        for card in ("#half", "#limit"):
            expect(page.locator(f"{card} .given .katex")).to_be_visible()
        expect(page.locator("#normal .question")).not_to_contain_text("variance")
        for item, text in [("#half", "One half."), ("#normal", "variance"), ("#why", "XOR")]:
            answer = page.locator(item).get_by_text(text).first
            expect(answer).to_be_hidden()
            page.locator(f"{item} summary").click()
            expect(answer).to_be_visible()

        page.goto((site / "quiz.html").as_uri())
        expect(page.locator(".item-number").first).to_have_text("1")
        expect(page.get_by_text("Retry my mistakes")).to_be_hidden()
        texts = ["Right answer: A", "is the identity", "slope shrinks", "flattens at both ends"]
        for text in texts:
            expect(page.locator("#slope").get_by_text(text)).to_be_hidden()
        page.locator("#slope summary").click()
        for text in texts:
            expect(page.locator("#slope").get_by_text(text)).to_be_visible()


def test_ticking_mark_points_by_keyboard(visit, axe):
    page = visit("cards.html")
    item = page.locator("#why")
    expect(button(page, "Show answers")).to_be_enabled()
    press(item.locator("summary"))
    press(item.get_by_label("cannot separate XOR"), "Space")
    expect(item.locator(".verdict")).to_have_text("Marks: 1 of 2")
    press(button(page, "Save my mark"))
    expect(item).to_have_attribute("data-state", "partial")
    reload(page)
    expect(item).to_have_attribute("data-state", "partial")
    expect(item.get_by_label("cannot separate XOR")).to_be_checked()
    expect(item.get_by_label("collapse into one map")).not_to_be_checked()
    press(button(page, "Show answers"))
    expect(page.get_by_text("One half.")).to_be_visible()
    assert_accessible(page, axe)


def test_titles_tags_and_options_stay_text(make_site, visit):
    text = '"></script><img src=x onerror=alert(1)> & {{7*7}}'
    quoted = f"'{text}'"
    site = make_site(
        {
            "a&b #1.yaml": f"title: {quoted}\nreview: [{quoted}]\nsources: [{quoted}]\n"
            f"tags: [{quoted}]\nitems:\n  - q: Is \"this' <script>quoted</script>?\n"
            "    options: ['<script>alert(1)</script>', 'List<int>']\n    correct: List<int>\n"
        }
    )
    page = visit("study/decks.html", site)
    expect(page.locator(".deck h3")).to_have_text(text)
    expect(page.locator(".deck p").last).to_have_text(f"Sources: {text}")
    page.locator(".deck").get_by_text("Slideshow").click()
    expect(page.locator("h1")).to_have_text(text)
    choose(page.locator(".item"), "<script>alert(1)</script>")
    page.get_by_text("On its page").click()
    expect(page.locator(".item:target")).to_have_attribute("data-mode", "page")
    expect(page.locator(".question")).to_have_text("Is \"this' <script>quoted</script>?")
    page.keyboard.press("/")
    page.keyboard.type("quoted")
    expect(page.get_by_role("option").locator("small")).to_have_text(text)
    visit("study/exam.html?seed=<img src=x>", site)
    expect(page.locator(".exam-facts")).to_contain_text("<img src=x>")
    button(page, "Start the exam").click()
    button(page, "Hand in").click()
    button(page, "Hand in now").click()
    expect(page.locator(".revise a").first).to_have_text(text)
    expect(page.locator("img")).to_have_count(0)


def test_a_page_prints_its_cards_in_full_and_its_mcqs_blank(visit):
    def printed(address):
        page = visit(address)
        expect(page.locator("[data-do=key]")).to_be_enabled()
        page.emulate_media(media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        return page.inner_text("main")

    cards = printed("cards.html")
    assert "One half." in cards
    assert cards.count("fix a normal curve") == 1
    assert "Slideshow" not in cards
    sheet, key = printed("quiz.html"), printed("quiz.html?key")
    assert "Sigmoid" in sheet
    for answer in ("Right answer", "is the identity", "slope shrinks"):
        assert answer not in sheet
        assert answer in key
