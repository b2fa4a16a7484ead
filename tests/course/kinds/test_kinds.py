"""Kinds that are written in YAML, problems that reuse others, and `revsite kinds`."""

import json

import jsonschema
import pytest
import yaml
from click.testing import CliRunner

from revsite.builder.build import build, check
from revsite.cli import main
from revsite.course.kinds import pasteable_examples
from revsite.course.kinds.kind_files import library_names
from revsite.course.schema import kind_schema
from revsite.solver.kinds import KINDS
from tests.running import ROOT

FLIGHT = """title: Time of flight
inputs:
  v: {unit: m/s, say: the upward speed}
  g: {value: 10, unit: m/s^2}
let:
  t: {expr: 2*v/g, unit: s}
vary: {v: near}
"""


def fence(fields):
    return f"```problem\n{fields}\n```\n"


BALL = fence("id: ball\nkind: flight\nv: 20")


def run(*arguments):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def solved(course, *options):
    return json.loads(run("solve", course / "a.md", "--json", *options))


def test_a_problem_takes_defaults_and_adds_its_own_steps(make_course):
    more = "{id: far, kind: flight, v: 30, g: 5, inputs: {u: 2}, let: {d: u*t}, vary: {u: 3..4}}"
    course = make_course({"_kinds/flight.yaml": FLIGHT, "a.md": BALL + fence(more)})
    assert solved(course) == {"ball": {"t": 4}, "far": {"t": 12, "d": 24}}
    drawn = [each["inputs"] for each in solved(course, "--variants")["far"]]
    assert {x["u"] for x in drawn} == {3, 4} and len({x["v"] for x in drawn}) > 2


def test_a_problem_with_its_own_prompt_varies_only_what_it_names(make_course):
    page = fence("id: ball\nkind: flight\nv: 20\nprompt: Thrown at twenty.")
    course = make_course({"_kinds/flight.yaml": FLIGHT, "a.md": page})
    assert solved(course, "--variants") == {"ball": []}


def test_a_kinds_prompt_never_leaves_an_input_unstated(make_course):
    kind = FLIGHT + "prompt: Thrown up at \\val{v} m/s. How long? %%ask Sam%%"
    shown = run("solve", make_course({"_kinds/flight.yaml": kind, "a.md": BALL}) / "a.md")
    assert "Let g = 10" in shown and "Thrown up at 20 m/s. How long?\n" in shown


@pytest.mark.parametrize("name", ["adam", "softmax"])
def test_a_courses_kind_takes_precedence(make_course, name):
    course = make_course({f"_kinds/{name}.yaml": FLIGHT, "a.md": BALL.replace("flight", name)})
    assert solved(course) == {"ball": {"t": 4}}


def test_editing_a_kind_or_a_reused_problem_rebuilds_the_pages_that_use_it(make_course, tmp_path):
    files = {
        "_kinds/flight.yaml": FLIGHT,
        "a.md": BALL,
        "b.md": fence("{id: again, like: ball, g: 4}"),
        "c.md": r"Cited: \val{ball.t} and \val{again.t}.",
    }
    for edit, cited in [
        ({}, "4 and 10"),
        ({"_kinds/flight.yaml": FLIGHT.replace("2*v", "4*v")}, "8 and 20"),
        ({"a.md": BALL.replace("20", "30")}, "12 and 30"),
    ]:
        build(make_course(files := files | edit), tmp_path / "site")
        assert f"Cited: {cited}." in (tmp_path / "site/c.html").read_text("utf-8")
    assert not list((tmp_path / "site").rglob("*flight*"))


@pytest.mark.parametrize(
    ("files", "place", "message"),
    [
        ({"_kinds/flight.yaml": FLIGHT.replace("2*v", "2*w")}, "_kinds/flight.yaml:6", "a.md:1"),
        (
            {"_kinds/flight.yaml": FLIGHT.replace("unit: s", "units: s")},
            "_kinds/flight.yaml:6",
            "units",
        ),
        ({"_kinds/flight.yaml": FLIGHT + "require: [t < 0]"}, "_kinds/flight.yaml:8", "t < 0"),
        ({"_kinds/flight.yaml": FLIGHT + "lett: 1"}, "_kinds/flight.yaml:8", "lett"),
        ({"_kinds/unused.yaml": "title: [a"}, "_kinds/unused.yaml:1", "YAML"),
        ({"_kinds/odd.yaml": FLIGHT.replace("  g:", "  marks:")}, "_kinds/odd.yaml:4", "marks"),
        ({"_kinds/formula.yaml": FLIGHT}, "_kinds/formula.yaml:1", "kind's name"),
        ({"a.md": BALL.replace("20", "2O")}, "a.md:4", "2O"),
        ({"a.md": BALL.replace("20", "fast")}, "a.md:4", "fast"),
        ({"a.md": BALL.replace("v:", "speed:")}, "a.md:4", "speed"),
        ({"a.md": BALL.replace("v:", "g:")}, "a.md:1", '"v" is missing'),
        ({"a.md": BALL.replace("20", "20\nlet: {t: 1}")}, "a.md:5", "already has"),
        ({"a.md": BALL.replace("20", "20\nlet:\n  d: q")}, "a.md:6", '"q"'),
        ({"a.md": BALL.replace("20", "20\nrequire: [t < 0]")}, "a.md:5", "t < 0"),
        ({"a.md": BALL.replace("flight", "adan")}, "a.md:3", '"adam"'),
        (
            {"a.md": fence("id: a\nkind: adam\nw: [1]\ngradients: [[1, 2]]\nrate: 1")},
            "a.md:5",
            "list of gradients",
        ),
        ({"b.md": "\n" + fence("id: b\nlike: ball\nv: 0/0")}, "b.md:5", "zero"),
        (
            {"a.md": f"---\ndraft: true\n---\n{BALL}", "b.md": fence("id: b\nlike: ball")},
            "b.md:3",
            "would publish",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_reported_once_in_the_file_that_has_it(make_course, files, place, message):
    [fault] = check(make_course({"_kinds/flight.yaml": FLIGHT, "a.md": BALL} | files)).errors
    assert f"{fault.file}:{fault.line}" == place
    assert message in fault.message + fault.fix and fault.fix


def test_pages_that_are_like_each_other_are_refused(make_course):
    files = {"a.md": fence("{id: a, like: b}"), "b.md": fence("{id: b, like: a}")}
    assert [fault.file for fault in check(make_course(files)).errors] == ["a.md", "b.md"]


def test_the_command_lists_every_kind_and_prints_a_problem_that_builds(make_course):
    course = make_course({"_kinds/flight.yaml": FLIGHT})
    listed = [line.split()[0] for line in run("kinds", "--course", course).splitlines()]
    assert listed == sorted({*KINDS, *library_names(), "flight"})
    (course / "a.md").write_text(
        "".join(run("kinds", x, "--course", course) for x in ("flight", "adam"))
    )
    assert solved(course).keys() == {"flight", "adam"}


def test_the_manuals_reference_is_current():
    """To mend it: revsite kinds --manual > docs/kinds.md"""
    assert (ROOT / "docs/kinds.md").read_text("utf-8") == pasteable_examples.manual(
        pasteable_examples.entries({}).values()
    )


def test_the_editors_schemas_know_the_kinds(make_course):
    course = make_course({"_kinds/flight.yaml": FLIGHT})
    pages = jsonschema.Draft202012Validator(
        json.loads(run("kinds", "--schema", "--course", course))
    )

    def is_valid(problem):
        return pages.is_valid(yaml.safe_load(f"items: [problem: {{id: a, {problem}}}]"))

    assert is_valid("kind: flight, v: 20, let: {l: {repeat: 2, let: {d: t}}}")
    assert is_valid("kind: adam, w: [1], gradients: [[1]], rate: 1")
    assert not any(map(is_valid, ["kind: flight", "kind: flight, v: 1, w: 1", "kind: adam, w: 1"]))
    kinds = jsonschema.Draft202012Validator(kind_schema())
    for name in library_names():
        text = next(ROOT.glob(f"src/revsite/solver/library/*/{name}.yaml")).read_text("utf-8")
        kinds.validate(yaml.safe_load(text))
    assert not kinds.is_valid(yaml.safe_load(FLIGHT.replace("unit: s", "units: s")))
