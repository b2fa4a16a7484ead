title: Batch normalisation
about: The forward pass in training, with a row for each sample. The variance divides by n.
inputs:
  x: {say: the batch, shape: [samples, features], example: [[1, 5], [3, 1], [5, 5], [7, 1]], check: len(x) > 1}
  gamma:
    value: 1
    say: the scale of each feature
    example: [2, 3]
    check: {test: 'ndim(gamma) == 0 or (ndim(gamma) == 1 and size(gamma) == len(x[0]))', say: 'Give one number, or one for each column of x.'}
  beta:
    value: 0
    say: the shift of each feature
    example: [1, -1]
    check: {test: 'ndim(beta) == 0 or (ndim(beta) == 1 and size(beta) == len(x[0]))', say: 'Give one number, or one for each column of x.'}
  epsilon:
    value: 0
    say: what is added to the variance
    check: {test: 'epsilon > 0 or (epsilon == 0 and all(any(x != x[0], axis=0)))', say: 'It cannot be negative, or 0 if a column of x is constant.'}
prompt:
  - The table is a batch of $n = \val{len(x)}$ samples. The variance of a feature divides by $n$.
    A batch normalisation layer has the scale $\gamma = \val{gamma}$, the shift $\beta = \val{beta}$ and $\epsilon = \val{epsilon}$.
  - {task: true, text: Find the layer's output $y$ during training.}
show:
  - {table: x, row_heading: Sample, columns: ['Feature \val{column}']}
let:
  mean:
    expr: mean(x, axis=0)
    tex: \mu
    say: The mean of each feature
    rule: \mu_j = \frac{1}{n} \sum_i x_{i,j}
  centred: {expr: x - mean, tex: d, say: Subtract each column's mean, rule: 'd_{i,j} = x_{i,j} - \mu_j', ask: false}
  variance:
    expr: mean(centred^2, axis=0)
    tex: \sigma^2
    say: The variance of each feature
    rule: \sigma^2_j = \frac{1}{n} \sum_i d_{i,j}^2
    mistakes:
      sample_variance: {expr: 'sum(centred^2, axis=0)/(len(x) - 1)', label: Divided by n − 1, say: Batch normalisation divides by $n$.}
  x_hat:
    expr: centred/sqrt(variance + epsilon)
    say: Normalise each column
    rule: \hat x_{i,j} = \frac{d_{i,j}}{\sqrt{\sigma^2_j + \epsilon}}
    mistakes:
      no_root: {expr: centred/(variance + epsilon), label: Forgotten root, say: 'Divide by the standard deviation, not the variance.'}
      not_centred: {expr: x/sqrt(variance + epsilon), label: Mean not subtracted, say: Subtract the column's mean before you divide.}
  output:
    expr: gamma*x_hat + beta
    tex: y
    say: Scale and shift
    rule: y_{i,j} = \gamma_j \hat x_{i,j} + \beta_j
    mistakes:
      shift_first: {expr: gamma*(x_hat + beta), label: Shifted before scaling, say: Multiply by $\gamma$ first. Then add $\beta$.}
ask: [output]
vary:
  x:
    expr: d - sum(d, axis=0)/len(d) + centre
    draw: {d: {like: x, from: -3..3}, centre: {like: 'x[0]', from: 1..6}}
    require: ['sum(d, axis=0) % len(d) == 0']
require: [variance > 1]
