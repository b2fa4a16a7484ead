"""What the build makes of a problem."""

import gzip
import html
import json
import re

import pytest

from revsite.builder.build import check
from revsite.render.maths import katex
from tests.marking import students


def variants_file(site, name):
    (found,) = (site / "revsite/data").glob(f"variants-{name}.*")
    return found


@pytest.fixture
def variants(logic):
    """Each variant's HTML, put together as the browser does it."""
    engine = logic("variant_html")

    def unpack(site, name):
        source = variants_file(site, name).read_text("utf-8")
        packed = json.loads(source[source.index("(") + 1 : source.rindex(")")])
        numbers = range(1, len(packed["variants"]) + 1)
        return [engine.call("revsite.variant_html.html", packed, number) for number in numbers]

    return unpack


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


@pytest.mark.parametrize("name", students.PROBLEMS)
def test_every_variant_typesets(problem_site, variants, name):
    shipped = variants(problem_site, name)
    assert len(shipped) == len(students.sheets(name)) - 1 >= 10
    found = re.findall(r'<span data-tex="(.)">(.*?)</span>', "".join(shipped), re.DOTALL)
    formulas = list({mode + html.unescape(tex) for mode, tex in found})
    assert len(formulas) > len(shipped)
    assert [each for each in katex.typeset(formulas, {}) if not isinstance(each, str)] == []


@pytest.mark.parametrize("name", students.PROBLEMS)
def test_twenty_variants_are_a_small_download(problem_site, name):
    assert len(gzip.compress(variants_file(problem_site, name).read_bytes(), 6)) <= 20_000


def test_the_prompt_and_the_remarks_follow_the_variant(make_site, variants):
    site = make_site(
        {
            "square.md": "```problem\nid: sq\nkind: formula\ninputs: {x: 3}\nlet: {y: x^2}\n"
            "title: A <b>square</b> & more\nsource: Quiz <2>\n"
            "prompt: Square \\val{sq.inputs.x}.\nexplain: So it is \\val{y}.\n"
            "vary: {x: 4..7}\n```\n\nOutside it stays \\val{sq.y}.\n"
        }
    )
    said = [
        re.fullmatch(r"Square (\d+)\..*So it is (\d+)\..*", text_of(each), re.DOTALL).groups()
        for each in variants(site, "sq")
    ]
    assert sorted(said) == [("4", "16"), ("5", "25"), ("6", "36"), ("7", "49")]
    page = text_of((site / "square.html").read_text("utf-8"))
    for words in ("Square 3.", "So it is 9.", "Outside it stays 9.", "Quiz <2>", "square & more"):
        assert words in page


def test_a_problem_that_cannot_vary_offers_no_new_numbers(make_site):
    fields = "kind: formula\nprompt: Eight, two and three, in words.\nlet: {y: 8/2 + 3}"
    problem = f"```problem\nid: p\n{fields}\n```\n"
    site = make_site({"fixed.md": problem})
    article = re.search(r"<article.*</article>", (site / "fixed.html").read_text("utf-8"), re.S)
    assert "Eight, two and three" in article[0]
    assert "New numbers" not in article[0]
    assert not list(site.rglob("variants-*"))


def test_an_impossible_vary_is_reported_at_its_line(make_course):
    text = "```problem\nid: p\nkind: graph\nexpr: x/y\ninputs: {x: 1, y: 2}\nvary: {y: [0]}\n```\n"
    (fault,) = check(make_course({"page.md": text})).diagnostics
    assert (fault.file, fault.line) == ("page.md", 6)
    assert fault.fix
