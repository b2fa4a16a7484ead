// One sitting of the review queue: what comes next, what comes back, and what fits in the time.
import * as fsrs from "./memory.js";
import * as plan from "./plan.js";

// Far enough back that the answer is recalled rather than repeated.
const AGAIN_AFTER = 7;

/** The first of `queue` that can be done in `seconds`. */
export const pick = (queue, seconds) => queue.find((entry) => plan.seconds([entry]) <= seconds);

export const without = (queue, entry) => queue.filter((other) => other !== entry);

/** The queue once `entry` has had `grade`. */
export function graded(queue, entry, grade) {
  const rest = without(queue, entry);
  return grade === fsrs.AGAIN ? rest.toSpliced(AGAIN_AFTER, 0, entry) : rest;
}

/** A new plan would lead with what has just been failed, so that goes back a little too. */
export function spaced(queue, memories, today) {
  const { true: failed = [], false: rest = [] } = Object.groupBy(queue, ({ id }) => {
    const memory = memories.get(id);
    return memory?.day === today && memory.grade === fsrs.AGAIN;
  });
  return [...rest.slice(0, AGAIN_AFTER), ...failed, ...rest.slice(AGAIN_AFTER)];
}

/** The entries of one page, or with one tag, or both; an empty choice is no restriction. */
export const scope = (entries, { page, tag }) =>
  entries.filter((entry) =>
    (!page || entry.page.url === page) && (!tag || entry.tags.includes(tag))
  );

/** What a queue holds, and about how long it will take. */
export function tally(queue, memories) {
  const fresh = queue.filter(({ id }) => !memories.has(id)).length;
  const minutes = Math.ceil(plan.seconds(queue) / 60);
  return { fresh, due: queue.length - fresh, minutes };
}
