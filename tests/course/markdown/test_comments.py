"""TeX comments and Obsidian's remarks are private, and an item's id still counts them."""

import hashlib

import msgspec
import pytest

from tests.course.pages import clean, html, item, items, read

PRIVATE = [
    "a %%SECRET%% b",
    "a %% SECRET %% b",
    "a%%SECRET%%b",
    "Paris %% I think SECRET %% is big",
    "Worth %% 2 SECRET marks %%",
    "It is 5 %% SECRET %% 2 more",
    "5 %% 2 is odd %%SECRET%%",
    "5 %% 2 %% a SECRET %%",
    "5 %% 2 is odd %% SECRET %% too",
    "%%\nSECRET\n\n## SECRET\n\nQ: SECRET\nA: ![](SECRET.png)\n\n```\nSECRET\n```\n%%\n\nb",
    "a %%SECRET\n\n- SECRET\n\nSECRET%% b",
    "%%\n```problem\nid: SECRET\nkind: graph\n```\n%%",
    "- a %%SECRET\n- SECRET%%\n- b",
    "> a\n> %%\n> SECRET\n>\n> SECRET\n> %%",
    "## a %%SECRET%%",
    "| a | b |\n|-|-|\n| c %%SECRET | SECRET%% | d |",
    "::: note a %%SECRET%%\nb\n:::",
    "![a %%SECRET%% $$x % SECRET\n$$](a.png)",
    "Q: ![a %%SECRET%%](a.png) [b %%SECRET%%](b.md)\nA: b",
    "Q: a %%SECRET%%\n- [x] b %%SECRET%%\n- [ ] c\n\n%%SECRET%%\nA: d",
    "Q: a\nN: 5 %%SECRET%%",
    "C: {{c1::a %%SECRET%%}} %%{{c2::SECRET}}%%",
    "Q: a\n$$\nx % SECRET\n+ 1 % SECRET \\val{SECRET}\n$$\nA: $y %SECRET\n$",
    "Q: a\n```math\n% SECRET\nx\n```\nA: b",
    "Q: \\begin{align}\nx &= 1 \\\\% SECRET\ny &= 2\n\\end{align}\nA: b",
    "C: $$\n{{c1::a % SECRET\n}} \\frac{1}{b^{c}}% SECRET\n$$",
    "$$\n\\DeclareMathOperator{\\f}{f % SECRET\n}\n$$\n\n$\\f$",
    "---\ntitle: a %%SECRET%%\ndescription: b <!-- SECRET -->\nsources: [c %%SECRET%%]\n---",
    "```problem\nid: p\nkind: formula\nsource: a %%SECRET%%\nlet:\n  y:\n    expr: 1\n"
    "    say: b %%SECRET%%\n    tex: |\n      y % SECRET\n```",
]


@pytest.mark.parametrize("text", PRIVATE)
def test_a_comment_is_nowhere_in_the_page(text):
    assert b"secret" not in msgspec.msgpack.encode(clean(text)).lower()


@pytest.mark.parametrize(
    "text",
    [
        *("5 %% 2", "5%%2", "5 %% 2 and 7 %% 3", "x %% y or n %% 2", "count %% 2 and total %% 3"),
        *("the %% operator", "(a + b) %% (c) and f(x) %% 2", "100%% or 50%%", "%%%%%%", "5% or 6%"),
    ],
)
def test_what_is_no_remark_stays(text):
    assert html(f"{text}\n\n{text}") == f"<p>{text}</p>" * 2


def test_the_text_round_a_remark_stays():
    assert html(r"5 %% 2, `%%a%%` %%b%% \%\%c\%\%") == "<p>5 %% 2, <code>%%a%%</code>  %%c%%</p>"
    assert html("$$\n\\alpha% a\nb\n$$") == "<p>«\\alpha%\nb»</p>"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a\n\n%%\nb", 3, "never closed"),
        ("a %%b", 1, "never closed"),
        ("Use %%time or %%bash.", 1, "never closed"),
        ("a %% b\n\nc %%", 3, "never closed"),
        ("a\n$$E = mc^2 % check this$$", 2, "could be a comment"),
    ],
)
def test_what_may_be_half_a_comment_is_a_fault(text, line, message):
    (fault,) = read(text).diagnostics
    assert (fault.line, fault.warning) == (line, False) and message in fault.message


@pytest.mark.parametrize(
    ("question", "hashed", "wording"),
    [
        ("Why? %%hard%%", "Why? %%hard%%", "Why?"),
        ("Why?\n\n%%\n- one\n- two\n\n%%", "Why? %% one two %%", "Why?"),
        ("Find\n$$\nx % ask\n+ 1\n$$", "Find $$ x % ask + 1 $$", "Find $$ x + 1 $$"),
        ("Why? <!-- a --> %%b%%", "Why? %%b%%", "Why?"),
    ],
)
def test_an_id_comes_from_the_text_with_its_comments(question, hashed, wording):
    card = item(f"Q: {question}\nA: b")
    assert card.id == "q" + hashlib.blake2b(hashed.encode(), digest_size=6).hexdigest()
    assert card.wording == wording


def test_items_on_one_line_of_yaml_keep_their_own_ids():
    first, second = items("[{q: a %%b%%, a: c}, {q: d, a: e}]", "page.yaml")
    assert (first.id, second.id) == (item("Q: a %%b%%\nA: c").id, item("Q: d\nA: e").id)
