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


@pytest.mark.parametrize("text", ["{", '{"worksheets": []}', notebook("# Only prose")])
def test_what_is_not_a_notebook_of_questions(imported, text):
    result = imported("a.ipynb", text)
    assert result.code == 1 and "notebook" in result.output


def test_a_second_import_repeats_no_prose(imported):
    text = notebook("Read this.", "## One", "And this.", "Question 1: Why?", "Answer 1: So.")
    before = imported("a.ipynb", text).pages
    assert imported("a.ipynb", text).pages == before


def test_a_fence_left_open_ends_with_its_cell(imported):
    cells = "Question 1: a", "Answer 1:\n```python\nb = 1", "Question 2: c", "Answer 2: d"
    assert imported("a.ipynb", notebook(*cells)).cards == [("a", "b = 1"), ("c", "d")]
