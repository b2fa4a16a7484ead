"use strict";
// The view of the log that FSRS keeps: how well each item is remembered.
revsite.memory = (() => {
  const [AGAIN, GOOD] = [1, 3];
  let algorithm;
  // `next()` would count UTC dates, so the elapsed local days go to the parts beneath it.
  const fsrs = () => algorithm ??= FSRS.fsrs({ enable_fuzz: false });

  /** A memory after a review on `day`. `first` and `day` are its first and latest days. */
  function after(memory, day, grade) {
    const elapsed = memory ? Math.max(0, day - memory.day) : 0;
    const { stability, difficulty } = fsrs().next_state(memory ?? null, elapsed, grade);
    const reviews = (memory?.reviews ?? 0) + 1;
    return { stability, difficulty, first: memory?.first ?? day, day, grade, reviews };
  }

  /** Days until recall falls to 90%. */
  const interval = (memory) => fsrs().next_interval(memory.stability, 0);

  /** The chance of recall on `day`, which is nothing for an item never met. */
  const recall = (memory, day) =>
    memory ? fsrs().forgetting_curve(Math.max(0, day - memory.day), memory.stability) : 0;

  /** The days for which recall stays above `level`, per day of stability. */
  const lasting = (level) => fsrs().calculate_interval_modifier(level);

  function apply({ memories, mistakes }, event) {
    if (event.kind !== "answer") return;
    const { item, grade } = event;
    if (grade) memories.set(item, after(memories.get(item), revsite.days.read(event.day), grade));
    for (const label of new Set(event.mistakes)) {
      mistakes.set(label, { count: (mistakes.get(label)?.count ?? 0) + 1, item });
    }
  }

  return { AGAIN, GOOD, tables: ["memories", "mistakes"], apply, after, interval, recall, lasting };
})();
