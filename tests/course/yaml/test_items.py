import json

import pytest

from revsite.course.model import Heading, Item, Link, Maths, Numeric, Prose, Val
from tests.course.pages import clean, fragments, item, items, placeholders, read, shown

FILE = "page.yaml"


def test_each_type_of_entry():
    page = clean(
        r"""title: Activations
items:
  - text: |
      ## Part
      Prose.
  - {q: One?, a: 1, id: one, tags: [t], given: $x$}
  - cloze: It is {{c1::two}}.
  - q: Is ReLU bounded?
    options:
      - text: Yes
        why: Only from below.
      - No
    correct: No
    shuffle: false
  - q: Length?
    n: sqrt(2) +- 0.01
    unit: m
  - q: Why?
    marks: 1
    a: It is **so**.
  - problem: {id: net, kind: dense, sizes: [7, 9, 3], batch: 5}
    given: A net.
    tags: u
""",
        FILE,
    )
    heading, text, card, cloze, mcq, numeric, short, problem = page.body
    assert (page.title, type(heading), type(text)) == ("Activations", Heading, Prose)
    assert (card.id, card.tags, shown(card.given), card.line) == ("one", ("t",), "<p>‹x›</p>", 6)
    assert shown(cloze.question) == "<p>It is ⟦1:two⟧.</p>"
    assert [(shown(each.html), each.correct, shown(each.feedback)) for each in mcq.options] == [
        ("Yes", False, "Only from below."),
        ("No", True, ""),
    ]
    assert not mcq.shuffle
    assert numeric.numeric == Numeric("sqrt(2)", 16, "0.01", False, "m")
    assert (short.type, short.points) == ("short", (("so",),))
    assert problem.statement.fields == {"sizes": ["7", "9", "3"], "batch": "5"}
    assert (shown(problem.given), problem.tags, problem.line) == ("<p>A net.</p>", ("u",), 21)


@pytest.mark.parametrize(
    ("options", "correct", "expected"),
    [
        ("[Yes, No]", "Yes", ["Yes", "No"]),
        (
            "[0.10, 010, 1e-3, 12:30, off, null]",
            "0.10",
            ["0.10", "010", "1e-3", "12:30", "off", "null"],
        ),
        ("[~, '-', 1., '# a', 2020-01-01]", "~", ["~", "-", "1.", "# a", "2020-01-01"]),
        ("[1,2,3]", "[1]", ["1", "2", "3"]),
        ("[$5, $10]", "$5", ["$5", "$10"]),
        ("['1,000', '(5, 8)']", "1,000", ["1,000", "(5, 8)"]),
    ],
)
def test_options_are_as_typed(options, correct, expected):
    mcq = item(f"items:\n- q: a\n  options: {options}\n  correct: {correct}", FILE)
    assert [shown(each.html) for each in mcq.options] == expected
    assert [each.correct for each in mcq.options] == [True] + [False] * (len(expected) - 1)


@pytest.mark.parametrize("value", [r'"What is $\theta$ in $\nabla_\theta J$?"', r'"$\sigma$"'])
def test_double_quotes_eat_no_backslash(value):
    (fault,) = read(f"items:\n- q: a\n  a: {value}\n", FILE).diagnostics
    assert (fault.file, fault.line, fault.warning) == (FILE, 3, False)
    assert "single quotes" in fault.fix


def test_escapes_that_a_program_wrote_are_fine():
    text = json.dumps({"items": [{"q": 'é "$\\theta$"\nNext', "a": "b"}]})
    assert shown(item(text, FILE).question) == '<p>é "‹\\theta›"\nNext</p>'


def test_a_comment_that_is_set_apart_is_a_comment():
    assert item("- q: a  # from the quiz\n  n: 3 # exactly", FILE).wording == "a"


def test_a_field_holds_no_markers():
    card = item("- q: |\n    a\n    Q: b\n    ---\n  a: 3.", FILE)
    assert (shown(card.question), shown(card.answer)) == ("<p>a\nQ: b</p><hr>", "<p>3.</p>")
    assert isinstance(item("- text: |\n    Q: a\n    A: b", FILE), Item)


def test_aliases_and_merges():
    first, second = items(
        "items:\n- &one\n  q: a\n  given: &g G\n  options: [{text: b, correct: true}, c]\n"
        "- <<: *one\n  q: d\n  a: *g  # the same",
        FILE,
    )
    assert (first.wording, second.wording, shown(second.answer)) == ("a b c", "d b c", "<p>G</p>")


@pytest.mark.parametrize("style", ["|\n    ", ">\n    ", "\n    ", "\n    '", '\n    "'])
def test_placeholders_have_their_lines_in_every_style(style):
    quote, val = style.strip("|>\n "), "\\\\val" if '"' in style else "\\val"
    text = f"- q: q\n  a: {style}é $a$ b\n    $a$ c\n\n    $d +\n    {val}{{e}}$ [f](g.md){quote}\n"
    found = [
        each
        for part in fragments(clean(text, FILE))
        for each in placeholders(part, Maths | Val | Link)
    ]
    assert [each.line for each in found] == [3, 4, 6, 7, 7]
