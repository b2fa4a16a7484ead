import pytest

from revsite.course.model import Heading, Link, Maths, Val, walk
from revsite.course.reader import read_page
from tests.course.pages import clean, fragments, html, item, placeholders, read, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*a* **b** ~~c~~ `d`  \ne", "<em>a</em> <strong>b</strong> <s>c</s> <code>d</code><br>e"),
        ("H<sub>2</sub>O<br/><KBD>x</KBD>", "H<sub>2</sub>O<br><kbd>x</kbd>"),
        ("List<int> <script>x()</script>", "List&lt;int&gt; &lt;script&gt;x()&lt;/script&gt;"),
        ("if a<b and c>d", "if a&lt;b and c&gt;d"),
        ("<b onclick='x()' style='top:0' title='\"'>a", '<b title="&quot;">a</b>'),
        ("a <!-- secret\n\nmore --> b", "a  b"),
        ("a</b></span> b", "a b"),
        ("a <li>b", "a &lt;li&gt;b"),
        ("&copy; &#0; &amp;lt; &nope;", "© \ufffd &amp;lt; &amp;nope;"),
        ("[a](../b%20c.md#d%C3%A9 'T')", '<a href="→../b c.md#dé" title="T">a</a>'),
        ("![a $\\eta$](<img/b c.png>)", '<img src="→img/b c.png" alt="a η">'),
        ("<img src='img\\b.png' width=50 onerror=x()>", '<img src="→img/b.png" alt="" width="50">'),
        ('<a href="b.md">a</a>', '<a href="→b.md">a</a>'),
        ("[a][r]\n\n[r]: #b", '<a href="→#b">a</a>'),
        ("<https://a.org/?b&c>", '<a href="https://a.org/?b&amp;c">https://a.org/?b&amp;c</a>'),
    ],
)
def test_inline_markup(text, expected):
    assert html(text) == f"<p>{expected}</p>"


@pytest.mark.parametrize(
    "link",
    [
        "[a](javascript:x())",
        "[a](JaVa&#x53;cript:x())",
        "[a](<java\tscript:x()>)",
        "<a href=' \x01java\nscript:x()'>a</a>",
        "<a href='&#106avascript:x()'>a</a>",
        "[a](data:text/html,x)",
        "[a](data:image/svg+xml,x)",
        "[a][r]\n\n[r]: vbscript:x",
    ],
)
def test_an_address_that_could_run_is_left_out(link):
    page = read(link)
    assert (page.body[0].html, page.links) == (("<p><a>a</a></p>",), ())
    assert [(each.line, each.warning) for each in page.diagnostics] == [(1, True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("</div></article><div>a", "<p>&lt;/article&gt;</p><div>a</div>"),
        (
            "<details>\n<summary>a</summary>\n\n- b\n\n</details>\n\nc",
            "<details><summary>a</summary><ul><li>b</li></ul></details><p>c</p>",
        ),
        (
            "<table>\n  <tr><td>$a$<td>b\n</table>",
            '<div class="scroll"><table><tbody>'
            "<tr><td>‹a›</td><td>b\n</td></tr></tbody></table></div>",
        ),
        ("<div>\n\n- a</div>\n- b", "<div><ul><li>a</li><li>b</li></ul></div>"),
        ("<ul><li><div><li>a", "<ul><li><div></div></li><li>a</li></ul>"),
        (
            "<pre>\n*a* <b>$b$</b>\n\n# c &lt;\n</pre>",
            '<pre class="code scroll">\n*a* <b>$b$</b>\n\n# c &lt;\n</pre>',
        ),
        ("3. a\n\n4. b", '<ol start="3"><li><p>a</p></li><li><p>b</p></li></ol>'),
        ("- [ ] a\n- [x] b", "<ul><li>☐ a</li><li>☑ b</li></ul>"),
        ("    <a>", '<pre class="code scroll"><code>&lt;a&gt;\n</code></pre>'),
        ("```nonesuch\n<a>\n```", '<pre class="code scroll"><code>&lt;a&gt;\n</code></pre>'),
    ],
)
def test_blocks(text, expected):
    assert html(text) == expected


def test_an_open_tag_ends_with_its_part_of_an_item():
    card = item("Q: <div><b>a\nA: </b></div>b")
    assert (card.question, card.answer) == (("<div><b>a</b></div>",), ("<p>b</p>",))


def test_tables():
    assert html("Intro\n| a | b |\n|:-:|---|\n| `c|d` | e \\| $$f$$ |\n| g |\nAfter") == (
        '<p>Intro</p><div class="scroll"><table>'
        '<thead><tr><th style="text-align:center">a</th><th>b</th></tr></thead><tbody>'
        '<tr><td style="text-align:center"><code>c|d</code></td><td>e | ‹f›</td></tr>'
        '<tr><td style="text-align:center">g</td><td colspan="1"></td></tr>'
        "</tbody></table></div><p>After</p>"
    )


def test_code_is_coloured_by_class_and_keeps_its_text():
    code = '\nif a < 1:\n\tprint("$x$")  # \\val{b}\n'
    page = clean(f"```Python title=x\n{code}```")
    assert '<span class="k">if</span>' in page.body[0].html[0]
    assert words(page) == code


def test_any_text_can_be_written_literally():
    written = r"Q\: \$a\$ \{\{c1::b}} \\val{c} &#92;(d\\) \[e] \<b> \<!-- \*f\*" + "\n\\::: note"
    expected = r"Q: $a$ {{c1::b}} \val{c} \(d\) [e] <b> <!-- *f*" + "\n::: note"
    assert words(clean(written)) == expected


def test_anchors_are_unique_and_leave_items_their_ids():
    page = clean(
        "## Review\n## Größe & $\\ell_1$?\n## हिन्दी\n## A\n## A\n## A 1\n## B {#own}\n## ?\n"
        "<a name='here'></a>\nQ: a {#review}\nA: b"
    )
    anchors = [block.anchor for block in walk(page.body) if isinstance(block, Heading)]
    assert anchors == ["review-1", "größe--ℓ_1", "हिन्दी", "a", "a-1", "a-1-1", "own", "section"]
    assert set(page.anchors) == {*anchors, "review", "here"}


@pytest.mark.parametrize(
    ("file", "text", "title", "blocks"),
    [
        ("a.md", "---\ntitle: 1.10 <b>\n---\n# Other", "1.10 <b>", 1),
        ("a.md", "---\ntitle: Same\n---\n# Same", "Same", 0),
        ("a.md", "---\ntitle: The $\\ell_1$ norm\n---\n", "The ℓ_1 norm", 0),
        ("a.md", "<!-- a -->\n\n# The *best* $\\eta$\ntext", "The best η", 1),
        ("a.md", "Under\n===", "Under", 0),
        ("a.md", "# Of \\val{n}", "A", 1),
        ("guide/02-back_prop.md", "text\n# Later", "Back prop", 2),
        ("03-notes/index.md", "", "Notes", 0),
        ("2024.yaml", "", "2024", 0),
    ],
)
def test_titles(file, text, title, blocks):
    page = clean(text, file)
    assert (page.title, len(page.body)) == (title, blocks)


def test_a_link_to_the_title_heading_is_good():
    assert clean("# My notes").anchors == ("my-notes",)


def test_front_matter():
    page = clean(
        "---\nlayout: post\ndate: 2020-01-01\nsubtitle: s\nresources: [a]\ntags: a, b\n"
        "review: [Quiz 1, 2]\nsources: Lectures 2, 3\ndescription: d\ndraft: Yes\n---\n"
    )
    assert (page.tags, page.review, page.sources) == (
        ("a", "b"),
        ("Quiz 1", "2"),
        ("Lectures 2, 3",),
    )
    assert (page.description, page.publication.draft) == ("d", "draft: true")
    assert clean("---\npublished: false\n---").publication.draft
    assert item("---\nQ: a\nA: b\n---\n").line == 2


def test_every_placeholder_has_its_line():
    page = clean(
        "---\ntitle: t\n---\na\n$x$ `b\nc` \\val{d}\n> - e\n>   [f](g.md)\n\n"
        "$$\n\ny\n\\val{h}\n$$\n\n"
        "|i|\n|-|\n|$z$|\n\n```math\nw\n```\nQ: j {#k}\n<img\nsrc=l.png> ![m](n.png)\n- [x] o\n"
        "  > $p$\n- [ ] q"
    )
    lines = [
        each.line
        for fragment in fragments(page)
        for each in placeholders(fragment, Maths | Val | Link)
    ]
    assert lines == [5, 6, 8, 12, 13, 18, 21, 24, 25, 27]


@pytest.mark.parametrize("file", ["page.md", "page.yaml"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.rstrip(),
        lambda text: text + "\x1a",
    ],
)
def test_files_as_editors_save_them(file, saved):
    text = {
        "page.md": "---\ntitle: Été\n---\n::: note\nQ: $é$? {#a}\n- [x] b\n- [ ] c\n:::\n",
        "page.yaml": "title: Été\nitems:\n- q: $é$?\n  options: [b, c]\n  correct: b\n",
    }[file]
    assert read_page(file, saved(text).encode()) == clean(text, file)
