"""Words, step options, inputs and loops. Expected values are worked by hand or by plain NumPy."""

import numpy as np
import pytest

from revsite.solver.statement_and_errors import SolveError
from revsite.solver.worksheet import cited_values, printing
from tests.solver import calculator
from tests.solver.stating import fresh, results, solve, value

NEWTON = "inputs: {a: 2, x: 1}\nlet:\n  newton:\n    %s\n    let: {f: x^2 - a, x: x - f/(2*x)}\n"


def formula(fields):
    return solve(f"kind: formula\n{fields}")


def worked(fields):
    return results(f"kind: formula\n{fields}")


def asks(sheet):
    return [ask for step in sheet.steps for ask in step.asks]


def labels(ask):
    return [label for _value, label in ask.options]


@pytest.mark.parametrize(
    ("inputs", "expression", "result"),
    [
        ("y: [e, f, e]", 'sum(y == "e")', 2),
        ("y: [e, pi]", "round(sum(y), 2)", 5.86),
        ("y: [pear, apple, pear, fig]", "distinct(y)", ["pear", "apple", "fig"]),
        ("y: [pear, apple, pear]", "mode(y)", "pear"),
        ("y: [A, B, C], v: [1, 3, 2]", "y[argmax(v)]", "B"),
        ("x: 60", 'where(x > 50, "C", "F")', "C"),
        ("y: {value: [+, 3, +], words: true}", 'mean(y == "+")', 2 / 3),
        ("t: [[A, 1], [B, 2], [A, 4]]", """sum(t[:, 1][t[:, 0] == "A"])""", 5),
        ("flag: true", "flag + true + false", 2),
        ("L: {value: [[2, 0], [1, 3]], hidden: true}, A: {expr: L @ L.T}", "A", [[4, 2], [2, 10]]),
        ("A: [[1, 2, 3], [2, 4, 6]]", "null_space(A)", [[2, -1, 0], [3, 0, -1]]),
        ("A: [[0, 2, 4], [1, 1, 1], [1, 2, 3]]", "rref(A)", [[1, 0, -1], [0, 1, 2], [0, 0, 0]]),
        ("c: [2, -10, 6, 18]", "roots(c)", [3, 3, -1]),
        ("s: {optional: true}", "given.s", 0),
    ],
)
def test_values(inputs, expression, result):
    assert worked(f"inputs: {{{inputs}}}\nlet:\n  r: '{expression}'")["r"] == result


def test_a_word_is_chosen_from_all_that_it_could_be():
    sheet = formula(
        "inputs: {p: 0.0499, y: [A, B, C], v: [1, 3, 2]}\nlet:\n"
        """  d: where(p < 0.05, "reject", "keep")\n  best: y[argmax(v)]\n  small: p < 0.01"""
    )
    assert list(map(labels, asks(sheet))) == [["reject", "keep"], ["A", "B", "C"], ["Yes", "No"]]


def test_a_where_prints_its_side_and_a_reason_that_is_true_as_printed():
    sheet = formula("let:\n  p: sqrt(0.00249)\n  y: where(p < 0.05, 2*3, 7)\n  big: p >= 0.05")
    lines = printing.lines(sheet)
    assert lines["y"] == ("y", r"= 2 \times 3", "= 6", r"\quad \text{since }0.0499 < 0.05")
    assert lines["big"][1:] == (r"= \text{no}", r"\quad \text{since }0.0499 < 0.05")
    assert calculator.check(lines["y"], 2) == 1


def test_step_options():
    sheet = formula(
        "inputs: {x: 3, h: {value: 7, hidden: true}}\nlet:\n"
        "  a: {expr: x + 1, hidden: true}\n  b: {expr: 2*a, ask: false}\n"
        "  c: {expr: b + 1, marks: 3, rule: c = b^+, say: 'Add 1 to \\val{b}'}\n"
        "  d: {expr: 1/0, when: x > 5}\n"
        "  k: {cases: [{when: x > 5, expr: 1}, {expr: 2, ask: false}]}"
    )
    assert [(bool(step.asks), step.marks) for step in sheet.steps] == [(0, 1), (1, 3), (0, 1)]
    assert (sheet.steps[1].title, sheet.steps[1].rule[0].source) == (("Add 1 to 8",), "c = b^+")
    assert cited_values.plain(sheet) == {"a": 4, "b": 8, "c": 9, "k": 2}
    assert asks(sheet)[0].final and "7" not in str(sheet.question)


def test_an_authors_mistake_replaces_the_common_one_of_its_name():
    sheet = formula(
        "inputs: {n: 16}\nlet:\n  a: {expr: 8/sqrt(n), mistakes: {no_root: 8/n}}\n  b: sqrt(a + 2)"
    )
    assert [each.id for each in sheet.mistakes if each.name == "no_root"] == ["formula.no_root"]
    assert value("p.mistakes.no_root.b^2", p=sheet) == pytest.approx(2.5)


def test_a_loops_values_can_be_cited():
    sheet = formula(NEWTON % "repeat: 3" + "ask: [x]")
    cited = ("root.newton[0].x", "root.x", "root.inputs.x", "root.newton.x[1]")
    assert [float(value(x, root=sheet)) for x in cited] == [1.5, 577 / 408, 1, 17 / 12]
    assert [ask.final for ask in asks(sheet)] == [False] * 5 + [True]


@pytest.mark.parametrize(
    ("loop", "rounds"),
    [("until: abs(f) < 0.001", 4), ("until: abs(x - previous.x) < 0.01", 3), ("repeat: a + 3", 5)],
)
def test_later_rounds_are_a_step_each_and_then_a_table(loop, rounds):
    *steps, last = formula(NEWTON % loop).steps
    assert [step.folded for step in steps] == [False] * 4 + [True] * (rounds - 2)
    assert len(last.table.rows) == rounds and last.table.rows[0][-1][0].source == "1.5"


def test_a_loops_marks_are_shared_among_its_steps():
    sheet = formula(NEWTON % "until: abs(f) < 0.001\n    marks: 3")
    assert sum(step.marks for step in sheet.steps if step.asks) == pytest.approx(3)


def test_gram_schmidt_by_a_step_for_each_earlier_round():
    vectors = [[0, 0, 1, -2], [3, 3, -2, 1], [3, -2, -2, -2]]
    sheet = formula(f"""inputs: {{A: {vectors}}}
let:
  rounds:
    for: {{v: A}}
    count: k
    let:
      c: {{for: {{u: rounds.q}}, expr: u @ v, when: k > 1}}
      w: {{cases: [{{when: k > 1, expr: v - rounds.q.T @ c}}, {{expr: v}}]}}
      q: w/norm(w)
  basis: {{expr: rounds.q, hidden: true}}
ask: [basis]""")
    q, r = np.linalg.qr(np.transpose(vectors))
    np.testing.assert_allclose(
        cited_values.plain(sheet)["basis"], (q * np.sign(np.diag(r))).T, atol=1e-12
    )
    assert sum(ask.final for ask in asks(sheet)) == 3


def test_a_step_sets_an_entry_a_row_or_the_entry_that_an_answer_picks():
    assert worked("""inputs: {Q: [[1, 2], [3, 4]], n: [0, 0]}
let:
  moves:
    for: {s: '[1, 0]'}
    let:
      Q[s, 1]: Q[s, 1] + 10
      Q[1 - s]: 2*Q[1 - s]
      best: argmax(Q[:, 0])
      n[best]: n[best] + 1
  all: vstack([Q, n])""")["all"] == [[2, 14], [6, 28], [0, 2]]


def test_steps_for_each_entry_nest():
    sheet = formula("""inputs: {y: [a, b, a], x: [u, u, v]}
let:
  n:
    for: [{c: distinct(y)}, {w: distinct(x)}]
    expr: sum((y == c) & (x == w))
    say: Count class \\val{c}
    tex: n(\\val{c}, \\val{w})""")
    assert cited_values.plain(sheet)["n"] == [[1, 1], [1, 0]]
    assert [step.title for step in sheet.steps] == [("Count class a",), ("Count class b",)]
    assert asks(sheet)[1].label[0].source == r"n({\text{a}}, {\text{v}})"


def test_variants_take_a_choice_both_ways():
    sheets = fresh(
        "kind: formula\ninputs: {x: 3}\nvary: {x: 1..30}\n"
        """let: {d: 'where(x > 27, "high", "low")'}""",
        variants=4,
    )
    assert {cited_values.plain(sheet)["d"] for sheet in sheets} == {"high", "low"}


def test_an_input_is_built_from_hidden_draws():
    sheets = fresh("""kind: formula
inputs: {A: [[2, 1], [1, 2]], b: [1, 1]}
let: {x: 'solve(A, b)'}
vary:
  A:
    expr: P @ diag(d) @ inv(P)
    draw: {P: {like: A, from: -2..2}, d: {like: b, from: 1..6}}
    require: [abs(det(P)) == 1, diff(d) > 0]
  b: {expr: A @ x, draw: {x: {like: b, from: 1..3}}}""")
    assert len(sheets) > 10
    for sheet in sheets:
        matrix, b = (value(f"p.inputs.{x}", p=sheet).astype(float) for x in "Ab")
        found = [*matrix.flat, *np.linalg.eigvals(matrix), *np.linalg.solve(matrix, b)]
        np.testing.assert_allclose(found, np.round(found), atol=1e-9)


def nested(depth, repeat):
    return (
        "{x: x + 1}"
        if not depth
        else f"{{l: {{repeat: {repeat}, let: {nested(depth - 1, repeat)}}}}}"
    )


@pytest.mark.parametrize(
    ("fields", "message", "path"),
    [
        ("inputs: {x: 1O}\nlet: {y: x}", "cannot be", "inputs.x"),
        ("inputs: {x: l0}\nlet: {y: 2*x}", "a number is needed", "inputs.x"),
        ("inputs: {x: [1, O]}\nlet: {y: x}", "a word among numbers", "inputs.x"),
        ("let: {y: '\"a\" + 1'}", "is a word", "let.y"),
        ("let: {y: '\"a\" == 1'}", "compared with a number", "let.y"),
        ("inputs: {y: [a, b]}\nlet: {m: mode(y)}", "equally common", "let.m"),
        ("inputs: {x: {value: c, choices: [a, b]}}\nlet: {y: x}", 'be "c"', "inputs.x.value"),
        ("inputs: {x: {value: 0, check: x > 0}}\nlet: {y: x}", "x > 0", "inputs.x.value"),
        ("inputs: {s: {optional: true}}\nlet: {y: s}", "no value here", "let.y"),
        (f"inputs: {{x: {'a' * 201}}}\nlet: {{y: x}}", "200 characters", "inputs.x"),
        (NEWTON % "until: f > 9", "after 20 rounds", "let.newton.until"),
        (NEWTON % "until: f + 9", "not a test", "let.newton.until"),
        (NEWTON % "repeat: 10^9", "100 rounds", "let.newton.repeat"),
        (NEWTON % "repeat: 1.5", "1.5 times", "let.newton.repeat"),
        (NEWTON % "worked: 1", "one of repeat", "let.newton"),
        (NEWTON % "for: {k: a}", "not a list", "let.newton.for.k"),
        (NEWTON % "for: {k: '[1]', j: '[1, 2]'}", "2 rows, not 1", "let.newton.for.j"),
        (f"inputs: {{x: 0}}\nlet: {nested(3, 100)}", "rounds in all", "let.l.let.l.let.l"),
        (f"inputs: {{x: 0}}\nlet: {nested(5, 1)}", "4 deep", "let.l.let.l.let.l.let.l.let.l.let"),
        ("let: {l: {repeat: 2, let: {y: previous.y}}}", "no value before", "let.l.let.y"),
        ("let: {l: {repeat: 2, let: {y: sum(l.y)}}}", "not been worked", "let.l.let.y"),
        ("let: {y: {expr: 1, repeat: 2}}", "is for a loop", "let.y.repeat"),
        ("let: {y: {cases: [{when: 1 > 2, expr: 1}]}}", "none of its cases", "let.y"),
        ("let: {y: {expr: 1, accept: entry > 2}}", "own answer fails", "let.y.accept"),
        ("let: {y: {expr: 1, mistakes: {m: z}}}", 'called "z"', "let.y.mistakes.m"),
        ("let: {y: {expr: 1, hidden: true}, z: 2}\nask: [y]", "not one that", "ask.0"),
    ],
    ids=lambda text: text[:30],
)
def test_faults_are_named_and_placed(fields, message, path):
    with pytest.raises(SolveError, match=message) as refusal:
        formula(fields)
    assert ".".join(map(str, refusal.value.path)) == path
    assert refusal.value.fix


@pytest.mark.parametrize(
    ("reduction", "working"), [("mean", r"\frac{1 + 6}{2}"), ("sum", "= 1 + 6")]
)
def test_working_over_a_students_mask_has_only_the_entries_that_it_keeps(reduction, working):
    sheet = formula(f"inputs: {{x: [1, 9, 6]}}\nlet:\n  m: x < 8\n  r: {reduction}(x[m])")
    assert working in " ".join(printing.lines(sheet)["r"])


def test_a_loops_remark_replaces_the_test_that_ended_it():
    sheet = formula(NEWTON % "until: abs(f) < 2\n    remark: It has settled.")
    assert sheet.steps[-1].remark == ("It has settled.",)


def test_a_step_for_each_entry_takes_its_title_from_its_case():
    sheet = formula("let:\n  r: {for: {x: '[1, 2]'}, cases: [{expr: 2*x, say: Double each}]}")
    assert [step.title for step in sheet.steps] == [("Double each",)]


def test_the_question_repeats_only_the_inputs_that_no_table_has_in_full():
    sheet = formula(
        "inputs: {a: 17, b: 18, v: [21, 22], c: 33}\nlet: {r: a + b + c + sum(v)}\n"
        "show: [{table: '[[a, v[0]], [1, 2*c]]', columns: '[b, 1]'}]"
    )
    assert [x in str(sheet.question) for x in ("17", "18", "22", "33")] == [0, 0, 1, 1]


def test_a_matrix_may_have_one_heading_for_all_of_its_columns():
    sheet = formula(
        "inputs: {v: [1, 2], A: [[1, 2], [3, 4]]}\nlet: {r: A @ v}\n"
        r"show: [{table: [v, A], columns: [Start, 'To \val{column - 1}']}]"
    )
    assert sheet.drawing.question[0].columns == (("Start",), ("To 0",), ("To 1",))


@pytest.mark.parametrize(
    ("b", "remedy"),
    [
        ("[[1, 2], [3, 4]], shape: [k, m]", '"A" sets k to 3.'),
        ("[1, 2, 3], shape: [k, m]", "Nest its lists as in [[1, 2]]."),
        ("[1, 2, 3], shape: [2]", "Give 2 entries where it has 3."),
    ],
)
def test_an_input_must_have_its_stated_shape(b, remedy):
    fields = "inputs:\n  A: {value: [[1, 2, 3]], shape: [1, k]}\n  b: {value: %s}\nlet: {r: sum(b)}"
    assert worked(fields % "[1, 2, 3], shape: [k]")["r"] == 6
    with pytest.raises(SolveError) as raised:
        formula(fields % b)
    assert raised.value.fix == remedy
