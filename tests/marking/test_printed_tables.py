"""The readings here are those of the usual printed tables of z, t and the binomial."""

import json

import pytest

from tests.marking.marker import Marker


@pytest.mark.parametrize(
    ("expression", "read", "wrong"),
    [
        ("normal_sf(160, 153, 7.67)", "0.1814", "0.1788"),
        ("normal_quantile(0.8, 153, 7.67)", "159.4428", "159.5195"),
        ("100*normal_quantile(0.95)", "164.5", "196"),
        ("100*t_quantile(0.975, 24)", "206.4", "206.9"),
        ("1000*binomial_cdf(2, 10, 0.3)", "382.8", "149.3"),
    ],
)
def test_reading_a_table_is_right_and_reading_the_wrong_row_is_not(logic, expression, read, wrong):
    marker = Marker(logic)
    marker.formula(f"places: 4\nlet: {{y: '{expression}'}}")
    assert marker.mark({"y": read})["verdicts"] == {0: "right"}
    assert marker.mark({"y": wrong})["verdicts"] == {0: "wrong"}


def test_a_typed_number_takes_a_tables_reading_too(make_site, served, page):
    page.goto(served(make_site({"index.md": "Q: Find it.\nN: 1000*normal_sf(160, 153, 7.67)\n"})))
    key = json.loads(page.locator(".numeric").get_attribute("data-box"))["key"]
    assert key["readings"] == [pytest.approx(181.4)]
    page.wait_for_selector(".item[data-mode]")
    page.locator(".numeric input").fill("181.4")
    page.keyboard.press("Enter")
    page.wait_for_selector(".item[data-state=right]")
