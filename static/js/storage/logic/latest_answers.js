// The view of the log that every page needs: each item's last answer on its page, the student's
// settings, and the wording of each question that was answered.

/**
 * @typedef {object} Tables
 * @property {Map<string, import("./events.js").Result>} answers
 * @property {Map<string, unknown>} notes
 * @property {Map<string, [wording: string, answerHash: string]>} wordings
 */

export const tables = ["answers", "notes", "wordings"];

/**
 * @param {Tables} tables
 * @param {import("./events.js").LogEvent} event
 */
export function apply({ answers, notes, wordings }, event) {
  if (event.kind === "note") notes.set(event.key, event.value);
  else if (event.kind === "wording") wordings.set(event.item, [event.wording, event.answer]);
  else if (event.kind === "clear") event.items.forEach((item) => answers.delete(item));
  else if (event.kind === "answer" && event.source === "page") {
    const { state, marks, outOf, mistakes, saved } = event;
    answers.set(event.item, { state, marks, outOf, mistakes, saved });
  }
}
