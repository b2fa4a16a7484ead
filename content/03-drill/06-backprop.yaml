title: Backprop drill
description: The chain rule, local derivatives and the update.
tags: [backprop]
items:
  - id: q91dd6e4370e2
    q: Which is the gradient-descent update of a weight $w$, for a loss $L$ and a learning rate $\eta$?
    options:
      - text: '$w \leftarrow w - \eta \pd{L}{w}$'
        correct: true
      - text: '$w \leftarrow w + \eta \pd{L}{w}$'
        why: The gradient points towards higher loss, so this raises the loss.
      - text: '$w \leftarrow -\eta \pd{L}{w}$'
        why: This discards the old weight. Subtract the step from it instead.
      - text: '$w \leftarrow w - \eta \pd{w}{L}$'
        why: The derivative is upside down. We need the change in the loss for a change in the weight.
    a: The gradient points towards higher loss, so take a small step the other way.

  - q: What makes stochastic gradient descent stochastic?
    options:
      - text: The weights start at random values
        why: They do in full-batch descent too.
      - text: Each step uses a random sample or small batch
        correct: true
      - text: The learning rate is drawn at random for each step
        why: The learning rate is fixed, or follows a schedule.
      - text: Each step updates a random choice of the weights
        why: Every weight is updated. It is the data that are sampled.
    a: The gradient on a few random samples is a fast but inexact estimate of the gradient on them all.

  - q: The backward pass starts at the output $f$ of a graph. With what gradient?
    options:
      - text: The value of $f$
        why: That is the forward value, not a derivative.
      - text: The learning rate
        why: The learning rate is used afterwards, in the update.
      - text: One
        correct: true
      - text: Zero
        why: Every later gradient is a multiple of the first, so all of them would be zero.
    a: The first gradient is $\pd{f}{f} = 1$.

  - q: A node computes $c = ab$, with $a = 3$ and $b = -4$. The upstream gradient is 2. What gradient goes to $a$?
    options:
      - text: '$\val{2*3}$'
        why: This uses $a$ itself. The local derivative with respect to $a$ is the other input.
      - text: '$\val{2*(-4)}$'
        correct: true
      - text: '$\val{2}$'
        why: Passing the gradient on unchanged is what an addition does.
      - text: '$\val{-4}$'
        why: This is the local derivative alone. Multiply it by the upstream gradient.
    a: The local derivative is $\pd{c}{a} = b$, so upstream times local is $2 \times (-4) = \val{2*(-4)}$.

  - q: What does an addition node do with its upstream gradient?
    options:
      - text: Gives half of it to each input
        why: The gradient is not divided between the inputs. Each local derivative is 1.
      - text: Scales it by the value of the other input
        why: That is what a multiplication node does.
      - text: Passes it to the larger input only
        why: That is what a max node does.
      - text: Passes all of it to each input
        correct: true
    a: Both local derivatives of $a + b$ are 1.

  - q: A node computes $\min(a, b)$, with $a = 2$ and $b = 5$. The upstream gradient is 3. What gradients go to $(a, b)$?
    options:
      - text: '$(\val{step(5 - 2)}, \val{step(2 - 5)})$'
        why: These are the local derivatives. Multiply them by the upstream gradient.
      - text: '$(\val{3*step(2 - 5)}, \val{3*step(5 - 2)})$'
        why: This sends it to the larger input, as max would.
      - text: '$(\val{3*step(5 - 2)}, \val{3*step(2 - 5)})$'
        correct: true
      - text: '$(3, 3)$'
        why: A small change in $b$ does not change the minimum, so $b$ gets nothing.
    a: The output follows the smaller input, so the whole gradient goes to $a$.

  - id: q1f725603e019
    q: A variable is an input of two nodes, which send back gradients of 4 and $-6$. What is its gradient?
    options:
      - text: '$\val{4 - 6}$'
        correct: true
      - text: '$\val{4*(-6)}$'
        why: Gradients multiply along one path, but add across paths.
      - text: '$\val{-6}$'
        why: This keeps one branch and forgets the other.
      - text: '$\val{(4 - 6)/2}$'
        why: This is their average. Each use has its full effect.
    a: 'A reused variable''s gradient is the sum over its uses: $4 + (-6) = \val{4 - 6}$.'

  - q: A ReLU had the input $-2$ in the forward pass. Its upstream gradient is 5. What gradient does it pass back?
    options:
      - text: '$\val{-1*5}$'
        why: A slope of $-1$ belongs to the absolute value. ReLU is flat for negative inputs.
      - text: '$\val{0*5}$'
        correct: true
      - text: '$\val{1*5}$'
        why: The slope depends on the sign of the forward input, not of the gradient.
      - text: '$\val{-2*5}$'
        why: This multiplies by the input. Multiply by the slope there.
    a: ReLU's slope is 0 for a negative input, so it blocks the gradient.

  - q: In the forward pass, the output of a sigmoid node is $s = 0.8$. What is its local derivative?
    options:
      - text: '$\val{1 - 0.8^2:2}$'
        why: '$1 - s^2$ is the derivative of tanh.'
      - text: '$\val{sigmoid(0.8)*(1 - sigmoid(0.8)):2}$'
        why: This treats $0.8$ as the input. It is already the output.
      - text: '$\val{1 - 0.8:2}$'
        why: This is only the second factor of $s(1 - s)$.
      - text: '$\val{0.8*(1 - 0.8):2}$'
        correct: true
    a: The slope is $s(1 - s) = 0.8 \times \val{1 - 0.8} = \val{0.8*(1 - 0.8)}$.

  - q: What is the derivative of $\sin(x^2)$?
    options:
      - text: '$\cos(2x)$'
        why: The inner derivative multiplies the result. It does not replace the argument.
      - text: '$\cos(x^2)$'
        why: This forgets to multiply by the derivative of the inner function.
      - text: '$2x\cos(x^2)$'
        correct: true
      - text: '$2\sin(x)\cos(x)$'
        why: This is the derivative of $(\sin x)^2$.
    a: By the chain rule, take the outer derivative at $x^2$, and multiply by the inner derivative $2x$.

  - q: For $e = (y - h)^2$, what is $\pd{e}{h}$?
    options:
      - text: '$-(y - h)$'
        why: This is the derivative of $\frac12 (y - h)^2$.
      - text: '$2(y - h)$'
        why: 'This forgets the inner derivative: $y - h$ falls as $h$ rises.'
      - text: '$-2(y - h)^2$'
        why: The exponent decreases by one when you differentiate.
      - text: '$-2(y - h)$'
        correct: true
    a: The square gives $2(y - h)$, and the inner function gives a factor of $-1$.

  - id: q9d6fba226e4d
    q: In backpropagation, why does a layer need the derivative of its output with respect to its *input*, and not only with respect to its weights?
    options:
      - text: To choose its learning rate
        why: You choose the learning rate. Backpropagation does not.
      - text: To pass the gradient on to the layer before it
        correct: true
      - text: To update the input data along with the weights
        why: Training changes the weights. The data stay fixed.
      - text: To compute the update of its own bias
        why: The bias is one of its weights, and is covered by the other derivative.
    a: Its input is the previous layer's output, so this derivative gives that layer its upstream gradient.
