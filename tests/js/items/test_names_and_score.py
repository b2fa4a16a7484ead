"""What a screen reader calls each control, and what the page's score counts."""

from playwright.sync_api import expect

from tests.js.actions import button, tap

PAGE = r"""Q: Which is the slope?
- [x] $\frac{a+b}{x^2}$
- [ ] $\sqrt{y}$

Q: What is half of $5$?
N: 2.5

Q: Why? {#why marks=3}
A: It is **one**, **two** and **three**.
"""


def test_options_that_are_only_maths_and_number_boxes_have_full_names(make_site, visit):
    page = visit("a.html", make_site({"a.md": PAGE}))
    page.locator("#why[data-mode]").wait_for()
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    names = {
        role: [each["name"]["value"] for each in nodes if each.get("role", {}).get("value") == role]
        for role in ("radio", "textbox")
    }
    assert sorted(name[2:] for name in names["radio"]) == ["(a+b)/(x^2)", "√y"]
    assert names["textbox"][0].startswith("What is half of 5? Your answer")


def test_the_score_counts_marks(make_site, visit):
    page = visit("a.html", make_site({"a.md": PAGE}))
    page.locator("#why[data-mode] summary").click()
    for point in page.locator("#why label").all()[:2]:
        tap(point)
    tap(button(page, "Save my mark"))
    expect(page.locator(".score").first).to_contain_text("2 of 3")
