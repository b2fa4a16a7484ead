id: neural-networks-and-machine-learning
title: Neural networks and machine learning
language: en

macros:
  \norm: '\lVert #1 \rVert'
  \pd: '\frac{\partial #1}{\partial #2}'
  \relu: '\operatorname{ReLU}'
  \vect: '\operatorname{vec}'

conventions:
  product: XW
  bias: folded
  places: 2

exam:
  minutes: 60
  mcqs:
    count: 12
    pages: [03-drill]
  problems:
    count: 2
    up_to: 3
    pages:
      - 01-guide/01-backprop.md
      - 01-guide/02-weight-shapes.md
      - 01-guide/03-softmax.md
