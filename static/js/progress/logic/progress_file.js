// The progress file (docs/progress-format.md). Nothing in one is trusted.
import * as days from "../../core/logic/days.js";
import { order } from "../../storage/logic/events.js";

const FORMAT = "revsite-progress";
const VERSION = 1;
export const MOST_BYTES = 200_000_000;
const MOST_DEPTH = 40;

const text = (value) => typeof value === "string";
const name = (value) => text(value) && value !== "";
const texts = (value) => Array.isArray(value) && value.every(text);
const oneOf = (...choices) => (value) => choices.includes(value);
const data = (value, depth = 0) =>
  typeof value !== "object" || value === null ||
  (depth < MOST_DEPTH && !Object.hasOwn(value, "__proto__") &&
    Object.values(value).every((part) => data(part, depth + 1)));

const KINDS = new Map(
  Object.entries({
    answer: {
      item: name,
      day: (value) => days.read(value) !== null,
      source: oneOf("page", "review", "exam"),
      grade: oneOf(null, 1, 2, 3, 4),
      state: oneOf(null, "right", "partial", "wrong"),
      marks: Number.isFinite,
      outOf: Number.isFinite,
      mistakes: texts,
      saved: data,
    },
    undo: { of: name },
    clear: { items: texts },
    note: { key: name, value: (value) => value !== undefined && data(value) },
    wording: { item: name, wording: text, answer: text },
    move: { from: name, to: name },
  }).map(([kind, fields]) => [
    kind,
    Object.entries({ id: name, at: Number.isSafeInteger, kind: text, ...fields }),
  ]),
);

/** A copy of `event` with only the fields of its kind, or null if one of them is wrong. */
function checked(event) {
  const fields = KINDS.get(event?.kind);
  if (!fields?.every(([field, valid]) => valid(event[field]))) return null;
  return Object.fromEntries(fields.map(([field]) => [field, event[field]]));
}

/** {events}, or {refusal}: "damaged", "foreign", "newer" or "course". */
export function read(source, course) {
  let file;
  try {
    file = JSON.parse(source);
  } catch {
    return { refusal: source.includes(`"${FORMAT}"`) ? "damaged" : "foreign" };
  }
  if (file?.format !== FORMAT) return { refusal: "foreign" };
  if (Number.isInteger(file.version) && file.version > VERSION) return { refusal: "newer" };
  if (file.version !== VERSION || !text(file.course)) return { refusal: "damaged" };
  if (file.course !== course) return { refusal: "course" };
  const events = Array.isArray(file.events) ? file.events.map(checked) : [null];
  const whole = events.every(Boolean) &&
    new Set(events.map(({ id }) => id)).size === events.length;
  return whole ? { events } : { refusal: "damaged" };
}

/** The same events give the same text, one to a line. Only a note's latest value is of use. */
export function write(events, course) {
  const sorted = events.toSorted(order);
  const notes = new Map(sorted.map((event) => [event.key, event]));
  const lines = sorted.filter((event) => event.kind !== "note" || notes.get(event.key) === event)
    .map((event) => JSON.stringify(checked(event) ?? event));
  const head = JSON.stringify({ format: FORMAT, version: VERSION, course }).slice(0, -1);
  return `${head},"events":[\n${lines.join(",\n")}\n]}\n`;
}
