// The words of a course, and the term under which the search files each.
//
// In an English course that has "Epochs", "λ" and "descent":
//   queryTerms("what is an epoch")  →  ["epoch"]
//   queryTerms("lambda decent")     →  ["lambda", "descent"]
import * as english from "./english.js";
import { withinEdits } from "../../spelling/logic/spelling.js";

// These scripts have no spaces, so the browser's dictionary finds their words. A Greek letter in a
// formula is a word apart from the Latin ones beside it.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー` +
  String.raw`\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}`;
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const RUN = new RegExp(
  String.raw`[${UNSPACED}]+|[∂∇∑∞√]|\p{sc=Greek}[\p{sc=Greek}\p{M}]*|` +
    String.raw`(?:[a-z]|(?![${UNSPACED}\p{sc=Greek}])[\p{L}\p{M}\p{N}])+`,
  "gu",
);
const SYMBOLS = "αβγδεζηθικλμνξπρστυφχψω∂∇∑∞√";
const NAMES = (
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau " +
  "upsilon phi chi psi omega partial nabla sum infty sqrt"
).split(" ");

// These languages write a compound as one word, such as "Konfidenzintervall".
const JOINS_COMPOUNDS = /^(?:af|da|de|et|fi|hu|is|nb|nl|nn|no|sv)\b/i;
const COMPOUND = { shortestStart: 3, shortestEnding: 4, word: /^\p{L}{8,40}$/u };

/** @type {Intl.Segmenter | undefined} */
let segmenter;

/** @param {string} run */
function split(run) {
  if (!HAS_UNSPACED.test(run)) return [run];
  if (!Intl.Segmenter) return [...run];
  segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
  return Array.from(segmenter.segment(run), ({ segment }) => segment);
}

/** @param {string} text */
export function words(text) {
  const runs = text.match(RUN) ?? [];
  return HAS_UNSPACED.test(text) ? runs.flatMap(split) : runs;
}

/** @param {string} text */
export function* placedWords(text) {
  for (let { 0: run, index } of text.matchAll(RUN)) {
    for (const word of split(run)) {
      yield { word, index };
      index += word.length;
    }
  }
}

/**
 * With the endings of each Chinese word too, so that 回归 is found within 自回归.
 * @param {string} text
 */
function withHanEndings(text) {
  if (!HAS_UNSPACED.test(text)) return text.match(RUN) ?? [];
  return words(text).flatMap((word) =>
    /^\p{sc=Han}+$/u.test(word) ? [...word].map((_, at, all) => all.slice(at).join("")) : word
  );
}

/**
 * A long word and each ending that may be a word too, so that "Wert" is found within "Mittelwert".
 * @param {string} word
 */
function withCompoundEndings(word) {
  const forms = [word];
  const last = COMPOUND.word.test(word) ? word.length - COMPOUND.shortestEnding : 0;
  for (let at = COMPOUND.shortestStart; at <= last; at++) forms.push(word.slice(at));
  return forms;
}

/**
 * The terms that the dictionary lacks, such as 方差. It splits these into single characters, which
 * a passage must have side by side.
 * @param {string} query
 */
export const splitTerms = (query) =>
  (query.match(RUN) ?? []).flatMap((run) =>
    split(run).map((word) => word.length === 1 ? word : " ").join("").match(/\S{2,}/g) ?? []
  );

/**
 * A word without its case and accents, or a symbol's name in TeX.
 * @param {string} word
 */
function fold(word) {
  const plain = word.normalize("NFKD").replace(
    /[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f]/g,
    "",
  ).toLowerCase().replaceAll("ß", "ss");
  return plain.length === 1 && NAMES[SYMBOLS.indexOf(plain)] || plain;
}

/** @typedef {ReturnType<typeof createVocabulary>} Vocabulary */

/** @param {string} language The course's, such as "en-GB". Only English words are stemmed. */
export function createVocabulary(language) {
  const isEnglish = /^en\b/i.test(language);
  const hasCompounds = JOINS_COMPOUNDS.test(language);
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
   * The words under which a text is filed.
   * @param {string} text
   */
  const indexedWords = (text) =>
    hasCompounds ? withHanEndings(text).flatMap(withCompoundEndings) : withHanEndings(text);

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

  return { term, indexedWords, add, keywords, queryTerms };
}
