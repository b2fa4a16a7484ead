# yaml-language-server: $schema=../schemas/page.json
title: A page in YAML
items:
  - text: An editor that knows YAML schemas completes the fields of this page as you type.

  - q: What is $\E[aX + b]$?
    a: $a \, \E[X] + b$

  - q: Can a variance be negative?
    options:
      - text: Yes
        why: A covariance can, but a variance is a mean of squares.
      - No
    correct: No
    a: It is the mean of a square.

  - q: Which of these could be a probability?
    options: [0, 0.25, 1.5, -0.1]
    correct: [0, 0.25]
    a: A probability lies between 0 and 1, both included.
