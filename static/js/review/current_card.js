// The question in front of the student on the review page, and its buttons.
import { choose, write } from "../core/dom.js";
import * as phrases from "../core/logic/phrases.js";
import * as itemTypes from "../items/item.js";
import { AGAIN, GOOD } from "../plan/logic/memory.js";
import * as events from "../storage/logic/events.js";

const root = document.getElementById("review");
const stage = document.getElementById("stage");
const buttons = [...root.querySelectorAll("[data-grade]")];
const reveal = root.querySelector("[data-do=reveal]");
let prepared, controller;

function phase(name) {
  root.dataset.showing = name;
  choose(root, "phase", name);
}

/** Fetches and typesets an entry, or hands over the one that is ready. */
export function prepare(entry, reviews) {
  if (prepared?.entry !== entry || prepared.reviews !== reviews) {
    // Counting the reviews walks a problem through its variants, so none comes twice running.
    prepared = { entry, reviews, element: itemTypes.fetch(entry, { seed: reviews }) };
    prepared.element.catch(() => prepared = null);
  }
  return prepared.element;
}

// A button that has just been hidden would drop the keyboard at the top of the page.
function focusAnswer() {
  const answer = stage.querySelector(".answer[open]");
  if (!document.activeElement.matches(".verdict")) {
    Object.assign(answer ?? stage, { tabIndex: -1 }).focus({ preventScroll: true });
  }
  answer?.scrollIntoView({ block: "nearest" });
}

const selfMarked = () => ["card", "cloze", "short"].includes(stage.firstChild.dataset.type);

/** Space gives the grade that the marking suggests, or Good where nothing was marked. */
function offerGrades(result) {
  const gaveUp = !selfMarked();
  const suggested = events.grade(result) ?? (gaveUp ? AGAIN : GOOD);
  for (const button of buttons) {
    const { grade } = button.dataset;
    const usual = button.classList.toggle("primary", Number(grade) === suggested);
    button.dataset.key = usual ? `${grade} Space Enter` : grade;
  }
  phase("answer");
  focusAnswer();
}

export function show(element, onAnswer) {
  prepared = null;
  stage.replaceChildren(element);
  reveal.classList.toggle("primary", selfMarked());
  phase("question");
  controller = itemTypes.mount(element, {
    mode: "review",
    onAnswer(result) {
      onAnswer(result);
      offerGrades(result);
    },
  });
}

export function focus() {
  (stage.querySelector(".numeric input") ?? stage).focus({ preventScroll: true });
  if (stage.getBoundingClientRect().top < root.offsetTop) {
    scrollTo({ top: 0, behavior: "instant" });
  }
}

export function end(name) {
  stage.replaceChildren();
  phase(name);
  root.querySelector(".review-end").focus();
}

/** Writes on each grade's button the days that `wait(grade)` gives. */
export function label(wait) {
  for (const button of buttons) {
    write(button, { wait: phrases.interval(wait(+button.dataset.grade)) });
  }
}

reveal.addEventListener("click", () => {
  phase("marking");
  controller.reveal();
  if (root.dataset.showing === "marking") focusAnswer();
});

export function onGrade(listener) {
  for (const button of buttons) {
    button.addEventListener("click", () => listener(Number(button.dataset.grade)));
  }
}
