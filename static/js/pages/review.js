"use strict";
// The daily queue.
revsite.review = (async () => {
  const { study, plan, session, stage, choices, phrases, progress, item } = revsite;
  const root = document.getElementById("review");
  const control = (name) => root.querySelector(`[data-do=${name}]`);
  const opened = await study.open().catch((error) => {
    stage.end("failed");
    throw error;
  });
  const entries = session.scope(opened.catalog.items, choices.chosen);
  const memories = () => opened.view().memories;
  const reviews = (entry) => memories().get(entry.id)?.reviews ?? 0;
  const given = [];
  const skipped = new Set();
  let { ahead } = choices.chosen;
  let deadline = Date.now() + choices.chosen.minutes * 60000;
  let queue, current;
  let turn = 0;

  const secondsLeft = () => (deadline - Date.now()) / 1000;

  function replan() {
    const passed = given.filter(({ grade }) => ahead && grade !== revsite.memory.AGAIN);
    const gone = new Set([...skipped, ...passed.map(({ entry }) => entry)]);
    const calendar = study.calendar();
    const planned = plan[ahead ? "ahead" : "queue"](entries, memories(), calendar);
    queue = session.spaced(planned.filter((entry) => !gone.has(entry)), memories(), calendar.today);
  }

  function describe() {
    const { entry } = current;
    const tally = session.tally(queue, memories());
    const time = Number.isFinite(deadline)
      ? `${phrases.minutes(Math.max(1, Math.round(secondsLeft() / 60)))} left`
      : ahead
      ? `${queue.length} left`
      : `about ${phrases.minutes(tally.minutes)}`;
    const counts = root.querySelector(".review-counts");
    item.write(counts, { ...tally, time, topic: entry.page.title });
    counts.querySelector("a").href = item.address(entry);
    item.choose(counts, "plan", ahead ? "ahead" : "daily");
    stage.label((grade) => plan.wait(memories().get(entry.id), grade, study.calendar()));
  }

  function finish() {
    const { today, exam } = study.calendar();
    const tomorrow = plan.queue(entries, memories(), { today: today + 1, exam }).length;
    item.write(root.querySelector(".review-end"), {
      given: phrases.count(given.length, "answer"),
      tomorrow: phrases.count(tomorrow, "question"),
    });
    root.querySelector("[data-skipped]").hidden = !skipped.size;
    stage.end(!entries.length ? "empty" : queue.length ? "time" : "done");
  }

  function prepareNext() {
    const next = current && session.pick(session.without(queue, current.entry), secondsLeft());
    if (next) stage.prepare(next, reviews(next));
  }

  async function advance(entry = session.pick(queue, secondsLeft())) {
    const mine = ++turn;
    current = null;
    control("undo").disabled = !given.length;
    if (!entry) return finish();
    const element = await stage.prepare(entry, reviews(entry)).catch(console.warn);
    if (mine !== turn) return;
    if (!element) return stage.end("failed");
    const shown = current = { entry, element };
    stage.show(element, (result) => shown.result = result);
    describe();
    if (turn > 1 || !choices.focusDate()) stage.focus();
    // Once this one is painted, so that grading it finds the next one ready.
    requestAnimationFrame(() => setTimeout(prepareNext));
  }

  stage.onGrade((grade) => {
    if (!current?.result) return;
    const { entry, element, result } = current;
    const event = progress.record(element, result, { source: "review", grade });
    given.push({ entry, grade, event });
    queue = session.graded(queue, entry, grade);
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
      revsite.shell.announce("Undone. Here is that question again.");
    },
    skip() {
      if (!current) return;
      skipped.add(current.entry);
      queue = session.without(queue, current.entry);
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
      if (!queue.length) queue = plan.ahead(entries, memories(), study.calendar());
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
  choices.start(opened.catalog, refresh);
  replan();
  await advance();
  if (!current) choices.focusDate();
})();
