// The progress page's charts.
import { itemAddress } from "../core/catalog.js";
import { clone, write } from "../core/dom.js";
import * as phrases from "../core/logic/phrases.js";
import * as outlook from "../plan/logic/forecast.js";
import * as studyState from "../plan/study_state.js";

export const ready = (async () => {
  const MISTAKES = 8;
  const root = document.getElementById("progress");
  const { catalog, view } = await studyState.open();

  /** Gives the parts of a bar, named by their classes, their lengths out of `whole`. */
  function measure(element, whole, parts) {
    for (const [part, amount] of Object.entries(parts)) {
      element.querySelector(`.${part}`).style.setProperty("--share", whole && amount / whole);
    }
    return element;
  }

  function drawRecall(curve) {
    const section = document.getElementById("recall");
    const end = curve.at(-1);
    for (const line of ["planned", "idle"]) {
      const points = curve.map((
        point,
        at,
      ) => [100 * at / (curve.length - 1), 100 - 100 * point[line]]);
      section.querySelector(`polyline.${line}`).setAttribute("points", points.join(" "));
      write(section, { [line]: phrases.percent(end[line]) });
    }
    write(section, { lastDay: phrases.date(end.day) });
  }

  function drawLoad(load, { exam }) {
    const most = Math.max(...load.map(({ reviews, fresh }) => reviews + fresh));
    root.querySelector(".load-days").replaceChildren(...load.map(({ day, reviews, fresh }) => {
      const column = clone("load-day", {
        reviews,
        fresh,
        total: reviews + fresh,
        date: phrases.date(day),
        weekday: phrases.date(day, { weekday: "narrow" }),
        number: phrases.date(day, { day: "numeric" }),
      });
      column.querySelector(".column-exam").hidden = day !== exam;
      return measure(column, most, { reviews, fresh });
    }));
  }

  function topicRow({ page, total, met, secure, mastery }) {
    const slots = { title: page.title, total, met, secure, mastery: phrases.percent(mastery) };
    const row = clone("mastery-topic", slots);
    row.querySelector("a").href = studyState.reviewAddress(page);
    return measure(row, total, { secure, shaky: met - secure });
  }

  function drawMastery(topics) {
    const sections = [...Map.groupBy(topics, ({ page }) => page.section)];
    root.querySelector("#mastery .topics").replaceChildren(...sections.map(([section, members]) => {
      const group = clone("mastery-section", { section });
      group.querySelector("h3").hidden = !section;
      group.querySelector("ul").append(...members.map(topicRow));
      return group;
    }));
    const sum = (field) => topics.reduce((total, topic) => total + topic[field], 0);
    return { met: sum("met"), total: sum("total"), secure: sum("secure") };
  }

  function drawMistakes(mistakes) {
    root.querySelector("#mistakes p").hidden = mistakes.length > 0;
    root.querySelector("#mistakes ol").replaceChildren(
      ...mistakes.map(({ id: label, count, item }) => {
        const entry = catalog.byId.get(item);
        const slots = { label, count: phrases.count(count, "time"), title: entry?.page.title };
        const row = clone("mistake", slots);
        if (entry) row.querySelector("a").href = itemAddress(entry);
        else row.querySelector("a").remove();
        return measure(row, mistakes[0].count, { made: count });
      }),
    );
  }

  studyState.keepDrawn(() => {
    const { memories, mistakes } = view();
    const calendar = studyState.calendar();
    const { load, curve } = outlook.forecast(catalog.items, memories, calendar);
    const totals = drawMastery(outlook.topics(catalog.items, memories, calendar.today));
    write(root.querySelector(".figures-row"), { ...totals, owed: load[0].reviews + load[0].fresh });
    studyState.countdown(root);
    drawRecall(curve);
    drawLoad(load, calendar);
    drawMistakes(outlook.mistakes(mistakes, MISTAKES));
    root.ariaBusy = "false";
  });
})();
