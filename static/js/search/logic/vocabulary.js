// The words of a course, and the term under which the search files each.
//
// In an English course that has "Epochs", "λ" and "descent":
//   queryTerms("what is an epoch")  →  ["epoch"]
//   queryTerms("lambda decent")     →  ["lambda", "descent"]
import * as english from "./english.js";
import { withinEdits } from "../../spelling/logic/spelling.js";

// Chinese and Japanese have no spaces, so each of their characters is a word. A Greek letter in a
// formula is a word apart from the Latin ones beside it.
const ALONE = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}∂∇∑∞√`;
export const WORD = new RegExp(
  String.raw`[${ALONE}]|\p{sc=Greek}[\p{sc=Greek}\p{M}]*|` +
    String.raw`(?:(?![${ALONE}\p{sc=Greek}])[\p{L}\p{M}\p{N}])+`,
  "gu",
);
const SYMBOLS = "αβγδεζηθικλμνξπρστυφχψω∂∇∑∞√";
const NAMES = (
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau " +
  "upsilon phi chi psi omega partial nabla sum infty sqrt"
).split(" ");

/** @param {string} text */
export const words = (text) => text.match(WORD) ?? [];

/**
 * A word without its case and accents, or a symbol's name in TeX.
 * @param {string} word
 */
function fold(word) {
  const plain = word.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  return plain.length === 1 && NAMES[SYMBOLS.indexOf(plain)] || plain;
}

/** @typedef {ReturnType<typeof createVocabulary>} Vocabulary */

/** @param {string} language The course's, such as "en-GB". Only English words are stemmed. */
export function createVocabulary(language) {
  const isEnglish = /^en\b/i.test(language);
  /** @type {Map<string, {folded: string, term: string, count: number}>} By spelling. */
  const known = new Map();

  /** @param {string} word */
  function read(word) {
    const folded = fold(word);
    return { folded, term: isEnglish ? english.stem(folded) : folded, count: 0 };
  }

  /** @param {string} word */
  const term = (word) => (known.get(word) ?? read(word)).term;

  /**
   * Counts a word of the course, and gives its term.
   * @param {string} word
   */
  function add(word) {
    let entry = known.get(word);
    if (!entry) known.set(word, entry = read(word));
    entry.count++;
    return entry.term;
  }

  /**
   * The words that say what a text is about. "AND" in capitals is one of them.
   * @param {string} text
   */
  const keywords = (text) =>
    words(text).filter((word) =>
      !isEnglish || !english.STOP_WORDS.has(word.toLowerCase()) || /^[A-Z]{2,3}$/.test(word)
    );

  /**
   * The term for a typed word, which may be unfinished or misspelt.
   * @param {string} word
   */
  function intended(word) {
    const typed = read(word);
    let finished;
    for (const entry of known.values()) {
      if (entry.term.startsWith(typed.term)) return typed.term;
      // "activati" is longer than the stem of "activation".
      if (entry.folded.startsWith(typed.folded)) finished ??= entry.term;
    }
    if (finished || word.length < 4 || /\d/.test(word)) return finished ?? typed.term;
    for (const edits of word.length > 5 ? [1, 2] : [1]) {
      const near = [...known.values()].filter(({ folded }) =>
        (edits === 1 || folded[0] === typed.folded[0]) && withinEdits(folded, typed.folded, edits)
      );
      if (near.length) return near.reduce((a, b) => b.count > a.count ? b : a).term;
    }
    return typed.term;
  }

  /** @param {string} query */
  function queryTerms(query) {
    const chosen = keywords(isEnglish ? english.subject(query) : query);
    return [...new Set((chosen.length ? chosen : words(query)).map(intended))];
  }

  return { term, add, keywords, queryTerms };
}
