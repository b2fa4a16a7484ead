// The mock exam: its cover, the sitting, the results, and the paper and key for printing.
import { announce } from "../core/announcer.js";
import { loadCatalog } from "../core/catalog.js";
import { choose, clone, write } from "../core/dom.js";
import * as phrases from "../core/logic/phrases.js";
import { freshSeed } from "../core/logic/shuffle.js";
import * as itemTypes from "../items/item.js";
import * as progress from "../storage/progress.js";
import * as examResults from "./exam_results.js";
import * as paper from "./logic/paper.js";
import * as savedPaper from "./saved_paper.js";

const WARNING = 5 * 60_000;
const query = new URLSearchParams(location.search);
const root = document.getElementById("rs-exam");
const find = (selector) => root.querySelector(selector);
let seed, entries, sitting, timer;
let questions = [];

function show(stage) {
  root.dataset.stage = stage;
  choose(root, "stages", stage);
}

function fail(error) {
  show("failed");
  throw error;
}

async function pose(question, mode) {
  const { entry, number, holder } = question;
  const element = await itemTypes.fetch(entry, { seed });
  element.querySelector(".item-number")?.remove();
  question.saved = mode === "exam" && sitting ? savedPaper.answer(sitting, entry.id) : undefined;
  holder.querySelector(".item")?.remove();
  holder.querySelector("h3").after(element);
  const marks = phrases.count(entry.marks, "mark");
  write(holder.querySelector("h3"), { number, marks });
  question.element = element;
  question.controller = itemTypes.mount(element, {
    mode,
    seed,
    saved: question.saved,
    onChange(saved) {
      if (root.dataset.stage !== "sitting") return;
      question.saved = saved;
      savedPaper.save(sitting, entry.id, saved);
      showAnswered();
    },
  });
}

const blank = () => questions.filter(({ saved }) => !attempted(saved));
const attempted = (saved) => Boolean(saved) && saved.chosen?.length !== 0;

function showAnswered() {
  write(find(".exam-bar"), { answered: questions.length - blank().length });
}

async function layOut(mode) {
  questions = entries.map((entry, place) => {
    const holder = clone("rs-exam-question");
    holder.id = `rs-question-${place + 1}`;
    const section = find(`[data-section=${entry.type}]`);
    section.hidden = false;
    section.append(holder);
    return { entry, number: place + 1, holder };
  });
  await Promise.all(questions.map((question) => pose(question, mode)));
}

// The deadline is a time of day, so neither a reload nor a sleeping phone stops the clock.
function tick() {
  const left = savedPaper.deadline(sitting) - Date.now();
  const clock = find("[role=timer]");
  clock.textContent = paper.clock(left);
  // A hidden tab waits: the student may be handing in from another.
  if (left <= 0 && !document.hidden) return handIn();
  if (left > WARNING || clock.classList.contains("short")) return;
  clock.classList.add("short");
  announce("Under five minutes left.");
}

async function sit() {
  await layOut("exam");
  if (sitting.ended) return showResults();
  show("sitting");
  showAnswered();
  progress.subscribe(({ elsewhere }) => elsewhere && followOtherTabs());
  timer = setInterval(tick, 500);
  tick();
}

async function followOtherTabs() {
  if (root.dataset.stage !== "sitting") return;
  const stale = questions.filter(({ entry, saved }) =>
    JSON.stringify(savedPaper.answer(sitting, entry.id)) !== JSON.stringify(saved)
  );
  await Promise.all(stale.map((question) => pose(question, "exam")));
  showAnswered();
  const ended = savedPaper.of(seed)?.ended;
  if (!ended || root.dataset.stage !== "sitting") return;
  sitting = { ...sitting, ended };
  showResults();
}

function handIn() {
  sitting = { ...sitting, ended: Math.min(Date.now(), savedPaper.deadline(sitting)) };
  showResults();
  savedPaper.end(sitting);
  // A question left blank says nothing of what the student knows, so it is not a review.
  for (const { element, result, saved } of questions) {
    if (attempted(saved)) progress.record(element, result, { source: "exam" });
  }
}

function showResults() {
  clearInterval(timer);
  find("#rs-hand-in").close();
  show("results");
  for (const question of questions) question.result = question.controller.finish();
  examResults.show(find(".exam-results"), questions, sitting);
}

function askToHandIn() {
  const numbers = blank().map(({ number }) => number).join(", ");
  write(find("#rs-hand-in"), { blank: numbers });
  find("#rs-hand-in .blank").hidden = !numbers;
  find("#rs-hand-in").showModal();
}

async function begin(event) {
  event.preventDefault();
  show("loading");
  // Another tab may have begun this paper since the cover was shown.
  if (!savedPaper.of(seed)) {
    const minutes = find("#rs-minutes").valueAsNumber;
    await savedPaper.begin(seed, entries.map(({ id }) => id), minutes);
  }
  sitting = savedPaper.of(seed);
  write(root, { minutes: sitting.minutes });
  await sit();
  find(".exam-question h3").focus();
}

function chooseSeed() {
  const latest = savedPaper.latest();
  const unfinished = savedPaper.of(latest)?.ended === null;
  seed = query.get("seed")?.slice(0, 60) || (unfinished ? latest : freshSeed());
  query.set("seed", seed);
  history.replaceState(null, "", `?${query}${location.hash}`);
  for (const link of root.querySelectorAll("a[data-view]")) {
    const { view } = link.dataset;
    link.search = new URLSearchParams(view ? { seed, view } : { seed });
  }
  for (const link of root.querySelectorAll("a[data-new]")) {
    link.search = `seed=${freshSeed()}`;
  }
}

// A paper once begun keeps its questions, even if the course is rebuilt with others.
function chooseQuestions(catalog) {
  sitting = savedPaper.of(seed);
  entries = sitting
    ? sitting.ids.map((id) => catalog.byId.get(id))
      .filter((entry) => entry?.type === "mcq" || entry?.type === "problem")
    : paper.draw(catalog.items, revsite.site.exam, seed);
  find(".exam-changed").hidden = !sitting || entries.length === sitting.ids.length;
  const count = (type) => entries.filter((entry) => entry.type === type).length;
  write(root, {
    seed,
    mcqs: count("mcq"),
    problems: count("problem"),
    questions: entries.length,
    total: entries.reduce((sum, { marks }) => sum + marks, 0),
    minutes: sitting?.minutes ?? revsite.site.exam.minutes,
  });
}

async function start() {
  const [catalog] = await Promise.all([loadCatalog(), progress.ready]);
  chooseSeed();
  chooseQuestions(catalog);
  const view = query.get("view");
  if (!entries.length) return show("empty");
  if (view !== "paper" && view !== "key") return sitting ? sit() : show("cover");
  sitting = null;
  await layOut(view === "key" ? "key" : "exam");
  show(view);
}

const actions = {
  ask: askToHandIn,
  "hand-in": handIn,
  "go-on": () => find("#rs-hand-in").close(),
  print: () => print(),
  async again() {
    await savedPaper.forget(seed);
    location.reload();
  },
};
root.addEventListener("click", ({ target }) => {
  actions[target.closest("[data-exam]")?.dataset.exam]?.();
});
find(".exam-cover").addEventListener("submit", (event) => begin(event).catch(fail));

export const ready = start().catch(fail);
