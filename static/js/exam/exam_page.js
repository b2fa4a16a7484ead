// The mock exam: its cover, the timed paper, the results, and the paper and key for printing.
import { announce } from "../core/announcer.js";
import { replaceAddress } from "../core/history_entry.js";
import { loadCatalog } from "../core/catalog.js";
import { choose, find, findAll, targeted, write } from "../core/dom.js";
import { _, list, ngettext } from "../core/logic/i18n.js";
import * as phrases from "../core/logic/phrases.js";
import { freshSeed } from "../core/logic/shuffle.js";
import { isReturning } from "../core/scroll_place.js";
import { confirmed } from "../core/taps.js";
import { waitFor } from "../core/waiting.js";
import * as flags from "../stars/flags.js";
import * as log from "../storage/log.js";
import * as progress from "../storage/progress.js";
import * as earlierPapers from "./earlier_papers.js";
import * as examResults from "./exam_results.js";
import { clock, draw, totalMarks } from "./logic/paper.js";
import * as paperQuestions from "./paper_questions.js";
import * as savedPaper from "./saved_paper.js";

const WARNING_MS = 5 * 60_000;
const query = new URLSearchParams(location.search);
const root = find(document, "#rs-exam");
/** @type {HTMLInputElement} */
const minutesBox = find(root, "#rs-minutes");
let seed = "";
let timer = 0;
/** @type {import("../core/catalog.js").Catalog} */
let catalog;
/** @type {paperQuestions.PaperEntry[]} */
let entries = [];
/** @type {savedPaper.Paper | undefined} */
let paper;
/** @type {paperQuestions.Question[]} */
const questions = [];
/** @type {ReturnType<typeof paperQuestions.mark>} */
let marked = [];

/** @param {string} view "loading", "failed", "empty", "cover", "timed", "results", "paper" or "key". */
function show(view) {
  root.dataset.showing = view;
  choose(root, "views", view);
}

const isTimed = () => root.dataset.showing === "timed";
/** @param {(question: paperQuestions.Question) => boolean} test */
const numbersOf = (test) => questions.filter(test).map(({ number }) => number);

function showAnswered() {
  const total = questions.length;
  const done = total - numbersOf(paperQuestions.isBlank).length;
  write(root, {
    answered: ngettext("{count} of {total} done", "{count} of {total} done", done, { total }),
  });
}

/**
 * @param {number} place
 * @param {HTMLElement} element
 * @param {"exam" | "key"} mode
 */
function pose(place, element, mode) {
  const options = { mode, seed, paper, onChange: showAnswered, onSelfMarked };
  const question = paperQuestions.pose(entries[place], place + 1, element, options);
  const section = find(root, `[data-section=${question.entry.type}]`);
  section.hidden = false;
  if (questions[place]) questions[place].holder.replaceWith(question.holder);
  else section.append(question.holder);
  questions[place] = question;
}

// The deadline is a time of day, so neither a reload nor a sleeping phone stops the clock.
function tick() {
  const left = (paper ? savedPaper.deadline(paper) : 0) - Date.now();
  const face = find(root, "[role=timer]");
  face.textContent = clock(left);
  // A hidden tab waits: the student may be handing in from another.
  if (left <= 0 && !document.hidden) return showResults();
  if (left > WARNING_MS || face.classList.contains("short")) return;
  face.classList.add("short");
  announce(_("Under five minutes left."));
}

/**
 * Has the service worker answer a reload of this paper from the build that it began on.
 * @param {number} until
 */
function holdEdition(until) {
  const paper = { address: location.href.split("#")[0], until };
  navigator.serviceWorker?.controller?.postMessage({ paper });
}

/** @param {HTMLElement[]} elements */
async function sit(elements) {
  elements.forEach((element, place) => pose(place, element, "exam"));
  if (paper?.ended) {
    await paperQuestions.recallMarks(paper, questions);
    return showResults();
  }
  show("timed");
  holdEdition(paper ? savedPaper.deadline(paper) : 0);
  showAnswered();
  log.subscribe(({ elsewhere }) => elsewhere && waitFor(followOtherTabs()));
  timer = setInterval(tick, 500);
  tick();
}

async function followOtherTabs() {
  for (const [place, { entry }] of questions.entries()) {
    const isStale = () =>
      paper && isTimed() &&
      JSON.stringify(savedPaper.draft(paper, entry).read()) !== questions[place].kept;
    if (!isStale()) continue;
    const [element] = await paperQuestions.fetchAll([entry], seed);
    if (isStale()) pose(place, element, "exam");
  }
  showAnswered();
  if (paper && isTimed() && savedPaper.current(paper).ended) showResults();
}

/** Hands the paper in, unless it has been. */
function showResults() {
  if (!paper || root.dataset.showing === "results") return;
  clearInterval(timer);
  if (isTimed()) holdEdition(0);
  findAll(root, "dialog[open]").forEach((dialog) =>
    /** @type {HTMLDialogElement} */ (dialog).close()
  );
  show("results");
  paper = savedPaper.current(paper);
  marked = paperQuestions.mark(paper, questions);
  examResults.show(find(root, ".exam-results"), marked, paper);
  earlierPapers.list(find(root, ".exam-earlier"), paper);
  find(root, ".exam-results h2").focus({ preventScroll: isReturning() });
  // It is only a reminder, so nothing is said if it does not load.
  import("../device/keep_safe.js").then(({ remind }) => remind(true), () => {});
}

function onSelfMarked() {
  if (!paper) return;
  paper = savedPaper.current(paper);
  marked = paperQuestions.markAgain(paper, marked);
  examResults.show(find(root, ".exam-results"), marked, paper);
}

async function askToHandIn() {
  const blank = list(numbersOf(paperQuestions.isBlank));
  const unreadable = list(numbersOf(({ controller }) => controller.entered?.() === "unreadable"));
  const dialog = write(find(root, "#rs-hand-in"), {
    blank: _("Not answered yet: {numbers}.", { numbers: blank }),
    unreadable: _("These have an entry that cannot be read: {numbers}.", { numbers: unreadable }),
  });
  find(dialog, "[data-slot=blank]").hidden = !blank;
  find(dialog, "[data-slot=unreadable]").hidden = !unreadable;
  if (await confirmed("rs-hand-in")) showResults();
}

async function begin() {
  show("loading");
  // The clock starts only once the paper is here.
  const elements = await paperQuestions.fetchAll(entries, seed);
  // Another tab may have begun this paper since the cover was shown.
  if (!savedPaper.latestOf(seed)) savedPaper.begin(seed, elements, minutesBox.valueAsNumber);
  paper = savedPaper.latestOf(seed);
  showFacts();
  await sit(elements);
  find(root, ".exam-question h3").focus();
}

/** Also puts the seed and the time allowed in the address, and in the links to the other views. */
function showFacts() {
  const minutes = paper?.minutes ?? minutesBox.valueAsNumber;
  const count = (/** @type {string} */ type) =>
    entries.filter((entry) => entry.type === type).length;
  write(root, {
    name: _("Paper {seed}", { seed }),
    minutes: ngettext("{count} minute", "{count} minutes", minutes),
    total: phrases.marks(totalMarks(entries)),
    contents: _("Multiple-choice questions: {mcqs}. Problems: {problems}.", {
      mcqs: count("mcq"),
      problems: count("problem"),
    }),
  });
  query.set("seed", seed);
  if (minutes === revsite.site.exam.minutes) query.delete("minutes");
  else query.set("minutes", String(minutes));
  replaceAddress(`?${query}${location.hash}`);
  for (const link of findAll(root, "a[data-view]")) {
    const target = new URLSearchParams(query);
    if (link.dataset.view) target.set("view", link.dataset.view);
    else target.delete("view");
    link.setAttribute("href", `?${target}`);
  }
}

async function choosePaper() {
  const papers = savedPaper.all();
  // With no seed, the last paper goes on if it was never handed in.
  seed = query.get("seed")?.slice(0, 60) ||
    (papers[0]?.ended === null ? papers[0].seed : freshSeed());
  paper = papers.find(({ started }) => String(started) === query.get("begun")) ??
    savedPaper.latestOf(seed);
  entries = paper
    ? await paperQuestions.entriesOf(paper, catalog)
    : draw(flags.inUse(catalog.items), revsite.site.exam, seed);
  find(root, ".exam-changed").hidden = !paper || entries.length === paper.ids.length;
  if (minutesBox.value === minutesBox.defaultValue) {
    minutesBox.value = query.get("minutes") ?? minutesBox.value;
  }
  if (!minutesBox.validity.valid) minutesBox.value = minutesBox.defaultValue;
  for (const link of findAll(root, "a[data-new]")) {
    link.setAttribute("href", `?seed=${freshSeed()}`);
  }
}

async function start() {
  [catalog] = await Promise.all([loadCatalog(), progress.ready]);
  await choosePaper();
  showFacts();
  for (const other of savedPaper.all().filter(earlierPapers.hasRunOut)) {
    if (other.started !== paper?.started) await earlierPapers.markUnseen(other, catalog);
  }
  earlierPapers.list(find(root, ".exam-earlier"), paper);
  const view = query.get("view");
  const isForPrint = view === "paper" || view === "key";
  if (!entries.length) return show("empty");
  if (!isForPrint && !paper) return show("cover");
  const elements = await paperQuestions.fetchAll(entries, seed);
  if (!isForPrint) return sit(elements);
  paper = undefined;
  elements.forEach((element, place) => pose(place, element, view === "key" ? "key" : "exam"));
  show(view);
}

/** @param {Promise<void>} work */
async function loading(work) {
  if (!await waitFor(work.then(() => true))) show("failed");
}

/** @type {Record<string, () => unknown>} */
const actions = {
  "hand-in": askToHandIn,
  print: () => print(),
  async again() {
    savedPaper.setAside(seed);
    await log.refresh();
    location.assign(`?${new URLSearchParams({ seed })}`);
  },
};
root.addEventListener(
  "click",
  (event) => actions[targeted(event, "[data-exam]")?.dataset.exam ?? ""]?.(),
);
minutesBox.addEventListener("input", () => minutesBox.validity.valid && showFacts());
find(root, ".exam-cover").addEventListener("submit", (event) => {
  event.preventDefault();
  loading(begin());
});

export const ready = loading(start());
