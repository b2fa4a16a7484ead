"use strict";
// An ordinary page: its items remember their answers, with a score, a retry and an answer key.
revsite.reading = (() => {
  const items = [...document.querySelectorAll(".item:not([data-type=card], [data-type=cloze])")];
  const scored = items.filter((item) => item.dataset.type !== "problem");
  const mcqs = items.filter((item) => item.dataset.type === "mcq");
  const controllers = new Map();
  const results = new Map();
  const all = (selector) => document.querySelectorAll(selector);
  const mistakes = () => scored.filter((item) => results.get(item) && !isRight(item));
  const isRight = (item) => results.get(item).state === "right";
  let openedForKey = [];

  function showScore() {
    const total = revsite.scoring.total(scored.map((item) => results.get(item)).filter(Boolean));
    for (const bar of all(".score")) {
      revsite.item.write(bar, { ...total, left: scored.length - total.answered });
      bar.querySelector("[data-do=retry]").disabled = !mistakes().length;
      bar.querySelector("[data-do=reset]").disabled = !items.some((item) => results.get(item));
    }
  }

  function mount(item) {
    const last = revsite.progress.lastAnswer(item.dataset.item);
    const controller = revsite.item.mount(item, {
      saved: last?.saved,
      onAnswer(result) {
        results.set(item, result);
        revsite.progress.record(item, result, { source: "page" });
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
      const saved = revsite.progress.lastAnswer(item.dataset.item)?.saved;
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
    const line = revsite.item.clone("rs-key-line", { number });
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
    for (const answer of openedForKey) answer.open = Boolean(answer.closest("[data-state]"));
    openedForKey = shown ? [...all(".item > details:not([open])")] : [];
    for (const answer of openedForKey) answer.open = true;
    for (const controller of controllers.values()) controller.showKey?.(shown);
    document.querySelector("[data-do=key]").setAttribute("aria-pressed", shown);
  }

  function showOnly(chosen) {
    for (const item of all(".item")) item.hidden = chosen ? !chosen.includes(item) : false;
    for (const button of all("[data-do=all]")) button.hidden = !chosen;
  }

  const focus = (item) => Object.assign(item, { tabIndex: -1 }).focus();

  function clear(chosen) {
    showKey(false);
    const ids = chosen.map((item) => item.dataset.item);
    revsite.progress.clearAnswers(ids.filter(revsite.progress.lastAnswer));
    for (const item of chosen) {
      controllers.get(item).reset();
      results.delete(item);
    }
    showScore();
  }

  const actions = {
    key: (button) => showKey(button.getAttribute("aria-pressed") !== "true"),
    retry() {
      const chosen = mistakes();
      clear(chosen);
      showOnly(chosen);
      focus(chosen[0]);
      revsite.shell.announce(`Showing only your mistakes: ${chosen.length} to try again.`);
    },
    reset() {
      clear(items);
      showOnly(null);
      focus(scored[0]);
      revsite.shell.announce("Your answers on this page are cleared.");
    },
    all() {
      showOnly(null);
      focus(scored[0]);
    },
  };

  async function restore() {
    // A choice made before the saved answers arrive would be overwritten by them.
    for (const group of all(".options")) group.disabled = true;
    if (scored.length > 3) scored.at(-1).after(document.querySelector(".score").cloneNode(true));
    await revsite.progress.ready;
    items.forEach(mount);
    showScore();
    revsite.progress.subscribe(({ elsewhere }) => elsewhere && followOtherTabs());
  }

  async function start() {
    if (items.length) await restore();
    for (const button of all(".page-tools [data-do], .score [data-do]")) {
      button.addEventListener("click", () => actions[button.dataset.do](button));
    }
    document.querySelector("[data-do=key]").disabled = false;
    // A link, or a search result, may lead to an item that "retry" has hidden.
    addEventListener("hashchange", () => {
      if (!document.querySelector(".item[hidden]:target")) return;
      showOnly(null);
      focus(document.querySelector(":target"));
    });
    if (new URLSearchParams(location.search).has("key")) showKey(true);
  }

  // The scripts that items need come later in the page than this one.
  document.addEventListener("DOMContentLoaded", start);
  return { showKey };
})();
