"""Answers in another unit, in a real browser."""

from playwright.sync_api import expect

PAGE = """Q: What force? {#force unit=N}
N: 92800

```problem
id: push
kind: formula
inputs: {m: {value: 9280, unit: kg}, a: {value: 10, unit: m/s^2}}
let: {F: {expr: m*a, unit: N}}
practice: true
```
"""


def test_another_unit_is_right_and_another_dimension_costs_nothing(page, make_site):
    page.goto(make_site({"p.md": PAGE}).as_uri() + "/p.html")
    for name in ("force", "push"):
        item = page.locator(f"[data-item={name}][data-mode]")
        box = item.locator("form input")
        box.fill("92.8 kg")
        box.press("Enter")
        expect(item).to_contain_text("This box takes an answer in N.")
        box.fill("92.8 kN")
        box.press("Enter")
        expect(item).to_have_attribute("data-state", "right")
