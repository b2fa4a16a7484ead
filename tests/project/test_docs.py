"""Every example in the docs builds, and every link in them leads somewhere."""

import re

import pytest
from markdown_it import MarkdownIt

from revsite import limits
from revsite.builder.build import check
from tests.running import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(token.info, token.content, id=f"{path.name}:{token.map[0] + 1}")
    for path in DOCS
    for token in MarkdownIt().parse(path.read_text("utf-8"))
    if token.type == "fence" and token.info in ("markdown", "yaml")
]


@pytest.mark.parametrize(("language", "text"), EXAMPLES)
def test_an_example_builds(make_course, language, text):
    if language == "markdown":
        files = {"example.md": text}
    elif text.startswith("# course.yaml"):
        # The pages and tags that its exam draws on.
        named = dict.fromkeys(("pages", "tags"), "")
        for key, names in re.findall(r"(pages|tags): \[(.*?)\]", text):
            named[key] += f"{names}, "
        pages = [
            name if "." in name else f"{name}/a.md" for name in named["pages"].split(", ") if name
        ]
        files = {"course.yaml": text, "tagged.md": f"---\ntags: [{named['tags']}]\n---\n"}
        files |= dict.fromkeys(pages, "title: A page")
    elif re.search(r"^kind:", text, re.MULTILINE):
        files = {"example.md": f"```problem\n{text}```"}
    else:
        files = {"example.yaml": text}
    assert check(make_course(files)).diagnostics == []


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_links_lead_to_files(path):
    tokens = MarkdownIt().enable("table").parse(path.read_text("utf-8"))
    inline = [child for token in tokens for child in token.children or []]
    targets = [each.attrs.get("href") or each.attrs.get("src") or "" for each in inline]
    targets += re.findall(
        r'<img src="(.*?)"', "".join(t.content for t in tokens if t.type == "html_block")
    )
    local = [target.partition("#")[0] for target in targets if ":" not in target]
    assert [target for target in local if not (path.parent / target).exists()] == []


def test_every_limit_is_stated():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", (ROOT / "docs/limits.md").read_text("utf-8"))
    stated = {name: figure for figure, name in rows}
    assert stated == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
