// The daily queue.
import { announce } from "../core/announcer.js";
import { itemAddress } from "../core/catalog.js";
import { choose, write } from "../core/dom.js";
import * as phrases from "../core/logic/phrases.js";
import * as memory from "../plan/logic/memory.js";
import * as plan from "../plan/logic/plan.js";
import * as reviewQueue from "../plan/logic/review_queue.js";
import * as studyState from "../plan/study_state.js";
import * as progress from "../storage/progress.js";
import * as currentCard from "./current_card.js";
import * as reviewOptions from "./review_options.js";

export const ready = (async () => {
  const root = document.getElementById("review");
  const control = (name) => root.querySelector(`[data-do=${name}]`);
  const opened = await studyState.open().catch((error) => {
    currentCard.end("failed");
    throw error;
  });
  const entries = reviewQueue.scope(opened.catalog.items, reviewOptions.chosen);
  const memories = () => opened.view().memories;
  const reviews = (entry) => memories().get(entry.id)?.reviews ?? 0;
  const given = [];
  const skipped = new Set();
  let { ahead } = reviewOptions.chosen;
  let deadline = Date.now() + reviewOptions.chosen.minutes * 60000;
  let queue, current;
  let turn = 0;

  const secondsLeft = () => (deadline - Date.now()) / 1000;

  function replan() {
    const passed = given.filter(({ grade }) => ahead && grade !== memory.AGAIN);
    const gone = new Set([...skipped, ...passed.map(({ entry }) => entry)]);
    const calendar = studyState.calendar();
    const planned = plan[ahead ? "ahead" : "queue"](entries, memories(), calendar);
    queue = reviewQueue.spaced(
      planned.filter((entry) => !gone.has(entry)),
      memories(),
      calendar.today,
    );
  }

  function describe() {
    const { entry } = current;
    const tally = reviewQueue.tally(queue, memories());
    const time = Number.isFinite(deadline)
      ? `${phrases.minutes(Math.max(1, Math.round(secondsLeft() / 60)))} left`
      : ahead
      ? `${queue.length} left`
      : `about ${phrases.minutes(tally.minutes)}`;
    const counts = root.querySelector(".review-counts");
    write(counts, { ...tally, time, topic: entry.page.title });
    counts.querySelector("a").href = itemAddress(entry);
    choose(counts, "plan", ahead ? "ahead" : "daily");
    currentCard.label((grade) => plan.wait(memories().get(entry.id), grade, studyState.calendar()));
  }

  function finish() {
    const { today, exam } = studyState.calendar();
    const tomorrow = plan.queue(entries, memories(), { today: today + 1, exam }).length;
    write(root.querySelector(".review-end"), {
      given: phrases.count(given.length, "answer"),
      tomorrow: phrases.count(tomorrow, "question"),
    });
    root.querySelector("[data-skipped]").hidden = !skipped.size;
    currentCard.end(!entries.length ? "empty" : queue.length ? "time" : "done");
  }

  function prepareNext() {
    const next = current &&
      reviewQueue.pick(reviewQueue.without(queue, current.entry), secondsLeft());
    if (next) currentCard.prepare(next, reviews(next));
  }

  async function advance(entry = reviewQueue.pick(queue, secondsLeft())) {
    const mine = ++turn;
    current = null;
    control("undo").disabled = !given.length;
    if (!entry) return finish();
    const element = await currentCard.prepare(entry, reviews(entry)).catch(console.warn);
    if (mine !== turn) return;
    if (!element) return currentCard.end("failed");
    const shown = current = { entry, element };
    currentCard.show(element, (result) => shown.result = result);
    describe();
    if (turn > 1 || !reviewOptions.focusDate()) currentCard.focus();
    // Once this one is painted, so that grading it finds the next one ready.
    requestAnimationFrame(() => setTimeout(prepareNext));
  }

  currentCard.onGrade((grade) => {
    if (!current?.result) return;
    const { entry, element, result } = current;
    const event = progress.record(element, result, { source: "review", grade });
    given.push({ entry, grade, event });
    queue = reviewQueue.graded(queue, entry, grade);
    advance();
  });

  const actions = {
    async undo() {
      const { entry, event } = given.pop();
      control("undo").disabled = true;
      current = null;
      await progress.undo(await event);
      skipped.delete(entry);
      replan();
      await advance(entry);
      announce("Undone. Here is that question again.");
    },
    skip() {
      if (!current) return;
      skipped.add(current.entry);
      queue = reviewQueue.without(queue, current.entry);
      advance();
    },
    skipped() {
      skipped.clear();
      replan();
      advance();
    },
    ahead() {
      ahead = true;
      if (secondsLeft() < 60) deadline = Infinity;
      replan();
      // Someone who has been through everything and asks for more gets it all again.
      if (!queue.length) queue = plan.ahead(entries, memories(), studyState.calendar());
      advance();
    },
    more() {
      deadline = Infinity;
      advance();
    },
  };
  for (const [name, action] of Object.entries(actions)) {
    control(name).addEventListener("click", action);
  }

  // The question on show stays, since the student may be half way through it.
  function refresh() {
    replan();
    if (current) describe();
    else if (root.dataset.showing === "done" && queue.length) advance();
  }

  progress.subscribe(({ elsewhere }) => elsewhere && refresh());
  reviewOptions.start(opened.catalog, refresh);
  replan();
  await advance();
  if (!current) reviewOptions.focusDate();
})();
