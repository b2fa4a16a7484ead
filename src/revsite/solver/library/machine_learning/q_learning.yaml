title: Q-learning
about: Q[state][action]. A move is [state, action, reward, next state]. States and actions count from 0.
inputs:
  Q: {say: 'a row for each state, with a value for each action', example: [[2, 1], [0, 4], [3, 1]], shape: [states, actions]}
  moves:
    say: 'a row of state, action, reward and next state for each move'
    example: [[0, 1, 5, 1], [2, 0, -1, 0]]
    check:
      - {test: 'ndim(moves) == 2 and len(moves[0]) == 4', say: 'Give rows of four numbers, such as [[0, 1, 5, 1]].'}
      - {test: 'any(moves[:, [0, 3], None] == arange(len(Q)), axis=2)', say: 'A state is a row of Q, counted from 0.'}
      - {test: 'any(moves[:, 1, None] == arange(len(Q[0])), axis=1)', say: 'An action is a column of Q, counted from 0.'}
  rate: {say: the learning rate, tex: \alpha, example: 0.5, check: 0 < rate <= 1}
  discount: {say: the discount, tex: \gamma, example: 0.9, check: 0 <= discount <= 1}
prompt:
  - An agent starts with the values $Q$ in the first table, and learns from the recorded moves in the second. No move ends an episode.
    Its learning rate is $\alpha = \val{rate}$, and its discount is $\gamma = \val{discount}$.
  - {task: true, text: 'Apply Q-learning to each move in order, and find the final value of each entry of $Q$ that is updated.'}
show:
  - {table: inputs.Q, row_heading: State, rows: arange(len(inputs.Q)), columns: ['Action \val{column - 1}'], caption: The starting values}
  - {table: Q, row_heading: State, rows: arange(len(Q)), columns: ['Action \val{column - 1}'], caption: The values after the last move}
  - {table: moves, row_heading: Move, columns: [State $s$, Action $a$, Reward $r$, Next $s'$], caption: The moves}
let:
  updates:
    for: {s: 'moves[:, 0]', a: 'moves[:, 1]', r: 'moves[:, 2]', next: 'moves[:, 3]'}
    count: t
    say: 'Move \val{t}: from state \val{s} to state \val{next}'
    worked: all
    let:
      target:
        expr: r + discount*max(Q[next])
        tex: y
        say: 'The target: the reward, plus the discounted best value of the next state'
        rule: y = r + \gamma \max_{a'} Q(s', a')
        mistakes:
          no_discount: {expr: 'r + max(Q[next])', label: Forgotten discount, say: Multiply the next state's value by $\gamma$.}
          same_action: {expr: 'r + discount*Q[next, a]', label: Same action again, say: 'Use the best action in the next state. It may differ from the action just taken.'}
          same_state: {expr: 'r + discount*max(Q[s])', label: Wrong state's row, say: Take the largest value in the next state's row.}
      Q[s, a]:
        expr: Q[s, a] + rate*(target - Q[s, a])
        tex: Q(\val{s}, \val{a})
        say: Move the value towards that target
        rule: Q(s, a) \leftarrow Q(s, a) + \alpha (y - Q(s, a))
        mistakes:
          no_difference: {expr: 'Q[s, a] + rate*target', label: Old value not subtracted, say: Multiply $\alpha$ by the target minus the old value.}
ask: [Q]
vary:
  Q: 0..6
  moves:
    expr: column_stack([s % len(Q), a % len(Q[0]), r, next % len(Q)])
    draw:
      s: {like: 'moves[:, 0]', from: 0..59}
      a: {like: 'moves[:, 1]', from: 0..59}
      r: {like: 'moves[:, 2]', from: -2..6}
      next: {like: 'moves[:, 3]', from: 0..59}
