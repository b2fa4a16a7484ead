"""Each tool's syntax as it reads on one page, and the ordinary text that only looks like it."""

import pytest

from revsite.builder.build import check
from revsite.course.projects.project import Dialect
from revsite.course.reader import read_page
from tests.course.markdown.notes.built import pages, text
from tests.course.pages import fragments, html, item, items, read, shown

SIGNS = {
    "": {},
    "obsidian": {".obsidian/app.json": "{}"},
    "mkdocs": {"mkdocs.yml": "site_name: A\ndocs_dir: ."},
    "myst": {"_toc.yml": "root: a"},
    "quarto": {"_quarto.yml": "project: {type: default}"},
}


@pytest.fixture
def built(make_course):
    def build(source, tool=""):
        return pages(make_course({"a.md": source, "a.png": "", **SIGNS[tool]}))["a.md"]

    return build


@pytest.mark.parametrize(
    ("source", "box"),
    [
        ("> [!note]\n> Body", 'div class="callout note"><p class="callout-title">Note</p>'),
        ("> [!note]\nBody", 'div class="callout note"><p class="callout-title">Note</p>'),
        ("> [!WARNING]\n> Body", 'div class="callout trap"><p class="callout-title">Warning</p>'),
        ("> [!faq]- *Why*?\n> Body", 'details class="reveal"><summary><em>Why</em>?</summary>'),
        ("> [!recipe]+\n> Body", 'details class="reveal" open><summary>Recipe</summary>'),
        ("!!! note\n    Body", 'div class="callout note"><p class="callout-title">Note</p>'),
        (
            '!!! tip "Do"\n\n\n    Body',
            'div class="callout method"><p class="callout-title">Do</p>',
        ),
        ('??? info "More"\n    Body', 'details class="reveal"><summary>More</summary>'),
        ('=== "R"\n    Body', 'details class="reveal" open><summary>R</summary>'),
        ("```{note}\nBody\n```", 'div class="callout note"><p class="callout-title">Note</p>'),
        (
            ":::{hint}\n:class: dropdown\nBody\n:::",
            'details class="reveal"><summary>Hint</summary>',
        ),
        (
            "::: {.callout-caution}\n## Hot\nBody\n:::",
            'div class="callout trap"><p class="callout-title">Hot</p>',
        ),
        (
            '::: {.callout-tip collapse="true"}\nBody\n:::',
            'details class="reveal"><summary>Tip</summary>',
        ),
    ],
)
def test_call_outs(source, box):
    assert html(f"{source}\n\nAfter") == f"<{box}<p>Body</p></{box.split()[0]}><p>After</p>"


@pytest.mark.parametrize(
    ("tool", "source", "reads"),
    [
        (
            "",
            "One[^a] two^[In its place.]\n\n[^a]: First\n\n    More",
            "One1 two2 First More ↩︎ In its place. ↩︎",
        ),
        ("", "```{math}\n:label: e\nx = 1\n```\nSee {eq}`e`.", r"«x = 1 \tag{1}» See (1)."),
        ("", "See @eq-e.\n\n$$\nx = 1\n$$ {#eq-e}", r"See Equation 1. «x = 1 \tag{1}»"),
        ("myst", "$$x$$ (a)\n\n$$y$$ (eq:c)\n\n[](eq:c)", r"«x \tag{1}» «y \tag{2}» Equation 2"),
        ("", "\\eqref{b}, $\\ref{b}$\n\n$$y \\tag{*}\\label{b}$$", r"(*), * «y \tag{*}\label{b}»"),
        (
            "",
            "$a \\overset{\\eqref{c}}{=} b$\n\n"
            "\\begin{eqnarray}a &=& b \\\\ &=& 0 \\nonumber \\\\ c &=& d \\label{c}\\end{eqnarray}",
            r"‹a \overset{\text{(2)}}{=} b› «\begin{align*}a &= b \tag{1}\\ "
            r"&= 0 \nonumber \\ c &= d \label{c} \tag{2}\end{align*}»",
        ),
        ("", "\\newcommand{\\N}[1]{N_#1}\n\n$\\N2$ $x$", r"‹\def\N#1{N_#1}\N2› ‹x›"),
        ("", "$$\\def\\a{1}\\newcommand\\b{\\a}$$\n\n$\\b$", r"‹\def\a{1}\def\b{\a}\b›"),
        (
            "",
            "```{exercise} Sum\n:label: x\nAdd.\n```\n"
            "```{solution-start} x\n```\nTwo.\n```{solution-end}\n```\nEnd",
            "Exercise 1: Sum Add. Solution: Exercise 1 Two. End",
        ),
        ("", "```{prf:lemma}\n:label: l\nSo.\n```\n{prf:ref}`l`", "Lemma 1 So. Lemma 1"),
        ("", "::: {#thm-a}\n## Rolle\nSo.\n:::\n\n[@thm-a]", "Theorem 1: Rolle So. Theorem 1"),
        (
            "",
            "\\begin{theorem}[Rolle]\\label{r}\n  So.\n\\end{theorem}\n\\ref{r}",
            "Theorem 1: Rolle So. 1",
        ),
        (
            "",
            "```{figure} a.png\n:name: f\nA *plot*\n```\n{numref}`Fig. %s <f>`",
            "Figure 1 A plot Fig. 1",
        ),
        ("", "![A plot](a.png){#fig-a width=50%}\n\n@fig-a", "Figure 1 A plotFigure 1"),
        ("", "|a|\n|-|\n\n: Data {#tbl-a}\n\n@tbl-a", "aTable 1 Data Table 1"),
        ("myst", "a\n\n(s)=\n## Sums\n{ref}`s`, {ref}`it <s>`", "a Sums Sums, it"),
        ("", "a\n\n## Sums {#sec-s .unnumbered}\n@sec-s", "a Sums Sums"),
        ("mkdocs", "/// tip | Do\nThis.\n///\n\nTerm\n:   Meaning", "Do This. Term Meaning"),
        ("", "```{code-cell} ipython3\n:tags: [hide-input]\n1/0\n```", "Code 1/0"),
        ("quarto", "```{python}\n#| warning: false\n1/0\n```", "1/0"),
        ("obsidian", "Text ^end\n\n[[#^end|up]]", "Text up"),
    ],
)
def test_what_a_page_reads_as(built, tool, source, reads):
    assert text(built(source, tool)) == reads


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("==a *b* $x==y$==", "<p><mark>a <em>b</em> ‹x==y›</mark></p>"),
        ("\\emph{a \\textbf{b}}", "<p><em>a <strong>b</strong></em></p>"),
        ('<img src="a.png" alt=""A b"">', '<p><img src="→a.png" alt=""></p>'),
        ("a\n\\section{Sums}", "<p>a</p>Sums"),
        (
            "\\begin{itemize}\n    \\item a\n\n    \\item $b$ % private\n\\end{itemize}",
            "<div><ul><li><p>a</p></li><li><p>‹b›</p></li></ul></div>",
        ),
        ("$\\\\{1, 2\\\\}$", r"<p>‹\{1, 2\}›</p>"),
        (
            "**注意：**方差，是**「重要」**的",
            "<p><strong>注意：</strong>方差，是<strong>「重要」</strong>的</p>",
        ),
    ],
)
def test_markup(source, expected):
    assert html(source) == expected


def test_chinese_bold_phrases_are_mark_points():
    assert len(item("Q: 为什么？ {marks=2}\nA: **方差：**大，**偏差。**小").points) == 2


@pytest.mark.parametrize(
    "source",
    [
        *(
            "5 %% 2",
            "x==1 or y==2",
            "a == b == c",
            "[[1, 2]]",
            "[[a, b], [c, d]]",
            "x[[i]]",
            "[[x, y]]",
        ),
        *(
            "[^a-z] and [^1]",
            "x^[n + 1]",
            "x ^2",
            "me@eq-mail.org",
            "@home",
            "??? what now",
            "!!! Wow",
        ),
        *(
            "% of people",
            "(a)= 3",
            "+++",
            "{a}`",
            "[a]{b}",
            ": so",
            "C:\\new\\section",
            "=== 3",
            "[TOC]",
        ),
    ],
)
def test_ordinary_text_stays(source):
    assert html(source) == f"<p>{source}</p>"


@pytest.mark.parametrize(
    ("tool", "source"),
    [
        ("", "::: {.content-hidden}\nxyzzy\n\n::: note\nQ: xyzzy?\nA: b\n:::\nxyzzy\n:::"),
        ("", '::: {.content-visible when-format="pdf"}\nxyzzy\n:::'),
        ("", '::: {.content-visible when-profile="teacher"}\nxyzzy\n:::'),
        ("", "1.  a\n\n    ::: {.hidden}\n    xyzzy\n    :::"),
        ("", "::: notes\nxyzzy\n:::"),
        ("", "Q: a [xyzzy]{.content-hidden}\nA: b"),
        ("", "```{.python .content-hidden}\nxyzzy\n```"),
        ("", "```{r, echo=FALSE}\nxyzzy\n```"),
        ("", "```{python}\n#| include: false\nxyzzy\n```"),
        ("quarto", "---\nexecute:\n  echo: false\n---\n```{python}\nxyzzy\n```"),
        (
            "quarto",
            "```{r, include=F}\nknitr::opts_chunk$set(echo = FALSE)\n```\n```{r}\nxyzzy\n```",
        ),
        ("quarto", "---\nformat: revealjs\n---\n```{python}\nxyzzy\n```"),
        ("", "```{code-cell}\n:tags: [remove-cell]\nxyzzy\n```"),
        ("", "```{code-cell}\n---\ntags:\n  - remove-input\n---\nxyzzy\n```"),
        ("", "```{solution} a\n:hidden:\nxyzzy\n```"),
        ("", "```{only} latex\nxyzzy\n```"),
        ("myst", "a\n% xyzzy"),
        ("myst", '+++ {"tags": ["remove-cell"]}\nxyzzy\n\n+++'),
        ("", '<div style="display: none">\n\n<div>a</div>\n\nxyzzy\n</div>'),
        ("", "a <span hidden>xyzzy</span>"),
        ("", "\\begin{comment}\nxyzzy\n\\end{comment}"),
        ("", "> [!note] a %%xyzzy%%\n> b"),
    ],
)
def test_what_a_tool_hides_stays_private(tool, source):
    page = read_page("a.md", f"{source}\n\n---\n\nshown".encode(), Dialect(tool))
    assert "xyzzy" not in repr(page) and "shown" in repr(page.body)
    assert all(each.warning for each in page.diagnostics)


def test_a_hidden_block_still_defines_macros():
    assert html("::: {.hidden}\n$$\\def\\a{1}$$\n:::\n$\\a$") == r"<p>‹\def\a{1}\a›</p>"


@pytest.mark.parametrize(
    ("source", "remedy"),
    [
        ("\\begin{tikzpicture}\n\\draw (0,0);\n\\end{tikzpicture}", "SVG"),
        ("```mermaid\ngraph TD\n```", "SVG"),
        ("```{mermaid}\ngraph TD\n```", "SVG"),
        ("\\documentclass{article}\n\\begin{document}\na\n\\end{document}", "pandoc"),
        ("```{csv-table} Data\n1, 2\n```", "plain Markdown"),
        (":::{nonsense}\na\n:::", "plain Markdown"),
        ("{cite}`knuth`", "footnote"),
        ("\\fancy{a}", "pandoc"),
        ("{{< video a.mp4 >}}", "Write out"),
        ("![[Another note]]", "Copy its text"),
        ("```{code-cell}\nplot()\n```", "revsite import"),
        ("[^a]: Never cited", "[^a]"),
    ],
)
def test_what_is_unsupported_gets_its_line_and_a_way_forward(source, remedy):
    [message] = read(f"One\n\n{source}").diagnostics
    assert message.line == 3 and remedy in message.fix


def test_a_bad_formula_in_a_box_is_reported_on_its_line(make_course):
    source = "```{note}\n:class: a\n\n!!! tip\n    a\n    $\\oops$\n```\n"
    source += "```{math}\n:label: a\n\n\\oops\n```"
    assert [each.line for each in check(make_course({"a.md": source})).errors] == [6, 11]


def test_items_within_and_round_boxes():
    inside, round_it = items(
        "::: {.callout-tip}\nQ: a\nA: b\n:::\nQ: c\nA: d\n\n!!! note\n    A: e"
    )
    assert shown(inside.answer) == "<p>b</p>" and "<p>A: e</p></div>" in shown(round_it.answer)


def test_a_call_out_under_an_option_is_still_its_feedback():
    option = item("Q: a\n- [x] b\n  > [!note] why\n- [ ] c").options[0]
    assert shown(option.html) == "b" and "why" in shown(option.feedback)


@pytest.mark.parametrize(
    ("source", "cloze"),
    [
        ("C: Power is measured in [watts].", "<p>Power is measured in ⟦1:watts⟧.</p>"),
        ("C: [Lima] is in [Peru].", "<p>⟦1:Lima⟧ is in ⟦2:Peru⟧.</p>"),
        ("C:\nEnglish: [fire]\n\nFrench: [feu]", "<p>English: ⟦1:fire⟧</p><p>French: ⟦2:feu⟧</p>"),
        (
            "C: The [mean] is [$E[X]$], \\[sic\\] `[a]`",
            "<p>The ⟦1:mean⟧ is ⟦2:‹E[X]›⟧, [sic] <code>[a]</code></p>",
        ),
    ],
)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_hashcards_clozes(source, cloze, between):
    card, second = items(f"Q: a\nA: b{between}{source}")
    assert (shown(card.answer), second.type, shown(second.question)) == ("<p>b</p>", "cloze", cloze)


@pytest.mark.parametrize(
    "line",
    ["C: the interval [0, 1]", "B: no\nC: [maybe]", "C: a[i]", "C: $E[X]$", "C: [a](https://a.b)"],
)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_line_of_an_answer_is_no_cloze(line, between):
    assert "C: " in shown(item(f"Q: a\nA: b{between}{line}").answer)


def test_a_line_of_a_question_is_no_cloze():
    assert "C: [watts]" in shown(item("Q: Which unit?\n\nC: [watts]\nA: That.").question)


def test_a_deck_of_hashcards_has_its_name_and_gaps_in_formulas():
    page = read('---\nname = "Sums"\n---\nC: It is [two].\n\nC: $1 + 1 = [2]$')
    assert page.title == "Sums" and "<p>‹1 + 1 = ⟦1:2⟧›</p>" in map(shown, fragments(page))


def test_an_id_is_as_it_was_when_the_syntax_showed_as_typed():
    source = "Q: Why ==this==?\n> [!note] Mind\n> it\n\n```{math}\n:label: a\nx\n```\nA: So."
    assert read(source).body[0].id == "qb70e51ed1ec9"
