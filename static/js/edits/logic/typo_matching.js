// Which question of the present course an old one has become, now that a typo in it is fixed.
//
//   moves([["q1", "What is teh Hessian?", "7f"]], [["q2", "What is the Hessian?", "7f"]], () => true)
//     →  [["q1", ["q2", "What is the Hessian?", "7f"]]]
import { misspelt } from "./misspellings.js";
import { withoutComments } from "./private_comments.js";

/**
 * A question's fingerprint. `answer` is a hash. An MCQ's wording ends with its options, sorted, and
 * its hash is of the right ones' places among them. Only the catalog's prints have `optionWords`,
 * the number of words in each option.
 * @typedef {[id: string, wording: string, answer: string, ...optionWords: number[]]} Print
 */

const MATHS = /(\$\$[^$]*\$\$|\$[^$]*\$|`[^`]*`|\\\(.*?\\\)|\\\[.*?\\\])/;
const TOKEN = /\p{N}+(?:[.,]\p{N}+)*|[\p{L}\p{M}]+|[+<>=^/%×÷−±≤≥≠]|-(?=\p{N})/gu;
const APOSTROPHE = /(?<=\p{Ll})['’](?=\p{L})/gu;
// Words that may be left out, added or exchanged.
const FILLERS = new Set(["a", "an", "the", "of", "to", "is", "are", "do", "does", "s"]);
const MOST_TYPOS = 3;
// As in items/reading_page.js: wordings that open alike for this long may be one MCQ.
const OPENING = 16;

/**
 * The words of a question, and its formulas whole: a changed symbol is never a typo.
 * @param {string} wording
 */
function tokens(wording) {
  return wording.normalize("NFC").split(MATHS).flatMap((piece, at) => {
    if (at % 2) return `$${piece.replace(/^\\[([]|\\[)\]]$|[\s$`]/g, "")}`;
    return piece.replace(APOSTROPHE, "").match(TOKEN) ?? [];
  });
}

/** Case counts only in formulas and single letters. */
const fold = (token = "") => token.length < 2 || token[0] === "$" ? token : token.toLowerCase();

const isWord = (token = "") => /^\p{L}/u.test(token);

/**
 * Whether a token is a filler, or a word typed twice.
 * @param {string[]} list
 * @param {number} at
 */
const isSpare = (list, at) =>
  FILLERS.has(fold(list[at])) || (isWord(list[at]) && fold(list[at]) === fold(list[at - 1]));

/**
 * Whether two tokens are `whole` with a space in it.
 * @param {string[]} list
 * @param {number} at
 * @param {string} whole
 */
const isSplit = (list, at, whole) =>
  isWord(list[at]) && isWord(list[at + 1]) && fold(list[at] + list[at + 1]) === fold(whole);

/**
 * Whether two lists of tokens differ, from `i` and `j` on, by no more than so many `typos`.
 * @param {string[]} a
 * @param {string[]} b
 * @param {number} typos
 * @returns {boolean}
 */
function alike(a, b, typos, i = 0, j = 0) {
  while (i < a.length && fold(a[i]) === fold(b[j])) [i, j] = [i + 1, j + 1];
  if (i >= a.length && j >= b.length) return true;
  if (!typos) return false;
  const respelt = i < a.length && j < b.length &&
    (misspelt(a[i], b[j]) || (isSpare(a, i) && isSpare(b, j)));
  /** @type {[boolean, number, number][]} Each kind of typo, and the tokens that it takes. */
  const kinds = [
    [respelt, 1, 1],
    [isSpare(a, i), 1, 0],
    [isSpare(b, j), 0, 1],
    [isSplit(a, i, b[j]), 2, 1],
    [isSplit(b, j, a[i]), 1, 2],
  ];
  return kinds.some(([fits, di, dj]) => fits && alike(a, b, typos - 1, i + di, j + dj));
}

/**
 * An "A" that opens a question or an option is the article, and not a name.
 * @param {string[]} words
 */
const withArticle = (words) => words[0] === "A" ? words.with(0, "a") : words;

/** @param {string[]} words */
const typosAllowed = (words) => Math.min(MOST_TYPOS, 1 + Math.floor(words.length / 4));

/**
 * @param {string[]} a
 * @param {string[]} b
 */
function resemble(a, b) {
  return alike(withArticle(a), withArticle(b), Math.min(typosAllowed(a), typosAllowed(b)));
}

/**
 * A function that gives those of `prints` which resemble a wording.
 * @param {Print[]} prints
 * @returns {(wording: string) => Print[]}
 */
function likenessFinder(prints) {
  const read = prints.map((print) => ({ print, words: tokens(print[1]) }));
  /** @type {Map<string, typeof read>} */
  const byWord = new Map();
  for (const each of read) {
    for (const word of new Set(each.words.map(fold))) {
      if (!byWord.get(word)?.push(each)) byWord.set(word, [each]);
    }
  }
  return (wording) => {
    const words = tokens(wording);
    // A typo spoils at most two words, so a likeness has one of this many. Taking the rarest
    // avoids comparing every pair when a whole course has been rewritten.
    const enough = 2 * typosAllowed(words) + 1;
    const lists = [...new Set(words.map(fold))].map((word) => byWord.get(word) ?? [])
      .sort((a, b) => a.length - b.length);
    const near = lists.length < enough ? read : [...new Set(lists.slice(0, enough).flat())];
    return near.filter((each) => resemble(words, each.words)).map(({ print }) => print);
  };
}

/**
 * An MCQ's wording, as its question and its options.
 * @param {Print} print
 */
function parts([, wording, , ...optionWords]) {
  const words = wording.split(" ");
  const options = optionWords.toReversed().map((count) => words.splice(-count).join(" "));
  return { question: words.join(" "), options: options.reverse() };
}

/**
 * Whether `written` resembles the options with one of them in any place.
 * @param {string} written
 * @param {string[]} options
 */
function resembleReordered(written, options) {
  const [old, each] = [tokens(written), options.map(tokens)];
  if (Math.abs(old.length - each.flat().length) > MOST_TYPOS) return false;
  return each.some((moved, from) =>
    each.some((_, to) =>
      resemble(old, each.toSpliced(from, 1).toSpliced(to, 0, withArticle(moved)).flat())
    )
  );
}

/**
 * A function that gives the MCQs which have a wording's question and resemble its options. A typo
 * can change the order into which those are sorted, and the answer's hash with it.
 * @param {Print[]} prints
 * @returns {(wording: string) => Print[]}
 */
function reorderedFinder(prints) {
  const mcqs = prints.filter((print) => print.length > 3)
    .map((print) => ({ print, ...parts(print) }));
  const byQuestion = Map.groupBy(mcqs, ({ question }) => question);
  return (wording) =>
    [...wording.matchAll(/ /g)].flatMap(({ index }) =>
      (byQuestion.get(wording.slice(0, index)) ?? [])
        .filter(({ options }) => resembleReordered(wording.slice(index), options))
        .map(({ print }) => print)
    );
}

/**
 * [old id, print] for each of `orphans`, the questions that are gone, that is plainly in `prints`.
 * @param {Print[]} orphans
 * @param {Print[]} prints
 * @param {(old: string, id: string) => boolean} possible Rules out a pair seen side by side.
 * @returns {[string, Print][]}
 */
export function moves(orphans, prints, possible) {
  if (!orphans.length) return [];
  const byAnswer = Map.groupBy(prints, ([, , answer]) => answer);
  const byWording = Map.groupBy(prints, ([, wording]) => wording);
  const findReordered = reorderedFinder(prints);
  /** @type {Map<string, ReturnType<typeof likenessFinder>>} By answer. */
  const finders = new Map();

  /** @param {Print} orphan */
  function candidates([id, wording, answer]) {
    /** @param {Print[]} list */
    const open = (list) => list.filter(([other]) => possible(id, other));
    const twins = byWording.get(wording) ?? [];
    const same = open(twins).filter((print) => print[2] === answer);
    if (same.length) return same;
    const sameAnswer = byAnswer.get(answer) ?? [];
    const find = finders.get(answer) ?? likenessFinder(sameAnswer);
    finders.set(answer, find);
    let near = open(find(wording));
    if (!near.length) near = open(findReordered(wording)).filter((print) => print[1] !== wording);
    if (!near.length && wording.includes("%")) {
      const published = sameAnswer.map((print) => print[1]);
      near = open([...new Set(withoutComments(wording, published).flatMap((each) => find(each)))]);
    }
    // A twin's id depends on its answer. A lone survivor is the other twin, not an edit.
    return near.length || twins.length < 2 ? near : open(twins);
  }

  const pairs = orphans.map((orphan) => ({ orphan, found: candidates(orphan) }))
    .filter(({ found }) => found.length === 1)
    .map(({ orphan, found }) => ({ orphan, print: found[0] }));
  // Several spellings of one question may come together, but not several answers.
  const claims = Map.groupBy(pairs, ({ print }) => print);
  return pairs
    .filter(({ orphan, print }) => orphan[2] === print[2] || claims.get(print)?.length === 1)
    .map(({ orphan, print }) => [orphan[0], print]);
}

/**
 * Whether `moves` might find anything, from a page's own prints, which lack `optionWords`.
 * @param {Print[]} orphans
 * @param {Print[]} prints
 */
export function mayMove(orphans, prints) {
  const byOpening = Map.groupBy(prints, ([, wording]) => wording.slice(0, OPENING));
  const opensAlike = orphans.some(([, old]) =>
    byOpening.get(old.slice(0, OPENING))
      ?.some(([, wording]) => Math.abs(wording.length - old.length) <= MOST_TYPOS)
  );
  return opensAlike || moves(orphans, prints, () => true).length > 0;
}
