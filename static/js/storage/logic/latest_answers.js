// The view of the log that every page needs. It does without FSRS.

export const tables = ["answers", "notes", "wordings"];

export function apply({ answers, notes, wordings }, event) {
  if (event.kind === "note") notes.set(event.key, event.value);
  else if (event.kind === "wording") wordings.set(event.item, [event.wording, event.answer]);
  else if (event.kind === "clear") event.items.forEach((item) => answers.delete(item));
  else if (event.source === "page") {
    const { state, marks, outOf, mistakes, saved } = event;
    answers.set(event.item, { state, marks, outOf, mistakes, saved });
  }
}
