// One session of the review queue: what comes next, what comes back, and what fits in the time.
import * as fsrs from "./memory.js";
import * as plan from "./plan.js";

/** @typedef {import("../../core/catalog.js").Entry} Entry */
/** @typedef {import("./memory.js").Memories} Memories */

// Far enough back that the answer is recalled rather than repeated.
const AGAIN_AFTER = 7;

/**
 * The first of `queue` that can be done in `seconds`. A session always has an `opening` question:
 * if none fits, it is the quickest.
 * @param {Entry[]} queue
 * @param {number} seconds
 */
export function pick(queue, seconds, opening = false) {
  /** @param {Entry} entry */
  const time = (entry) => plan.seconds([entry]);
  const fitting = queue.find((entry) => time(entry) <= seconds);
  return fitting ?? (opening ? queue.toSorted((a, b) => time(a) - time(b)).at(0) : undefined);
}

/**
 * @param {Entry[]} queue
 * @param {Entry} entry
 */
export const without = (queue, entry) => queue.filter((other) => other !== entry);

/**
 * The queue once `entry` has had `grade`.
 * @param {Entry[]} queue
 * @param {Entry} entry
 * @param {number} grade
 */
export function graded(queue, entry, grade) {
  const rest = without(queue, entry);
  return grade === fsrs.AGAIN ? rest.toSpliced(AGAIN_AFTER, 0, entry) : rest;
}

/**
 * A new plan would lead with what has just been failed, so that goes back a little too.
 * @param {Entry[]} queue
 * @param {Memories} memories
 * @param {number} today
 */
export function spaced(queue, memories, today) {
  const { failed = [], rest = [] } = Object.groupBy(queue, ({ id }) => {
    const memory = memories.get(id);
    return memory?.day === today && memory.grade === fsrs.AGAIN ? "failed" : "rest";
  });
  return [...rest.slice(0, AGAIN_AFTER), ...failed, ...rest.slice(AGAIN_AFTER)];
}

/**
 * The entries of one page, or with one tag, or both; an empty choice is no restriction.
 * @param {Entry[]} entries
 * @param {{page?: string | null, tag?: string | null}} choice
 */
export const scope = (entries, { page, tag }) =>
  entries.filter((entry) =>
    (!page || entry.page.url === page) && (!tag || entry.tags.includes(tag))
  );

/**
 * What a queue holds, and about how long it will take.
 * @param {Entry[]} queue
 * @param {Memories} memories
 */
export function tally(queue, memories) {
  const fresh = queue.filter(({ id }) => !memories.has(id)).length;
  const minutes = Math.ceil(plan.seconds(queue) / 60);
  return { fresh, due: queue.length - fresh, minutes };
}
