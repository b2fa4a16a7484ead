"""Formulas as an author writes them. The expected results were worked out by hand."""

import json
import re

import pytest
from click.testing import CliRunner

from revsite.builder import build
from revsite.cli import main
from revsite.exporters.loading import load_course
from revsite.solver.expressions.tex import Tex
from revsite.solver.kinds.formula.with_unknowns.formula_items import formula_item
from revsite.solver.statement_and_errors import Conventions, SolveError
from revsite.solver.value_parentheses import set_formula_in
from revsite.solver.worksheet import cited_values, printing
from tests.marking.marker import Marker
from tests.solver.stating import fresh, results, solve, value

TANGENT = """
kind: formula
vars: x
inputs: {a: 3, b: -1, f: {expr: a*x^2 + b*x + sin(2*x)}}
let: {d: 'derivative(f, x)', slope: 'at(d, x=0)', twice: 2*slope}
"""


def item(unknowns, expression):
    return formula_item(expression, unknowns, {}, None, Conventions())


def checked(tmp_path, page, name="page.md", **others):
    (tmp_path / "course.yaml").write_text("id: c\ntitle: C\n")
    for file, text in {name: page, **others}.items():
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(text)
    return build.check(tmp_path)


@pytest.mark.parametrize(
    ("unknowns", "expression", "expected"),
    [
        ("x, y", "1*x^2 + -3*x + 0*y + 2*x*4", "x^2 + 5*x"),
        ("x", "x^1 - (-1)*x^0 - 1*(x - 2)", "3"),
        ("x", "3*x/2 + x*sqrt(4)", "7*x/2"),
        ("x", "1.5*x + x/2", "2*x"),
        ("x", "x*1.6e-19*2", "3.2e-19*x"),
        ("x: 1..5, a: 1..2", "roots((10*x - a)*(x - a), x)", "[a]"),
        ("x", "taylor(normal_pdf(x)/normal_pdf(0), x, 0, 2)", "1 - x^2/2"),
        ("A: [2, 2], k", "A + eye(2)*k", "A + k*eye(2)"),
        ("x", "sqrt(x^2)", "sqrt(x^2)"),
        ("x", "derivative(x^2*sin(x), x)", "2*x*sin(x) + x^2*cos(x)"),
        ("z", "derivative(sigmoid(z), z)", "sigmoid(z)*(1 - sigmoid(z))"),
        ("x", "derivative(atan(x), x, 2)", "-2*x/(1 + x^2)^2"),
        ("x: 0..2", "derivative(x^2.5, x)", "2.5*x^1.5"),
        ("x, y", "derivative(x^2*y, [x, y])", "[2*x*y, x^2]"),
        ("x, y", "derivative(x^2*y, [x, y], 2)", "[[2*y, 2*x], [2*x, 0]]"),
        ("w: [2]", "derivative(w @ w, w)", "[2*w[0], 2*w[1]]"),
        ("X: [2, 2]", "derivative(det(X), X)", "[[X[1, 1], -X[1, 0]], [-X[0, 1], X[0, 0]]]"),
        ("m", "derivative(ln(normal_pdf(1, m, 2)), m)", "(1 - m)/4"),
        ("x", "at(x^2, x=x + 1)", "(x + 1)^2"),
        ("x", "integral(1/x, x)", "ln(abs(x))"),
        ("x: 0..5", "integral(1/x, x)", "ln(x)"),
        ("x", "integral(exp(-x^2), x, -inf, inf)", "sqrt(pi)"),
        ("k: 0..5, x", "integral(x*k*exp(-k*x), x, 0, inf)", "1/k"),
        ("x", "limit((cos(x) - 1 + x^2/2)/x^4, x, 0)", "1/24"),
        ("x", "limit((1 + 1/x)^x, x, inf)", "e"),
        ("x", 'limit(abs(x)/x, x, 0, side="left")', "-1"),
        ("x: 0..1", "limit(abs(x)/x, x, 0)", "1"),
        ("x", "taylor(atan(x), x, 1/2, 2)", "atan(1/2) + 4*(x - 1/2)/5 - 8*(x - 1/2)^2/25"),
        ("x", "taylor(sin(x)/x, x, 0, 2)", "1 - x^2/6"),
        ("x", "roots(x^2 - 2, x)", "[-sqrt(2), sqrt(2)]"),
        ("x: 0..9", "roots(x^2 == 4, x)", "[2]"),
        ("p: 0..1, h: 1..9", "roots(derivative(h*ln(p) + ln(1 - p), p), p)[0]", "h/(h + 1)"),
        ("x", "simplify(derivative(x/(1 + x), x))", "1/(x + 1)^2"),
        ("x", "expand(det([[2, 1], [1, 2]] - x*eye(2)))", "x^2 - 4*x + 3"),
        ("X: [3, 2], y: [3]", "1*inv(X.T @ X) @ X.T @ y", "inv(X.T @ X) @ X.T @ y"),
        ("n: whole 1..9", "(-1)^n*factorial(n)", "(-1)^n*factorial(n)"),
    ],
)
def test_results(unknowns, expression, expected):
    assert item(unknowns, expression).value.text == expected


@pytest.mark.parametrize(
    ("unknowns", "expression", "tex"),
    [
        ("x", "x*3*2^x", r"3 x \cdot 2^{x}"),
        ("eta, w", "-eta*w/2", r"-\frac{\eta w}{2}"),
        ("X: [3, 2], w: [2], y: [3]", "X.T @ (X @ w - y)", r"X^{\top} (X w - y)"),
        ("a: [2], b: {shape: [2], tex: \\beta}", "a*b", r"a \odot \beta"),
        ("x", "integral(2*x, x)", "x^{2} + C"),
    ],
)
def test_tex(unknowns, expression, tex):
    assert item(unknowns, expression).value.worked_tex == tex


@pytest.mark.parametrize(
    ("before", "tex", "after", "bracketed"),
    [
        ("3 -", "x + 1", "", True),
        ("3 +", "x + 1", "- 2", False),
        ("f =", "x + 1", ", g", False),
        ("", "x + 1", r"\sin x", True),
        (r"\int", "x + 1", r"\, dx", True),
        ("", "2 x", "^2", True),
        ("", "x", "^2", False),
        ("1/", "2 x", "", True),
        ("y", "2 x", "", True),
        (r"\frac{d^{2}}{dx^{2}}", "x + 1", "", True),
        (r"\psi", "-x", "", True),
        ("", "x + 1", r"\mathrm{e}^x", True),
        ("", "2 x", "'", True),
        ("|y|", "x + 1", "", True),
        ("2|", "x + 1", "|", False),
        (r"\text{so } y \le", "x + 1", r"\quad \text{here}", False),
    ],
)
def test_a_cited_formula_keeps_its_meaning(before, tex, after, bracketed):
    assert ("(" in set_formula_in(tex, before, after)) == bracketed


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        (r"2\val{f}", r"2\left(x + 2\right)"),
        (r"\val{f} \val{f}", r"\left(x + 2\right) \left(x + 2\right)"),
        (r"\val{a}^2 - \val{a}", "(-3)^2 - (-3)"),
        (r"5\val{b} w_{\val{b}\val{b}}", "5(2) w_{22}"),
        (r"(\val{a},\val{b},1)", "(-3, 2 ,1)"),
    ],
)
def test_a_value_is_bracketed_alike_in_a_step_and_on_a_page(written, printed, tmp_path):
    fields = "kind: formula\nvars: x\ninputs: {a: -3, b: 2, f: {expr: x + b}}\n"
    [step] = solve(
        f"{fields}let: {{g: {{expr: 2*f, say: '${written}$', rule: '{written}'}}}}"
    ).steps
    assert step.title == step.rule == (Tex(printed),)
    checked(tmp_path, f"```problem\nid: p\n{fields}let: {{g: 2*f}}\nprompt: ${written}$\n```\n")
    [(page, _sections, filler)] = [x for x in load_course(tmp_path).pages if x.page.body]
    assert printed in filler.with_variant("p", filler.sheets["p"]).html(page.body[0].prompt)


@pytest.mark.parametrize(
    ("unknowns", "expression", "words"),
    [
        ("x", "x + y", 'nothing is called "y"'),
        ("m, g", "6*mg", r"m\*g"),
        ("x", "derivative(x^2, 2)", "needs an unknown"),
        ("x", "derivative(x^2, x, 11)", "order cannot be 11"),
        ("x", "derivative(gcd(x, 2), x)", "cannot take the derivative of gcd"),
        ("x", "ln(x - 10)", "has no value over most"),
        ("x", "x + None", "has no value"),
        ("x", "log(x)", "may be to base"),
        ("x", "integral(x, x, 1)", "only one limit"),
        ("x", "integral(1/x^2, x, -1, 1)", "infinite"),
        ("x", "limit(abs(x)/x, x, 0)", "from the left and from the right differ"),
        ("x", "taylor(abs(x), x, 0, 2)", "could not be confirmed"),
        ("x", "roots(sin(x), x)", "cannot list every root"),
        ("x", "roots(x^2 + 1, x)", "no real roots"),
        ("x", "roots(x^2 - 1)", r"roots\(f, x\)"),
        ("w: [2]", "at(w @ w, w=1)", r"has shape \[2\]"),
        ("X: [3, 2], y: [3]", "X @ y", "matmul"),
        ("X: [3, 2]", "svdvals(X)", "cannot be written as a formula"),
        ("X: [6, 6]", "derivative(X @ X, X)", "more than 100 entries"),
        ("x, x", "x", "named twice"),
        ("x: 2..1", "x", "not a range"),
        ("x: 3", "x", "not a range"),
        ("X: [7, 7]", "X", "cannot have the shape"),
        ("X: [3, 2", "X", "cannot read the unknowns"),
        ("x y", "x", "cannot be a name"),
    ],
)
def test_refusals(unknowns, expression, words):
    with pytest.raises(SolveError) as caught:
        item(unknowns, expression)
    assert caught.value.fix
    assert re.search(words, caught.value.message + caught.value.fix)


def test_a_step_is_a_formula_while_an_unknown_is_left_in_it():
    sheet = solve(TANGENT)
    assert cited_values.plain(sheet) == {"d": "6*x - 1 + 2*cos(2*x)", "slope": 1, "twice": 2}
    assert [step.asks[0].form for step in sheet.steps] == ["formula", "number", "number"]
    assert printing.lines(sheet)["d"][-1] == r"= 6 x - 1 + 2 \cos(2 x)"
    constant = solve("{kind: formula, vars: x, let: {d: 'derivative(3*x, x)'}}")
    assert constant.steps[0].asks[0].form == "formula"


def test_a_mistake_in_a_formula_is_carried_into_the_numbers():
    sheet = solve(TANGENT)
    assert value("p.mistakes.no_chain_rule.d", p=sheet).text == "6*x - 1 + cos(2*x)"
    assert value("p.mistakes.no_chain_rule.twice", p=sheet) == 0
    assert value("at(2*p.d, x=pi)", p=sheet) == pytest.approx(12 * 3.14159265 + 2)


def test_a_missing_transpose_is_named_where_the_shapes_allow_it():
    assert item("W: [2, 2], d: [2]", "W.T @ d").mistakes[0].id == "missing_transpose"
    assert [each.id for each in item("W: [3, 2], d: [3]", "W.T @ d").mistakes] == ["opposite_sign"]


def test_no_rule_gives_a_formula_away():
    sheet = solve(
        "{kind: formula, vars: x, let: {f: 6*x^2, g: {expr: 12*x, check: 'derivative(f, x)'}}}"
    )
    assert not any("6" in repr(step.rule) or "12" in repr(step.rule) for step in sheet.steps)


def test_fresh_numbers_print_tidily():
    variants = fresh(TANGENT + "vary: {a: -1..1, b: -1..1}")
    assert {sheet.cells["f"].value.text.removesuffix("sin(2*x)") for sheet in variants} == {
        *("x^2 + x + ", "x^2 + ", "x^2 - x + ", "x + ", "", "-x + "),
        *("-x^2 + x + ", "-x^2 + ", "-x^2 - x + "),
    }


@pytest.mark.parametrize(
    ("step", "constant"),
    [
        ("'x*exp(x) - integral(exp(x), x)'", True),
        ("'x*integral(x, x)'", False),
        ("{expr: x^2 + 7, check: 'integral(2*x, x)'}", True),
        ("{expr: x^2, constant: true}", True),
        ("{expr: 'integral(x, x)', constant: false}", False),
    ],
)
def test_what_may_differ_by_a_constant(step, constant):
    assert (
        solve(f"{{kind: formula, vars: x, let: {{F: {step}}}}}").formulas["F"].integral_in
        == "x" * constant
    )


def test_loops_and_parts_use_formulas():
    newton = """
    kind: formula
    vars: x
    inputs: {z: 1}
    let:
      f: {expr: x^2 - 2, ask: false}
      other: x^3
      d: derivative(f, x)
      newton: {repeat: 2, let: {z: 'z - at(f, x=z)/at(d, x=z)'}}
    parts: [[z]]
    """
    assert results(newton)["z"] == pytest.approx(17 / 12)
    assert [step.cells[-1] for step in solve(newton).steps] == ["f", "d", "z@1", "z@2"]


@pytest.mark.parametrize(("y", "expected"), [(2, "2*x"), (0.5, "2*x*y")])
def test_a_graphs_formula_takes_the_branch_of_its_numbers(y, expected):
    graph = f"{{kind: graph, expr: 'x*y*min(x/y, x)', inputs: {{x: 3, y: {y}}}, derivative: x}}"
    assert results(graph)["derivative"] == {"x": expected}
    assert value("p.inputs.x + 1", p=solve(graph)) == 4


PROBLEM = "```problem\nid: p\nkind: formula\nvars: {}\ninputs: {{a: 2}}\nlet:\n  g:\n{}\n```\n"


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [
        ("Q: Slope? {vars=x}\nN: derivative(x*t, x)\n", 2, 'nothing is called "t"'),
        ("Q: Slope?\nN: 2*x\n", 2, "`vars`"),
        ("Q: Slope? {vars=x}\nN: x +- 1\n", 2, "no tolerance"),
        ("Q: Slope? {vars=x}\nA: One\n", 1, "only a question with N"),
        (PROBLEM.format("x", "    expr: x*t"), 7, "`vars`"),
        (PROBLEM.format("a", "    expr: a"), 4, "in both"),
        (PROBLEM.format("x", "    expr: x\n    check: derivative(x^2, x)"), 9, "does not equal"),
        (PROBLEM.format("x", "    expr: x\n    check: 1.000001*x"), 9, "does not equal"),
        (PROBLEM.format("x", "    expr: x\n    check: sqrt(x^2)"), 9, "does not equal"),
        (PROBLEM.format("x", "    expr: x/1e20\n    check: x/2e20"), 9, "does not equal"),
        (PROBLEM.format("x", "    expr: x/1e9\n    check: 0"), 9, "does not equal"),
        (PROBLEM.format("x", "    expr: ln(x)\n    check: integral(1/x, x)"), 9, "has no value"),
        (PROBLEM.format("x", "    expr: a + 1\n    check: 4"), 9, "does not equal"),
        (PROBLEM.format("{X: [3, 2]}", "    expr: X.T\n    check: X"), 9, "missing transpose"),
        (
            PROBLEM.format("x", "    expr: 2*x\n    check: a*x\nvary: {a: 1..5}"),
            9,
            "with fresh numbers",
        ),
    ],
)
def test_a_fault_has_its_file_line_and_remedy(tmp_path, page, line, words):
    (fault,) = [each for each in checked(tmp_path, page).diagnostics if not each.warning]
    assert (fault.file.rpartition("/")[2], fault.line) == ("page.md", line)
    assert fault.fix
    assert words in fault.message + fault.fix


def test_yaml_items_parts_and_kinds_have_unknowns(tmp_path):
    kind = "title: Slope\nvars: x\ninputs: {f: {say: the formula}}\nlet: {d: 'derivative(f, x)'}\n"
    page = """
- {q: Area, n: pi*r^2, vars: {r: 0..5}}
- {q: Cited, n: 2*p.d}
- problem:
    id: p
    kind: slope
    vars: [k]
    f: {expr: k*x^2}
    parts:
      - {q: Slope, ask: [d]}
      - {q: Other, n: t*x, vars: [t]}
"""
    report = checked(tmp_path, page, "page.yaml", **{"_kinds/slope.yaml": kind})
    assert not report.diagnostics
    assert not report.notes
    printed = CliRunner().invoke(main, ["solve", str(tmp_path / "page.yaml"), "--json"]).output
    assert json.loads(printed) == {"p": {"d": "2*k*x"}}


def test_text_that_looks_like_vars_stays_text(tmp_path):
    assert not checked(tmp_path, "Q: One? {var=1}\nA: Two\n").diagnostics


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("2x(w x - y)", "right"), ("2x(h - y)", "right"), ("12", "wrong"), ("2(h - y)", "wrong")],
)
def test_in_a_graphs_formula_inputs_and_nodes_are_not_their_numbers(logic, typed, verdict):
    marker = Marker(logic)
    graph = {"let": {"h": "w*x"}, "expr": "(y - h)^2", "inputs": {"w": 2, "x": 3, "y": 4}}
    marker.load(solve(graph | {"kind": "graph", "derivative": "w"}))
    last = marker.call("scheme.steps.length") - 1
    entries = {"h": "6", "f": "4", "grad.w": "12", "grad.x": "8", "grad.y": "-4"}
    marked = marker.mark(entries | {"derivative.w": typed}, action="hand in")
    assert marked["verdicts"][last] == verdict
