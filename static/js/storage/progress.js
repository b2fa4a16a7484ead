// What pages record about the student, and read back.
import * as days from "../core/logic/days.js";
import * as log from "./log.js";
import * as events from "./logic/events.js";
import * as latestAnswers from "./logic/latest_answers.js";

let ledger, asked;

export const ready = log.follow("ledger", latestAnswers, "storage").then((view) =>
  void (ledger = view)
);

async function write(...entries) {
  if (!ledger) await ready;
  asked ??= navigator.storage?.persist?.().catch(() => {});
  const stamped = entries.map(log.stamp);
  await log.append(stamped);
  return stamped.at(-1).id;
}

export async function record(element, result, { source, grade = events.grade(result) }) {
  const { item, wording, answerHash: answer } = element.dataset;
  const question = events.question(item);
  if (!ledger) await ready;
  const described = wording === undefined || ledger().wordings.get(question)?.[1] === answer;
  return write(...described ? [] : [{ kind: "wording", item: question, wording, answer }], {
    kind: "answer",
    item,
    day: days.name(days.local(new Date())),
    source,
    grade,
    state: result.state ?? null,
    marks: result.marks || 0,
    outOf: result.outOf || 0,
    mistakes: result.mistakes ?? [],
    saved: source === "page" ? result.saved : undefined,
  });
}

export const note = (key) => structuredClone(ledger?.().notes.get(key) ?? null);

export async function setNote(key, value = null) {
  if (!ledger) await ready;
  if (JSON.stringify(value) !== JSON.stringify(note(key))) {
    await write({ kind: "note", key, value });
  }
}

export const undo = (of) => write({ kind: "undo", of });
export const lastAnswer = (id) => structuredClone(ledger?.().answers.get(id) ?? null);
export const clearAnswers = (ids) => write({ kind: "clear", items: [...ids] });
export const wordings = () => ledger().wordings;
export const subscribe = log.subscribe;
