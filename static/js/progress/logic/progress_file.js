// The progress file (docs/progress-format.md). Nothing in one is trusted.
import * as days from "../../core/logic/days.js";
import { order } from "../../storage/logic/events.js";
import { upgraded } from "../../storage/logic/migrations.js";

/** @import { LogEvent } from "../../storage/logic/events.js" */
/** @typedef {(value: unknown) => boolean} Test */

const FORMAT = "revsite-progress";
const VERSION = 2;
export const MOST_BYTES = 200_000_000;
const MOST_DEPTH = 40;

/** @type {Test} */
const text = (value) => typeof value === "string";
/** @type {Test} */
const name = (value) => text(value) && value !== "";
/** @type {Test} */
const texts = (value) => Array.isArray(value) && value.every(text);
/** @type {(...choices: unknown[]) => Test} */
const oneOf = (...choices) => (value) => choices.includes(value);
/** @type {(value: unknown, depth?: number) => boolean} */
const data = (value, depth = 0) =>
  typeof value !== "object" || value === null ||
  (depth < MOST_DEPTH && !Object.hasOwn(value, "__proto__") &&
    Object.values(value).every((part) => data(part, depth + 1)));

/** @type {Record<LogEvent["kind"], Record<string, Test>>} */
const FIELDS = {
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
};
const KINDS = new Map(
  Object.entries(FIELDS).map(([kind, fields]) => [
    kind,
    Object.entries({ id: name, at: Number.isSafeInteger, kind: text, ...fields }),
  ]),
);

/**
 * A copy of `event` with only the fields of its kind, or nothing if one of them is wrong.
 * @param {Record<string, unknown> | null} event
 */
function checked(event) {
  const fields = typeof event?.kind === "string" ? KINDS.get(event.kind) : undefined;
  if (!event || !fields?.every(([field, valid]) => valid(event[field]))) return undefined;
  return /** @type {LogEvent} */ (Object.fromEntries(
    fields.map(([field]) => [field, event[field]]),
  ));
}

/**
 * @param {string} source
 * @param {string} course
 * @returns {{events?: LogEvent[], refusal?: "damaged" | "foreign" | "newer" | "course"}}
 */
export function read(source, course) {
  let file;
  try {
    file = JSON.parse(source);
  } catch {
    return { refusal: source.includes(`"${FORMAT}"`) ? "damaged" : "foreign" };
  }
  if (file?.format !== FORMAT) return { refusal: "foreign" };
  if (!Number.isInteger(file.version) || file.version < 1) return { refusal: "damaged" };
  if (file.version > VERSION) return { refusal: "newer" };
  if (!text(file.course) || !Array.isArray(file.events)) return { refusal: "damaged" };
  if (file.course !== course) return { refusal: "course" };
  const events = [...file.events].flatMap((event) => checked(event) ?? []);
  const isWhole = new Set(events.map(({ id }) => id)).size === file.events.length;
  return isWhole ? { events: events.map(upgraded) } : { refusal: "damaged" };
}

/**
 * The same events give the same text, one to a line. Only a note's latest value is of use.
 * @param {LogEvent[]} events
 * @param {string} course
 */
export function write(events, course) {
  const sorted = events.toSorted(order);
  const notes = new Map(
    sorted.filter((event) => event.kind === "note").map((note) => [note.key, note]),
  );
  const lines = sorted.filter((event) => event.kind !== "note" || notes.get(event.key) === event)
    .map((event) => JSON.stringify(checked(event) ?? event));
  const head = JSON.stringify({ format: FORMAT, version: VERSION, course }).slice(0, -1);
  return `${head},"events":[\n${lines.join(",\n")}\n]}\n`;
}
