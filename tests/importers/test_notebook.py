import base64
import json

import pytest


def notebook(*cells):
    whole = [
        cell if isinstance(cell, dict) else {"cell_type": "markdown", "source": cell}
        for cell in cells
    ]
    return json.dumps({"cells": whole, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def code(source, *outputs):
    return {"cell_type": "code", "source": source.splitlines(True), "outputs": list(outputs)}


def test_topics_questions_and_code_answers(imported):
    result = imported(
        "cards.ipynb",
        notebook(
            "# Revision\nRead this first.",
            "## Calculus",
            "### Question 1\nWhat is the slope of $x_1^2 * y_1$?",
            "### Answer 1\n$$\n2 x_1\n- 0\n$$",
            "## NumPy",
            "**Question 1:** Sum `a`.",
            "**Answer 1:**",
            code("a.sum()\n", {"output_type": "execute_result", "data": {"text/plain": ["6"]}}),
            "Question 2",
            "Negate it.",
            code("# Answer 2\n-a"),
            code(""),
        ),
    )
    assert result.cards == [
        ("What is the slope of ⟦x_1^2 * y_1⟧?", "⟦2 x_1 - 0⟧"),
        ("Sum a.", "a.sum() 6"),
        ("Negate it.", "-a"),
    ]
    assert [page.title for page in result.pages] == ["Calculus", "NumPy", "Revision"]
    assert "Read this first." in (result.course / "revision" / "index.md").read_text()
    assert "```python\na.sum()\n```" in (result.course / "revision" / "02-numpy.md").read_text()
    assert "Read 3 questions" in result.output


@pytest.mark.parametrize(
    "form", ["{} 1. {}", "**{} 1**: {}", "**{} 1: {}**", "#### {} 1 - {}", "<b>{} #1:</b>\n\n{}"]
)
def test_labels(imported, form):
    cells = form.format("Question", "Why?"), form.format("answer", "So.")
    assert imported("a.ipynb", notebook(*cells)).cards == [("Why?", "So.")]


def test_an_answer_cannot_start_something_else(imported):
    answer = "Answer 1\n\nQ: inner\n\n---\n\n::: note\n\n```problem\n# Question 9\n```\n[a](b.md)"
    result = imported("a.ipynb", notebook("Question 1: Why?", answer + r" \val{1} <script>x"))
    assert result.cards == [("Why?", r"Q: inner ::: note # Question 9 a \val{1} <script>x")]


def test_attached_and_plotted_images(imported):
    def png(content):
        return {"image/png": base64.b64encode(content).decode()}

    question = {
        "cell_type": "markdown",
        "source": "Question 1: ![a](attachment:a%20b.png)",
        "attachments": {"a b.png": png(b"attached")},
    }
    result = imported("a.ipynb", notebook(question, code("plot()", {"data": png(b"plotted")})))
    assert {path.read_bytes() for path in result.course.glob("**/media/*")} == {
        b"attached",
        b"plotted",
    }


def test_halves_without_a_partner_are_listed(imported):
    cells = "Question 1: Alone?", "Question 2: Why?", "Answer 2: So.", "Answer 3: Stray."
    result = imported("a.ipynb", notebook(*cells))
    assert result.cards == [("Why?", "So.")]
    assert 'skipped "Alone?"' in result.output and 'skipped "Stray."' in result.output


@pytest.mark.parametrize("text", ["{", '{"worksheets": []}'])
def test_what_is_not_a_notebook(imported, text):
    result = imported("a.ipynb", text)
    assert result.code == 1 and "notebook" in result.output


def test_a_second_import_repeats_no_prose(imported):
    text = notebook("Read this.", "## One", "And this.", "Question 1: Why?", "Answer 1: So.")
    before = imported("a.ipynb", text).pages
    assert imported("a.ipynb", text).pages == before


def test_a_fence_left_open_ends_with_its_cell(imported):
    cells = "Question 1: a", "Answer 1:\n```python\nb = 1", "Question 2: c", "Answer 2: d"
    assert imported("a.ipynb", notebook(*cells)).cards == [("a", "b = 1"), ("c", "d")]


PLOT = {"data": {"image/png": base64.b64encode(b"plotted").decode()}}


def test_formulas_markdown_and_svg_among_the_outputs(imported):
    svg = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    outputs = [
        {"data": {"text/latex": [r"$\displaystyle x^{2}$"], "text/plain": "x**2"}},
        {"data": {"text/markdown": "It is **even**.", "text/plain": "<Markdown object>"}},
        {"data": {"image/svg+xml": [svg], "text/plain": "<Figure>"}},
    ]
    result = imported("a.ipynb", notebook("Question 1: Square it.", code("x**2", *outputs)))
    assert result.cards[0][1].startswith(r"x**2 ⟦\displaystyle x^{2}⟧ It is even.")
    assert [path.read_text() for path in result.course.glob("**/media/*.svg")] == [svg]


@pytest.mark.parametrize(
    ("first", "second", "side"),
    [("Why?", "Is it convex?", (1, 0)), ("Plot it.", "Why?", (0, 1))],
)
def test_a_plot_just_before_a_question(imported, first, second, side):
    cells = f"Question 1: {first}", "Answer 1: So.", code("show()", PLOT)
    result = imported("a.ipynb", notebook(*cells, f"Question 2: {second}", "Answer 2: Yes."))
    sides = [(n, m) for n in (0, 1) for m in (0, 1) if "show()" in result.cards[n][m]]
    assert sides == [side] and "the plot before" in result.output


def test_a_lecture_becomes_one_page(imported):
    lecture = notebook(
        "# Waves\n\n\\newcommand{\\w}{\\omega}\n\n## Speed\n\n> [!tip]\n> Use $\\w$.",
        code("plot()", PLOT),
        code("key = 42") | {"metadata": {"tags": ["remove-cell"]}},
        code("#| echo: false\nkey = 43", {"text": "printed"}),
        "## Next\n\nA [lost](other.ipynb) link and $\\nonsense$.",
    )
    result = imported("a.ipynb", lecture)
    text = (result.course / "waves.md").read_text()
    assert [page.title for page in result.pages] == ["Waves"]
    assert "## Speed\n\n> [!tip]\n> Use $\\w$.\n\n```python\nplot()\n```\n\n![](media/" in text
    assert "printed" in text and "key" not in text and "A lost link" in text
    assert "Read 5 cells" in result.output and "skipped cell 3" in result.output


def test_a_lecture_keeps_a_question_that_it_does_not_answer(imported):
    result = imported("a.ipynb", notebook("# Waves", "## One", "Question: why?", "## Two", "So."))
    assert "Question: why?" in (result.course / "waves.md").read_text()


def test_a_lecture_is_not_imported_twice(imported):
    lecture = notebook("# Waves", "One.", code("two()"), "Three.")
    before = imported("a.ipynb", lecture).pages
    assert imported("a.ipynb", lecture).pages == before
