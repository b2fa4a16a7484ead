"""An expression as a graph with one node per operation. It does not depend on the numbers."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count

from msgspec import Struct

from revsite import i18n, limits
from revsite.decimal_marks import in_text
from revsite.fields import Path
from revsite.solver.expressions import tex
from revsite.solver.expressions.evaluation import (
    bind,
    evaluate,
    finished,
    names_in,
    rewrite,
    slope_rule,
    substitute,
)
from revsite.solver.expressions.nodes import Call, Expression, Name, Number, number
from revsite.solver.expressions.parsing import parse
from revsite.solver.expressions.tex import symbol, symbol_piece
from revsite.solver.field_types import at
from revsite.solver.numbers.exact import LimitError
from revsite.solver.numbers.formatting import show, superscript
from revsite.solver.operations.table import OPERATIONS
from revsite.solver.statement_and_errors import SolveError

CHOICES = ("min", "max", "relu", "abs")
_SIGNS = {"add": "+", "subtract": "−", "multiply": "×", "divide": "÷", "negative": "×(−1)"}
_LABELS = _SIGNS | {"power": "pow", "log": "ln", "relu": "ReLU", "sigmoid": "σ", "sqrt": "√"}


class Use(Struct, frozen=True):
    """`source` as the operand at `position` of `node`, which has that `slope` in it."""

    source: str
    node: str
    position: int
    slope: Expression


class Gate(Struct, frozen=True, cache_hash=True):
    """A node that computes. Its operands are other nodes or constants."""

    name: str
    call: Call
    label: str
    uses: tuple[Use, ...]
    path: Path


@dataclass(frozen=True, eq=False)
class Wiring:
    """`gates` are in forward order. `uses` lists each node's, left to right as written.

    A problem's variants share one, so what follows from it alone is remembered by its identity.
    """

    gates: tuple[Gate, ...]
    uses: dict[str, list[Use]]


@lru_cache(maxsize=256)
def wire(
    expr: str, let: tuple[tuple[str, str], ...], inputs: tuple[str, ...], output: str
) -> Wiring:
    known = dict.fromkeys(inputs)
    written: list[tuple[str, Expression, Path]] = []
    for name, text in let:
        with at("let", name):
            if name in known:
                raise SolveError(f'"{name}" is already an input', "Give this node another name.")
            written.append((name, bind(parse(text), known), ("let", name)))
        known[name] = None
    with at("expr"):
        last = bind(parse(expr), known) if expr else Name(let[-1][0])
    if not written or last != Name(written[-1][0]):
        if output in known:
            raise SolveError(f'"{output}" is already in use', "Choose another name.", ("output",))
        spare = chain("fL", (f"f{index}" for index in count(1)))
        output = output or next(name for name in spare if name not in known)
        written.append((output, last, ("expr",)))
    wirer = _Wirer({*known, output})
    for name, expression, path in written:
        with at(*path):
            if not isinstance(expression, Call) or not names_in(expression):
                fix = "A node needs an operation on an input. Put plain numbers in `inputs`."
                raise SolveError(f'"{name}" has nothing to work out', fix)
            wirer.node(expression, path, name)
    return wirer.finish()


class _Wirer:
    def __init__(self, taken: set[str]) -> None:
        letters = chain("abcdghkmnpqrstuv", (f"n{index}" for index in count(1)))
        self.names = (name for name in letters if name not in taken)
        self.gates: dict[str, Gate] = {}
        self.shared: dict[Call, str] = {}

    def node(self, expression: Expression, path: Path, name: str = "") -> Expression:
        if isinstance(expression, Name):
            return expression
        if not names_in(expression):
            if hasattr(finished(evaluate(expression, {})), "__len__"):
                raise SolveError("a graph works on single numbers", "Use a `formula` for arrays.")
            return expression
        assert isinstance(expression, Call)
        operation, operands = expression.operation, expression.operands
        if not OPERATIONS[operation].slopes or (operation == "normal_cdf" and operands[1:]):
            fix = "Use a `formula` problem, which needs no derivatives."
            raise SolveError(f"a graph cannot take the gradient of {operation}", fix)
        if len(operands) > limits.EXPRESSION_DEPTH or len(self.gates) > limits.CELLS // 5:
            raise LimitError("this graph has too many nodes", "Use a shorter expression.")
        if len(operands) == 1 < len(OPERATIONS[operation].slopes):
            raise SolveError(f"{operation} needs two arguments here", "Add the other.")
        sources = [self.node(operand, path) for operand in operands]
        while len(sources) > 2:
            sources[:2] = [self.node(Call(operation, tuple(sources[:2])), path)]
        call = Call(operation, tuple(sources))
        if not name and call in self.shared:
            return Name(self.shared[call])
        self.shared[call] = name = name or next(self.names)
        uses = tuple(
            Use(source.cell, name, position, slope(call, position, Name(name)))
            for position, source in enumerate(sources)
            if isinstance(source, Name)
        )
        self.gates[name] = Gate(name, call, _label(call), uses, path)
        return Name(name)

    def finish(self) -> Wiring:
        gates = tuple(self.gates.values())
        uses: dict[str, list[Use]] = {}
        waiting = list(reversed(gates[-1].uses))
        while waiting:
            use = waiting.pop()
            if use.source not in uses and use.source in self.gates:
                waiting += reversed(self.gates[use.source].uses)
            uses.setdefault(use.source, []).append(use)
        for gate in reversed(gates[:-1]):
            if gate.name not in uses:
                fix = "Use it in `expr` or in a later node, or remove it."
                raise SolveError(f'"{gate.name}" does not lead to the output', fix, gate.path)
        return Wiring(gates, uses)


@i18n.cached(4096)
def node_tex(expression: Expression) -> str:
    return tex.tex(expression, lambda name: symbol_piece(symbol(name)))


def equation(gate: Gate) -> str:
    return f"{symbol(gate.name)} = {node_tex(gate.call)}"


def slope(call: Call, position: int, output: Name) -> Expression:
    """The local derivative of `call` by its operand at `position`, from the table."""
    meanings = dict(zip("ab", call.operands, strict=False)) | {"y": output}
    return rewrite(substitute(slope_rule(call.operation, position), meanings), _simplified)


def _simplified(part: Expression) -> Expression:
    """Tidies the power rule for a constant exponent: 2·x^(2 − 1) is written 2·x."""
    match part:
        case Call("subtract", (Number(a), Number(b))):
            return Number(a - b)
        case Call("power", (base, Number(1))):
            return base
        case Call("power", (_, Number(0))):
            return number(1)
        case Call("multiply", (Number(0), _)):
            return number(0)
    return part


def _label(call: Call) -> str:
    """A constant operand is folded into the label: +1, ×2, 1/x, x²."""
    operation = call.operation
    label = _LABELS.get(operation, operation)
    if all(isinstance(operand, Name) for operand in call.operands):
        return label
    first = isinstance(call.operands[0], Name)
    value = evaluate(call.operands[first], {})
    plain = in_text(show(value).text)
    constant = f"({plain})" if value < 0 else plain
    if operation == "power":
        if first and value == int(value):
            return "x" + superscript(int(value))
        return f"x^{constant}" if first else f"{constant}ˣ"
    if operation not in _SIGNS:
        return f"{label}(x, {plain})" if first else f"{label}({plain}, x)"
    if first or operation in ("add", "multiply"):
        return label + constant
    return f"{plain}/x" if operation == "divide" else f"{plain}−x"
