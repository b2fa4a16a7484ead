// The view of the log that FSRS keeps: how well each item is remembered.
import "ts-fsrs";
import * as days from "../../core/logic/days.js";

export const AGAIN = 1;
export const GOOD = 3;
let algorithm;
// `next()` would count UTC dates, so the elapsed local days go to the parts beneath it.
const fsrs = () => algorithm ??= FSRS.fsrs({ enable_fuzz: false });

/** A memory after a review on `day`. `first` and `day` are its first and latest days. */
export function after(memory, day, grade) {
  const elapsed = memory ? Math.max(0, day - memory.day) : 0;
  const { stability, difficulty } = fsrs().next_state(memory ?? null, elapsed, grade);
  const reviews = (memory?.reviews ?? 0) + 1;
  return { stability, difficulty, first: memory?.first ?? day, day, grade, reviews };
}

/** Days until recall falls to 90%. */
export const interval = (memory) => fsrs().next_interval(memory.stability, 0);

/** The chance of recall on `day`, which is nothing for an item never met. */
export const recall = (memory, day) =>
  memory ? fsrs().forgetting_curve(Math.max(0, day - memory.day), memory.stability) : 0;

/** The days for which recall stays above `level`, per day of stability. */
export const lasting = (level) => fsrs().calculate_interval_modifier(level);

export function apply({ memories, mistakes }, event) {
  if (event.kind !== "answer") return;
  const { item, grade } = event;
  if (grade) memories.set(item, after(memories.get(item), days.read(event.day), grade));
  for (const label of new Set(event.mistakes)) {
    mistakes.set(label, { count: (mistakes.get(label)?.count ?? 0) + 1, item });
  }
}

export const tables = ["memories", "mistakes"];
