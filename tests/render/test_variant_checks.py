"""The text over a variant never contradicts it."""

import json

import pytest

from revsite.builder.build import check
from tests.running import revsite

CAR = """```problem
id: car
kind: formula
inputs: {m: {value: 1200, unit: kg}, a: {value: 3, unit: m/s^2}, g: 9.8}
let: {F: m*a}
vary: {m: near, a: 2..5}
MORE
```
"""
GRAPH = "```problem\nid: p\nkind: graph\nexpr: x*w1\ninputs: {x: 3, w1: -2}\nMORE\n```\n"
MEAN = "```problem\nid: p\nkind: formula\ninputs: {x: [1, 2, 6]}\nlet: {m: mean(x)}\nMORE\n```\n"
POOL = "```problem\nid: p\nkind: pool\nimage: [[1, 2, 3], [4, 5, 6]]\nMORE\n```\n"
LINE = "```problem\nid: p\nkind: descent\nx: [1, 2]\ny: [2, 4]\nrate: 0.1\nMORE\n```\n"
BOTH = r"\val{m} and \val{a}"


@pytest.fixture
def checked(make_course):
    return lambda page, more="": check(make_course({"a.md": page.replace("MORE", more)}))


@pytest.mark.parametrize(
    ("page", "more", "message", "fix"),
    [
        (CAR, r"prompt: A 1200 kg car at \val{a}.", '"1200 kg"', r"\val{m}"),
        (CAR, f"prompt: A 1,200-kg car, {BOTH}.", '"1,200-kg"', r"\val{m}"),
        (CAR, rf"prompt: It is $1200\,\text{{kg}}$, {BOTH}.", "1200", r"\val{m}"),
        (CAR, rf"prompt: It is $1.2 \times 10^3$ kg, {BOTH}.", '"m" varies', r"\val{m}"),
        (CAR, f"prompt: At 3 m/s², {BOTH}.", '"3 m/s²"', r"\val{a}"),
        (CAR, f"prompt: With $a = 3$, {BOTH}.", '"a = 3"', r"\val{a}"),
        (CAR, r"prompt: A \val{m} kg car.", '"a" varies, but the prompt does not', r"\val{a}"),
        (CAR, "title: A 1200 kg car", "the title says", "Leave the value out"),
        (CAR, r"title: A \val{m} kg car", "the title cites", "prompt"),
        (CAR, "explain: Since $a = 3$, it is slow.", "the explain says", r"\val{a}"),
        (f"::: given\nA car of 1200 kg.\n\n{CAR}:::\n", "", "the given", r"\val{car.inputs.m}"),
        (GRAPH, "prompt: Take x = 3.\nvary: {x: 1..6}", '"x = 3"', r"\val{x}"),
        (GRAPH, "prompt: Here $x$ is 3.\nvary: {x: 1..6}", '"x = 3"', r"\val{x}"),
        (GRAPH, "prompt: At $(w_1, x) = (-2, 3)$.\nvary: {x: 1..6}", '"x = 3"', r"\val{x}"),
        (GRAPH, "prompt: Take $w_1=-2$.\nvary: {w1: 1..6}", '"w1" varies', r"\val{w1}"),
        (MEAN, "prompt: Average 1, 2 and 6.\nvary: {x: 1..9}", '"1, 2 and 6"', r"\val{x}"),
        (MEAN, "prompt: It starts \\val{x[0]}.\nvary: {x: 1..9}", "show all of it", r"\val{x}"),
        (
            MEAN,
            r"prompt: $\begin{bmatrix}1&2&6\end{bmatrix}$ is \val{x}." "\nvary: {x: 1..9}",
            '"1, 2, 6"',
            r"\val{x}",
        ),
        (GRAPH.replace("3", "25"), "prompt: Of 25 students.\nvary: {x: near}", '"25"', r"\val{x}"),
        (GRAPH, "prompt: Use the figure.\nvary: {x: 1..6}", "does not show", r"\val{x}"),
        (POOL, "prompt: Pool it.\nvary: {mode: [max, average]}", '"mode" varies', r"\val{mode}"),
        (LINE, "prompt: Descend.\nvary: {loss: [sse, mse]}", "cannot show", "remove the prompt"),
        (LINE, "prompt: Descend.\nvary: {rate: 0.1..0.3}", '"rate" varies', r"\val{rate}"),
        (MEAN, "variants: 20", "gives none", "vary: {x: near}"),
    ],
)
def test_text_that_contradicts_or_hides_a_variant_is_a_fault(checked, page, more, message, fix):
    [fault] = checked(page, more).errors
    assert message in fault.message and fix in fault.fix


@pytest.mark.parametrize(
    ("page", "more"),
    [
        (CAR, f"prompt: In 3 s, with $g = 9.8$, $2a = 3$ and $a = 3t$, {BOTH}."),
        (CAR, r"prompt: A mass of \val{m/1000} tonnes, at \val{car.inputs.a}."),
        (f"::: given\nIt is \\val{{car.inputs.m}} kg.\n\n{CAR}:::\n", r"prompt: At \val{a}."),
        (GRAPH, "prompt: Take $w_1 = -2$ and $x = \\val{x}$.\nvary: {x: 1..6}"),
        (POOL, "prompt: Pool the image in the figure.\nvary: {image: 1..9}"),
        (MEAN, "prompt: Average \\val{x[0]} and \\val{x[1:]}.\nvary: {x: 1..9}"),
        (MEAN, "prompt: It starts \\val{x[0]}, then 2 and 6.\nvary: {x.0: 1..9}"),
    ],
)
def test_text_that_follows_the_variant_passes(checked, page, more):
    report = checked(page, more)
    assert report.diagnostics == report.notes == []


def test_a_problem_without_fresh_numbers_gets_a_note_and_no_warning(checked):
    report = checked(MEAN)
    assert report.diagnostics == []
    assert ['"p" has no fresh numbers' in note.message for note in report.notes] == [True]
    assert checked(MEAN, "variants: 0").notes == []
    assert "has 2 of its 20" in checked(MEAN, "vary: {x.0: 1..3}\nvariants: 20").notes[0].message


def test_the_given_follows_the_variant(make_site, logic):
    problem = CAR.replace("MORE", "").replace("m: near", "m: [1357]")
    site = make_site({"a.md": f"::: given\nIt weighs \\val{{car.inputs.m}} kg.\n\n{problem}:::\n"})
    [variants] = site.rglob("variants-car*")
    packed = variants.read_text("utf-8").removeprefix("revsite.load.receive(").removesuffix(");\n")
    html = logic("variant_html").eval(f"revsite.variant_html.html({packed}, 1)")
    assert "It weighs 1357 kg" in html
    assert "It weighs 1200 kg" not in html


def test_an_input_prints_as_exactly_what_the_key_uses(make_course):
    page = r"""```problem
id: p
kind: formula
prompt: '\val{p}; \val{100*p}; \val{k}; \val{v}; \val{d}; \val{c}; \val{t}; \val{r}; \val{p:2}.'
inputs: {p: 1/3, k: 0.1234567, v: [2/3, 1.5], d: 2.50, c: 3.00e8, t: pi/4, r: 1 + sqrt(2)}
let: {y: p*k*sum(v)*d*c*t*r}
figures: 3
variants: 0
```
"""
    prompt = revsite("solve", make_course({"a.md": page}) / "a.md").stdout.splitlines()[1]
    assert prompt.strip() == (
        "1/3; 100/3; 0.1234567; [2/3, 1.5]; 2.50; 3.00 × 10^8; π/4; (1 + √2); 0.33."
    )


def test_solve_lists_the_variants(make_course):
    page = CAR.replace("MORE", "require: [F > 4000]") + MEAN.replace("MORE", "")
    file = make_course({"a.md": page}) / "a.md"
    found = json.loads(revsite("solve", file, "--variants", "--json").stdout)
    assert found["p"] == [] and len(found["car"]) > 10
    for each in found["car"]:
        assert each["results"]["F"] == each["inputs"]["m"] * each["inputs"]["a"] > 4000
    table = revsite("solve", file, "--variants")
    rows = [line.split() for line in table.stdout.splitlines()]
    first = found["car"][0]
    assert rows[1:3] == [["m", "a", "→", "F"], ["written", "1200", "3", "3600"]]
    assert rows[3] == [
        str(x) for x in (1, *list(first["inputs"].values())[:2], first["results"]["F"])
    ]
    assert "note:" in table.stderr
