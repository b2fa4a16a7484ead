title: Principal component analysis
about: The covariance divides by n - 1, and `variances` are in falling order. `direction` is the first
  principal component, for which either sign is right, and `scores` are the centred samples along it.
inputs:
  x:
    say: a row for each sample
    tex: X
    example: [[1, 3], [3, 1], [4, 4], [5, 7], [7, 5]]
    check:
      - {test: 'ndim(x) == 2 and len(x) > 2 and 2 <= shape(x)[-1] <= 3', say: Give three or more rows of 2 or 3 numbers.}
      - {test: 'any(x != x[0])', say: Give samples that differ.}
prompt:
  - The $n$ samples are the rows of $X = \val{x}$.
  - Variances and covariances divide by $n - 1$.
  - {task: true, text: 'Find the sample covariance matrix, the variance along each principal component and its share of the total, and the first component as a unit vector.'}
show:
  - {when: 'len(x[0]) == 2', points: centred, arrows: 'sqrt(variances[0])*direction', x_label: First feature, y_label: Second feature,
     caption: 'The centred samples. The arrow is the first component, one standard deviation long.'}
  - {when: 'len(x[0]) == 3', bars: [explained], row_heading: Component, columns: [Share of the variance]}
let:
  centre: {expr: 'mean(x, axis=0)', tex: m, say: The mean of each column}
  centred: {expr: x - centre, tex: Z, say: Subtract the mean from each row}
  covariance:
    expr: centred.T @ centred/(len(x) - 1)
    tex: C
    say: The covariance matrix
    rule: $C = \frac{Z^\top Z}{n - 1}$, for $n$ samples
    mistakes:
      over_n: {expr: centred.T @ centred/len(x), label: Divided by n, say: A sample covariance divides by $n - 1$.}
      not_centred: {expr: x.T @ x/(len(x) - 1), label: Data not centred, say: Subtract each column's mean first.}
  variances:
    expr: flip(eigvals(covariance))
    tex: \lambda
    say: The eigenvalues of $C$, largest first
    rule: The variances along the components are the roots of $\det(C - \lambda I) = 0$. For two features, this is
      $\lambda^2 - \operatorname{tr}(C)\,\lambda + \det(C) = 0$.
    mistakes:
      diagonal: {expr: flip(sort(diag(covariance))), label: Diagonal taken as eigenvalues, say: 'The diagonal has the variances of the features, not of the components.'}
    cases:
      - when: len(x[0]) == 3
        # The eigenvalues of the student's own matrix.
        accept: all(diff(entry) <= 0) and abs(sum(entry) - trace(covariance)) < 0.004
          and abs(sum(entry^2) - trace(covariance @ covariance)) < 0.005*sum(abs(entry)) and abs(prod(entry) - det(covariance)) < 0.003*sum(entry^2)
        remark: As a check, they add up to the trace of $C$.
  explained:
    expr: variances/sum(variances)
    tex: f
    say: Each component's share of the variance
    rule: f_i = \frac{\lambda_i}{\sum_j \lambda_j}
  vector:
    tex: v
    say: An eigenvector for the largest eigenvalue
    remark: Any multiple of it except 0 is also right.
    accept: norm(covariance @ entry - variances[0]*entry) < 0.01*variances[0]*norm(entry)
    cases:
      - when: len(x[0]) == 2 and covariance[0, 1] != 0
        expr: '[covariance[0, 1], variances[0] - covariance[0, 0]]'
        rule: Solve $(C - \lambda_1 I)\,v = 0$. Its first row holds for $v = (C_{1,2},\ \lambda_1 - C_{1,1})$.
      - expr: null_space(covariance - variances[0]*eye(len(covariance)))[0]
        rule: Solve $(C - \lambda_1 I)\,v = 0$.
        # After a slip in the eigenvalue the rows disagree, and any one of them may be left out.
        accept: sum(abs(covariance @ entry - variances[0]*entry) < 0.005*variances[0]*norm(entry))
          >= len(entry) - (abs(det(covariance - variances[0]*eye(len(entry)))) > 0.002*variances[0]^(len(entry) - 1))
  direction:
    expr: vector/norm(vector)
    tex: u
    say: The first component, as a unit vector
    accept: norm(covariance @ entry - variances[0]*entry) < 0.01*variances[0] and abs(norm(entry) - 1) < 0.01
    remark: The opposite direction, $-u$, is also right.
  scores: {expr: centred @ direction, hidden: true}
ask: [covariance, variances, explained, direction]
places: 3
vary:
  # Uncorrelated scores a and b along perpendicular directions p and q give tidy eigenvalues.
  x:
    expr: (middle + outer(a, p) + outer(b, q))[order]
    draw:
      s: {like: 'x[:, 0]', from: 0..3}
      t: {like: 'x[:, 0]', from: 0..1}
      p: {like: 'x[0]', from: [-1, 1, 2]}
      middle: {like: 'x[0]', from: 4..8}
      order: {like: arange(len(x)), from: shuffle}
    let: {a: s - flip(s), d: 't - roll(t, 1)', b: d + flip(d), q: 'flip(p)*linspace(-1, 1, len(p))'}
    require: ['dot(a, a) > dot(b, b) > 0', min(abs(p)) == 1]
