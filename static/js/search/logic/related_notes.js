// The section of the notes that teaches what a question asks.
//
// The question and its answer are the query. The best section counts if the author has tied it to
// the question, by most of its tags or by putting both on one page, or else if it is far ahead of other pages.
import { emptyIndex, teaches } from "./search_index.js";
import { createVocabulary } from "./vocabulary.js";

const TIED_WEIGHT = 2;
// The share of the question's words that a section must have.
const SHARED_WORDS = { tied: 0.3, untied: 0.5 };
const CLEAR_LEAD = 1.5;

/** @param {string} address */
const pageOf = (address) => address.split("#", 1)[0];

/**
 * By item id, the notes of those `entries` that have a confident match.
 * @param {import("./search_index.js").Passage[]} passages
 * @param {{id: string, tags: string[], page: {url: string}}[]} entries
 */
export function findNotes(passages, entries, language = document.documentElement.lang) {
  const vocabulary = createVocabulary(language);
  const sections = passages.filter(teaches);
  const index = emptyIndex(sections, vocabulary);
  sections.forEach((_, place) => index.add(place));
  const byAddress = new Map(passages.map((passage) => [passage[0], passage]));
  /** @type {Map<string, {address: string, title: string}>} */
  const notes = new Map();

  for (const { id, tags, page } of entries) {
    const [, , question = "", answer = ""] = byAddress.get(`${page.url}#${id}`) ?? [];
    // Numbers and one-letter names are shared by chance.
    const terms = vocabulary.keywords(`${question} ${answer}`).map(vocabulary.term)
      .filter((term) => !/^(?:\p{sc=Latin}?\p{N}*)$/u.test(term));
    const distinct = [...new Set(terms)];
    const [best, ...others] = index.search(distinct.join(" ")).map((match) => {
      const [address, pageTitle, heading, , , pageTags = []] = sections[match.id];
      const sharedTags = tags.filter((tag) => pageTags.includes(tag)).length;
      const tied = pageOf(address) === page.url || 2 * sharedTags > tags.length;
      const title = heading === pageTitle ? heading : `${pageTitle} › ${heading}`;
      const score = match.score * (tied ? TIED_WEIGHT : 1);
      return { address, title, tied, score, shared: match.queryTerms.length / distinct.length };
    }).sort((a, b) => b.score - a.score);
    if (!best || best.shared < SHARED_WORDS[best.tied ? "tied" : "untied"]) continue;
    const rival = others.find(({ address }) => pageOf(address) !== pageOf(best.address));
    if (best.tied || best.score >= CLEAR_LEAD * (rival?.score ?? 0)) {
      notes.set(id, { address: best.address, title: best.title });
    }
  }
  return notes;
}
