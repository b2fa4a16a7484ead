# What a student might type, and the sections of the bundled course that teach it (model-labelled).
# Each set was written from the course's table of contents, before any result of it was seen.
# An address with no anchor stands for the top of that page.

first:
  broadcasting rules: [notes/numpy.html#broadcasting]
  what is a ufunc: [notes/numpy.html#ufuncs]
  numpy array vs list: [notes/numpy.html#arrays-and-lists]
  vectorize a for loop: [guide/vectorising.html, guide/vectorising.html#how-to-do-it, notes/numpy.html#vectorisation]
  ordinal vs nominal: [notes/scales.html, notes/scales.html#the-four-scales]
  true zero: [notes/scales.html#why-ratios-need-a-true-zero]
  difference between AI and machine learning: [notes/neuron.html#ai-machine-learning-and-deep-learning]
  parts of a neuron: [notes/neuron.html, notes/neuron.html#the-artificial-neuron]
  decision boundaries: [notes/single-layer.html#the-decision-boundary]
  why can't a perceptron learn xor: [notes/single-layer.html#separability-and-or-and-xor]
  linearly separable: [notes/single-layer.html#separability-and-or-and-xor]
  logistic regression: [notes/single-layer.html#four-models-one-weighted-sum]
  multiclass classification: [notes/single-layer.html#several-classes]
  chain rule: [notes/single-layer.html#the-chain-rule, notes/backprop-theory.html#the-chain-rule-from-the-output]
  vanishing gradient problem: [notes/multi-layer.html#vanishing-gradients]
  why do we need hidden layers: [notes/multi-layer.html#hidden-layers, notes/multi-layer.html#five-limits-of-a-single-layer]
  relu: [notes/multi-layer.html#activations]
  limitations of single layer networks: [notes/multi-layer.html#five-limits-of-a-single-layer]
  backpropagation derivation: [notes/backprop-theory.html, notes/backprop-theory.html#two-layers-derived]
  counting parameters: [guide/weight-shapes.html, guide/weight-shapes.html#how-to-do-it, guide/cnn.html#shapes-and-parameters]
  shape of weight matrices: [guide/weight-shapes.html, guide/weight-shapes.html#how-to-do-it]
  cross entropy: [guide/softmax.html, guide/softmax.html#how-to-do-it]
  perceptron update rule: [guide/perceptron.html, guide/perceptron.html#how-to-do-it]
  learning rate: [guide/gradient-descent.html, guide/gradient-descent.html#how-to-do-it, guide/gradient-descent.html#worked-examples]
  gradient decent: [guide/gradient-descent.html, guide/gradient-descent.html#how-to-do-it]
  forward propagation: [guide/forward-pass.html, guide/forward-pass.html#how-to-do-it]
  logic gates: [guide/step-neuron.html, guide/step-neuron.html#how-to-do-it]
  max pooling: [guide/cnn.html#pooling]
  padding and stride formula: [guide/cnn.html#output-size]
  how long is the exam: [guide/index.html, guide/index.html#the-format]

# These once missed their sections, and every one must find its own.
reported:
  loss function: [notes/single-layer.html#loss-functions, notes/single-layer.html#four-models-one-weighted-sum]
  epochs: [notes/single-layer.html#epochs, guide/perceptron.html#how-to-do-it]
  activation functions: [notes/multi-layer.html#activations]
  computational graph: [guide/backprop.html, guide/backprop.html#how-to-do-it]
  CNN output size: [guide/cnn.html#output-size]
  how does softmax work: [guide/softmax.html, guide/softmax.html#how-to-do-it]
