title: Gram–Schmidt
about: Takes the rows of `vectors` in order. The rows of `orthogonal` are scaled to length 1 to give those of `basis`.
inputs:
  vectors:
    say: a row for each vector
    example: [[1, 2, 2], [3, 3, 0], [1, -1, 5]]
    check:
      - {test: ndim(vectors) == 2 and len(vectors) > 1, say: Give two or more rows.}
      - {test: matrix_rank(vectors) == len(vectors), say: Give vectors that are linearly independent.}
prompt:
  - The vectors $v_k$ are the rows of $\val{vectors}$.
  - {task: true, text: 'Use Gram–Schmidt on them, in order, to find an orthonormal basis of their span, with a vector $q_k$ for each $v_k$.'}
show:
  - {when: 'len(vectors[0]) == 2', points: vectors, arrows: orthogonal, caption: 'The points are the given vectors, and the arrows are the orthogonal ones.'}
let:
  each:
    for: {v: vectors}
    count: k
    say: Vector \val{k}, $v_{\val{k}} = \val{v}$
    worked: all
    let:
      c:
        when: k > 1
        for: {j: arange(k - 1) + 1, earlier: each.u, square: each.square}
        expr: dot(v, earlier)/square
        tex: c_{\val{k},\val{j}}
        say: How much of each earlier direction it has
        rule: c_{\val{k},j} = \dfrac{v_{\val{k}} \cdot u_j}{u_j \cdot u_j}
        mistakes:
          no_division: {expr: 'dot(v, earlier)', label: Projection not scaled, say: '$u_j$ is not a unit vector, so divide by $u_j \cdot u_j$.'}
          over_length: {expr: 'dot(v, earlier)/sqrt(square)', label: Divided by the length, say: 'Divide by $u_j \cdot u_j$, the square of the length.'}
      u:
        tex: u_{\val{k}}
        cases:
          - {when: k == 1, expr: v, ask: false, say: Keep the first vector, rule: u_1 = v_1}
          - expr: v - c @ each.u
            say: Subtract those parts
            rule: u_{\val{k}} = v_{\val{k}} - \sum_j c_{\val{k},j}\,u_j
            mistakes:
              added: {expr: v + c @ each.u, label: Projection added, say: 'Subtract each projection, so that what is left is perpendicular.'}
              originals: {expr: 'v - c @ vectors[:k - 1]', label: Original vectors used, say: 'Subtract multiples of the new vectors $u_j$, not of the $v_j$.'}
      square: {expr: 'dot(u, u)', tex: 'u_{\val{k}} \cdot u_{\val{k}}', say: Its squared length, rule: 'Add the squares of the entries of $u_{\val{k}}$.'}
      q:
        expr: u/sqrt(square)
        tex: q_{\val{k}}
        say: Scale it to length 1
        mistakes: {no_root: {expr: u/square, label: Forgotten root, say: The length is the root of $u \cdot u$.}}
  orthogonal: {expr: each.u, tex: u, hidden: true}
  basis: {expr: each.q, hidden: true}
ask: [basis]
places: 3
vary:
  # A scaled reflection has perpendicular rows of whole length. Each vector adds earlier rows to its own.
  vectors:
    expr: (eye(len(mix)) + tril(mix, -1)) @ rows[:len(mix)]
    draw: {w: {like: 'vectors[0]', from: [-2, -1, 1, 2]}, order: {like: 'arange(len(vectors[0]))', from: shuffle},
           mix: {like: vectors @ vectors.T, from: [-1, 1, 2]}}
    let: {rows: '(dot(w, w)*eye(len(w)) - 2*outer(w, w))[order]'}
    require: ['dot(w, w) == where(len(w) == 2, 5, len(w))']
