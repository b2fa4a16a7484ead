// The figures of the progress page: mastery by topic, and forecasts of recall and workload.
import { after, GOOD, recall } from "./memory.js";
import * as plan from "./plan.js";

/** @typedef {import("../../core/catalog.js").Entry} Entry */
/** @typedef {import("./memory.js").Memories} Memories */
/** @typedef {import("./plan.js").Calendar} Calendar */
/** @typedef {ReturnType<typeof topics>[number]} Topic */

const SECURE = 0.9;
// Just after a review anything is recalled, so mastery is what will be left in a week.
const MASTERY_DAYS = 7;
const LOAD_DAYS = 14;
const CURVE_POINTS = 15;

/**
 * For each page: its counts of items, and their `mastery`, of all and of those `met`.
 * @param {Entry[]} entries
 * @param {Memories} memories
 * @param {number} today
 */
export function topics(entries, memories, today) {
  return [...Map.groupBy(entries, (entry) => entry.page)].map(([page, items]) => {
    const recalls = items.filter(({ id }) => memories.has(id))
      .map(({ id }) => recall(memories.get(id), today + MASTERY_DAYS));
    const sum = recalls.reduce((a, b) => a + b, 0);
    return {
      page,
      total: items.length,
      met: recalls.length,
      secure: recalls.filter((recall) => recall >= SECURE).length,
      mastery: sum / items.length,
      masteryOfMet: recalls.length ? sum / recalls.length : 0,
    };
  });
}

/**
 * The begun topics that are going worst. One that is merely unread is the plan's business.
 * @param {Topic[]} all
 * @param {number} count
 */
export const weakest = (all, count) =>
  all.filter((topic) => topic.met && topic.masteryOfMet < SECURE)
    .sort((a, b) => a.masteryOfMet - b.masteryOfMet).slice(0, count);

/**
 * The day on which the plan will bring each unmet entry.
 * @param {Entry[]} entries
 * @param {Memories} memories
 * @param {Calendar} calendar
 */
function arrivals(entries, memories, calendar) {
  /** @type {Map<Entry, number>} */
  const days = new Map();
  const left = new Set(plan.unmet(entries, memories, calendar));
  let met = entries.filter(({ id }) => memories.get(id)?.first === calendar.today).length;
  for (let today = calendar.today; left.size; today++, met = 0) {
    const pace = plan.pace(left.size + met, { ...calendar, today });
    const fresh = plan.onePerQuestion(left, pace - met);
    for (const entry of fresh) {
      days.set(entry, today);
      left.delete(entry);
    }
  }
  return days;
}

/**
 * What follows if every review is done when due and graded Good: the `load` of the next days,
 * and a `curve` of mean recall up to the exam (or for two weeks), with the plan and without.
 * @param {Entry[]} entries
 * @param {Memories} memories
 * @param {Calendar} calendar
 */
export function forecast(entries, memories, calendar) {
  const { today } = calendar;
  const span = plan.daysLeft(calendar) ?? LOAD_DAYS;
  const steps = Math.max(1, Math.min(span, CURVE_POINTS - 1));
  const curve = Array.from({ length: steps + 1 }, (_, step) => (
    { day: today + Math.round(span * step / steps), planned: 0, idle: 0 }
  ));
  const load = Array.from({ length: LOAD_DAYS }, (_, at) => (
    { day: today + at, reviews: 0, fresh: 0 }
  ));
  const arrival = arrivals(entries, memories, calendar);

  for (const entry of entries) {
    const present = memories.get(entry.id);
    let memory = present;
    let day = Math.max(today, present ? plan.next(present, calendar) : arrival.get(entry) ?? 0);
    /** @param {number} end */
    const studyBefore = (end) => {
      while (day < end) {
        if (day < today + LOAD_DAYS) load[day - today][memory ? "reviews" : "fresh"] += 1;
        memory = after(memory, day, GOOD);
        day = plan.due(memory, { ...calendar, today: day });
      }
    };
    for (const point of curve) {
      studyBefore(point.day);
      point.planned += recall(memory, point.day) / entries.length;
      point.idle += recall(present, point.day) / entries.length;
    }
    studyBefore(today + LOAD_DAYS);
  }
  return { load, curve };
}

/**
 * The named mistakes, the most frequent first, each with the item that it was last made on.
 * @param {import("./memory.js").Mistakes} counts
 * @param {number} most
 */
export const mistakes = (counts, most) =>
  [...counts].map(([id, made]) => ({ id, ...made }))
    .sort((a, b) => b.count - a.count).slice(0, most);
