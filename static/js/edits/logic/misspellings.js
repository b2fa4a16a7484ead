// Whether one word is a slip of the keyboard for another, or a different word.
//
//   misspelt("Yoy", "You")  →  true        misspelt("CNN", "RNN")  →  false
import { withinEdits } from "../../spelling/logic/spelling.js";

const KEY_ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
// One letter from these is a typo. In other short words it may make another symbol: "mm", "nm".
const COMMON = new Set(
  ("a an as at be by do go he if in is it no of on or so to up we " +
    "and are for how the why").split(" "),
);
// Pairs of beginnings that give a word another meaning.
const OPPOSITES = (
  "un/ in/ im/ ir/ il/ never/ever nor/or neither/either none/one cant/can hyper/hypo " +
  "inter/intra micro/macro million/billion absor/adsor abduct/adduct afferent/efferent"
).split(" ").map((pair) => pair.split("/"));
const ROMAN_NUMERALS = /^[ivx]+$/;
// "asymmetric" is "symmetric" negated, but "ctivation" is no word.
const NEGATED_BY_A = /^a(?=(?:[^aeiou][aeiouy]|[ct]h|[cpt]r).{4})/;

/**
 * @param {string} a
 * @param {string} b
 */
const opposed = (a, b) =>
  (NEGATED_BY_A.test(a) && a.slice(1) === b) ||
  OPPOSITES.some(([one, other]) => a.startsWith(one) && other + a.slice(one.length) === b);

/**
 * "ReLU" and "AdamW" are acronyms; "NumPy" is spelt as a word is.
 * @param {string} word
 */
const isAcronym = (word) => /.\p{Lu}$|\p{Lu}{2}/u.test(word);

/** @param {string} letter */
function keyOf(letter) {
  const row = KEY_ROWS.findIndex((keys) => keys.includes(letter));
  return row < 0 ? null : { row, across: KEY_ROWS[row].indexOf(letter) + row / 2 };
}

/**
 * Whether two words of one length differ only by an accent, or by keys that touch.
 * @param {string} a
 * @param {string} b
 */
const mistyped = (a, b) =>
  [...a].every((letter, at) => {
    if (letter.normalize("NFD")[0] === b[at].normalize("NFD")[0]) return true;
    const [one, other] = [keyOf(letter), keyOf(b[at])];
    return one && other && Math.abs(one.row - other.row) <= 1 &&
      Math.abs(one.across - other.across) <= 1;
  });

/**
 * @param {string} old
 * @param {string} fixed
 */
export function misspelt(old, fixed) {
  if (!/^[\p{L}\p{M}]+$/u.test(old + fixed)) return false;
  const [a, b] = [old.toLowerCase(), fixed.toLowerCase()].sort((x, y) => x.length - y.length);
  if (!withinEdits(a, b, a.length >= 7 && a.slice(0, 3) === b.slice(0, 3) ? 2 : 1)) return false;
  if (opposed(a, b) || opposed(b, a) || ROMAN_NUMERALS.test(a + b)) return false;
  // A single letter is a name, unless it is the article.
  if (b.length === 1) return fixed === "a" && mistyped(a, b);
  if (fixed === "a" && b === "aa") return true;
  const swapped = [...a].sort().join() === [...b].sort().join();
  // Another letter makes another acronym, as in "ELU" and "ReLU", but "ReUL" and "ReeLU" are typos.
  if (isAcronym(old) && isAcronym(fixed)) {
    return (swapped && b.length > 2) || old.replace(/(\p{Ll})\1/u, "$1") === fixed;
  }
  // "hTe" and "TThe" only look like acronyms.
  if (isAcronym(old) || isAcronym(fixed)) {
    return swapped || (b.length > 2 && a === b.replace(/(.)\1/u, "$1"));
  }
  if (b.length > 3 || swapped || COMMON.has(a) || COMMON.has(b)) return true;
  return b.length === 3 && (a.length === 2 || mistyped(a, b));
}
