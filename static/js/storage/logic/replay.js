// A view of the log, kept as a snapshot plus the events since, so that no page replays it all.
import { order, standing } from "./events.js";

/** @import { LogEvent, Stamp } from "./events.js" */

/**
 * Maps with the names in `tables`, and how an event changes them.
 * @template State
 * @typedef {{tables: string[], apply(state: State, event: LogEvent): void}} View
 */

/** @typedef {{tables: string, last: Stamp | null}} Snapshot */

/** @param {Stamp | null} mark */
const follows = (mark) => (/** @type {Stamp} */ event) => !mark || order(mark, event) < 0;

/** @param {LogEvent} event */
const rewrites = ({ kind }) => kind === "undo" || kind === "move";

/**
 * @template State
 * @param {View<State>} view
 * @param {Snapshot} [snapshot]
 */
export function start(view, snapshot = { tables: "[]", last: null }) {
  /** @type {Map<string, LogEvent>} */
  const recent = new Map();
  /** @type {Record<string, Map<unknown, unknown>>} */
  const maps = {};
  const state = /** @type {State} */ (maps);
  let { last } = snapshot;

  function restore() {
    const tables = JSON.parse(snapshot.tables);
    view.tables.forEach((name, at) => maps[name] = new Map(tables[at]));
    last = snapshot.last;
  }

  /** @param {LogEvent} event */
  const leavesSnapshot = (event) =>
    follows(snapshot.last)(event) &&
    (!rewrites(event) || (event.kind === "undo" && recent.has(event.of)));

  /**
   * Takes events in, known or not. False if they reach back before the snapshot.
   * @param {LogEvent[]} events
   */
  function take(events) {
    const fresh = events.filter((event) => !recent.has(event.id) && recent.set(event.id, event));
    if (snapshot.last && !fresh.every(leavesSnapshot)) return false;
    const again = fresh.some(rewrites) || !fresh.every(follows(last));
    if (again) restore();
    const batch = again ? [...recent.values()] : fresh;
    for (const event of standing(batch)) view.apply(state, event);
    for (const event of batch) if (follows(last)(event)) last = { at: event.at, id: event.id };
    return true;
  }

  /** @returns {Snapshot} */
  const save = () => ({ tables: JSON.stringify(view.tables.map((name) => [...maps[name]])), last });

  restore();
  return { state, recent, take, save, latest: () => last?.at ?? 0 };
}
