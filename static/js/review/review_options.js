// The review page's choices: topic, tag, stars and time in the address, and the exam date in the log.
import { replaceAddress } from "../core/history_entry.js";
import { find, findAll, write } from "../core/dom.js";
import * as days from "../core/logic/days.js";
import { _ } from "../core/logic/i18n.js";
import { forVisit } from "../core/saved_state.js";
import * as studyState from "../plan/study_state.js";
import * as progress from "../storage/progress.js";

/** @type {HTMLDetailsElement} */
const fold = find(document, ".review-choices");
/** @type {HTMLInputElement} */
const dateBox = find(fold, "#exam-date");
/** @type {(HTMLSelectElement | HTMLInputElement)[]} */
const fields = findAll(fold, "#review-scope [name]:not([type=checkbox])");
/** @type {HTMLInputElement} */
const starredBox = find(fold, "[name=starred]");
/** @type {import("../core/saved_state.js").Saved<Record<string, string>>} Not yet started. */
const picked = forVisit("scope");
const query = new URLSearchParams(location.search);
const minutes = Number(query.get("minutes"));

export const chosen = {
  page: query.get("page") ?? "",
  tag: query.get("tag") ?? "",
  minutes: minutes >= 1 ? minutes : Infinity,
  starred: query.has("starred"),
  // Whoever asks for their starred questions wants them all, due or not.
  ahead: query.has("ahead") || query.has("starred"),
};

/** Whether a link to the date, which other pages have, led here. */
const isForDate = location.hash === "#exam-date";

/** @param {import("../core/catalog.js").Catalog} catalog */
function showScope(catalog) {
  const tags = [...new Set(catalog.items.flatMap((entry) => entry.tags))].sort();
  find(fold, "[name=tag]").append(...tags.map((name) => new Option(name, name)));
  find(fold, "label:has([name=tag])").hidden = !tags.length;
  // What was chosen while the page loaded stays chosen.
  for (const field of fields) {
    field.value ||= picked.read()?.[field.name] ?? query.get(field.name) ?? "";
  }
  starredBox.checked ||= picked.read()?.starred === undefined
    ? chosen.starred
    : picked.read()?.starred === "true";
  const topic = catalog.pages.find(({ url }) => url === chosen.page)?.title;
  const names = [topic, chosen.tag, chosen.starred && _("Starred questions")];
  write(fold, { chosen: names.filter(Boolean).map((name) => ` · ${name}`).join("") });
}

/** @param {() => void} onChange */
function wireDate(onChange) {
  const form = find(fold, "#review-date");
  /** @type {import("../plan/logic/plan.js").Calendar | undefined} */
  let shown;
  // A date that is half typed is not valid; one that has been cleared is.
  const save = () =>
    dateBox.validity.valid && progress.setNote(studyState.DATE_NOTE, dateBox.value);
  if (dateBox.value) save();
  studyState.keepDrawn(() => {
    const { today, exam } = studyState.calendar();
    if (shown?.today === today && shown.exam === exam) return;
    if (shown) onChange();
    const date = exam === null ? "" : days.name(exam);
    // Setting even the same value would interrupt someone who is typing it.
    if (dateBox.value !== date && (shown || !dateBox.validity.badInput)) dateBox.value = date;
    shown = { today, exam };
    if (fold.open) studyState.countdown(form);
  });
  // Not before, since a browser takes a while over the first date that it puts into words.
  fold.addEventListener("toggle", () => studyState.countdown(form));
  dateBox.addEventListener("change", save);
  form.querySelector("[data-do=course-date]")
    ?.addEventListener("click", () => progress.setNote(studyState.DATE_NOTE, null));
}

/**
 * @param {import("../core/catalog.js").Catalog} catalog
 * @param {() => void} onChange Called when the exam date, or today's, is no longer what it was.
 */
export function start(catalog, onChange) {
  showScope(catalog);
  wireDate(onChange);
}

/** Whether the student is in the middle of choosing, so that a question must not take the focus. */
export const isInUse = () => fold.open && fold.contains(document.activeElement);

find(fold, "#review-date").addEventListener("submit", (event) => event.preventDefault());
find(fold, "#review-scope").addEventListener("input", () => {
  const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  picked.write({ ...values, starred: String(starredBox.checked) });
});
if (isForDate) {
  fold.open = true;
  dateBox.focus();
  // Or a reload would lead to the date again.
  replaceAddress(location.pathname + location.search);
}
