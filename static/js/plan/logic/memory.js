// The view of the log that FSRS keeps: how well each item is remembered.
import "ts-fsrs";
import * as days from "../../core/logic/days.js";

/**
 * One item's state. `first` and `day` are the days of its first and latest reviews.
 * @typedef {FsrsState & {first: number, day: number, grade: number, reviews: number}} Memory
 */
/** @typedef {Map<string, Memory>} Memories By item id. */
/** @typedef {Map<string, {count: number, item: string}>} Mistakes By id; `item` is the latest. */
/** @typedef {{memories: Memories, mistakes: Mistakes}} MemoryView */

export const AGAIN = 1;
export const GOOD = 3;
/** @type {FsrsAlgorithm | undefined} */
let algorithm;
// `next()` would count UTC dates, so the elapsed local days go to the parts beneath it.
const fsrs = () => algorithm ??= FSRS.fsrs({ enable_fuzz: false });

/**
 * A memory after a review on `day`.
 * @param {Memory | undefined} memory
 * @param {number} day
 * @param {number} grade
 * @returns {Memory}
 */
export function after(memory, day, grade) {
  const elapsed = memory ? Math.max(0, day - memory.day) : 0;
  const { stability, difficulty } = fsrs().next_state(memory ?? null, elapsed, grade);
  const reviews = (memory?.reviews ?? 0) + 1;
  return { stability, difficulty, first: memory?.first ?? day, day, grade, reviews };
}

/**
 * Days until recall falls to 90%.
 * @param {Memory} memory
 */
export const interval = (memory) => fsrs().next_interval(memory.stability, 0);

/**
 * The chance of recall on `day`, which is nothing for an item never met.
 * @param {Memory | undefined} memory
 * @param {number} day
 */
export const recall = (memory, day) =>
  memory ? fsrs().forgetting_curve(Math.max(0, day - memory.day), memory.stability) : 0;

/**
 * The days for which recall stays above `level`, per day of stability.
 * @param {number} level
 */
export const lasting = (level) => fsrs().calculate_interval_modifier(level);

/**
 * @param {MemoryView} view
 * @param {import("../../storage/logic/events.js").LogEvent} event
 */
export function apply({ memories, mistakes }, event) {
  if (event.kind !== "answer") return;
  const { item, grade } = event;
  const day = days.read(event.day);
  if (grade && day !== null) memories.set(item, after(memories.get(item), day, grade));
  for (const id of new Set(event.mistakes)) {
    mistakes.set(id, { count: (mistakes.get(id)?.count ?? 0) + 1, item });
  }
}

export const tables = ["memories", "mistakes"];
