"""Every example in the docs builds, and every link in them leads somewhere."""

import re
import subprocess
import sys
from functools import cache
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from revsite import limits
from revsite.builder.build import build
from revsite.starter.files import write_starter
from scripts.doc_examples import DOCS, examples
from tests.running import ROOT, contents, revsite

EXAMPLES = [example for path in DOCS for example in examples(path)]


def drawn_on(settings):
    """The pages, tags and questions that an example's exam and papers name."""
    pages, tags, ids = (
        [name for names in re.findall(rf"{key}: \[(.*?)\]", settings) for name in names.split(", ")]
        for key in ("pages", "tags", "questions")
    )
    files = {name if "." in name else f"{name}/a.md": "title: A page" for name in pages}
    cards = "".join(f"Q: Why? {{#{name}}}\nA: Because.\n\n" for name in ids)
    return files | {"tagged.md": f"---\ntags: [{', '.join(tags)}]\n---\n{cards}"}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.place)
def test_an_example_builds(make_course, tmp_path, example):
    files = drawn_on(example.text) if example.file == "course.yaml" else {}
    course = make_course(files | {example.file: example.text})
    assert build(course, tmp_path / "site").diagnostics == []


@pytest.mark.slow
def test_the_script_redraws_every_picture(tmp_path):
    subprocess.run([sys.executable, "-m", "scripts.screenshots", tmp_path], cwd=ROOT, check=True)
    assert contents(tmp_path).keys() == contents(ROOT / "docs/images").keys()


def test_the_tutorial_works_as_one_course(tmp_path):
    tutorial = ROOT / "docs/tutorial.md"
    text = "\n".join(example.text for example in examples(tutorial))
    write_starter(tmp_path, "")
    page = tmp_path / "content/04-averages.md"
    page.write_text(text, "utf-8")
    assert build(tmp_path / "content", tmp_path / "site").diagnostics == []
    assert "is 1.5 standard deviations" in (tmp_path / "site/averages.html").read_text("utf-8")

    page.write_text(text.replace("score.z", "score.zz"), "utf-8")
    [quoted] = [token.content for token in parsed(tutorial) if token.info == "text"]
    assert quoted in revsite("check", cwd=tmp_path).stderr


@cache
def parsed(path):
    return MarkdownIt().enable("table").parse(path.read_text("utf-8"))


def links(path):
    """The files, each with its anchor if any, that a page links to or shows."""
    inline = [child for token in parsed(path) for child in token.children or []]
    targets = [each.attrs.get("href") or each.attrs.get("src") for each in inline]
    html = "".join(token.content for token in parsed(path) if token.type == "html_block")
    targets += re.findall(r'<img src="(.*?)"', html)
    local = [target.partition("#") for target in targets if target and ":" not in target]
    return [(path.parent / file if file else path, anchor) for file, _, anchor in local]


def anchors(path):
    """As GitHub makes them from headings."""
    titles = [text.content for tag, text in pairwise(parsed(path)) if tag.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("path", [*DOCS, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_links_lead_to_files_and_headings(path):
    assert [file for file, _ in links(path) if not file.exists()] == []
    assert [(file, name) for file, name in links(path) if name and name not in anchors(file)] == []


def test_the_readme_lists_every_page():
    readme, *pages = DOCS
    assert set(pages) - {file for file, _ in links(readme)} == set()


def test_every_limit_is_stated():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", (ROOT / "docs/limits.md").read_text("utf-8"))
    stated = {name: figure for figure, name in rows}
    assert stated == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
