import datetime

import jsonschema
import pytest
import yaml

from revsite.course.reader import read_settings
from revsite.course.schema import page_schema, settings_schema
from revsite.course.settings import Draw, Exam, Settings
from revsite.solver.statement_and_errors import Conventions

START = "id: 007\ntitle: No\n"
FULL = r"""language: pt_BR
macros:
  \R: \mathbb{R}
  norm: '\lVert #1 \rVert'
conventions: {product: Wx, bias: separate, places: 3}
exam:
  date: 25 March 2027
  minutes: 1h30
  mcqs: 12
  problems:
    count: 2..3
    pages: [guide, 'notes\a.md']
    tags: hard
"""


def settings(text):
    read, diagnostics, _ = read_settings((START + text).encode())
    assert diagnostics == []
    return read


def test_only_an_id_and_a_title_are_needed():
    assert settings("") == settings("exam:\nmacros:\n") == Settings("007", "No")


def test_every_setting():
    problems = Draw(2, 3, ("guide", "notes/a.md"), ("hard",))
    assert settings(FULL) == Settings(
        "007",
        "No",
        "pt-BR",
        {r"\R": r"\mathbb{R}", r"\norm": r"\lVert #1 \rVert"},
        Conventions("Wx", "separate", 3),
        Exam(datetime.date(2027, 3, 25), 90, Draw(12), problems),
    )
    assert read_settings((START + FULL).encode())[2]["exam.problems.pages.1"] == 14
    assert settings("exam: {mcqs: 0, problems: {tags: a}}").exam == Exam(
        mcqs=Draw(0), problems=Draw(2, tags=("a",))
    )


def test_a_pasted_preamble():
    pasted = r"""macros: |
  % sets
  \usepackage{bm}
  \newcommand{\R}{\mathbb{R}} \newcommand\set[1]{\{#1\}}
  \renewcommand*{\vec}[1]{
    \mathbf{#1}}
  $\def\pd#1#2{\frac{#1}{#2}}$
  \DeclareMathOperator*{\argmin}{arg\,min}
  \providecommand{\R}{no}
"""
    assert settings(pasted).macros == {
        r"\R": r"\mathbb{R}",
        r"\set": r"\{#1\}",
        r"\vec": "\n  \\mathbf{#1}",
        r"\pd": r"\frac{#1}{#2}",
        r"\argmin": r"\operatorname*{arg\,min}",
    }


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-03-25", "2027/3/25", "20270325", "25.03.2027", "3/25/2027", "25-Mar-2027"),
        *("March 25th, 2027", "Thursday 25 March 2027 at 9am", "2027-03-25T09:00:00Z"),
        *("2027-03-25 09:00", "2027年3月25日"),
    ],
)
def test_dates(typed):
    assert settings(f"exam:\n  date: {typed}").exam.date == datetime.date(2027, 3, 25)


@pytest.mark.parametrize(
    ("text", "line", "message", "fix"),
    [
        ("title: T", 1, '"id" is missing', "id:"),
        ("id: a", 1, '"title" is missing', "title:"),
        (START + "langauge: en", 3, "no field", '"language"'),
        (START + "language: English", 3, "not a language code", "en"),
        (START + "conventions:\n  product: WXY", 4, '"product" cannot be', "XW or Wx"),
        (START + "conventions: {places: 2.5}", 3, '"places" cannot be', "whole number"),
        (START + "exam: soon", 3, '"exam" cannot be', "name: value"),
        (
            START + "exam:\n  date: 01/02/2027",
            4,
            "2 January or 1 February",
            "2027-01-02 or 2027-02-01",
        ),
        (START + "exam:\n  date: 2027-02-30", 4, "not a full date", "2027-03-25"),
        (START + "exam:\n  date: 25 March", 4, "not a full date", "year"),
        (START + "exam:\n  minutes: 0", 4, '"minutes" cannot be', "1 to"),
        (START + "exam:\n  mcqs: 3..2", 4, '"mcqs" cannot be "3..2"', "smaller number first"),
        (START + "exam:\n  mcqs: many", 4, '"mcqs" cannot be', "whole number"),
        (START + "macros:\n  \\f: \\frac{a #1}", 4, '" #"', "single quotes"),
        (START + "macros:\n  \\f1: a", 4, "macro's name", "letters"),
        (START + "macros:\n  \\f: a\n  f: b", 5, "twice", "Keep one"),
        (START + "macros: |\n  \\def\\a{b}\n  \\let\\c\\d", 5, "defines no macro", "newcommand"),
        (START + "macros: |\n  \\def\\a{b", 4, "never closed", "}"),
        (START + "macros: |\n  \\newcommand{\\a}[1][b]{#1}", 4, "optional argument", "without"),
    ],
)
def test_faults(text, line, message, fix):
    read, (fault,), _ = read_settings(text.encode())
    assert (read, fault.file, fault.line) == (None, "course.yaml", line)
    assert message in fault.message and fix in fault.fix


@pytest.mark.parametrize(
    ("schema", "text", "valid"),
    [
        (settings_schema, "id: a\ntitle: b\n" + FULL, True),
        (settings_schema, "id: a", False),
        (settings_schema, "id: a\ntitle: b\nconventions: {product: XY}", False),
        (page_schema, "items: [{q: a, options: [Yes, {text: 2, why: b}], correct: Yes}]", True),
        (page_schema, "items: [{question: a}]", False),
        (page_schema, "items: [{problem: {id: a, kind: dense, sizes: [2, 3], marks: 2}}]", True),
        (page_schema, "items: [{problem: {id: a, like: b, batch: 2}}]", True),
        (page_schema, "items: [{problem: {id: a, kind: dense}}]", False),
        (page_schema, "items: [{problem: {id: a, kind: dense, sizes: [2, 3], expr: x}}]", False),
        (page_schema, "items: [{problem: {id: a, kind: dens}}]", False),
    ],
)
def test_schemas(schema, text, valid):
    jsonschema.Draft202012Validator.check_schema(schema())
    assert jsonschema.Draft202012Validator(schema()).is_valid(yaml.safe_load(text)) == valid
