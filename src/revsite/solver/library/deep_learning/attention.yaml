title: Attention
about: A row for each token. Scores are divided by the root of the keys' width.
inputs:
  Q: {say: a query in each row, shape: [queries, d_k], example: [[1, 0], [-1, 1]]}
  K: {say: a key in each row, shape: [keys, d_k], example: [[2, 1], [1, 2]]}
  V: {say: a value in each row, shape: [keys, d_v], example: [[1, 3], [2, -1]]}
  causal:
    value: false
    say: whether a token sees only itself and earlier ones
    check: {test: not causal or len(Q) == len(K), say: A causal mask needs a query for each key.}
prompt:
  - An attention head has these queries, keys and values. Each row is one token.
  - $Q = \val{Q}$
  - $K = \val{K}$
  - $V = \val{V}$
  - {when: causal, text: 'The mask is causal: a token sees only itself and earlier tokens.'}
  - {task: true, text: Find the weights $A$ and the output $O$ of scaled dot-product attention.}
show:
  - {table: weights, row_heading: Query, columns: ['Key \val{column}'], caption: The weight that each query gives to each key}
let:
  d: {expr: 'len(K[0])', tex: d_k, hidden: true}
  products:
    expr: Q @ K.T
    tex: P
    say: Compare each query with each key
    mistakes:
      no_transpose: {expr: Q @ K, label: Keys not transposed, say: Multiply each row of $Q$ by each row of $K$.}
      swapped: {expr: K @ Q.T, label: Queries and keys swapped, say: Row $i$ belongs to query $i$.}
  scores:
    expr: products/sqrt(d)
    tex: S
    say: 'Scale by $\sqrt{d_k}$, where $d_k$ is the number of entries in a key'
    mistakes:
      no_scale: {expr: products, label: Scores not scaled, say: 'Divide by $\sqrt{d_k}$.'}
      no_root: {expr: products/d, label: Forgotten root, say: 'Divide by $\sqrt{d_k}$, not $d_k$.'}
  seen: {expr: 'arange(len(K)) <= arange(len(Q))[:, None]', hidden: true, when: causal}
  powers:
    tex: E
    say: Exponentiate the scores
    cases:
      - when: causal
        expr: where(seen, exp(scores), 0)
        rule: $E_{i,j} = e^{S_{i,j}}$ for $j \le i$. A later token is masked, so it gets $e^{-\infty} = 0$.
        mistakes:
          no_mask: {expr: exp(scores), label: Forgotten mask, say: A token gives no weight to later ones.}
          zero_score: {expr: 'where(seen, exp(scores), 1)', label: Masked with 0, say: 'A masked score is $-\infty$. A score of 0 still gives $e^0 = 1$.'}
      - {expr: exp(scores), rule: 'E_{i,j} = e^{S_{i,j}}'}
  weights:
    expr: powers/sum(powers, axis=1, keepdims=True)
    tex: A
    say: 'Finish the softmax: divide each row by its sum'
    rule: A_{i,j} = \frac{E_{i,j}}{\sum_k E_{i,k}}
    mistakes:
      wrong_axis: {expr: 'powers/sum(powers, axis=0)', label: Softmax down the columns, say: Each query's row of weights adds up to 1.}
  output: {expr: weights @ V, tex: O, say: Mix the values with the weights}
ask: [weights, output]
places: 3
vary: {Q: -1..2, K: -1..2, V: -2..3}
require: [abs(scores) < 2.5, 'len(Q) == 1 or any(Q != Q[0])', 'max(scores, axis=1) > min(scores, axis=1)', 'any(V != V[0], axis=0)']
