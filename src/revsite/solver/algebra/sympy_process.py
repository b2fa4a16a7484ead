"""Asks SymPy, which runs in a process of its own so that it can be stopped.

`ask("integral", (2*x, x), (("x", ()),), 20)` gives `[x^2]`. The process starts at the first
question and serves all later ones, and each answer is remembered.
"""

import atexit
import json
import subprocess
import sys
import threading
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from importlib.util import find_spec
from multiprocessing import current_process
from typing import Any, TypeAlias

from revsite import limits
from revsite.solver.expressions.nodes import Call, Expression, Name, Number
from revsite.solver.numbers.exact import LimitError, checked, spend, too_many_digits
from revsite.solver.statement_and_errors import SolveError

Facts: TypeAlias = tuple[tuple[str, tuple[str, ...]], ...]
"""Each name, and what SymPy may assume of it, such as "positive"."""

_lock = threading.Lock()
# By the id of the process that started each, since a forked worker must not share its parent's.
_running: dict[int | None, "subprocess.Popen[str]"] = {}


def ask(
    job: str, operands: tuple[Expression, ...], facts: Facts, seconds: float
) -> list[Expression]:
    names = [name for name, _facts in facts]
    request = {
        "name": job,
        "operands": [_tree(each, names) for each in operands],
        "symbols": [each for _name, each in facts],
        "seconds": seconds,
    }
    reply = _reply(json.dumps(request))
    fix = "Write the result out as the formula, and confirm it with `check` where you can."
    if reply is None:
        raise SlowAlgebraError(f"SymPy did not finish {job}(...) in {seconds:g} seconds", fix)
    if isinstance(reply, str):
        raise SolveError(
            f"in {job}(...), SymPy {reply}", f"Check the formula and the ranges. {fix}"
        )
    return [_expression(tree, names, 0) for tree in reply]


class SlowAlgebraError(LimitError):
    """SymPy was stopped."""


@lru_cache(maxsize=1024)
def _reply(request: str) -> Any:
    """None if the process ended at its time limit."""
    with _lock:
        owner = current_process().pid
        process = _running.pop(owner, None)
        if process is None or process.poll() is not None:
            process = _start()
        assert process.stdin
        assert process.stdout
        line = ""
        try:
            with suppress(OSError):
                print(request, file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise ChildProcessError("SymPy could not be started\n  Install revsite again.")
            line = process.stdout.readline()
        finally:
            if line:
                _running[owner] = process
            else:
                _stop(process)
    return json.loads(line) if line else None


def _start() -> "subprocess.Popen[str]":
    worker = find_spec("revsite.solver.algebra.sympy_worker")
    assert worker
    assert worker.origin
    return subprocess.Popen(
        [sys.executable, "-P", worker.origin],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )


def _stop(process: "subprocess.Popen[str]") -> None:
    with suppress(OSError), process:
        process.kill()


@atexit.register
def _stop_own() -> None:
    if process := _running.pop(current_process().pid, None):
        _stop(process)


def _tree(expression: Expression, names: list[str]) -> list[Any]:
    if isinstance(expression, Name):
        return ["name", names.index(expression.cell)]
    if isinstance(expression, Call):
        return [expression.operation, *[_tree(each, names) for each in expression.operands]]
    if isinstance(expression.value, float):
        return ["float", float(expression.value)]
    return ["number", *map(str, expression.value.as_integer_ratio())]


def _expression(tree: list[Any], names: list[str], depth: int) -> Expression:
    spend(1)
    if depth > limits.EXPRESSION_DEPTH:
        raise LimitError("SymPy's result is too long to print", "Use a shorter formula.")
    match tree:
        case ["name", index]:
            return Name(names[index])
        case ["float", value]:
            return Number(checked(value))
        case ["number", top, bottom]:
            if max(len(top), len(bottom)) > limits.DIGITS:
                raise too_many_digits()
            return Number(Fraction(int(top), int(bottom)))
    return Call(tree[0], tuple([_expression(each, names, depth + 1) for each in tree[1:]]))
