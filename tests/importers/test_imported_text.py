"""What imported text, maths, clozes and images become."""

import base64

import pytest

LINES = [
    "Q: not a question", "a: not an answer", "N: 5", "C: {{c1::no gap}}", "# no heading", "---",
    "===", "- [x] no option", "[x] ticked", "1. one", "2) two", "> no quote", "::: given", ":::",
    "```problem", "~~~", "*stars* and **more** and _under_ and snake_case", "$x$ and $$y$$ and $5",
    "<script>alert(1)</script>", "List<int> & &amp; <!-- seen -->", r"\val{1+1} and \\ and \*",
    r"\begin{align}x\end{align}", "[link](nowhere.md) ![i](x.png) [^1] ^[note]", "[ref]: /url",
    "| a | b |", "|---|---|", "ends in {#id}", "{marks=2}", "`code` ~~struck~~", "C:\\temp\\",
    "<https://example.org>", "    indented", "+ plus", "a::b:::c",
]  # fmt: skip


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


def anki_text(*rows):
    return "#separator:tab\n#html:true\n" + "".join(f"{quoted(q)}\t{quoted(a)}\n" for q, a in rows)


def test_text_stays_text(imported):
    fronts = [line for line in LINES if "{{c1" not in line]
    rows = [(front, f"{front}\n{front}") for front in fronts] + [("all", "\n".join(LINES))]
    text = "".join(f"{quoted(front)}\t{quoted(back)}\n" for front, back in rows)
    result = imported("a.tsv", text, "--no-html", "--no-header")
    assert result.cards == [(" ".join(q.split()), " ".join(a.split())) for q, a in rows]
    assert {item.type for item in result.items} == {"card"}


def test_unclosed_maths_and_unknown_tags_stay_text(imported):
    answer = r"\( and \[ <script>alert(1)</script> List<int> if a<b and c>d"
    assert imported("a.txt", anki_text(("q", answer))).cards == [("q", answer)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<b>bold </b>text", "<p><strong>bold</strong> text</p>"),
        ("a<b>(b)</b>c", "<p>a<b>(b)</b>c</p>"),
        ("H<sub>2</sub>O&nbsp;<font color=red>x</font>", "<p>H<sub>2</sub>O x</p>"),
        ("<div>a</div><div><br></div><div>b</div>", "<p>a</p><p>b</p>"),
        ("<ol start=3><li>a<li>b</ol>", '<ol start="3"><li>a</li><li>b</li></ol>'),
        ("<code>a*b `c` \\(x\\)</code>", "<p><code>a*b `c` \\(x\\)</code></p>"),
        ('<a href="javascript:go()">x</a>', "<p>x</p>"),
        ('<i onclick="go()">x</i><style>b{}</style>', "<p><em>x</em></p>"),
    ],
)
def test_formatting(imported, source, expected):
    assert imported("a.txt", anki_text(("q", source))).answer_html() == expected


def test_code_and_tables_keep_their_shape(imported):
    code = "<pre>if a:<br>&nbsp;&nbsp;b = 1\nQ: c</pre>"
    table = "<table><tr><th>a|b<th>c<tr><td>\\(|x|\\)<td>d</table>"
    result = imported("a.txt", anki_text(("code", code), ("table", table)))
    assert "```\nif a:\n  b = 1\nQ: c\n```" in (result.course / "a.md").read_text("utf-8")
    assert result.cards[1] == ("table", "a|b c ⟦|x|⟧ d")
    assert result.answer_html(1).count("<td") == 2


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\(a &lt; b\)2 \(x\)\(y\)", "⟦a < b⟧2 ⟦x⟧⟦y⟧"),
        (r"[$] <span>\sqrt</span>{2}&nbsp;[/$], [$$]y[/$$]", r"⟦\sqrt{2}⟧, ⟦y⟧"),
        (r"so\[a \\<br>b\]then", r"so ⟦a \\ b⟧ then"),
        (r"\(95%\) and \(5\%\)", r"⟦95\%⟧ and ⟦5\%⟧"),
        ("\\[a + 1 % one more<br>+ 95~% b<br>\\]", r"⟦a + 1 + 95~\% b⟧"),
        ("\\[a % why<br>+ b\\]", "⟦a + b⟧"),
        (r"[latex]Let $x$ be[/latex]", "Let ⟦x⟧ be"),
        (
            r"[latex]\begin{tabular}{cc}a &amp; $b$\end{tabular}[/latex]",
            "a ⟦b⟧",
        ),
    ],
)
def test_maths(imported, source, expected):
    assert imported("a.txt", anki_text(("q", source))).cards == [("q", expected)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"{{c1::\(e^{-\frac{x^2}{2}}\)}} in it", r"⟨1|⟦e^{-\frac{x^2}{2}}⟧⟩ in it"),
        (r"\({{c1::\frac{1}{\sqrt{n}}}}\) is", r"⟦⟨1|\frac{1}{\sqrt{n}}⟩⟧ is"),
        ("{{c1::x^{2}}} and {{c2::a:::b}}", "⟨1|x^{2}⟩ and ⟨2|a|:b⟩"),
        ("{{c1::{}} opens", "⟨1|{⟩ opens"),
        ("<b>a {{c1::b</b> c}} d", "a ⟨1|b c⟩ d"),
        ("{{c1::a<div>b</div>}}", "⟨1|a b⟩"),
        ("<code>f({{c1::x}})</code>", "f(⟨1|x⟩)"),
        ("{{c1,2::a::h}} {{c2::b}}", "⟨1|⟨2|a|h⟩|h⟩ ⟨2|b⟩"),
        (r"\(1+{{c1,3::x^{2}}}\)", "⟦1+⟨1|⟨3|x^{2}⟩⟩⟧"),
    ],
)
def test_clozes(imported, source, expected):
    result = imported("a.txt", anki_text((source, "")))
    assert result.cards == [(expected, "")]
    assert result.items[0].type == "cloze"


def test_only_the_refused_formula_becomes_text(imported):
    rows = [("a", r"\(x\) \(\nope{y}\)"), ("b", r"\(\nope{y}\)"), ("c", r"\(\val{1+1}\)")]
    result = imported("a.txt", anki_text(*rows, (r"\(\nope{{c1::z}}\)", "")))
    assert result.cards == [
        ("a", r"⟦x⟧ \nope{y}"),
        ("b", r"\nope{y}"),
        ("c", r"\val{1+1}"),
        (r"\nope⟨1|z⟩", ""),
    ]
    assert 'a.txt:4: in "b", a formula is left as text' in result.output


def test_a_false_sum_is_reported_and_kept(imported):
    result = imported("a.txt", anki_text(("a", r"\(3 \times 4 = 13\) \(3 \times 4 = 12\)")))
    assert result.cards == [("a", r"⟦\unchecked{3 \times 4 = 13}⟧ ⟦3 \times 4 = 12⟧")]
    assert "a.txt:3:" in result.output


def test_the_courses_macros_count(imported, tmp_path):
    (tmp_path / "content").mkdir()
    settings = "id: mine\ntitle: Mine\nmacros:\n  \\E: \\mathbb{E}\n"
    (tmp_path / "content" / "course.yaml").write_text(settings)
    assert imported("a.txt", anki_text(("a", r"\(\E\)"))).cards == [("a", r"⟦\E⟧")]
    assert (tmp_path / "content" / "course.yaml").read_text() == settings


def test_images(imported, tmp_path):
    (tmp_path / "deck").mkdir()
    (tmp_path / "deck" / "Möwe 1.png").write_bytes(b"gull")
    (tmp_path / "deck" / "active.svg").write_bytes(b"<svg onload='go()'/>")
    (tmp_path / "private.png").write_bytes(b"private")
    (tmp_path / "deck" / "link.png").symlink_to(tmp_path / "private.png")
    inline = "data:image/png;base64," + base64.b64encode(b"inline").decode()
    lost = ["gone.png", "../private.png", str(tmp_path / "private.png"), "link.png", "active.svg"]
    sources = ["M%C3%B6we%201.png", inline, "https://example.org/a.png", *lost]
    rows = [(f"q{at}", f'<img src="{source}">') for at, source in enumerate(sources)]
    result = imported("deck/a.txt", anki_text(*rows))
    assert {path.read_bytes() for path in result.course.glob("**/media/*")} == {b"gull", b"inline"}
    assert ["<img" in result.answer_html(at) for at in range(3)] == [True, True, False]
    assert [answer for _, answer in result.cards[3:]] == [f"[image: {name}]" for name in lost]
    assert all(f'"{name}" in' in result.output for name in lost)


def test_a_display_that_starts_with_a_dollar_sign_is_reported(imported):
    result = imported("a.txt", anki_text(("a", r"\[$x\]")))
    assert "left as text" in result.output
    assert result.cards[0][1].strip() == "$x"


@pytest.mark.parametrize(
    "source",
    [
        "<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp>字<rp>(</rp><rt>じ</rt><rp>)</rp></ruby>",
        "<ruby><rb>漢</rb><rt>かん</rt><rb>字</rb><rt>じ</rt></ruby>",
        "<ruby><rb>漢<rp>(<rt>かん<rp>)<rb>字<rt>じ</ruby>",
    ],
)
def test_ruby(imported, source):
    expected = "<p><ruby>漢<rt>かん</rt>字<rt>じ</rt></ruby></p>"
    assert imported("a.txt", anki_text(("q", source))).answer_html() == expected


@pytest.mark.parametrize(
    "tex", ["x^{{c1::2}}", "a_{{c1::ij}}^{{c2::10}}", r"\sqrt{{c1::x}}", r"\frac{{c1::a}}{{c2::b}}"]
)
def test_a_gap_that_is_an_argument(imported, tex):
    result = imported("a.txt", anki_text((rf"\({tex}\)", "")))
    assert f"C: ${tex}$" in (result.course / "a.md").read_text("utf-8")


def test_a_gap_with_too_many_numbers_is_listed(imported):
    rows = [(f"{{{{c{','.join(map(str, range(1, n + 1)))}::a}}}}", "") for n in (10, 11)]
    result = imported("a.txt", anki_text(*rows))
    assert result.cards[0][0].count("⟨") == 10
    assert "over 10 numbers" in result.output and "1 skipped" in result.output
