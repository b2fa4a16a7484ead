"use strict";
// The home page's answer to "what do I do now?".
revsite.today = (async () => {
  const { study, outlook, phrases, item } = revsite;
  const WEAKEST = 3;
  const SHORT_MINUTES = 20;
  const panel = document.getElementById("rs-today");
  const { catalog, view } = await study.open();

  function weakTopic({ page, met, total, masteryOfMet }) {
    const recall = phrases.percent(masteryOfMet);
    const row = item.clone("rs-weak-topic", { title: page.title, recall, met, total });
    row.querySelector("a").href = `${study.reviewAddress(page)}&ahead`;
    return row;
  }

  study.keepDrawn(() => {
    const { memories } = view();
    const calendar = study.calendar();
    const queue = revsite.plan.queue(catalog.items, memories, calendar);
    const tally = revsite.session.tally(queue, memories);
    const weakest = outlook.weakest(
      outlook.topics(catalog.items, memories, calendar.today),
      WEAKEST,
    );
    study.countdown(panel);
    item.choose(panel, "day", queue.length ? "work" : "done");
    const [amount, unit] = phrases.minutes(tally.minutes).split(" ");
    item.write(panel, { ...tally, amount, unit });
    panel.querySelector("[data-short]").hidden = tally.minutes <= SHORT_MINUTES;
    panel.querySelector(".weakest").hidden = !weakest.length;
    panel.querySelector(".weakest ol").replaceChildren(...weakest.map(weakTopic));
    panel.hidden = !catalog.items.length;
    panel.ariaBusy = "false";
  });
})();
