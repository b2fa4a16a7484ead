// Which edited question is which old one. A print is [id, wording, hash of the answer].

import { withoutComments } from "./private_comments.js";

const MATHS = /(\$\$[^$]*\$\$|\$[^$]*\$|`[^`]*`|\\\(.*?\\\)|\\\[.*?\\\])/;
const TOKEN = /\p{N}+(?:[.,]\p{N}+)*|[\p{L}\p{M}]+|[+<>=^/%×÷−±≤≥≠]|-(?=\p{N})/gu;
const FILLERS = new Set(["a", "an", "the", "of", "to", "is", "are", "do", "does", "s"]);
const COMMON = new Set([...FILLERS, "and", "for", "how", "why"]);
const NEGATIONS = ["a", "un", "in", "im", "ir", "il"];
const MOST_SLIPS = 3;

/** The words of a question, and its formulas whole: a changed symbol is never a typo. */
function tokens(wording) {
  return wording.normalize("NFC").split(MATHS).flatMap((piece, at) => {
    if (at % 2) return `$${piece.replace(/^\\[([]|\\[)\]]$|[\s$`]/g, "")}`;
    return piece.match(TOKEN) ?? [];
  });
}

/** Case counts only in formulas and single letters. */
const fold = (token = "") => token.length < 2 || token[0] === "$" ? token : token.toLowerCase();

/** Whether `a` becomes `b` by at most `edits` letters added, dropped, changed or swapped. */
function within(a, b, edits) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length && at === b.length) return true;
  if (!edits) return false;
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return [[1, 0], [0, 1], [1, 1], ...swapped ? [[2, 2]] : []]
    .some(([i, j]) => within(a.slice(at + i), b.slice(at + j), edits - 1));
}

function misspelt(one, other) {
  if (!/^[\p{L}\p{M}]+$/u.test(one + other)) return false;
  const [a, b] = [one.toLowerCase(), other.toLowerCase()].sort((x, y) => x.length - y.length);
  if (a.length > 1 && (COMMON.has(a) || COMMON.has(b))) return within(a, b, 1);
  // In a short word or an acronym, another letter makes another name: "ELU" and "ReLU".
  if (b.length < 4 || [one, other].every((word) => /.\p{Lu}/u.test(word))) {
    return [...a].sort().join() === [...b].sort().join() && a === one && within(a, b, 1);
  }
  if (NEGATIONS.some((prefix) => prefix + a === b)) return false;
  return within(a, b, a.length >= 7 && a.slice(0, 3) === b.slice(0, 3) ? 2 : 1);
}

/** Whether two lists of tokens differ, from `i` and `j` on, by no more than `slips` typos. */
function alike(a, b, slips, i = 0, j = 0) {
  while (i < a.length && fold(a[i]) === fold(b[j])) [i, j] = [i + 1, j + 1];
  if (i >= a.length && j >= b.length) return true;
  if (!slips) return false;
  const word = (token) => /^\p{L}/u.test(token ?? "");
  const spare = (list, at) =>
    FILLERS.has(fold(list[at])) || (word(list[at]) && fold(list[at]) === fold(list[at - 1]));
  const split = (list, at, whole) =>
    word(list[at]) && word(list[at + 1]) && fold(list[at] + list[at + 1]) === fold(whole);
  const respelt = i < a.length && j < b.length &&
    (misspelt(a[i], b[j]) || (spare(a, i) && spare(b, j)));
  return [
    [respelt, 1, 1],
    [spare(a, i), 1, 0],
    [spare(b, j), 0, 1],
    [split(a, i, b[j]), 2, 1],
    [split(b, j, a[i]), 1, 2],
  ].some(([fits, di, dj]) => fits && alike(a, b, slips - 1, i + di, j + dj));
}

const slipsIn = (words) => Math.min(MOST_SLIPS, 1 + Math.floor(words.length / 4));

/** A function that gives those of `prints` which resemble a wording. */
function likenesses(prints) {
  const read = prints.map((print) => ({ print, words: tokens(print[1]) }));
  const holders = new Map();
  for (const each of read) {
    for (const word of new Set(each.words.map(fold))) {
      (holders.get(word) ?? holders.set(word, []).get(word)).push(each);
    }
  }
  return (wording) => {
    const words = tokens(wording);
    // A slip spoils at most two words, so a likeness has one of this many. Taking the rarest
    // spares comparing every pair when a whole course has been rewritten.
    const enough = 2 * slipsIn(words) + 1;
    const lists = [...new Set(words.map(fold))].map((word) => holders.get(word) ?? [])
      .sort((a, b) => a.length - b.length);
    const near = lists.length < enough ? read : [...new Set(lists.slice(0, enough).flat())];
    return near
      .filter((each) => alike(words, each.words, Math.min(slipsIn(words), slipsIn(each.words))))
      .map(({ print }) => print);
  };
}

/**
 * [old id, print] for each of `orphans` that is plainly one of `prints`.
 * `possible(old id, new id)` rules out a pair that has been seen side by side.
 */
export function moves(orphans, prints, possible) {
  if (!orphans.length) return [];
  const byAnswer = Map.groupBy(prints, ([, , answer]) => answer);
  const byWording = Map.groupBy(prints, ([, wording]) => wording);
  const finders = new Map();

  function heir([id, wording, answer]) {
    const open = (list = []) => list.filter(([other]) => possible(id, other));
    const twins = byWording.get(wording) ?? [];
    const same = open(twins).filter((print) => print[2] === answer);
    if (same.length) return same;
    if (!finders.has(answer)) finders.set(answer, likenesses(byAnswer.get(answer) ?? []));
    const find = finders.get(answer);
    let near = open(find(wording));
    if (!near.length && wording.includes("%")) {
      const published = (byAnswer.get(answer) ?? []).map((print) => print[1]);
      near = open([...new Set(withoutComments(wording, published).flatMap((each) => find(each)))]);
    }
    // A twin's id depends on its answer. A lone survivor is the other twin, not an edit.
    return near.length || twins.length < 2 ? near : open(twins);
  }

  const pairs = orphans.map((orphan) => [orphan, heir(orphan)])
    .filter(([, heirs]) => heirs.length === 1).map(([orphan, [print]]) => [orphan, print]);
  // Several spellings of one question may come together, but not several answers.
  const claims = Map.groupBy(pairs, ([, print]) => print);
  return pairs
    .filter(([orphan, print]) => orphan[2] === print[2] || claims.get(print).length === 1)
    .map(([[id], print]) => [id, print]);
}
