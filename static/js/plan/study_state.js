// What the home, review and progress pages all start from.
import { loadCatalog } from "../core/catalog.js";
import { choose, write } from "../core/dom.js";
import * as load from "../core/load.js";
import * as days from "../core/logic/days.js";
import { count, date } from "../core/logic/phrases.js";
import * as editedQuestions from "../edits/edited_questions.js";
import * as log from "../storage/log.js";
import * as progress from "../storage/progress.js";
import * as memory from "./logic/memory.js";

export const DATE_NOTE = "exam-date";

/** The student's own date if they have one. "" is their choice of none. */
export function calendar() {
  const { site } = revsite;
  const exam = days.read(progress.note(DATE_NOTE) ?? site.exam.date);
  return { today: days.local(new Date()), exam };
}

/** Resolves to the catalog, and to a function that gives the present memories and mistakes. */
export async function open() {
  const loading = Promise.all([loadCatalog(), progress.ready]);
  const [[catalog], view] = await Promise.all([
    loading,
    log.follow("memory", memory, "plan"),
  ]);
  await editedQuestions.match();
  return { catalog, view };
}

/** Fills in partials/countdown.html. */
export function countdown(root) {
  const { today, exam } = calendar();
  const left = exam - today;
  const when = exam === null ? "none" : left < 0 ? "past" : left > 0 ? "ahead" : "today";
  choose(root, "exam", when);
  if (exam === null) return;
  write(root, { daysLeft: count(left, "day"), examDay: date(exam) });
}

/** Runs `draw` now, when the log changes, and when the student returns to the page. */
export function keepDrawn(draw) {
  progress.subscribe(draw);
  document.addEventListener("visibilitychange", () => document.hidden || draw());
  draw();
}

export const reviewAddress = (page) =>
  `${load.root}study/review.html?${new URLSearchParams({ page: page.url })}`;
