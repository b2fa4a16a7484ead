// An ordinary page: its items remember their answers, with a score, a retry and an answer key.
import * as answerKey from "../core/answer_key.js";
import { announce } from "../core/announcer.js";
import { clone, write } from "../core/dom.js";
import * as scoring from "../marking/logic/scoring.js";
import * as progress from "../storage/progress.js";
import * as itemTypes from "./item.js";

const items = [...document.querySelectorAll(".item:not([data-type=card], [data-type=cloze])")];
const scored = items.filter((item) => item.dataset.type !== "problem");
const mcqs = items.filter((item) => item.dataset.type === "mcq");
const controllers = new Map();
const results = new Map();
const all = (selector) => document.querySelectorAll(selector);
const mistakes = () => scored.filter((item) => results.get(item) && !isRight(item));
const isRight = (item) => results.get(item).state === "right";

function showScore() {
  const total = scoring.total(scored.map((item) => results.get(item)).filter(Boolean));
  for (const bar of all(".score")) {
    write(bar, { ...total, left: scored.length - total.answered });
    bar.querySelector("[data-do=retry]").disabled = !mistakes().length;
    bar.querySelector("[data-do=reset]").disabled = !items.some((item) => results.get(item));
  }
}

function mount(item) {
  const last = progress.lastAnswer(item.dataset.item);
  const controller = itemTypes.mount(item, {
    saved: last?.saved,
    onAnswer(result) {
      results.set(item, result);
      progress.record(item, result, { source: "page" });
      showScore();
    },
  });
  controllers.set(item, controller);
  // Marked afresh where possible: the author may have corrected the answer since.
  results.set(item, controller.result ? controller.result() : last);
}

// A problem is left alone, since the student may be half way through it here.
function followOtherTabs() {
  for (const item of scored) {
    const saved = progress.lastAnswer(item.dataset.item)?.saved;
    if (JSON.stringify(saved) === JSON.stringify(results.get(item)?.saved)) continue;
    const controller = controllers.get(item);
    controller.reset(saved);
    results.set(item, controller.result());
  }
  showScore();
}

// With each option's text, since the letters change from one showing to the next.
function keyLine(item) {
  const number = item.querySelector(".item-number").textContent;
  const line = clone("rs-key-line", { number });
  for (const option of item.querySelectorAll("[data-correct]")) {
    const parts = [...option.querySelectorAll(".option-letter, .option-text")];
    const cell = line.appendChild(document.createElement("dd"));
    cell.append(...parts.map((part) => part.cloneNode(true)));
  }
  return line;
}

function showKey(shown) {
  const list = document.querySelector(".key-list");
  list.querySelector("dl").replaceChildren(...shown ? mcqs.map(keyLine) : []);
  list.hidden = !shown || !mcqs.length;
  for (const controller of controllers.values()) controller.showKey?.(shown);
}

function showOnly(chosen) {
  for (const item of all(".item")) item.hidden = chosen ? !chosen.includes(item) : false;
  for (const button of all("[data-do=all]")) button.hidden = !chosen;
}

const focus = (item) => Object.assign(item, { tabIndex: -1 }).focus();

function clear(chosen) {
  answerKey.show(false);
  const ids = chosen.map((item) => item.dataset.item);
  progress.clearAnswers(ids.filter(progress.lastAnswer));
  for (const item of chosen) {
    controllers.get(item).reset();
    results.delete(item);
  }
  showScore();
}

const actions = {
  retry() {
    const chosen = mistakes();
    clear(chosen);
    showOnly(chosen);
    focus(chosen[0]);
    announce(`Showing only your mistakes: ${chosen.length} to try again.`);
  },
  reset() {
    clear(items);
    showOnly(null);
    focus(scored[0]);
    announce("Your answers on this page are cleared.");
  },
  all() {
    showOnly(null);
    focus(scored[0]);
  },
};

/** The prints of this page's items that share something with another that was answered. */
function suspects() {
  const wordings = progress.wordings();
  const items = [...document.querySelectorAll("[data-wording]")];
  const answered = new Set(items.length ? [...wordings.values()].flat() : []);
  return items
    .map(({ dataset }) => [dataset.item, dataset.wording, dataset.answerHash])
    .filter(([id, wording, answer]) =>
      wordings.get(id)?.[1] !== answer && (answered.has(answer) || answered.has(wording))
    );
}

async function findEditedQuestions() {
  const prints = suspects();
  if (!prints.length) return;
  const edits = await import("../edits/edited_questions.js");
  await edits.matchIfLikely(prints);
}

async function restore() {
  // A choice made before the saved answers arrive would be overwritten by them.
  for (const group of all(".options")) group.disabled = true;
  if (scored.length > 3) scored.at(-1).after(document.querySelector(".score").cloneNode(true));
  await progress.ready;
  // Without this the page still works, and a later visit finds the histories.
  await findEditedQuestions().catch(console.warn);
  items.forEach(mount);
  showScore();
  progress.subscribe(({ elsewhere }) => elsewhere && followOtherTabs());
}

async function start() {
  if (items.length) await restore();
  for (const button of all(".score [data-do]")) {
    button.addEventListener("click", () => actions[button.dataset.do](button));
  }
  // A link, or a search result, may lead to an item that "retry" has hidden.
  addEventListener("hashchange", () => {
    if (!document.querySelector(".item[hidden]:target")) return;
    showOnly(null);
    focus(document.querySelector(":target"));
  });
  answerKey.subscribe(showKey);
}

if (document.querySelector(".page-tools")) start();
