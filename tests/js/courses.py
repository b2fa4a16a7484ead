"""Small courses, and events to go with them."""

SETTINGS = "id: fixture\ntitle: Fixture\n"
DATED = SETTINGS + "exam:\n  date: 2027-01-16\n"

MIXED = """---
title: Mixed
---

Q: What is a mean? {#mean}
A: The sum over the count, $\\bar x$.

Q: Which is prime? {#prime}
- [x] Seven
- [ ] Nine
A: Nine is a square.

Q: What is the length of $(1, 1)$? {#root}
N: sqrt(2) +- 0.01

Q: Why use hidden layers? {#why marks=2}
A: They **bend the boundary** and **learn features**.

C: A {{c1::row}} times a {{c2::column}} is a number. {#dot}
"""

PROBLEM = """---
title: Motion
---

```problem
id: speed
kind: formula
inputs: {d: 12, t: 4}
let: {v: d / t}
ask: [v]
vary: {d: 13..90}
```
"""


def deck(title, count, prefix="c", tags=""):
    cards = (f"Q: Question {at}? {{#{prefix}{at}}}\nA: Answer {at}.\n" for at in range(count))
    return f"---\ntitle: {title}\ntags: [{tags}]\n---\n\n" + "\n".join(cards)


def answer(number, item, **fields):
    """The `number`th event of a log: by default, a card graded Good on 2 January 2027."""
    stamp = {"id": f"e{number}", "at": 1798800000000 + number, "kind": "answer"}
    where = {"item": item, "day": "2027-01-02", "source": "review"}
    marking = {"grade": 3, "state": None, "marks": 0, "outOf": 0, "mistakes": []}
    return {**stamp, **where, **marking, **fields}
