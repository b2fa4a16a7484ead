// A view of the log, kept as a snapshot plus the events since, so that no page replays it all.
import { order, standing } from "./events.js";

export function start(view, snapshot = { tables: "[]", last: null }) {
  const recent = new Map();
  const state = {};
  let last;

  function restore() {
    const tables = JSON.parse(snapshot.tables);
    view.tables.forEach((name, at) => state[name] = new Map(tables[at]));
    last = snapshot.last;
  }

  /** Takes events in, known or not. False if they reach back before the snapshot. */
  function take(events) {
    const fresh = events.filter((event) => !recent.has(event.id) && recent.set(event.id, event));
    const follows = (mark) => (event) => !mark || order(mark, event) < 0;
    const rewrites = ({ kind }) => kind === "undo" || kind === "move";
    const within = (event) =>
      follows(snapshot.last)(event) && (!rewrites(event) || recent.has(event.of));
    if (snapshot.last && !fresh.every(within)) return false;
    const again = fresh.some(rewrites) || !fresh.every(follows(last));
    if (again) restore();
    const batch = again ? [...recent.values()] : fresh;
    for (const event of standing(batch)) view.apply(state, event);
    for (const event of batch) if (follows(last)(event)) last = { at: event.at, id: event.id };
    return true;
  }

  const save = () => ({
    tables: JSON.stringify(view.tables.map((name) => [...state[name]])),
    last,
  });

  restore();
  return { state, recent, take, save, latest: () => last?.at ?? 0 };
}
