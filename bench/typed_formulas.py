"""Typing a formula on a slow phone."""

import statistics
from pathlib import Path

from playwright.sync_api import Page

from bench import browser_timing, site_generators
from bench.measure import row, seconds, table
from bench.study import LOOKING_MS, TYPING_MS

PAGE = """# Formulas

Q: Use the product rule. {#product vars=x}
N: derivative(x^3*sin(x), x)

Q: Differentiate the sigmoid. {#scalar vars=z}
N: derivative(sigmoid(z), z)

Q: Solve ridge regression. {#matrix vars="X: [4, 3], y: [4], lambda: 0.1..2"}
N: inv(X.T @ X + lambda*eye(3)) @ X.T @ y
"""
ENTRIES = {
    "product": "3x^2sinx+x^3cosx",
    "scalar": "e^(-z)/(1+e^(-z))^2",
    "matrix": "(X^TX+lambdaI)^-1X^Ty",
}
IS_READABLE = """([box, key]) =>
    Boolean(revsite.answer_types.read(JSON.parse(box.form.dataset.box), box.value + key).typed)"""


def _typing(page: Page, item: str, text: str) -> list[float]:
    """The times of the keys that leave a formula to typeset."""
    box = page.locator(f"#{item}[data-mode] input")
    box.tap()
    page.wait_for_timeout(LOOKING_MS)
    times = []
    for key in text:
        is_readable = page.evaluate(IS_READABLE, [box.element_handle(), key])
        new = f"#{item} .formula-preview .katex" if is_readable else ""
        took = browser_timing.watch(page, "keydown", new=new)
        page.keyboard.press(key)
        times += [took()] * is_readable
        page.wait_for_timeout(TYPING_MS)
    return times


def typing(work: Path) -> None:
    course = work / "typing/content"
    course.mkdir(parents=True)
    (course / "course.yaml").write_text("id: typing\ntitle: Typing\n")
    (course / "formulas.md").write_text(PAGE)
    seconds([site_generators.REVSITE, "build", course, "-o", "site"], course.parent)
    table("Typing a formula", "Keys", "Median, ms", "Slowest")
    with browser_timing.phone() as page:
        page.goto((course.parent / "site/formulas.html").as_uri())
        browser_timing.slow(page)
        for item, text in ENTRIES.items():
            times = _typing(page, item, text)
            median = round(statistics.median(times))
            row(f"`{text}`: a key, to its preview", len(times), median, round(max(times)))
            took = browser_timing.watch(page, "keydown")
            page.keyboard.press("Enter")
            checked = round(took())
            page.wait_for_selector(f"#{item}[data-state=right]")
            row(f"`{text}`: Enter, to its verdict", 1, checked, checked)
