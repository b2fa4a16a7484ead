import pytest

from tests.js.sample_course import problem


@pytest.fixture
def trolley(make_site, visit):
    """A page with one problem: a mass of 3 at a speed of 2, so p = 6 and e = 6."""
    page = visit("a.html", make_site({"a.md": problem("cart", "[]")}))
    page.locator(".problem[data-mode]").wait_for()
    return page
