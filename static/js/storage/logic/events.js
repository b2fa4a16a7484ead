// The order and meaning of the events in a progress log (docs/progress-format.md).

export const order = (a, b) => a.at - b.at || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);

/** The question that an item belongs to: `id~2` is the second gap of the cloze `id`. */
export const question = (item) => item.split("~", 1)[0];

/** What stands of `events`, in order: nothing undone, and every item under its latest id. */
export function standing(events) {
  const undone = new Set(events.filter((event) => event.kind === "undo").map(({ of }) => of));
  const moved = new Map();
  const rename = (item) => {
    const old = question(item);
    return moved.has(old) ? moved.get(old) + item.slice(old.length) : item;
  };
  const kept = [];
  // Backwards, since a move takes only what came before it: an id can be used again.
  for (const event of events.toSorted(order).reverse()) {
    if (event.kind === "undo" || undone.has(event.id)) continue;
    if (event.kind === "move") moved.set(event.from, rename(event.to));
    else if (!moved.size || event.kind === "note") kept.push(event);
    else if (event.kind === "clear") kept.push({ ...event, items: event.items.map(rename) });
    else kept.push({ ...event, item: rename(event.item) });
  }
  return kept.reverse();
}

/** The FSRS grade that a marked answer earns; null for one that was only revealed. */
export function grade({ state, marks, outOf }) {
  if (state === "partial") return 2 * marks >= outOf ? 2 : 1;
  return state === "right" ? 3 : state === "wrong" ? 1 : null;
}
