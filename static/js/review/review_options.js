// The review page's choices: topic, tag and time in the address, and the exam date in the log.
import { write } from "../core/dom.js";
import * as days from "../core/logic/days.js";
import * as studyState from "../plan/study_state.js";
import * as progress from "../storage/progress.js";

const fold = document.querySelector(".review-choices");
const query = new URLSearchParams(location.search);
const minutes = Number(query.get("minutes"));
export const chosen = {
  page: query.get("page") ?? "",
  tag: query.get("tag") ?? "",
  minutes: minutes >= 1 ? minutes : Infinity,
  ahead: query.has("ahead"),
};

function showScope(catalog) {
  const { page, tag, minutes } = document.getElementById("review-scope").elements;
  const tags = new Set(catalog.items.flatMap((entry) => entry.tags));
  for (const name of [...tags].sort()) tag.add(new Option(name, name));
  tag.parentElement.hidden = !tags.size;
  page.value = chosen.page;
  tag.value = chosen.tag;
  minutes.value = Number.isFinite(chosen.minutes) ? chosen.minutes : "";
  const names = [catalog.pages.find(({ url }) => url === chosen.page)?.title, chosen.tag];
  write(fold, {
    chosen: names.filter(Boolean).map((name) => ` · ${name}`).join(""),
  });
}

function wireDate(onChange) {
  const form = document.getElementById("review-date");
  const box = form.querySelector("input");
  let shown;
  studyState.keepDrawn(() => {
    const { today, exam } = studyState.calendar();
    if (shown?.today === today && shown.exam === exam) return;
    if (shown) onChange();
    shown = { today, exam };
    const date = exam === null ? "" : days.name(exam);
    // Setting even the same value would interrupt someone who is typing it.
    if (box.value !== date) box.value = date;
    studyState.countdown(form);
  });
  // A date that is half typed is not valid; one that has been cleared is.
  box.addEventListener("change", () => {
    if (box.validity.valid) progress.setNote(studyState.DATE_NOTE, box.value);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.querySelector("[data-do=course-date]")
    ?.addEventListener("click", () => progress.setNote(studyState.DATE_NOTE, null));
}

/** `onChange` is called when the exam date, or today's, is no longer what it was. */
export function start(catalog, onChange) {
  showScope(catalog);
  wireDate(onChange);
}

/** Follows the link that other pages have to the date, and says whether there was one. */
export function focusDate() {
  if (location.hash !== "#exam-date") return false;
  fold.open = true;
  document.getElementById("exam-date").focus();
  return true;
}
