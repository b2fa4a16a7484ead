// Which questions a mock exam has, and what its results say to revise.
import * as shuffle from "../../core/logic/shuffle.js";
import * as scoring from "../../marking/logic/scoring.js";

/** @import { Entry } from "../../core/catalog.js" */
/** @typedef {{entry: Entry, number: number, result: import("../../storage/logic/events.js").Result}} Marked */

/** @type {((entry: Entry) => unknown)[]} */
const TOPIC_LEVELS = [({ page }) => page.url, ({ kind }) => kind, ({ tags }) => tags.join("\n")];

/**
 * One question from each page in turn, and within a page from each kind of problem and set of tags
 * in turn. However many are taken from the front, they cover all the topics they can.
 * @param {Entry[]} entries
 * @param {string} seed
 * @returns {Entry[]}
 */
function spread(entries, seed, [topic, ...finer] = TOPIC_LEVELS) {
  if (!topic) return shuffle.shuffled(entries, seed, (entry) => entry.id);
  /** @type {Entry[][]} */
  const rounds = [];
  for (
    const [, group] of shuffle.shuffled([...Map.groupBy(entries, topic)], seed, ([name]) => name)
  ) {
    spread(group, seed, finer).forEach((entry, round) => (rounds[round] ??= []).push(entry));
  }
  return rounds.flat();
}

/**
 * @param {Entry[]} entries
 * @param {string} type
 * @param {Draw} draw
 * @param {string} seed
 */
function section(entries, type, { count, up_to: most }, seed) {
  const extra = Math.floor(shuffle.random(seed)() * ((most ?? count) - count + 1));
  const pool = entries.filter((entry) => entry.exam && entry.type === type);
  return spread(pool, seed).slice(0, count + extra);
}

/**
 * @param {Entry[]} entries
 * @param {{mcqs: Draw, problems: Draw}} format
 * @param {string} seed
 */
export const draw = (entries, format, seed) => [
  ...section(entries, "mcq", format.mcqs, `${seed}/mcqs`),
  ...section(entries, "problem", format.problems, `${seed}/problems`),
];

/**
 * The pages on which marks were lost, the costliest first.
 * @param {Marked[]} questions
 */
export function toRevise(questions) {
  const missed = questions.filter(({ result }) => result.marks < result.outOf);
  return [...Map.groupBy(missed, ({ entry }) => entry.page.url).values()]
    .map((group) => ({
      page: group[0].entry.page,
      entries: group.map(({ entry }) => entry),
      numbers: group.map(({ number }) => number),
      lost: scoring.total(group.map(({ result }) => result)).lost,
      mistakes: [...new Set(group.flatMap(({ result }) => result.mistakes))],
    }))
    .sort((a, b) => b.lost - a.lost);
}

/** @param {number} milliseconds */
export function clock(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
