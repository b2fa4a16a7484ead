"""Random expressions that are defined and smooth almost everywhere, and Python's value of them."""

import math

FORMS = [
    "({} + {})", "({} - {})", "({} * {})", "({} / ({}**2 + 1))", "min({}, {})", "max({}, {})",
    "(-{})", "({})**2", "({})**3", "relu({})", "abs({})", "sigmoid({})", "tanh({})", "sin({})",
    "cos({})", "exp(tanh({}))", "log(({})**2 + 0.5)", "sqrt(({})**2 + 1)", "(3 - {})", "({} / 3)",
    "(({})**2 + 1)**tanh({})",
]  # fmt: skip
PYTHON = vars(math) | {"relu": lambda z: max(z, 0), "sigmoid": lambda z: (1 + math.tanh(z / 2)) / 2}


def expression(random, depth):
    if not depth:
        return random.choice("xyz")
    form = random.choice(FORMS)
    return form.format(
        *(expression(random, random.randrange(depth)) for _ in range(form.count("{}")))
    )


def graph(random):
    inputs = {name: random.choice([-1, 1]) * random.randint(10, 250) / 100 for name in "xyz"}
    return {"kind": "graph", "expr": expression(random, 5), "inputs": inputs}


def python_value(text, inputs):
    return eval(text, PYTHON | inputs)
