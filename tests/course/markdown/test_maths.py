import json
from pathlib import Path

import pytest

from tests.course.pages import clean, formulas, html, item, shown, words

CASES = json.loads(
    (Path(__file__).parents[2] / "cases" / "maths-in-markdown.json").read_text("utf-8")
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_maths_in_markdown(case):
    page = clean(case["markdown"])
    found = [{"tex": shown(each.parts), "display": each.display} for each in formulas(page)]
    assert found == case["maths"]
    for text in case["text_contains"]:
        assert text in words(page)


@pytest.mark.parametrize(
    "text",
    [
        "Set $PATH:$HOME, or $HOME/$USER.",
        "US$5 and CA$ 7",
        "From 5$ to 10$, or 5$/10$.",
        "Cost ($) and price ($)",
        "It is $ 5 or $ 10.",
        "Rated $$$ and $$$$ by guests",
        "$5k or $6k",
    ],
)
def test_dollars_that_are_not_maths(text):
    assert html(text) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$2 log n$", "‹2 log n›"),
        ("$a$$b$", "‹a›‹b›"),
        ("$`a_1`$", "‹a_1›"),
        ("10$^3$ and $2 x y$", "10‹^3› and ‹2 x y›"),
        ("$x $ and $ y$", "‹x› and ‹y›"),
        (r"$\val{p} or $\val{q}", "$⟨p⟩ or $⟨q⟩"),
        (r"a\[i\] and \[sic\], but \[x\]", "a[i] and [sic], but «x»"),
        ("\\\\[ x^2 \\\\]", "«x^2»"),
        ("So $a\n- b$ holds", "So ‹a\n- b› holds"),
        ("So $$\na\n- b\n$$ holds", "So «a\n- b» holds"),
        ("$$\na\n\nb\n$$", "«a\n\nb»"),
        ("$$\nQ: X \\to Y\n$$", "«Q: X \\to Y»"),
        (r"So $$x \tag{1}$$ holds", r"So «x \tag{1}» holds"),
        (r"$a\ $", r"‹a\ ›"),
    ],
)
def test_more_delimiters(text, expected):
    assert html(text) == f"<p>{expected}</p>"


def test_dollars_in_two_cards_or_two_entries_do_not_pair():
    card = item("Q: What is $$ in a shell?\nA: The pid, so $$ is a number.")
    assert shown(card.answer) == "<p>The pid, so $$ is a number.</p>"
    assert html("- cheap $$\n- dear $$") == "<ul><li>cheap $$</li><li>dear $$</li></ul>"


def test_a_rule_under_a_display_makes_no_heading():
    assert html("$$\nx\n$$\n---") == "<p>«x»</p><hr>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"A $95%$ interval is wider than a $90\%$ one.", [r"95\%", r"90\%"]),
        (r"$\text{% of all} = p %$", [r"\text{\% of all} = p \%"]),
        ("$$\np = 95% \\\\\nq = 5 %\n$$", ["p = 95\\% \\\\\nq = 5 \\%"]),
        ("$$\n95 % \\text{ of } x\n$$", [r"95 \% \text{ of } x"]),
        ("$$\n95\\ % + 5~% + 1 % + ab\n$$", [r"95\ \% + 5~\% + 1 \% + ab"]),
        ("$$\n\\val{p} % + x\n$$", [r"⟨p⟩ \% + x"]),
        ("C: $$\n{{c1::95}}% + x\n$$", [r"⟦1:95⟧\% + x"]),
        ("$$\nx^2% squared\n$$", ["x^2"]),
        ("$$\n\\val{p}% + x\n$$", ["⟨p⟩\\% + x"]),
        ("$$\nx + 1 % cite \\val{p}\n$$", ["x + 1"]),
    ],
)
def test_a_percent_sign_never_vanishes(text, expected):
    assert [shown(each.parts) for each in formulas(clean(text))] == expected


def test_an_operator_holds_for_the_later_formulas_that_use_it():
    declaration = r"\DeclareMathOperator*{\amin}{arg\,min}"
    page = clean(f"$\\amin$\n\n$${declaration}$$\n\n$\\amin_x f$, $\\aminus$ and $y$")
    assert [shown(each.parts) for each in formulas(page)] == [
        r"\amin",
        declaration + r"\amin_x f",
        r"\aminus",
        "y",
    ]


def test_vals_stand_everywhere_but_in_code():
    text = "\\val{a.b[0]:3} $x^{\\val{ c : 2s }}$ `\\val{d}` \\\\val{e} $\\value \\\\val$"
    assert html(text) == (
        "<p>⟨a.b[0]:3⟩ ‹x^{⟨c:2s⟩}› <code>\\val{d}</code> \\val{e} ‹\\value \\\\val›</p>"
    )
    assert [val.expression for val in clean(text).vals] == ["a.b[0]", "c"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Report 1.
        (r"It has {{c1::$e^{-\frac{x^2}{2}}$}} in it.", r"It has ⟦1:‹e^{-\frac{x^2}{2}}›⟧ in it."),
        (r"\({{c1::\frac{1}{\sqrt{n}}}}\) is it.", r"‹⟦1:\frac{1}{\sqrt{n}}⟧› is it."),
        (
            "{{c1::Paris::a *city*}}, {{c2::**b**}}",
            "⟦1:Paris|a <em>city</em>⟧, ⟦2:<strong>b</strong>⟧",
        ),
        ("{{c1::a {{c2::b}} c}}", "⟦1:a ⟦2:b⟧ c⟧"),
        ("{{c1::the set {a, b}}}", "⟦1:the set {a, b}⟧"),
        ("{{c1::{}}", "⟦1:{⟧"),
        (r"{{c1::std:\:vector}}", "⟦1:std::vector⟧"),
        (r"$x^{{{c1::2}}} + {{c2::\val{y}::how many}}$", "‹x^{⟦1:2⟧} + ⟦2:⟨y⟩|how many⟧›"),
        (r"$\frac{{{c1::\{a\}}}}{b}$", r"‹\frac{⟦1:\{a\}⟧}{b}›"),
        ("{{c1::$5}} or {{c2::$10}}", "⟦1:$5⟧ or ⟦2:$10⟧"),
        ("It is {{c1::\n$$\na\n- b\n$$\n}}", "It is ⟦1:\n«a\n- b»\n⟧"),
        ("Call `x.{{c1::f<T>}}()`", "Call <code>x.⟦1:f&lt;T&gt;⟧()</code>"),
        ("{{c1::a <b>b}} c</b>", "⟦1:a <b>b</b>⟧ c"),
    ],
)
def test_gaps(text, expected):
    cloze = item(f"C: {text}")
    assert (cloze.type, shown(cloze.question)) == ("cloze", f"<p>{expected}</p>")


def test_a_gap_may_be_in_a_listing_below_the_marker():
    cloze = item("C: Fill in:\n\n```python\n# square\ny = {{c1::x ** 2}}\n```\nA: More.")
    assert "# square\ny = ⟦1:x ** 2⟧\n" in shown(cloze.question)
    assert shown(cloze.answer) == "<p>More.</p>"
