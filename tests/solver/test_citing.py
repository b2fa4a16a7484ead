import math
from fractions import Fraction
from pathlib import Path

import pytest

from revsite.solver import solve as problems
from revsite.solver.statement_and_errors import Conventions, SolveError
from revsite.solver.worksheet import cited_values, reworked_answers
from tests.solver.stating import EXAMPLES, every_version, results, solve, state, value

SHEETS = {name: solve(problem) for name, problem in EXAMPLES.items()}
P = 1 / (1 + math.e)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("overshoot.w - overshoot.inputs.w", 5),
        ("sigmoid.z + sigmoid.grad.z", 1 + P * (1 - P)),
        ("sigmoid(sigmoid.z)", 1 - P),
        ("one_hot.probs[0] + one_hot.probs.1", 1),
        ("folded.layers[1].weights[0]", 10),
        ("prod(folded.layers.0.weights)", 72),
        ("xor.output.T[0, 1]", 1),
        ("gate.converged + gate.first_epoch[3].w[0]", 1.1),
        ("largest.inputs.size + largest.output.size", 6),
        ("2^3^2 - -2^2", 516),
        ("2 × 3 − 4² ÷ 8", 4),
        ("6×10²³", 6e23),
        ("2³² + 2¹⁰", 4_294_968_320),
        ("-5×10⁻²", -0.05),
        ("7 % -3 + 7%4", 1),
        ("010 + .5e1", 15),
        ("log(1000, 10) + ln(e) + log2(8)", 7),
        ("factorial(5) + nCr(5, 2) + nPr(5, 2) + gcd(12, 18)", 156),
        ("normal_cdf(1.96)", 0.9750021049),
        ("round(2.5) + round(-0.125, 2)", 2.87),
        ("cdist([[0, 0]], [[3, 4], [1, 0]]).sum()", 6),
        ("softmax([1000, 1001])[0]", P),
        ("0.999^5000", 0.00672111196),
    ],
)
def test_what_can_be_cited(expression, expected):
    assert float(value(expression, **SHEETS)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("branching.no_branch_sum.grad.x", 3),
        ("branching.wrong_winner.grad.x", 9),
        ("branching.no_swap.grad.a", 6),
        ("branching.lost_sign.grad.y", 9),
        ("folded.no_bias.params", 7 * 9 + 9 * 3),
        ("folded.transposed.layers[0].weights[0]", 9),
        ("one_hot.log10.loss", -math.log10(P)),
        ("one_hot.wrong_class.loss", -math.log(1 - P)),
        ("huge.log10.loss", 1000 / math.log(10)),
        ("gate.update_sign.first_epoch[0].b", 0.1),
        ("gate.zero_is_negative.first_epoch[0].predicted", 0),
        ("overshoot.update_sign.w", -5),
        ("mean_loss.other_loss.dw", -18),
        ("training.transposed.layers[0].net[0, 1]", -4),
        ("training.no_bias.layers[0].net[0, 0]", 2.5),
        ("strided.flipped_kernel.output[0, 0]", 3 * 1 + 1 * 2 + 5 * 1 - 1),
        ("strided.no_padding.shape[0]", 1),
        ("largest.other_mode.output[0, 0]", 4),
        ("stack.no_bias.layer_params[0]", 600),
        ("stack.no_channels.layer_params[0]", 208),
        ("permuted.inverse_order.shape[1]", 640),
        ("throw.radians.up", 20 * math.sin(35)),
        ("spread.no_root.s", 14 / 3),
    ],
)
def test_what_known_mistakes_give(name, expected):
    cited = name.replace(".", ".mistakes.", 1)
    assert float(value(cited, **SHEETS)) == pytest.approx(expected)


@pytest.mark.parametrize("name", EXAMPLES)
def test_two_mistakes_change_an_answer_in_each_example(name):
    telling = set()
    for sheet in every_version(name):
        for mistake in sheet.mistakes:
            wrong = reworked_answers.mistaken(sheet, mistake)
            for cell in reworked_answers.asked(sheet) & wrong.keys():
                if wrong[cell] != sheet.cells[cell].value:
                    telling.add(mistake.name)
    assert len(telling) >= 2


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_listed_name_can_be_cited(name):
    for cited, expected in cited_values.names(SHEETS[name]).items():
        assert str(value(f"{name}.{cited}", **SHEETS)) == str(expected)


@pytest.mark.parametrize(
    ("expression", "message", "fix"),
    [
        ("one_hot.los", 'no result called "one_hot.los"', '"one_hot.loss"'),
        ("onehot.loss", 'no problem called "onehot"', '"one_hot"'),
        ("one_hot", "no result called", "one_hot.probs"),
        ("one_hot.mistakes.log1.loss", "no result", '"one_hot.mistakes.log10.loss"'),
        ("gate.mistakes.update_sign.epochs_run", "has no value", "followed"),
        ("gate.mistakes.update_sign.w", "has no value", "followed"),
        ("one_hot.probs[2]", "cannot take this index", "from 0"),
        ("sqtr(2)", 'no function called "sqtr"', '"sqrt"'),
        ("2x", "cannot read", "2*x"),
        ("1,5", "cannot read", "point"),
        ("5!", "no meaning", "factorial"),
        (r"\frac{1}{2}", "no meaning", "not as TeX"),
        ("sin(1, 2)", "given 2 arguments", "takes 1"),
        ("sum([1], axes=0)", 'cannot take "axes"', "axis"),
        ("[1, 2] + [1, 2, 3]", "do not broadcast", "@"),
        ("sqrt(-4)", "not negative, not −4", ""),
        ("tan(pi/2)", "division by zero", ""),
        ("inv([[1, 2], [2, 4]])", "singular", ""),
        ("eigvals([[0, 1], [-1, 0]])", "complex", ""),
        ("exp(1000)", "too large", ""),
        ("inf", "not a finite number", ""),
        ("__import__('os')", "no function called", ""),
        ("(1).__class__", "cannot read", ""),
    ],
)
def test_faults_say_what_to_do(expression, message, fix):
    with pytest.raises(SolveError, match=message) as refusal:
        value(expression, **SHEETS)
    assert fix in refusal.value.fix


def test_a_problem_cites_its_own_names_bare():
    sheet = SHEETS["overshoot"]
    assert cited_values.evaluate("w + inputs.w + rate + gate.b", SHEETS, sheet) == Fraction("5.2")


def test_keywords_and_functions_are_ordinary_names():
    let = {"sum": "lambda + in", "e": "sum([sum, 1])", "pi": "e^2"}
    assert results({"kind": "formula", "inputs": {"lambda": 1, "in": 2}, "let": let})["pi"] == 16


def test_the_course_conventions_apply_unless_the_problem_says_otherwise():
    course = Conventions(product="Wx", bias="separate", places=4)
    problem = {"kind": "dense", "sizes": [7, 9], "batch": 5}
    layer = {"input": [7, 5], "weights": [9, 7], "bias": [9], "output": [9, 5], "params": 72}
    assert results(problem, course)["layers"] == [layer]
    assert results(problem | {"bias": "folded"}, course)["layers"][0]["weights"] == [9, 8]
    assert solve(EXAMPLES["one_hot"], course).places == 4


def faults(name, expect):
    return problems.confirm(state(EXAMPLES[name] | {"expect": expect}), SHEETS[name])


@pytest.mark.parametrize(
    ("name", "expect"),
    [
        ("one_hot", {"loss": "1.313", "exp": ["2.7", "7"], "probs[1]": "7.3e-1"}),
        ("sigmoid", {"grad": {"x0": "0.39"}, "grad.w1": "−0.39"}),
        ("thirds", {"value": "47/3"}),
        ("gate", {"converged": "true", "epochs_run": 6, "first_epoch.0.b": "-0.1"}),
        ("folded", {"output": [5, 3], "layers.0.weights": "8x9"}),
    ],
)
def test_expect_confirms_to_the_digits_typed(name, expect):
    assert faults(name, expect) == []


def test_expect_reports_every_figure_that_is_wrong():
    found = faults("one_hot", {"loss": "1.310", "exp": ["2.72", "7.38"], "probs": [1], "los": 1})
    assert [fault.path[1:] for fault in found] == [("loss",), ("exp", 1), ("probs",), ("los",)]
    assert "1.313262" in found[0].message
    assert '"loss"' in found[3].fix


def test_the_manual_lists_every_mistake():
    pages = (Path(__file__).parents[2] / f"docs/{x}.md" for x in ("problems", "neural-networks"))
    manual = "".join(page.read_text("utf-8") for page in pages)
    sections = {part.split("\n")[0]: part for part in manual.split("\n## ")}
    for sheet in SHEETS.values():
        for mistake in sheet.mistakes:
            assert f"`{mistake.name}`" in sections[sheet.kind]


@pytest.mark.parametrize(
    ("expression", "fix"),
    [
        ("20% + 5", "as 0.2"),
        ("100 - 20 % - 5", "as 0.2"),
        ("sum([1,000, 2,000])", "commas out"),
        ("[[1, 2], [3, 4]]^-1", "inv(A)"),
        ("eye(2)⁻¹", "calculator"),
    ],
)
def test_what_would_give_another_number_than_was_meant_is_refused(expression, fix):
    with pytest.raises(SolveError) as refusal:
        value(expression)
    assert fix in refusal.value.fix
