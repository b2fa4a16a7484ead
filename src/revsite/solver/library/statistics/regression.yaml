title: Least-squares regression
about: Fits y = intercept + slope x, and finds the correlation `r`. With `at`, it gives the `prediction` there.
inputs:
  x:
    say: the explanatory values
    example: [1, 2, 4, 5, 8]
    check:
      - {test: ndim(x) == 1 and size(x) > 2, say: Give a list of at least three numbers.}
      - {test: max(x) > min(x), say: A line needs two different values of x.}
  y:
    say: the responses
    example: [3, 7, 6, 11, 13]
    check:
      - {test: ndim(y) == 1 and size(y) == size(x), say: Give a y for each x.}
      - {test: max(y) > min(y), say: A correlation needs two different values of y.}
  at: {say: an x at which to predict y, tex: x_0, optional: true, example: 6}
prompt:
  - The table has \val{len(x)} pairs of values $(x, y)$.
  - {task: true, text: 'Find the least-squares line $\hat{y} = a + bx$ and the correlation $r$.'}
  - {task: true, when: given.at, text: 'Then predict $y$ at $x_0 = \val{at}$.'}
show:
  - {table: [x, y]}
  - {table: [dx, dy, dx^2, dx*dy, dy^2], columns: [$u$, $v$, $u^2$, $uv$, $v^2$], caption: 'The deviations $u = x - \bar{x}$ and $v = y - \bar{y}$, and their products'}
  - {points: [x, y], curve: intercept + slope*x, x_label: x, y_label: y}
let:
  x_bar: {expr: mean(x), say: The mean of $x$, rule: '\bar{x} = \frac{1}{n} \sum x_i'}
  y_bar: {expr: mean(y), say: The mean of $y$, rule: '\bar{y} = \frac{1}{n} \sum y_i'}
  dx: {expr: x - x_bar, tex: u, say: The deviations of $x$, ask: false}
  dy: {expr: y - y_bar, tex: v, say: The deviations of $y$, ask: false}
  sxx:
    expr: sum(dx^2)
    tex: S_{xx}
    say: The sum of squares of $x$
    rule: S_{xx} = \sum u_i^2
    mistakes: {not_centred: {expr: sum(x^2), label: Means not subtracted, say: 'Use the deviations from the means, not the values themselves.'}}
  syy: {expr: sum(dy^2), tex: 'S_{yy}', say: The sum of squares of $y$, rule: 'S_{yy} = \sum v_i^2', mistakes: {not_centred: sum(y^2)}}
  sxy: {expr: 'dot(dx, dy)', tex: 'S_{xy}', say: The sum of products, rule: 'S_{xy} = \sum u_i v_i', mistakes: {not_centred: 'dot(x, y)'}}
  slope:
    expr: sxy/sxx
    tex: b
    say: The slope
    mistakes: {x_on_y: {expr: sxy/syy, label: Variables swapped, say: 'To predict $y$ from $x$, divide by $S_{xx}$.'}}
  intercept:
    expr: y_bar - slope*x_bar
    tex: a
    say: The intercept
    remark: The line $\hat{y} = a + bx$ passes through the point of means, $(\bar{x}, \bar{y})$.
    mistakes: {intercept_sign: {expr: y_bar + slope*x_bar, label: Wrong sign in the intercept, say: 'Solve $\bar{y} = a + b\bar{x}$ for $a$.'}}
  r:
    expr: sxy/sqrt(sxx*syy)
    say: The correlation
    mistakes: {no_root: {expr: sxy/(sxx*syy), label: Forgotten root, say: 'Divide by the root of $S_{xx} S_{yy}$.'}}
  prediction: {when: given.at, expr: intercept + slope*at, tex: '\hat{y}', say: The prediction}
ask: [slope, intercept, r, prediction]
places: 3
vary:
  x: {expr: sort(d), draw: {d: {like: x, from: 0..9}}, require: [sum(d) % len(d) == 0, len(unique(d)) > 2, 'len(d) > 6 or 400 % max(1, sum((d - mean(d))^2)) == 0']}
  y: {expr: 'level + b*(x - mean(x)) + e - roll(e, 1)', draw: {level: 12..20, b: [-2, -1, 1, 2], e: {like: y, from: 0..3}}}
require: [0.5 < abs(r) < 0.995]
