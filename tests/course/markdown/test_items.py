import msgspec
import pytest

from revsite.course.model import Container, Heading, Item, Numeric, Page, Prose
from tests.course.pages import clean, html, item, items, read, shown


def outline(blocks):
    return [
        (block.kind, outline(block.body)) if isinstance(block, Container) else type(block)
        for block in blocks
    ]


def test_each_type_of_item():
    card, cloze, mcq, numeric, short = items(
        "Q: One? {#one}\nA: 1\n\nC: {{c1::Two}}\n\n"
        "Q: Three?\n- [x] Yes\n- [ ] No\n  > Count again.\nA: Because.\n\n"
        "Q: Four? {unit=m/s}\nN: 2^2 +- 2%\nA: Two twos.\n\n"
        "Q: Five? {marks=2}\nA: It is **odd** and __prime, like $7$__.\n"
    )
    assert [each.type for each in (card, cloze, mcq, numeric, short)] == [
        *("card", "cloze", "mcq", "numeric", "short")
    ]
    assert [each.line for each in (card, cloze, mcq, numeric, short)] == [1, 4, 6, 12, 16]
    assert (card.id, card.named, shown(card.question)) == ("one", True, "<p>One?</p>")
    assert [(shown(o.html), o.correct, shown(o.feedback), o.line) for o in mcq.options] == [
        ("Yes", True, "", 7),
        ("No", False, "Count again.", 8),
    ]
    assert shown(mcq.answer) == "<p>Because.</p>"
    assert numeric.numeric == Numeric("2^2", 13, "2", True, "m/s")
    assert shown(numeric.answer) == "<p>Two twos.</p>"
    assert (short.marks, list(map(shown, short.points))) == (2, ["odd", "prime, like ‹7›"])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("q: a\na: b", "<p>b</p>"),
        ("Q:a\nA:\xa0b", "<p>b</p>"),
        ("Q: a\n- x\nA: b", "<p>b</p>"),
        ("Q: a\n- x\n\n  A: b", "<p>b</p>"),
        ("Q: a\n> x\nA: b", "<p>b</p>"),
        ("Q: a\n\n|x|\n|-|\n|y|\nA: b|c", "<p>b|c</p>"),
        ("Q: a\n```\nA: no\n```\nA: b", "<p>b</p>"),
        ("Q: a\n$$\nA: X\n$$\nA: b", "<p>b</p>"),
        ("Q: a\nA: b\nN: size\nC: channels\nA: area", "<p>b\nN: size\nC: channels\nA: area</p>"),
        ("Q: a\nA: b\nQ\\: c", "<p>b\nQ: c</p>"),
        ("Q: a\nA: b\n> Q: c", "<p>b</p><blockquote><p>Q: c</p></blockquote>"),
        ("Q: a\nA:\n\nb\n\n***\n\nc", "<p>b</p><hr><p>c</p>"),
        ("Q: a\nA: - b\n- c", "<ul><li>b</li><li>c</li></ul>"),
        ("Q: a\nA: 1. b\n   2. c", "<ol><li>b</li><li>c</li></ol>"),
        ("Q: a\nA: ```\nb\n```", '<pre class="code scroll"><code>b\n</code></pre>'),
        ("Q: a\nA: 42.", "<p>42.</p>"),
        ("Q: a\nA: > 0", "<p>&gt; 0</p>"),
        ("Q: a\nA: # of rows", "<p># of rows</p>"),
        ("Q: a\nA: -", "<p>-</p>"),
        ("Q: a\nA: b\n---\nafter", "<p>b</p>"),
        ("Q: a\nA: b\n## After", "<p>b</p>"),
        ("Q: a\nA: b\n<!--\n\nQ: c\nA: d\n-->", "<p>b\n</p>"),
    ],
)
def test_where_an_answer_starts_and_ends(text, answer):
    assert shown(item(text).answer) == answer


def test_markers_outside_an_item_are_text():
    assert html("A: b\nN: c\nC: d") == "<p>A: b\nN: c\nC: d</p>"
    assert outline(clean("Q: a\nA: b\n---\nA: c\n\n---\nd").body) == [Item, Prose]
    assert outline(clean("Q: a\nA: b\nC: channels\n\nC: {{c1::d}}").body) == [Item, Item]


@pytest.mark.parametrize(
    "text",
    [
        'Q: Why? {#w marks=1 tags="a b, c"}\nA: **x**',
        "Q: Why? {marks = 1, tags=a b,c} {#w}\nA: **x**",
        "Q: {#w}\nWhy?\n{tags=[a b, c]}\nA: **x** {marks=1}",
        "Q: Why? {id=w marks=1 tags=“a b, c”}\nA: **x**",
        "Q: Why? {#w, marks: 1, tags: a b, c}\nA: **x**",
    ],
)
def test_attributes(text):
    found = item(text)
    assert (found.id, found.marks, found.tags, found.wording) == ("w", 1, ("a b", "c"), "Why?")
    assert shown(found.question) == "<p>Why?</p>"


@pytest.mark.parametrize("end", ["{1, 2}", "{a=1, b=2}", "{x: x > 0}", "{id: 3}"])
def test_a_set_is_not_attributes(end):
    assert item(f"Q: Size of {end}\nA: 2").wording == f"Size of {end}"


def test_attributes_after_a_display_and_never_inside_one():
    assert shown(item("Q: $$x$$ {#a}\nA: b").question) == "<p>«x»</p>"
    assert not item("Q: $$\n\\def\\f#1 {#1}\n$$\nA: b").named
    assert not item("Q: Is it \\{#a}\nA: b").named


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("sqrt(2)", ("sqrt(2)", "", False)),
        ("-3 ± .5", ("-3", ".5", False)),
        ("3 +/- 1e-3", ("3", "1e-3", False)),
        (r"$3 \pm 2\%$", ("3", "2", True)),
        (r"$\val{net.loss:3}$ +- 2 %", ("net.loss", "2", True)),
        ("3 <!-- from the quiz -->", ("3", "", False)),
    ],
)
def test_numbers(written, expected):
    numeric = item(f"Q: a\nN: {written}").numeric
    assert (numeric.expression, numeric.tolerance, numeric.relative) == expected


def test_options_as_people_lay_them_out():
    mcq = item("Q: a\n\n1. [X] $$b$$\n\n2. [] c\n> why\n\n* [ ]\n  ```\n  d\n  ```\n- [x] > 0")
    assert [(shown(each.html), each.correct) for each in mcq.options] == [
        ("‹b›", True),
        ("c", False),
        ('<pre class="code scroll"><code>d\n</code></pre>', False),
        ("&gt; 0", True),
    ]
    assert shown(mcq.options[1].feedback) == "why"
    assert item("Q: a\n- [x](b.md)\nA: c").type == "card"


@pytest.mark.parametrize(
    ("option", "pinned", "shuffle"),
    [
        ("None of the above", True, True),
        ("**All of the above.**", True, True),
        ("None of these", True, True),
        ("All of the above are true", True, True),
        ("None of the weights change", False, True),
        ("Both A and B", False, False),
        ("(a) and (c) only", False, False),
        ("Same as option B", False, False),
        ("The first two options", False, False),
        ("$A$ and $B$", False, True),
        ("A and B are independent events with equal odds", False, True),
        ("The first layer", False, True),
    ],
)
def test_options_that_depend_on_their_place(option, pinned, shuffle):
    mcq = item(f"Q: a\n- [x] b\n- [ ] {option}")
    assert ([each.pinned for each in mcq.options], mcq.shuffle) == ([False, pinned], shuffle)


def test_the_author_has_the_last_word_on_shuffling():
    assert not item("Q: a {shuffle=false}\n- [x] b\n- [ ] c").shuffle
    assert item("Q: a {shuffle=true}\n- [x] b\n- [ ] Both A and B").shuffle


def test_identity_is_the_wording_alone():
    first = item("Q: What is\n$x$, café? <!-- hard -->\nA: b")
    moved = item("Intro\n\nq: What is $x$,   cafe\u0301? {tags=t}\na: c", "other.md")
    as_yaml = item("items:\n- q: What is $x$, café?\n  a: b", "page.yaml")
    assert first.wording == "What is $x$, café?"
    assert first.id == moved.id == as_yaml.id != item("Q: What is $y$, café?\nA: b").id
    assert as_yaml.answer_hash == first.answer_hash != moved.answer_hash


def test_identity_of_a_question_with_options():
    first, reordered, other_key, other_option = items(
        "Q: a\n- [x] b\n- [ ] c\nQ: a\n- [ ] c\n- [x] b\n"
        "Q: a\n- [ ] b\n- [x] c\nQ: a\n- [x] bb\n- [ ] c"
    )
    assert first.id == reordered.id == other_key.id != other_option.id
    assert first.answer_hash == reordered.answer_hash == other_option.answer_hash
    assert first.answer_hash != other_key.answer_hash


def test_givens_nest_and_are_reused():
    found = items(
        "::: given one\nX\nQ: a\nA: b\n::: given\nY\n\nQ: c\nA: d\n:::\n:::\nQ: e\nA: f\n"
        "::: given One\n::: note\n```problem\nid: p\nkind: k\n```\n:::\n:::"
    )
    assert [shown(each.given) for each in found] == ["<p>X</p>", "<p>X</p><p>Y</p>", "", "<p>X</p>"]


def test_containers_nest():
    page = clean(":::: method Do $x$\na\n::: reveal\nQ: b\nA: c\n:::\n## d\n::::\ne")
    assert outline(page.body) == [("method", [Prose, ("reveal", [Item]), Heading]), Prose]
    assert shown(page.body[0].title) == "Do ‹x›"


def test_an_item_runs_through_a_call_out_that_holds_no_item():
    card = item("Q: a\n::: reveal Hint\nb\n:::\nA: c\n\n::: trap\nd\n:::")
    assert shown(card.question) == (
        '<p>a</p><details class="reveal"><summary>Hint</summary><p>b</p></details>'
    )
    assert shown(card.answer) == (
        '<p>c</p><div class="callout trap"><p class="callout-title">Trap</p><p>d</p></div>'
    )
    page = clean("Q: a\nA: b\n::: note\nc\nQ: d\nA: e\n:::\nA: f")
    assert outline(page.body) == [Item, ("note", [Prose, Item]), Prose]


def test_problems_keep_their_fields_as_typed_and_their_lines():
    first, second = items(
        "```problem\nid: a\nkind: graph\ntitle: One $x$\nexpr: x*y\ninputs:\n  x: 0.10\n  y: 010\n"
        "expect: {value: 1}\nprompt: Find \\val{value}.\nmarks: 3\n```\n"
        "```problem\nid: b\nlike: a\ninputs: {y: 2}\nvariants: 5\nplaces: 3\npractice: yes\n```"
    )
    assert first.statement.fields == {"expr": "x*y", "inputs": {"x": "0.10", "y": "010"}}
    assert (first.statement.expect, shown(first.title)) == ({"value": "1"}, "One ‹x›")
    assert second.statement.fields == {"expr": "x*y", "inputs": {"x": "0.10", "y": "2"}}
    assert (second.statement.expect, second.title, second.marks) == ({}, (), 3)
    assert (second.statement.variants, second.statement.places, second.practice) == (5, 3, True)
    assert second.statement.own_prompt and shown(second.prompt) == "<p>Find ⟨value⟩.</p>"
    paths = [("inputs", "x"), ("inputs", "y"), ("kind",), ("missing",)]
    assert [first.line_of(path) for path in paths] == [7, 8, 3, 1]
    assert [second.line_of(path) for path in paths] == [7, 16, 3, 13]


def test_a_page_survives_the_cache():
    page = clean("::: note\nC: {{c1::$\\val{a}$}} [b](c.md)\n:::\n```problem\nid: p\nkind: k\n```")
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(page), type=Page) == page


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_heading_typed_with_a_no_break_space_is_a_heading(gap):
    text = "C: {{c1::a}}" + gap + "## Next *one*\n\nProse."
    assert read(text.replace("## ", "##\xa0")) == read(text)


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u2003", "\u3000"])
@pytest.mark.parametrize(
    "text",
    [
        "Q: a\nA: b\n##~Next",
        "Q: a\n-~[x] b\n~~>~why\n-~[ ] c\nA: d",
        "1.~a\n2.~b\n\n>~*~c",
        "Q: a\nA: b\n~Q:~c\n~A:~d",
        ":::~note\na\n:::~",
        "Q: a\nA: b\n~\nc\n---~\nd",
        "```py\na\n```~\n\nQ: a\nA: b",
        "|a|b|\n|~-~|~-~|\n|1|2|",
        "---~\ndraft: true\n---~\nb",
    ],
)
def test_any_space_will_do_round_a_mark(text, space):
    assert read(text.replace("~", space)) == clean(text.replace("~", " "))


@pytest.mark.parametrize("unseen", ["\u200b", "\ufeff"])
def test_an_invisible_character_hides_no_mark(unseen):
    text = "~---\ndraft: true\n---\nQ: a\nA: b\n~Q: c\nA: d\n~## e"
    assert read(text.replace("~", unseen)) == clean(text.replace("~", ""))


def test_a_no_break_space_is_kept_in_text_and_parts_attributes():
    card = item("Q: 5\xa0kg {#a\xa0tags=b}\nA: -\xa05\n\n\xa0\xa0\xa0\xa0c")
    assert (card.id, card.tags, card.question) == ("a", ("b",), ("<p>5\xa0kg</p>",))
    assert card.answer == ("<p>-\xa05</p><p>\xa0\xa0\xa0\xa0c</p>",)
