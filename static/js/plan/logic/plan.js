// What to study on which day. A `calendar` is {today, exam}, in day numbers; `exam` may be null.
import * as events from "../../storage/logic/events.js";
import * as fsrs from "./memory.js";

const NEW_A_DAY = 20;
// The last days before the exam are kept for going over things again.
const CLOSING_DAYS = 3;
const EXAM_RECALL = 0.975;
// How early the last review is, as a share of the days that the memory is already safe for.
// It goes by the day an item was met, or items that are equally strong would all share one day.
const LEADS = [0.9, 1.3, 1.6];
const STRETCH = 1.5;
// Before an exam, meeting a new item gains more than reviewing one whose recall is above this.
const SHAKY = 0.8;
const SECONDS = { card: 12, cloze: 12, mcq: 30, numeric: 45, short: 60, problem: 240 };
let lasting;

export const aimed = ({ today, exam }) => exam !== null && exam >= today;
const failed = (memory) => memory?.grade === fsrs.AGAIN;

/** The day on which FSRS wants an item back, or sooner if the exam does. */
export function due(memory, calendar) {
  const plain = memory.day + fsrs.interval(memory);
  const { exam } = calendar;
  if (!aimed(calendar) || memory.day >= exam - 1) return plain;
  lasting ??= fsrs.lasting(EXAM_RECALL);
  const safeDays = memory.stability * lasting;
  if (memory.day + safeDays >= exam && memory.day > memory.first) return plain;
  // The last review is as early as will still hold, so strong items leave the eve to weak ones.
  const lead = Math.max(1, Math.floor(LEADS.at(memory.first % LEADS.length) * safeDays));
  const last = Math.max(memory.day + 1, exam - lead);
  // One review does for both if the exam's is not long after FSRS's.
  return last - memory.day <= STRETCH * (plain - memory.day) ? last : plain;
}

/** `due` with the one learning step: what was failed stays owed until it is passed. */
export const next = (memory, calendar) => failed(memory) ? calendar.today : due(memory, calendar);

/** Days until an item comes back if given `grade` now; 0 is later in the same sitting. */
export const wait = (memory, grade, calendar) =>
  next(fsrs.after(memory, calendar.today, grade), calendar) - calendar.today;

/** How many new items a day should bring, of the `unmet` ones there were that morning. */
export function pace(unmet, calendar) {
  // The morning of the exam is for warming up, however much was never met.
  if (!aimed(calendar) || calendar.exam === calendar.today) return NEW_A_DAY;
  const left = calendar.exam - calendar.today;
  const days = Math.max(1, left - CLOSING_DAYS, Math.floor((left + 1) / 2));
  return Math.max(NEW_A_DAY, Math.ceil(unmet / days));
}

/** Whether an entry goes before the rest: the exam draws on it, and is not over. */
const counts = (entry, calendar) => entry.exam && (calendar.exam === null || aimed(calendar));

const sortedBy = (entries, rank) =>
  entries.map((entry) => [rank(entry), entry]).sort((a, b) => a[0] - b[0]).map((pair) => pair[1]);

/** Unmet entries in course order, after those for the exam, whose types are mixed evenly. */
export function unmet(entries, memories, calendar) {
  const drawn = new Map();
  const rest = [];
  for (const entry of entries) {
    if (memories.has(entry.id)) continue;
    if (!counts(entry, calendar)) rest.push(entry);
    else if (drawn.has(entry.type)) drawn.get(entry.type).push(entry);
    else drawn.set(entry.type, [entry]);
  }
  const places = new Map(
    [...drawn.values()].flatMap((type) => type.map((entry, at) => [entry, at / type.length])),
  );
  return [...sortedBy([...places.keys()], (entry) => places.get(entry)), ...rest];
}

/** Today's entries, in the order that makes the most of however few get done. */
export function queue(entries, memories, calendar) {
  const { today } = calendar;
  const owed = [];
  let metToday = 0;
  for (const entry of entries) {
    const memory = memories.get(entry.id);
    if (!memory) continue;
    if (memory.first === today) metToday += 1;
    if (next(memory, calendar) <= today) owed.push(entry);
  }
  const waiting = unmet(entries, memories, calendar);
  const fresh = waiting.slice(
    0,
    Math.max(0, pace(waiting.length + metToday, calendar) - metToday),
  );
  const newPlace = aimed(calendar) ? SHAKY : 1;
  const rank = (entry) => {
    const memory = memories.get(entry.id);
    // A cloze's later gaps wait, since its first has just shown them.
    const laterGap = events.question(entry.id) !== entry.id;
    const place = memory ? fsrs.recall(memory, today + 1) : newPlace + laterGap;
    return place + (counts(entry, calendar) ? 0 : 4);
  };
  return sortedBy([...owed, ...fresh], rank);
}

/** Every entry, for practice beyond the plan: the least sure first, and today's last. */
export function ahead(entries, memories, calendar) {
  const day = aimed(calendar) ? calendar.exam + 1 : calendar.today + 1;
  return sortedBy(entries, (entry) => {
    const memory = memories.get(entry.id);
    const done = memory?.day === calendar.today && !failed(memory);
    return fsrs.recall(memory, day) + (counts(entry, calendar) ? 0 : 2) + 4 * done;
  });
}

/** A rough guess at the time that entries take. */
export const seconds = (entries) => entries.reduce((sum, entry) => sum + SECONDS[entry.type], 0);
