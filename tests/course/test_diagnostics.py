import pytest

from revsite.course.reader import read_page
from tests.course.pages import read

PROBLEM = "```problem\nid: p\nkind: k\n{}\n```"

MARKDOWN = [
    ("Q: a\nN: 0 +- 1e999%", 2, "not a tolerance", "+- 2%"),
    ("a\n\nQ: b\n\n## c", 3, "no answer", "A:"),
    ("Q:\nA: b", 1, "no question", "after"),
    ("## A {#x}\n\nQ: a {#x}\nA: b", 3, "already a heading", "another id"),
    ("Q: a\n- [ ] b\n- [ ] c", 1, "no right option", "[x]"),
    ("Q: a\n- [x] b", 1, "only one option", "wrong one"),
    ("Q: a\n- [x] b\n- [ ] c\n- d", 4, "no box", "[ ]"),
    ("Q: a\n- [x] b\n- [ ]", 3, "option is empty", "remove"),
    ("Q: a\n- [x] b\n- [ ] c\nN: 1", 1, "two types", "Keep"),
    ("Q: a\nN:", 2, "number is missing", "N:"),
    ("Q: a\nN: 1 +- 0.1 m", 2, "not a tolerance", "unit"),
    ("Q: a {unit=m}\nA: b", 1, "unit", "N"),
    ("Q: a {shuffle=no}\nA: b", 1, "no options", "Remove"),
    ("Q: a\nb {mark=2}\nA: b", 2, 'no field called "mark"', '"marks"'),
    ("Q: a {marks=two}\nA: b", 1, '"marks" cannot be', "whole number"),
    ("Q: a {#b #c}\nA: b", 1, "twice", "Keep one"),
    ('Q: a {#"><b}\nA: b', 1, "cannot be an id", "letters"),
    ("C: a\n{{c1::b", 2, "never closed", "}}"),
    ("C: {{c1::a}}\n${{c2::b$", 2, "never closed", "}}"),
    ("C: {{c1::}}", 1, "hides nothing", "c1::answer"),
    ("a\n\\val x", 2, "needs an expression", "\\val{"),
    ("$$\na\n\\val{b:.2f}\n$$", 3, "not a way to show", ":3s"),
    ("a\n$$\nb\n\n## c", 2, "$$ is never closed", "$$"),
    ("\\begin{align}\na", 1, "never closed", "\\end{align}"),
    ("a\n\n<!-- secret", 3, "never closed", "-->"),
    ("a\n```python\nb\n\nQ: c\nA: d", 2, "never closed", "```"),
    ("![a](C:\\Users\\a.png)", 1, "your own computer", "course folder"),
    ("a\n::: note\nb", 2, "never closed", ":::"),
    ("a\n:::", 2, "closes nothing", "Remove"),
    ("::: trapp\n:::", 1, "no container", '"trap"'),
    ("::: given ab\nX\nQ: a\nA: b\n:::\n::: given abc\nQ: c\nA: d\n:::", 6, "no earlier", '"ab"'),
    ("::: given\nQ: a\nA: b\n:::", 1, "is empty", "text"),
    ("\n```problem\nkind: k\n```", 2, '"id" is missing', "id:"),
    ("```problem\nid: p\n```", 1, '"kind" is missing', "kind:"),
    ("```problem\nkind: k\nid: my-net\n```", 3, "problem's id", "my_net"),
    (PROBLEM.format("like: q"), 4, "no earlier problem", "further up"),
    (PROBLEM.format("variants: 101"), 4, '"variants" cannot be', "0 to 100"),
    (PROBLEM.format("practice: maybe"), 4, '"practice" cannot be', "true or false"),
    (PROBLEM.format("source: Homework #2"), 4, '" #"', "single quotes"),
    (PROBLEM.format("let:\n  a:\n    say: The # of rows"), 6, '" #"', "single quotes"),
    (PROBLEM.format("sizes: [1,000, 5]"), 4, "splits this list", "put a space"),
    (PROBLEM.format("let: {a: min(x, y)}"), 4, "comma", "single quotes"),
    (PROBLEM.format("inputs: {x: 1"), 4, "not valid YAML", "Close the bracket"),
    ("- a\n\n  ```problem\n  id: p\n  ```", 3, "cannot stand here", "margin"),
    ("---\ntitle: a\ndarft: true\n---", 3, 'no field called "darft"', '"draft"'),
    ("---\nDraft: true\n---", 2, 'no field called "Draft"', '"draft"'),
    ("---\ntitle: a: b\n---", 2, "not valid YAML", "single quotes"),
    ("---\ndraft: true\n\ntext", 1, "not closed", "---"),
    ("+++\ndraft = true\n+++", 1, "not YAML", "---"),
]

YAML = [
    ("- q: a\n  options: [b, $0, 1$]\n  correct: b", 2, "splits this list", "single quotes"),
    ("- q: a\n  options: [Yes, No]\n  correct: yes", 3, "no option reads", '"Yes"'),
    ("```yaml\ntitle: a\n```", 1, "not valid YAML", "backticks"),
    ("title:\xa0a\nitems: []", 2, "not valid YAML", "no-break space"),
    ("title: a\nitem: []", 2, 'no field called "item"', '"items"'),
    ("items:\n  q: a", 2, "should be a list", "- "),
    ("- just text", 1, 'cannot be "just text"', "name: value"),
    ("- q: a\n  answer: b", 2, 'no field called "answer"', '"a"'),
    ("- q: a\n  a: b\n  tgas: c", 3, 'no field called "tgas"', '"tags"'),
    ("- a: b", 1, "no question", "q, cloze"),
    ("- q: a", 1, "no answer", "a:"),
    ("- cloze: a", 1, "no gap", "c1::"),
    ("- text: a\n  a: b", 2, "does not go with", "new item"),
    ("- q: a\n  a: b\n  q: c", 3, "already given on line 1", "Keep one"),
    ("- q: a\n  a: The #1 rule", 2, '" #"', "single quotes"),
    ("- q: a\n  a: [0, 1]", 2, '"a" cannot be this list', "single quotes"),
    ("- q: a\n  a: !important thing", 2, "as a type", "single quotes"),
    ("- q: a\n  a: &x is an address", 2, "as a label", "single quotes"),
    ("- q: a\n  a: *p", 2, "as an alias", "single quotes"),
    ("- q: a\n  a: **b** c", 2, "not valid YAML", "single quotes"),
    ("- q: a\n  a: 'it's'", 2, "not valid YAML", "apostrophe"),
    ("- q: a\n  a: 'b\n- q: c", 2, "not valid YAML", "Close the quotes"),
    ("- q: a\n\ta: b", 2, "not valid YAML", "tabs"),
    ("- q: a\n  a: \x07", 2, "not valid YAML", "Retype"),
    ('- q: a\n  a: "b\n    $\\nu$"', 3, "backslash", "single quotes"),
    ("- cloze: {{c1::a}} is it", 1, "not valid YAML", "single quotes"),
    ("- q: a\n  options: [b, 1,000]\n  correct: b", 2, "splits this list", "single quotes"),
    ("- q: a\n  options: [b, 2,5]\n  correct: b", 2, "splits this list", "single quotes"),
    ("- q: a\n  options: [b, (5, 8)]\n  correct: b", 2, "splits this list", "single quotes"),
    ("- q: a\n  options: [b, $x, y$]\n  correct: b", 2, "splits this list", "single quotes"),
    ("- q: a\n  options:\n  - b\n  - Rule one: c\n  correct: b", 4, "no field", "single quotes"),
    ("- q: a\n  options: [one, two]\n  correct: [one, tow]", 3, 'no option reads "tow"', '"two"'),
    ("- q: a\n  options: [{text: b, correct: no}, c]\n  correct: b", 2, "both right", "Remove"),
    ("title: a\n---\nitems: []", 3, "second YAML document", "---"),
]

WARNINGS = [
    ("Q: a\n- [x] b\n- [ ] c\n\nIt is b.", 5, "above the options", "A:"),
    ("C:\\Users\n\n{{c1::a}}", 3, "not in a cloze", "C:"),
    ("a\n\nQ：什么\nA：这个", 3, "read as text", "ordinary colon"),
    ("Q: a\nA: b\nQ\xa0: c\nA\xa0: d", 3, "read as text", "no space"),
    ("Q\xa0: Pourquoi\xa0?\nA\xa0: Parce que.", 1, "read as text", "no space"),
    ("a\nQ: b {marks=2}\nA: **c**", 2, "marks is 2", "bold"),
    ("a\n{{c1::b}}", 2, "not in a cloze", "C:"),
    ("::: given a\nb\n:::", 1, "no item uses", ":::"),
    ("|a|\n|-|\n|b|c|", 3, "2 cells", "\\|"),
    ("![a](https://a.org/b.png)", 1, "another site", "course folder"),
]


@pytest.mark.parametrize(
    ("file", "warning", "text", "line", "message", "fix"),
    [("a.md", False, *case) for case in MARKDOWN]
    + [("a.yaml", False, *case) for case in YAML]
    + [("a.md", True, *case) for case in WARNINGS],
)
def test_one_mistake_gives_one_diagnostic(file, warning, text, line, message, fix):
    (found,) = read(text, file).diagnostics
    assert (found.file, found.line, found.warning) == (file, line, warning)
    assert message in found.message and fix in found.fix


def test_faults_come_together_and_the_rest_is_still_read():
    page = read(
        "Q: a\n\nQ: b\nA: \\val{c}\n\n" + PROBLEM.format("x: [") + "\nQ: d\n- [ ] e\n- [ ] f"
    )
    assert [each.line for each in page.diagnostics] == [1, 9, 11]
    assert [val.expression for val in page.vals] == ["c"]


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1), ("utf-16-le", 2)])
def test_another_encoding_is_named_as_the_cause(encoding, line):
    (fault,) = read_page("a.md", "Q: a\nA: café au lait".encode(encoding)).diagnostics
    assert fault.line == line and "UTF-8" in fault.message


def test_a_comment_above_the_front_matter_leaves_a_draft_a_draft():
    page = read("<!-- a\nnote -->\n\n---\ndraft: true\n---\nQ: Unanswered")
    assert page.publication.draft
    assert [fault.line for fault in page.diagnostics] == [7]
