"""A seeded course of varied prose, lists, tables and code, with two formulas a card."""

import random
from pathlib import Path

WORDS = """the a of each every gradient weight layer sample batch loss error rate model input output
matrix vector norm mean variance prior posterior kernel window stride feature label class score
grows shrinks follows bounds predicts scales centres sums averages depends moves updates controls
small large sparse dense linear convex smooth random hidden final first next when while because
and but so then only never always often roughly exactly training testing held-out noisy"""
SYMBOLS = [*"abcfghkmnpquvwxyz", r"\alpha", r"\beta", r"\theta", r"\sigma", r"\mu", r"\lambda"]
FORMS = [
    r"{a}_{{{i}}} = {n} {b} + {c}",
    r"\frac{{{a} + {n}}}{{{b}^{i}}}",
    r"\sum_{{i=1}}^{{{n}}} {a}_i {b}_i",
    r"\sqrt{{{a}^2 + {n} {b}^2}}",
    r"\frac{{\partial {a}}}{{\partial {b}_{{{n}}}}}",
    r"e^{{-{n} {a}}} \le {b}",
    r"\|{a} - {n} {b}\|_{i}",
    r"p({a} \mid {b}_{{{n}}})",
    r"\log({n} + {a}) - {b} {c}",
    r"{a} \in \mathbb{{R}}^{{{n} \times {i}}}",
]
COMMON = ["x", "w", r"\sigma(z)", r"\eta", "n", r"\hat{y}", r"w^\top x + b", r"\lambda"]
PAGES_A_SECTION = 20


class Writer:
    def __init__(self, seed: int, maths: bool = True) -> None:
        self.random = random.Random(seed)
        self.formulas: list[str] = []
        self._maths = maths
        self._words = WORDS.split()

    def words(self, least: int, most: int) -> str:
        return " ".join(self.random.choices(self._words, k=self.random.randint(least, most)))

    def sentence(self) -> str:
        mark = self.random.choice(["", "", "", "*", "**", "`"])
        return f"{self.words(3, 7).capitalize()} {mark}{self.words(1, 2)}{mark} {self.words(1, 6)}."

    def formula(self, delimiter: str = "$") -> str:
        if not self._maths:
            return self.words(2, 3)
        a, b, c = self.random.sample(SYMBOLS, 3)
        numbers = {"i": self.random.randint(2, 9), "n": self.random.randint(2, 99)}
        tex = self.random.choice(FORMS).format(a=a, b=b, c=c, **numbers)
        self.formulas.append(self.random.choice(COMMON) if self.random.random() < 0.1 else tex)
        return f"{delimiter}{self.formulas[-1]}{delimiter}"

    def extra(self) -> str:
        name, size = self.random.choice("abcxyz"), self.random.randint(2, 500)
        rows = "".join(f"| {self.words(1, 2)} | {self.words(2, 4)} |\n" for _ in range(3))
        code = f"{name} = np.zeros(({size}, 3))\nprint({name}.mean(axis=0))  # {self.words(2, 4)}"
        bullets = "".join(f"- {self.sentence()}\n" for _ in range(3))
        choices = [
            bullets,
            f"| Term | Meaning |\n|---|---|\n{rows}",
            f"```python\n{code}\n```\n",
            "",
        ]
        return self.random.choices(choices, [10, 5, 5, 80])[0]

    def card(self) -> str:
        question = f"Q: {self.words(3, 6).capitalize()} {self.formula()} {self.words(2, 5)}?"
        if self.random.random() < 0.2:
            answer = f"A: {self.sentence()}\n\n{self.formula('$$')}"
        else:
            answer = f"A: {self.sentence()} It is {self.formula()} {self.words(1, 5)}."
        return f"{question}\n\n{answer}\n\n{self.extra()}\n"

    def page(self, number: int, cards: int) -> str:
        text = f"---\ntitle: Topic {number}\n---\n\n"
        for card in range(cards):
            if card % 10 == 0:
                prose = " ".join(self.sentence() for _ in range(3))
                text += f"## {self.words(2, 4).capitalize()}\n\n{prose}\n\n"
            text += self.card()
        return text


def pages(count: int, cards: int, maths: bool = True, seed: int = 1) -> dict[str, str]:
    writer = Writer(seed, maths)
    made = {
        f"part{number // PAGES_A_SECTION}/topic{number}.md": writer.page(number, cards)
        for number in range(count)
    }
    assert len(set(writer.formulas)) >= 0.85 * len(writer.formulas) or count * cards > 10_000
    return made


def problem_pages(count: int, each: int = 10) -> dict[str, str]:
    """The exam's three problem types in turn, each with its 20 variants."""
    kinds = [
        "kind: graph\nexpr: x*y*min(x/y, x)\ninputs: {{x: {n}, y: 2}}",
        "kind: dense\nsizes: [{n}, 9, 3]\nbatch: 5",
        "kind: softmax\nlogits: [1, {n}]\ntarget: [1, 0]",
    ]
    made: dict[str, str] = {}
    for number in range(count):
        fields = kinds[number % 3].format(n=number % 7 + 2)
        name = f"problems{number // each}.md"
        made[name] = made.get(name, "") + f"```problem\nid: p{number}\n{fields}\n```\n\n"
    return made


def formula_pages(count: int, each: int = 10) -> dict[str, str]:
    """Four-step problems, each with constants of its own and 20 variants."""
    problems = [
        f"""```problem
id: p{number}
kind: formula
inputs: {{u: 3, a: 2, t: 4, m: 5}}
let:
  v: u + a*t
  s: u*t + a*t^2/2 + {number + 1}
  E: m*v^2/2
  F: (E - {number + 1})/s
vary: {{u: 1..20, a: 1..9, t: 2..12, m: 2..40}}
```

"""
        for number in range(count)
    ]
    starts = range(0, count, each)
    return {f"problems{at // each}.md": "".join(problems[at : at + each]) for at in starts}


def pysell_quiz(count: int) -> str:
    """The same questions for pySELL, which draws five sets of numbers for each."""
    return "LANG en\nTITLE Benchmark\nAUTHOR Benchmark\n" + "".join(
        f'''
QUESTION Problem {number}
"""
import random
u, a = random.randint(1, 20), random.randint(1, 9)
t, m = random.randint(2, 12), random.randint(2, 40)
v = u + a*t
s = u*t + a*t**2/2 + {number + 1}
E = m*v**2/2
F = (E - {number + 1})/s
"""
Let $"u" = u$, $"a" = a$, $"t" = t$ and $"m" = m$.
- $"v" = "u" + "a" "t" =$ %v
- $"s" = "u" "t" + "a" "t"^2/2 + {number + 1} =$ %s
- $"E" = "m" "v"^2/2 =$ %E
- $"F" = ("E" - {number + 1})/"s" =$ %F
'''
        for number in range(count)
    )


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def edit(page: Path, marker: int, maths: bool = True) -> str:
    """Changes the first question, giving it a formula that is new; returns a word of the edit."""
    formula = f"$x_{{{marker}}} + 1$" if maths else ""
    page.write_text(
        page.read_text("utf-8").replace("Q: ", f"Q: edit{marker} {formula} ", 1), "utf-8"
    )
    return f"edit{marker}"
