// The question in front of the student on the review page, and its buttons.
import { choose, find, findAll, focusOn, write } from "../core/dom.js";
import * as phrases from "../core/logic/phrases.js";
import * as items from "../items/item.js";
import { AGAIN, GOOD } from "../plan/logic/memory.js";
import * as events from "../storage/logic/events.js";

/** @import { Entry } from "../core/catalog.js" */

const root = find(document, "#review");
const holder = find(root, "#current-card");
const buttons = findAll(root, "[data-grade]");
const reveal = find(root, "[data-do=reveal]");
/** @type {{entry: Entry, reviews: number, element: Promise<HTMLElement>} | undefined} */
let prepared;
/** @type {import("../items.d.ts").Controller} */
let controller;

/** @param {string} name */
function phase(name) {
  root.dataset.showing = name;
  choose(root, "phase", name);
}

/**
 * Fetches and typesets an entry, or hands over the one that is ready.
 * @param {Entry} entry
 * @param {number} reviews
 */
export function prepare(entry, reviews) {
  if (prepared?.entry !== entry || prepared.reviews !== reviews) {
    // Counting the reviews walks a problem through its variants, so none comes twice running.
    prepared = { entry, reviews, element: items.fetch(entry, { seed: reviews }) };
    prepared.element.catch(() => prepared = undefined);
  }
  return prepared.element;
}

// A button that has just been hidden would drop the keyboard at the top of the page.
function focusAnswer() {
  const [answer] = findAll(holder, ":scope > .item > .answer[open]");
  if (!document.activeElement?.matches(".verdict")) {
    focusOn(answer ?? holder, { preventScroll: true });
  }
  answer?.scrollIntoView({ block: "nearest" });
}

const isSelfMarked = () =>
  ["card", "cloze", "short"].includes(find(holder, ".item").dataset.type ?? "");

/**
 * Space gives the grade that the marking suggests. Where nothing was marked it gives Good, or Again
 * if the student gave up.
 * @param {events.Result} result
 */
function offerGrades(result) {
  const suggested = events.grade(result) ?? (isSelfMarked() ? GOOD : AGAIN);
  for (const button of buttons) {
    const { grade } = button.dataset;
    const usual = button.classList.toggle("primary", Number(grade) === suggested);
    button.dataset.key = usual ? `${grade} Space Enter` : grade;
  }
  phase("answer");
}

/**
 * @param {HTMLElement} element
 * @param {import("../core/saved_state.js").Saved<unknown>} draft
 */
export function show(element, draft) {
  prepared = undefined;
  holder.replaceChildren(element);
  reveal.classList.toggle("primary", isSelfMarked());
  controller = items.mount(element, {
    mode: "review",
    draft,
    onAnswer(result) {
      offerGrades(result);
      focusAnswer();
    },
  });
  const answered = controller.result();
  if (answered) offerGrades(answered);
  else phase(element.querySelector(":scope > .answer[open]") ? "marking" : "question");
}

export const result = () => controller.result();

export function focus() {
  const [box] = findAll(holder, ".numeric input:not([readonly])");
  (box ?? holder).focus({ preventScroll: true });
  if (holder.getBoundingClientRect().top < root.offsetTop) {
    scrollTo({ top: 0, behavior: "instant" });
  }
}

/** @param {"done" | "topic" | "time" | "empty" | "failed"} why */
export function end(why) {
  holder.replaceChildren();
  phase(why);
}

/**
 * Writes on each grade's button the days that `wait` gives.
 * @param {(grade: number) => number} wait
 */
export function label(wait) {
  for (const button of buttons) {
    write(button, { wait: phrases.interval(wait(Number(button.dataset.grade))) });
  }
}

reveal.addEventListener("click", () => {
  phase("marking");
  controller.reveal();
  if (root.dataset.showing === "marking" && isSelfMarked()) focusAnswer();
});

/** @param {(grade: number) => void} listener */
export function onGrade(listener) {
  for (const button of buttons) {
    button.addEventListener("click", () => listener(Number(button.dataset.grade)));
  }
}
