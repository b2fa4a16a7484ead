// How close two spellings are. It is a bundle of its own, so that the study pages, which follow
// edited questions by it, do not load the search.

/**
 * Whether `a` becomes `b` by at most `edits` letters added, dropped, changed or swapped.
 * @param {string} a
 * @param {string} b
 * @param {number} edits
 * @returns {boolean}
 */
export function withinEdits(a, b, edits) {
  if (Math.abs(a.length - b.length) > edits) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length && at === b.length) return true;
  if (!edits) return false;
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return [[1, 0], [0, 1], [1, 1], ...swapped ? [[2, 2]] : []]
    .some(([i, j]) => withinEdits(a.slice(at + i), b.slice(at + j), edits - 1));
}
