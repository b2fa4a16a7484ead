"""Seeded formulas: true ones pass, slips are caught, and rubbish raises nothing."""

import math
from random import Random

from tests.course.checks.checking import faults
from tests.running import fuzzed

RUNS = fuzzed(2000)

# Each form is its TeX and the same sum in Python's floats. a, b, c are whole; x, y are not.
FORMS = [
    ("(#a-#b)/#c", lambda a, b, c, x, y: (a - b) / c),
    (r"\frac{#a+#b}{#c}", lambda a, b, c, x, y: (a + b) / c),
    (r"#a \times #b + #c", lambda a, b, c, x, y: a * b + c),
    (r"e^{#c}", lambda a, b, c, x, y: math.exp(c)),
    (r"\frac{1}{1 + e^{-#x}}", lambda a, b, c, x, y: 1 / (1 + math.exp(-x))),
    (r"-#x \times #y", lambda a, b, c, x, y: -x * y),
    (r"#x - #y", lambda a, b, c, x, y: x - y),
    (r"\sqrt{#a^2 + #b^2}", lambda a, b, c, x, y: math.hypot(a, b)),
    (r"\sqrt{#x}", lambda a, b, c, x, y: math.sqrt(x)),
    (r"-\ln(#x)", lambda a, b, c, x, y: -math.log(x)),
    (r"\log_2 #a", lambda a, b, c, x, y: math.log2(a)),
]
SETTINGS = [
    "SUM SIGN RESULT",
    r"z = \frac{x - \mu}{\sigma} = SUM SIGN RESULT",
    r"\begin{aligned} f(x) &= SUM \\ &SIGN RESULT \end{aligned}",
]


def true_claim(random):
    """A formula that lacks its result, and the result. Decimals are printed rounded."""
    tex, function = random.choice(FORMS)
    whole = [random.randint(2, 40), random.randint(2, 40), random.randint(2, 6)]
    decimal = [random.uniform(0.1, 3), random.uniform(0.1, 3)]
    printed = [*map(str, whole), *(f"{x:.2f}" for x in decimal)]
    for name, text in zip("abcxy", printed, strict=True):
        tex = tex.replace(f"#{name}", text)
    value = function(*whole, *decimal)
    exact = value == round(value)
    result = str(round(value)) if exact else f"{value:.{random.choice((2, 3))}f}"
    sign = "=" if exact else random.choice(("=", r"\approx"))
    return random.choice(SETTINGS).replace("SUM", tex).replace("SIGN", sign), result


def slipped(result, random):
    """A wrong digit, a lost sign, two digits swapped or a factor of ten."""
    digits = [index for index, character in enumerate(result) if character.isdigit()]
    while True:
        text, at, other = list(result), random.choice(digits), random.choice(digits)
        slip = random.randrange(4)
        if slip == 0:
            text[at] = str(random.randrange(10))
        elif slip == 1:
            text[at], text[other] = text[other], text[at]
        value = float("".join(text)) * (1, 1, -1, 10)[slip]
        if value != float(result):
            return f"{value:.{len(result.partition('.')[2])}f}"


def test_true_claims_raise_no_alarm():
    random = Random(1)
    for _ in range(RUNS):
        formula, result = true_claim(random)
        assert faults(formula.replace("RESULT", result)) == []


def test_at_least_95_percent_of_slips_are_caught():
    """Every slip counts, even one so small that rounded operands could explain it."""
    random, caught = Random(2), 0
    for _ in range(RUNS):
        formula, result = true_claim(random)
        caught += bool(faults(formula.replace("RESULT", slipped(result, random))))
    print(f"caught {caught} of {RUNS}")
    assert caught >= 0.95 * RUNS


PIECES = r"""
0 1 2 9 10 0.5 .25 0.0 1{,}000 1\,000 99999 1e5 ٣ ² e \pi x + - - \times \cdot / ^ ^ _ ! = = =
\approx < , ; . & \\ ( ) ( ) { } { } [ ] | \frac \sqrt \ln \log \exp \tanh \max \binom \lfloor
\rfloor \% % \quad \left \boxed \unchecked \text{and} \begin{aligned} \end{aligned} \
\times10^{999}
"""


def test_no_formula_raises():
    random, pieces, judged = Random(3), [*PIECES.split(), " ", "\n"], 0
    for _ in range(RUNS):
        formula, result = true_claim(random)
        tex = formula.replace("RESULT", result) if random.random() < 0.7 else "="
        for _ in range(random.randint(1, 3 if len(tex) > 1 else 12)):
            at = random.randint(0, len(tex))
            tex = tex[:at] + random.choice(pieces) + tex[at + random.randrange(2) :]
        judged += bool(faults(tex))
    assert judged > RUNS / 100, "the inputs no longer reach the arithmetic"
