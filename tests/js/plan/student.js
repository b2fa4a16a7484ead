"use strict";
// A seeded student who recalls as FSRS predicts, and does all that the plan asks, or `limit` a day.
// The exam is on day `days`, after that morning's queue. Gives the log, as [item, day, grade].
globalThis.simulate = ({ items, days, dated, seed, slips = true, drawn = 0, limit = Infinity }) => {
  let state = seed;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const entries = Array.from(
    { length: items },
    (_, at) => ({ id: `item${at}`, type: "card", exam: at >= items - drawn }),
  );
  const memories = new Map();
  const log = [];
  for (let today = 0; today <= days; today++) {
    const queue = revsite.plan.queue(entries, memories, { today, exam: dated ? days : null });
    for (let done = 0; queue.length && done < limit; done++) {
      const entry = queue.shift();
      const memory = memories.get(entry.id);
      const chance = !memory ? 0.7 : memory.day === today ? 0.9 : revsite.memory.recall(memory, today);
      const ease = random();
      const grade = !slips ? 3 : random() > chance ? 1 : ease < 0.15 ? 2 : ease < 0.9 ? 3 : 4;
      memories.set(entry.id, revsite.memory.after(memory, today, grade));
      log.push([entry.id, today, grade]);
      if (grade === 1) queue.splice(5, 0, entry);
    }
  }
  return log;
};
