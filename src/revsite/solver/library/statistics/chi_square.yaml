title: Chi-square test
about: For a table of counts, tests independence, with no continuity correction. For a list of counts,
  tests the fit to `shares`, which are equal unless given. `decision` is "reject" when p < alpha, and otherwise "do not reject".
inputs:
  observed:
    say: the counts
    tex: O
    example: [[26, 10, 14], [14, 10, 26]]
    check:
      - {test: 1 <= ndim(observed) <= 2 and min(shape(observed)) > 1, say: 'Give a list of two or more counts, or a table of at least 2 by 2.'}
      - {test: (observed >= 0) & (observed == round(observed)), say: 'Give counts, not shares.'}
      - {test: 'all(sum(observed, axis=-1) > 0) and all(sum(observed, axis=0) > 0)', say: Leave out a row or a column that is empty.}
  shares:
    say: the share of each category under the null hypothesis
    tex: \pi
    expr: ones(len(observed))/len(observed)
    check:
      - {test: ndim(shares) == 1 and size(shares) == len(observed), say: Give a share for each count.}
      - {test: all(shares > 0) and abs(sum(shares) - 1) < 1e-9, say: Give shares above 0 that add up to 1.}
      - {test: ndim(observed) == 1 or max(shares) == min(shares), say: A table is tested for independence. Leave out shares.}
    hidden: true
  rows: {say: a name for each row or category, words: true, optional: true, example: [Under 40, Over 40]}
  columns: {say: a name for each column of a table, words: true, optional: true, example: [Bus, Bicycle, Car]}
  alpha: {value: 0.05, say: the significance level, check: 0 < alpha < 1}
prompt:
  - {when: ndim(observed) == 2, text: The table counts a random sample by two features. $H_0$ says that its rows and columns are independent.}
  - {when: ndim(observed) == 1, text: 'The table counts a random sample by category. $H_0$ says that the categories have the shares $\pi = \val{shares}$.'}
  - {when: ndim(observed) == 2 and size(observed) == 4, text: Use no continuity correction.}
  - The significance level is $\alpha = \val{alpha}$.
  - {task: true, text: 'Find $\chi^2$, its degrees of freedom and the p-value, and decide whether to reject $H_0$.'}
show:
  - {when: ndim(observed) == 2, table: observed, rows: rows, columns: columns, caption: Observed counts $O$}
  - {when: ndim(observed) == 1, table: observed, rows: rows, row_heading: Category, columns: [Observed count $O$]}
  - {curve: 'chi2_pdf(x, df)', from: 0.1, to: 'max(1.3*statistic, 2*df + 6)', shade: x >= statistic, x_label: χ², y_label: Density,
     caption: The distribution of $\chi^2$ if $H_0$ is true. The shaded area is the p-value.}
let:
  row_totals: {when: ndim(observed) == 2, expr: 'sum(observed, axis=1)', tex: R, say: The total of each row}
  column_totals: {when: ndim(observed) == 2, expr: 'sum(observed, axis=0)', tex: C, say: The total of each column}
  total:
    tex: N
    say: The size of the sample
    cases: [{when: ndim(observed) == 2, expr: sum(row_totals)}, {expr: sum(observed)}]
  expected:
    tex: E
    say: The counts that $H_0$ expects
    cases:
      - {when: ndim(observed) == 2, expr: 'outer(row_totals, column_totals)/total', rule: 'E_{i,j} = \frac{R_i\,C_j}{N}'}
      - {expr: total*shares, rule: 'E_i = N\,\pi_i'}
  terms:
    expr: (observed - expected)^2/expected
    tex: D
    say: How far each count is from what is expected
    rule: $D = \frac{(O - E)^2}{E}$ for each count
    mistakes:
      over_observed: {expr: (observed - expected)^2/observed, label: Divided by the observed count, say: Divide by the expected count $E$.}
      no_square: {expr: abs(observed - expected)/expected, label: Forgotten square, say: Square $O - E$ before you divide.}
  statistic: {expr: sum(terms), tex: \chi^2, say: The test statistic, rule: \chi^2 = \sum D}
  df:
    tex: \nu
    say: The degrees of freedom
    cases:
      - when: ndim(observed) == 2
        expr: (len(observed) - 1)*(len(observed[0]) - 1)
        rule: \nu = (\text{rows} - 1)(\text{columns} - 1)
        mistakes: {all_cells: {expr: size(observed) - 1, label: Wrong degrees of freedom, say: The totals fix the last row and the last column.}}
      - expr: len(observed) - 1
        rule: \nu = \text{categories} - 1
        mistakes: {all_cells: {expr: len(observed), label: Wrong degrees of freedom, say: The total fixes the last count.}}
  p:
    expr: chi2_sf(statistic, df)
    say: The p-value
    rule: $p$ is the area to the right of $\chi^2$ under the chi-square curve with $\nu$ degrees of freedom.
    mistakes: {wrong_tail: {expr: 'chi2_cdf(statistic, df)', label: Wrong tail, say: Only a large $\chi^2$ counts against $H_0$. Take the upper tail.}}
  decision:
    expr: where(p < alpha, "reject", "do not reject")
    tex: \text{decision}
    say: The decision
    rule: Reject $H_0$ if $p < \alpha$.
    cases:
      - {when: p >= alpha, remark: 'Chance can explain the differences from the expected counts. This does not prove $H_0$.'}
      - {when: ndim(observed) == 2, remark: There is evidence that the two features are related.}
      - {remark: There is evidence that the true shares differ from $\pi$.}
ask: [statistic, df, p, decision]
places: 3
vary:
  # Tidy expected counts, and gaps from them that leave every total unchanged.
  observed:
    expr: outer(r, c) + outer(u, v) if ndim(observed) == 2 else round(k*shares) + 3*u
    draw:
      r: {like: arange(len(observed)), from: 2..5}
      c: {like: 'arange(shape(observed)[-1])', from: [4, 5, 10]}
      k: [60, 100, 120, 200]
      a: {like: arange(len(observed)), from: 0..4}
      b: {like: 'arange(shape(observed)[-1])', from: 0..3}
    let: {u: 'a - roll(a, 1)', v: 'b - roll(b, 1)'}
require: [observed > 0, statistic > 0, p > 0.001, abs(p - alpha) > alpha/10]
