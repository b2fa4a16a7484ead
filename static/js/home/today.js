// The home page's answer to "what do I do now?".
import { choose, clone, write } from "../core/dom.js";
import * as phrases from "../core/logic/phrases.js";
import * as outlook from "../plan/logic/forecast.js";
import * as plan from "../plan/logic/plan.js";
import * as reviewQueue from "../plan/logic/review_queue.js";
import * as studyState from "../plan/study_state.js";

export const ready = (async () => {
  const WEAKEST = 3;
  const SHORT_MINUTES = 20;
  const panel = document.getElementById("rs-today");
  const { catalog, view } = await studyState.open();

  function weakTopic({ page, met, total, masteryOfMet }) {
    const recall = phrases.percent(masteryOfMet);
    const row = clone("rs-weak-topic", { title: page.title, recall, met, total });
    row.querySelector("a").href = `${studyState.reviewAddress(page)}&ahead`;
    return row;
  }

  studyState.keepDrawn(() => {
    const { memories } = view();
    const calendar = studyState.calendar();
    const queue = plan.queue(catalog.items, memories, calendar);
    const tally = reviewQueue.tally(queue, memories);
    const weakest = outlook.weakest(
      outlook.topics(catalog.items, memories, calendar.today),
      WEAKEST,
    );
    studyState.countdown(panel);
    choose(panel, "day", queue.length ? "work" : "done");
    const [amount, unit] = phrases.minutes(tally.minutes).split(" ");
    write(panel, { ...tally, amount, unit });
    panel.querySelector("[data-short]").hidden = tally.minutes <= SHORT_MINUTES;
    panel.querySelector(".weakest").hidden = !weakest.length;
    panel.querySelector(".weakest ol").replaceChildren(...weakest.map(weakTopic));
    panel.hidden = !catalog.items.length;
    panel.ariaBusy = "false";
  });
})();
