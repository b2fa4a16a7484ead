"""One small course, built once, for the tests of items and of the ways to study them."""

import pytest

from revsite.builder.build import build

SETTINGS = """\
id: drill-tests
title: Statistics
exam:
  minutes: 30
  mcqs: {count: 4, pages: [bank]}
  problems: {count: 2, up_to: 3, tags: [exam]}
"""

CARDS = r"""---
title: Activations
review: [Quiz 1, HW 1]
sources: [Lecture 2]
---

The logistic curve squashes every input. Schrödinger never used it.

::: given sigmoid
$$\sigma(z) = \frac{1}{1 + e^{-z}}$$

Q: What is $\sigma(0)$? {#half}
A: One half.

Q: What does it tend to? {#limit}
A: Unity, from below.
:::

C: The {{c1::mean}} and the {{c2::variance::spread}} fix a normal curve. {#normal}

Q: Why must hidden layers be non-linear? {#why marks=2}
A: Otherwise they **collapse into one map**, which **cannot separate XOR**.
"""

QUIZ = """---
title: Quiz
---

Q: Which activation keeps a slope of 1? {#slope}
- [x] ReLU
  > It is a straight line there.
- [ ] Sigmoid
  > Its slope shrinks towards 0.
- [ ] Tanh
  > It flattens at both ends.
A: ReLU is the identity for positive inputs.

Q: Which of these are prime? {#primes}
- [x] 2
- [x] 7
- [ ] 9
A: Nine is three squared.

Q: What is the rank of the 3 by 3 zero matrix? {#rank}
- [ ] 1
- [ ] 2
- [ ] 3
- [x] None of the above
A: It has no pivot.

Q: Which statement is true?
- [x] Variance is never negative
- [ ] Covariance is never negative

Q: Which statement is true?
- [ ] Every matrix has an inverse
- [x] Every matrix has a transpose

Q: What is half of five? {#typed}
N: 2.5
A: Divide by two.
"""


def bank(topic, size):
    questions = (
        f"Q: {topic} question {n}? {{#{topic}-{n}}}\n"
        "- [x] Sound\n- [ ] Flawed\n  > A common slip.\n- [ ] Absurd\n"
        f"A: The reason for {topic} {n}.\n"
        for n in range(size)
    )
    return f"---\ntitle: {topic}\n---\n\n" + "\n".join(questions)


def problem(name, tags):
    return f"""
```problem
id: {name}
kind: formula
tags: {tags}
prompt: A trolley of mass \\val{{{name}.inputs.m}} has speed \\val{{{name}.inputs.v}}.
inputs: {{m: 3, v: 2}}
vary: {{m: 2..9, v: 2..9}}
let:
  p: m * v
  e: p * v / 2
ask: [p, e]
explain: Momentum comes first.
```
"""


@pytest.fixture(scope="session")
def files():
    problems = [problem(f"trolley{n}", "[exam]") for n in range(3)] + [problem("aside", "[]")]
    return {
        "course.yaml": SETTINGS,
        "cards.md": CARDS,
        "quiz.md": QUIZ,
        "bank/algebra.md": bank("Algebra", 12),
        "bank/calculus.md": bank("Calculus", 2),
        "bank/geometry.md": bank("Geometry", 2),
        "problems.md": "---\ntitle: Mechanics\n---\n" + "".join(problems),
    }


@pytest.fixture(scope="session")
def site(files, tmp_path_factory):
    folder = tmp_path_factory.mktemp("drill")
    for name, text in files.items():
        path = folder / "content" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    build(folder / "content", folder / "site", cache=False)
    return folder / "site"


@pytest.fixture
def visit(page, site):
    """Opens a page of the site from disk, on a phone."""

    def go(address, folder=site):
        page.set_viewport_size({"width": 360, "height": 700})
        page.goto(f"{folder.as_uri()}/{address}")
        return page

    return go
