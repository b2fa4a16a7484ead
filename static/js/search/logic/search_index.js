// Full-text search over the passages of a course.
//
// For "number of epochs", the section headed "Epochs" comes first, even if it lacks "number", and
// then the questions that have both words.
//
// A common word matches most of a large course, and MiniSearch cannot be interrupted. So the
// passages are dealt into small indexes, and both jobs are generators that the caller can pause.
import "minisearch";
import { createVocabulary, splitTerms } from "./vocabulary.js";

/**
 * A section of a page, or a question, from render/study/page_data.py. Only a section has `tags`,
 * its page's. `unshown` is searched but is in no excerpt: the terms that a section defines, or a
 * question's wrong options.
 * @typedef {[address: string, page: string, heading: string, text: string, unshown?: string,
 *   tags?: string[]]} Passage
 */

/**
 * `partial` says that no passage has all the words, so these have only some.
 * @typedef {{count: number, best: MiniSearchResult[], partial: boolean}} Results
 */

const PASSAGES_PER_INDEX = 400;
// Fewer characters than this are a lead-in to questions. The top also has the page's description.
const TEACHING_LENGTH = { top: 150, section: 70 };
const WEIGHT = { teaching: 3, otherSection: 1.5, question: 1 };
const BOOST = { title: 3, defined: 1.5, page: 1.5, wrongOptions: 0.3 };
// "exam" finds "example" too, but well after "exam".
const LOOSE_WEIGHTS = { prefix: 0.1, fuzzy: 0 };
// MiniSearch's, but for `b`: a section that explains a term at length is not the worse for it.
const BM25 = { k: 1.2, b: 0.4, d: 0.5 };

/** @type {Record<string, (passage: Passage) => string>} */
const FIELDS = {
  // The top of a page has the page's title as its heading, which must not count twice.
  page: ([, page, heading, , , tags = []]) => [heading === page ? "" : page, ...tags].join(" "),
  title: ([, , heading, , , tags]) => tags ? heading : "",
  question: ([, , heading, , , tags]) => tags ? "" : heading,
  text: (passage) => passage[3],
  defined: ([, , , , unshown = "", tags]) => tags ? unshown : "",
  wrongOptions: ([, , , , unshown = "", tags]) => tags ? "" : unshown,
};

/** @param {string} field */
const isName = (field) => field !== "text";

/** @param {Passage} passage */
export const teaches = ([address, , , text, , tags]) =>
  Boolean(tags) && text.length >= TEACHING_LENGTH[address.includes("#") ? "section" : "top"];

/** @param {Passage} passage */
const weight = (passage) =>
  WEIGHT[teaches(passage) ? "teaching" : passage[5] ? "otherSection" : "question"];

/**
 * An empty index, to which passages are added by their place in `passages`.
 * @param {Passage[]} passages
 * @param {import("./vocabulary.js").Vocabulary} vocabulary
 */
export const emptyIndex = (passages, vocabulary) =>
  new MiniSearch({
    fields: Object.keys(FIELDS),
    extractField: (place, field) => field === "id" ? place : FIELDS[field](passages[place]) || null,
    tokenize: vocabulary.indexedWords,
    processTerm: vocabulary.add,
    searchOptions: {
      tokenize: (terms) => terms.split(" "),
      processTerm: (term) => term,
      boost: BOOST,
      bm25: BM25,
    },
  });

/**
 * @param {Results} results
 * @param {MiniSearchResult[]} matches
 * @param {number} limit
 * @returns {Results}
 */
const including = ({ count, best, partial }, matches, limit) => ({
  count: count + matches.length,
  best: [...best, ...matches].sort((a, b) => b.score - a.score || a.id - b.id).slice(0, limit),
  partial,
});

/**
 * @param {Passage[]} passages
 * @param {string} language
 */
export function create(passages, language) {
  const vocabulary = createVocabulary(language);
  const indexes = Array.from(
    { length: Math.ceil(passages.length / PASSAGES_PER_INDEX) },
    () => emptyIndex(passages, vocabulary),
  );

  /** @type {Map<string, string[]>} The terms of each word that a result has shown. */
  const filedUnder = new Map();

  // Dealt in turn, so that a word is about as rare in each index and their scores compare.
  function* build() {
    for (let place = 0; place < passages.length; place++) {
      indexes[place % indexes.length].add(place);
      yield;
    }
  }

  /**
   * Whether a section is named for a word of the query, or defines it. One Chinese character is not a name.
   * @param {MiniSearchResult} result
   */
  const namedFor = ({ id, match }) =>
    Boolean(passages[id][5]) &&
    Object.entries(match).some(([term, fields]) => term.length > 1 && fields.some(isName));

  /**
   * A section headed "Activations" loses nothing by lacking the "functions" of a query.
   * @param {Passage} passage
   * @param {string[]} terms
   */
  function headingWithin(passage, terms) {
    const heading = teaches(passage) ? vocabulary.keywords(passage[2]) : [];
    return heading.length > 0 && heading.every((word) => terms.includes(vocabulary.term(word)));
  }

  /**
   * Yields the results as they grow: the passages with every word, and sections named for one.
   * If none has every word, those with some.
   * @param {string} query
   * @param {number} limit
   */
  function* find(query, limit) {
    const terms = vocabulary.queryTerms(query);
    const unbroken = splitTerms(query);
    /** @type {Results} */
    let close = { count: 0, best: [], partial: false };
    let loose = { ...close, partial: true };
    let anyWhole = false;
    /** @param {MiniSearchResult} result */
    const isWhole = (result) =>
      result.queryTerms.length === terms.length &&
      unbroken.every((term) => passages[result.id].slice(1).join(" ").includes(term));
    for (const index of terms.length ? indexes : []) {
      const matches = index.search(terms.join(" "), { prefix: true, weights: LOOSE_WEIGHTS });
      for (const match of matches) {
        // MiniSearch has already multiplied the score by the number of words that matched.
        const share = match.queryTerms.length / terms.length;
        const named = share < 1 && headingWithin(passages[match.id], terms);
        const coverage = named ? 1 / share : share ** 2;
        match.score *= weight(passages[match.id]) * coverage;
      }
      anyWhole ||= matches.some(isWhole);
      close = including(close, matches.filter((each) => isWhole(each) || namedFor(each)), limit);
      if (!anyWhole) loose = including(loose, matches, limit);
      yield anyWhole ? close : loose;
    }
  }

  /**
   * Whether a word of a passage is filed under one of a result's terms.
   * @param {string} word
   * @param {string[]} terms
   */
  function isMatch(word, terms) {
    let own = filedUnder.get(word);
    if (!own) filedUnder.set(word, own = vocabulary.indexedWords(word).map(vocabulary.term));
    return own.some((term) => terms.includes(term));
  }

  return { build, find, isMatch };
}
