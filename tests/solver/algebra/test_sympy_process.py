"""SymPy starts only when it is needed, is asked no more than it must be, and can be stopped."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from revsite import limits
from revsite.solver.algebra import sympy_process
from revsite.solver.expressions.parsing import parse
from revsite.solver.statement_and_errors import SolveError
from tests.content.bundled import CONTENT
from tests.solver.stating import fresh, results

SOLVE = """import sys
from revsite.cli import main
main(["solve", sys.argv[1], "--variants"], standalone_mode=False)
from revsite.solver.algebra import sympy_process
print("sympy" in sys.modules, bool(sympy_process._running))"""


def worked(expression):
    return results({"kind": "formula", "vars": "x", "let": {"F": expression}})["F"]


def test_derivatives_and_checks_need_no_sympy():
    page = CONTENT / "04-questions/04-gradient-formulas.md"
    done = subprocess.run(
        [sys.executable, "-c", SOLVE, page], capture_output=True, encoding="utf-8"
    )
    assert done.stdout.split()[-2:] == ["False", "False"]


def test_variants_share_an_integral():
    before = sympy_process._reply.cache_info().misses
    variants = fresh(
        "{kind: formula, vars: x, inputs: {a: 2, b: 3}, let: {F: 'integral(a*x*cos(b*x), x)'}, "
        "vary: {a: 1..9, b: 1..9}}"
    )
    assert len({sheet.cells["F"].value.text for sheet in variants}) == 20
    assert sympy_process._reply.cache_info().misses - before == 1


def test_numbers_that_the_general_result_fails_for_are_asked_again():
    problem = (
        "{kind: formula, vars: x, inputs: {a: 1, b: B}, let: {F: 'integral(exp((a - b)*x), x)'}}"
    )
    assert [results(problem.replace("B", b))["F"] for b in "31"] == ["-exp(-2*x)/2", "x"]


@pytest.mark.parametrize(
    ("expression", "wrong"),
    [
        ("integral(2*x, x)", "1.001*x^2"),
        ("integral(2*x, x, 0, 3)", "9.2"),
        ("limit(sin(x)/x, x, 0)", "1.001"),
        ("taylor(exp(x), x, 0, 0)", "2"),
        ("roots(x - 2, x)", "2.001"),
        ("simplify(x + x)", "2.001*x"),
    ],
)
def test_a_wrong_result_is_refused(monkeypatch, expression, wrong):
    monkeypatch.setattr(sympy_process, "ask", lambda *_: [parse(wrong)])
    with pytest.raises(SolveError, match="could not be confirmed"):
        worked(expression)


def test_a_long_computation_is_stopped_from_a_thread_and_the_next_one_works(monkeypatch):
    with ThreadPoolExecutor(1) as pool:
        with monkeypatch.context() as patch:
            patch.setattr(limits, "ALGEBRA_SECONDS", 0.2)
            with pytest.raises(SolveError, match=r"did not finish factor\(...\) in 0.2 seconds"):
                pool.submit(worked, "factor((x/5)^400 + (x/5)^7 + 1)").result()
        assert pool.submit(worked, "integral(5*x^4, x)").result() == "x^5"


@pytest.mark.skipif(sys.platform != "linux", reason="Builds fork only on Linux.")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_has_a_sympy_of_its_own():
    assert worked("integral(6*x^5, x)") == "x^6"
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        theirs = pool.submit(worked, "integral(7*x^6, x)")
        assert worked("integral(8*x^7, x)") == "x^8"
        assert theirs.result() == "x^7"
