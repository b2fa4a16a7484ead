"""A problem of every kind, and what various students would type for it.

The students do their arithmetic with the solver, so that the browser's marking is held to
something other than itself.
"""

from fractions import Fraction
from functools import cache

from revsite.course.model import walk
from revsite.course.reader import read_page
from revsite.solver import solve
from revsite.solver.expressions.evaluation import evaluate
from revsite.solver.expressions.nodes import Number
from revsite.solver.numbers import formatting
from revsite.solver.statement_and_errors import Conventions
from revsite.solver.variants import generate
from revsite.solver.worksheet import reworked_answers
from revsite.solver.worksheet.model import Mistake
from revsite.solver.worksheet.reworked_answers import asked_in

PROBLEMS = {
    "review": "kind: graph\nexpr: x*y*min(x/y, x)\ninputs: {x: 3, y: 2}",
    "neuron": "kind: graph\nexpr: relu(w1*x1 + w2*x2 + b)\n"
    "inputs: {w1: 1, x1: 2, w2: 0.5, x2: 1, b: 1}",
    "sig": "kind: graph\nexpr: 1/(1 + exp(-(w0*x0 + w1*x1 + w2)))\n"
    "inputs: {w0: 2, x0: -1, w1: -3, x1: -2, w2: -3}",
    "layers": "kind: dense\nsizes: [7, 9, 3]\nbatch: 5",
    "sm": "kind: softmax\nlogits: [1, 2]\ntarget: [1, 0]",
    "and_gate": "kind: perceptron\nx: [[0, 0], [0, 1], [1, 0], [1, 1]]\ny: [0, 0, 0, 1]\n"
    "w: [0, 0]\nb: 0\nrate: 1",
    "gd": "kind: descent\nx: [1, 2]\ny: [2, 4]\nw: 0\nb: 0\nrate: 0.1",
    "net": "kind: network\nx: [[1, 2]]\ntarget: [1]\nrate: 0.1\nlayers:\n"
    "  - {W: [[0.5, -1], [1, 2]], b: [0, 1], activation: relu}\n"
    "  - {W: [[1], [-0.5]], b: [0.5], activation: sigmoid}",
    "edges": "kind: conv\nimage: [[1, 2, 0], [0, 1, 3], [2, 1, 1]]\nkernel: [[1, 2], [0, -1]]\n"
    "stride: 2\npadding: 1",
    "pooled": "kind: pool\nimage: [[1, 3, 2, 0], [4, 2, 1, 5], [0, 1, 7, 2], [3, 2, 1, 6]]\n"
    "size: 2\nstride: 2\nmode: max",
    "stack": "kind: cnn\ninput: [32, 32, 3]\nlayers:\n"
    "  - {type: conv, filters: 8, size: 3, padding: 1}\n  - {type: pool, size: 2, stride: 2}\n"
    "  - {type: dense, units: 10}",
    "axes": "kind: shape\nop: broadcast\na: [4, 1, 3]\nb: [5, 1]",
    "score": "kind: formula\ninputs: {x: 8, mu: 2, sigma: 3}\n"
    "let: {d: x - mu, z: d/sigma, q: z^2/2, p: exp(-q), surprise: -ln(p)}\nask: [p, surprise]\n"
    "vary: {x: 5..9, mu: 1..4, sigma: 2..6}",
    "length": "kind: formula\ninputs: {v: [3, -4, 1]}\n"
    "let: {n: norm(v), u: v/n, half: n/2}\nask: [u, half]\nvary: {v: -4..4}",
}


def block(name, extra=""):
    return f"```problem\nid: {name}\n{PROBLEMS[name]}\n{extra}\n```\n"


def solved(text):
    """The sheets of the page's first problem: as written, then each variant."""
    page = read_page("page.md", text.encode())
    assert not page.diagnostics
    statement = next(walk(page.body)).statement
    conventions = Conventions()
    return [solve.solve(statement, conventions), *generate.variants(statement, conventions)]


@cache
def sheets(name):
    return solved(block(name))


def typed(sheet, values):
    """`values` by box, as a student writes them: rounded to the places asked."""
    texts = {}
    for name in reworked_answers.asked(sheet) & values.keys():
        entry = values[name]
        text = repr(float(formatting.rounded(entry, sheet.places))).removesuffix(".0")
        hidden = 0 < abs(entry) < 10**-sheet.places / 2
        texts[name] = f"{float(entry):.2e}" if hidden else text
    return texts


def careful(sheet):
    return typed(sheet, {name: cell.value for name, cell in sheet.cells.items()})


def rounding(sheet):
    return typed(sheet, reworked_answers.rounded(sheet))


def rounding_some(sheet, rounds):
    """A student who carries a rounded value, asked for or not, whenever `rounds()` says so."""
    values = {}
    for name, cell in sheet.cells.items():
        value = cell.value if cell.expression is None else evaluate(cell.expression, values)
        carried = cell.expression is not None and rounds()
        values[name] = formatting.rounded(value, sheet.places) if carried else value
    return typed(sheet, values)


def slips(sheet):
    """For each step with a box for a number: its index, and the entries of a student who gets
    that box wrong and carries on without another error."""
    for index, step in enumerate(sheet.steps):
        names = [ask.rows[0][0] for ask in step.asks if ask.form != "yes_no"]
        name = next(iter(names), "")
        if not name:
            continue
        right = round(sheet.cells[name].value)
        wrong = Number(Fraction(right + max(2, abs(right) // 50)))
        entries = typed(
            sheet, reworked_answers.mistaken(sheet, Mistake("", "", (), {name: wrong}, ""))
        )
        if entries.keys() == careful(sheet).keys():
            yield index, entries


def mistaken(sheet):
    """Each known mistake that shows in an answer, with the entries of a student who makes it."""
    right = careful(sheet)
    for mistake in sheet.mistakes:
        entries = typed(sheet, reworked_answers.mistaken(sheet, mistake))
        gaps = [abs(float(entries[box]) - float(right[box])) for box in entries]
        if entries.keys() == right.keys() and max(gaps) > 5 * 10**-sheet.places:
            yield mistake, entries


def steps_asked(sheet):
    return [index for index, step in enumerate(sheet.steps) if asked_in(step)]


def boxes(sheet, step):
    return asked_in(sheet.steps[step])
