title: Value iteration
about: transitions[action][from][to] and rewards[state][action]. Values start at 0, and each sweep uses
  the last sweep's values. The question counts states and actions from 1.
inputs:
  transitions:
    say: a matrix for each action, with a row of next states' probabilities for each state
    example: [[[0.8, 0.2], [0.4, 0.6]], [[0.1, 0.9], [0.5, 0.5]]]
    shape: [actions, states, states]
    check: {test: 'all(transitions >= 0) and all(sum(transitions, axis=2) == 1)', say: Give rows of probabilities that add up to 1.}
  rewards: {say: the reward of each action in each state, shape: [states, actions], example: [[2, 1], [3, 8]]}
  discount: {say: the discount, tex: \gamma, example: 0.9, check: 0 <= discount <= 1}
  sweeps: {say: the number of sweeps, example: 2, check: {test: sweeps >= 1 and sweeps % 1 == 0, say: Give a whole number from 1 up.}}
prompt:
  - The table describes a Markov decision process. For each state $s$ and action $a$, it has the reward $R$ and
    the probability $P$ of each next state $s'$. The discount is $\gamma = \val{discount}$.
  - Value iteration starts from $V = 0$. Each sweep updates every state, using only the values from the sweep before.
  - {task: true, text: 'Find the value of each state after sweep \val{sweeps}.'}
show:
  - table:
      - arange(size(rewards)) // len(transitions) + 1
      - arange(size(rewards)) % len(transitions) + 1
      - flatten(rewards)
      - reshape(transpose(transitions, [1, 0, 2]), [-1, len(rewards)])
    columns: [State, Action, $R$, '$P(s'' = \val{column})$']
let:
  states: {expr: arange(len(rewards)), hidden: true}
  actions: {expr: arange(len(transitions)), hidden: true}
  values: {expr: zeros(len(rewards)), hidden: true}
  sweep:
    repeat: sweeps
    count: k
    say: Sweep \val{k}
    worked: all
    let:
      Q:
        for: [{s: states}, {a: actions}]
        tex: Q_{\val{k}}(\val{s + 1}, \val{a + 1})
        say: The value of each action in each state
        cases:
          - {when: k == 1, expr: 'rewards[s, a]', hidden: true}
          - expr: rewards[s, a] + discount*dot(transitions[a, s], values)
            rule: Q_{\val{k}}(s, a) = R(s, a) + \gamma \sum_{s'} P(s' \mid s, a) V_{\val{k - 1}}(s')
            mistakes:
              no_discount: {expr: 'rewards[s, a] + dot(transitions[a, s], values)', label: Forgotten discount, say: Multiply the next state's expected value by $\gamma$.}
              reward_discounted: {expr: 'discount*(rewards[s, a] + dot(transitions[a, s], values))', label: Reward discounted, say: 'The reward comes now, so only the next value is discounted.'}
      values:
        for: {s: states}
        expr: max(Q[s])
        tex: V_{\val{k}}(\val{s + 1})
        say: Take the best action in each state
        cases:
          - {when: k == 1, rule: '$V_1(s) = \max_a R(s, a)$, since every value starts at 0'}
          - rule: V_{\val{k}}(s) = \max_a Q_{\val{k}}(s, a)
        mistakes:
          averaged: {expr: 'mean(Q[s])', label: Actions averaged, say: 'The agent chooses its action, so take the largest value.'}
ask: [values]
vary: {transitions: probabilities, rewards: -2..9}
require: [len(values) == 1 or max(values) > min(values)]
