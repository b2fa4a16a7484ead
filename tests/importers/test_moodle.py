import pytest


def test_gift_choices(imported):
    text = r"""// a comment [tag:primes]
::One::Which is prime\: 4 or 5?{ ~4#It is 2 \= 4/2. =5 ####It has no factor.}

Which are even? {
  ~%50%2
  ~%50%4
  ~%-100%5
}

The sun is a {~planet =star ~%50%light} by day.

::Light::Light is slow.{F#No, it is fast.#Yes.}
"""
    result = imported("bank.txt", text)
    assert result.cards == [
        ("Which is prime: 4 or 5?", "It has no factor."),
        ("Which are even?", ""),
        ("The sun is a _____ by day.", ""),
        ("Light is slow.", ""),
    ]
    assert result.items[0].tags == ("primes",)
    assert result.options(0) == [("4", False, "It is 2 = 4/2."), ("5", True, "")]
    assert [right for _, right, _ in result.options(1)] == [True, True, False]
    assert [right for _, right, _ in result.options(2)] == [False, True, False]
    assert result.options(3) == [("True", False, "No, it is fast."), ("False", True, "Yes.")]


@pytest.mark.parametrize(
    ("answer", "value", "tolerance"),
    [
        ("3.14:0.005", "3.14", "0.005"),
        ("5.:0.1", "5", "0.1"),
        ("5.", "5", ""),
        ("1..2", "1.5", "0.5"),
        ("=-7:0#Good =%50%-7:2", "-7", ""),
    ],
)
def test_gift_numbers(imported, answer, value, tolerance):
    [item] = imported("bank.gift", f"How much? {{#{answer}}}").items
    assert (item.numeric.expression, item.numeric.tolerance) == (value, tolerance)


def test_gift_answers_in_words(imported):
    text = (
        "Two and two?{=%100%four# =4 =%50%five}\n\n"
        "Match.{=cat -> miaow =dog -> bark = -> moo}\n\n"
        "Discuss.{####A model answer.}\n"
    )
    assert imported("bank.txt", text).cards == [
        ("Two and two?", "four / 4"),
        ("Match. cat dog bark · miaow · moo", "cat → miaow dog → bark"),
        ("Discuss.", "A model answer."),
    ]


def test_gift_formats_and_maths(imported):
    text = r"""[html]<p>Is \\(\\frac\{1\}\{2\} \= x\\) <b>so</b>?</p>{T}

Is $$\nabla f = \frac{a}{b}$$ for $5 *each*?\nSay.{T}

[markdown]Is *this* so?{T}
"""
    assert [question for question, _ in imported("bank.gift", text).cards] == [
        r"Is ⟦\frac{1}{2} = x⟧ so?",
        r"Is ⟦\nabla f = \frac{a}{b}⟧ for $5 *each*? Say.",
        "Is this so?",
    ]


def test_gift_categories_are_pages(imported):
    text = "$CATEGORY: $course$/top/Bio/Cells\n\nA{T}\n\n$CATEGORY: $course$/top/Bio/Genes\nB{F}\n"
    assert [page.title for page in imported("bank.txt", text).pages] == ["Cells", "Genes", "Bio"]


def test_gift_lists_what_it_cannot_import(imported):
    text = "Essay{}\n\nOpen{=a\n\nNone{~a ~b}\n\nTwo{T}\nmore{F}\n\nSum{#x}\n\nSame{=a ~a}\n\nOK{T}"
    result = imported("bank.gift", text)
    assert result.cards == [("OK", "")]
    for line in (1, 3, 5, 7, 10, 12):
        assert f"bank.gift:{line}: skipped" in result.output
    assert "Read 7 questions (GIFT): 1 imported as 1 item, 6 skipped." in result.output


@pytest.mark.parametrize(
    "text",
    [
        "¿Qué día, hoy?\nA) Lunes\nB) Miércoles\nANSWER: B\n",
        "\ufeffUnit 1\r\n\r\n¿Qué día,\r\nhoy?\r\n\r\na. Lunes \r\nb. Miércoles\r\nAnswer:b\r\n",
    ],
)
def test_aiken(imported, text):
    result = imported("bank.txt", text)
    assert result.cards == [("¿Qué día, hoy?", "")]
    assert result.options(0) == [("Lunes", False, ""), ("Miércoles", True, "")]


def test_aiken_lists_what_it_cannot_import(imported):
    text = (
        "No key\nA. x\nB. y\n\nBad key\nA. x\nB. y\nANSWER: C\n"
        "A. Smith wrote?\nA. x\nB. y\nC. A and B\nANSWER: C\n"
    )
    result = imported("bank.txt", text)
    assert result.cards == [("A. Smith wrote?", "")]
    assert not result.items[0].shuffle
    assert 'bank.txt:1: skipped "No key"' in result.output
    assert 'bank.txt:5: skipped "Bad key"' in result.output


def test_more_faults_than_a_page_lists(imported):
    many = "".join(f"~{n} " for n in range(30))
    text = "".join(f"Bad {n}{{=x {many}}}\n\nGood {n}{{T}}\n\n" for n in range(230))
    result = imported("bank.gift", text)
    assert [question for question, _ in result.cards] == [f"Good {n}" for n in range(230)]


def test_options_that_are_listings(imported):
    result = imported("bank.gift", r"[html]Which?{=<pre>if a\:\n  b</pre>#Yes ~<ol><li>c</ol>}")
    assert result.options(0) == [("if a: b", True, "Yes"), ("c", False, "")]


def test_a_category_line_ends_a_question(imported):
    result = imported("bank.gift", "A{T}\n$CATEGORY: One\nB{F}\n$CATEGORY: Two\nC{T}\n")
    assert "Read 3 questions (GIFT): 3 imported as 3 items, 0 skipped." in result.output
    assert {page.title for page in result.pages} == {"Bank", "One", "Two"}


def test_any_one_of_several_right_options_will_do(imported):
    result = imported("bank.gift", "A prime?{=3 =2#Even so. ~4}")
    assert result.items[0].type == "card"
    assert result.cards == [("A prime? 2 3 4", "3 / 2 2 Even so.")]
    assert "any one of 2 options is right" in result.output


@pytest.mark.parametrize("answers", ["~=a ~b", "~ =a ~b ~", "1:MC:=a~b", "b =a ~"])
def test_gift_options_without_a_sign_or_a_text(imported, answers):
    result = imported("bank.gift", f"Which?{{{answers}}}")
    assert sorted(result.options(0)) == [("a", True, ""), ("b", False, "")]


def test_gift_new_lines_before_any_letter(imported):
    text = r"Try\ne.g.\nu or $$\nu \ne 1$$ or \\(\\pi\ne\\){T}"
    assert imported("bank.gift", text).cards == [(r"Try e.g. u or ⟦\nu \ne 1⟧ or ⟦\pi e⟧", "")]


def test_only_capitals_are_true_or_false(imported):
    result = imported("bank.gift", "The letter after s?{t}")
    assert result.cards == [("The letter after s?", "t")]
    assert "for true or false, write {T}" in result.output
