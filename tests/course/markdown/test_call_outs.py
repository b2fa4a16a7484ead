import re

import pytest

from revsite.render.templates import macro
from tests.course.pages import item, shown


@pytest.mark.parametrize("title", ["", "Mind this"])
@pytest.mark.parametrize("kind", ["method", "trap", "note", "reveal"])
def test_a_call_out_in_an_item_has_the_markup_of_one_outside(kind, title):
    inside = shown(item(f"Q: a\nA:\n::: {kind} {title}\nb\n:::").answer)
    outside = macro("partials/headings-and-callouts.html", "container")(kind, title, "BODY")
    assert inside == re.sub(r'\n| role="note"', "", outside).replace("BODY", "<p>b</p>")
