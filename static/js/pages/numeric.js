// An `N:` item: one box, one try.
"use strict";

revsite.numeric = (() => {
  function mount(element, { mode, saved, onAnswer, onChange }) {
    const form = element.querySelector(".numeric");
    const box = form.querySelector("input");
    const folds = element.querySelectorAll(".numeric-key, .answer");
    const { value, tolerance, unit } = form.dataset;
    const read = () => revsite.numbers.read(box.value, { unit });
    const mayType = ["page", "review", "exam"].includes(mode);
    let result = null;

    function showKey(shown) {
      for (const fold of folds) fold.hidden = !(fold.open = shown || Boolean(result));
    }

    function paint(says) {
      revsite.boxes.retype(form);
      revsite.boxes.say(form, says);
      box.readOnly = Boolean(result);
      form.toggleAttribute("data-done", Boolean(result));
      if (result?.state) element.dataset.state = box.parentElement.dataset.verdict = result.state;
      else {
        delete element.dataset.state;
        delete box.parentElement.dataset.verdict;
      }
      showKey(mode === "key");
    }

    // With no number to mark, a student away from an exam or a page grades themselves.
    function finish() {
      if (result) return result;
      const entry = read();
      const right = !entry.prompt && revsite.numbers.within(entry.value, +value, +tolerance);
      const unmarked = entry.prompt && mode !== "exam" && mode !== "page";
      const state = unmarked ? null : right ? "right" : "wrong";
      const outOf = Number(element.dataset.marks);
      const kept = { text: box.value, done: true };
      result = { state, marks: right ? outOf : 0, outOf, mistakes: [], saved: kept };
      paint(state && entry.prompt ? "blank" : state);
      return result;
    }

    function reveal() {
      if (result) return;
      const verdict = form.querySelector(".verdict");
      const hadFocus = form.contains(document.activeElement);
      finish();
      if (hadFocus) verdict.focus();
      onAnswer(result);
    }

    function readable() {
      const { prompt } = read();
      revsite.boxes.retype(form, box, prompt);
      return !prompt;
    }

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!result && readable() && mode !== "exam") reveal();
    });
    box.addEventListener("input", () => {
      revsite.boxes.retype(form);
      onChange({ text: box.value });
    });
    box.addEventListener("change", () => mode === "exam" && box.value.trim() && readable());
    form.querySelector("[data-do=give-up]").addEventListener("click", reveal);
    revsite.boxes.wire(form);

    form.querySelector(".row").hidden = !mayType;
    if (typeof saved?.text === "string") box.value = saved.text;
    paint();
    if (saved?.done && mode === "page") finish();
    return {
      reveal,
      finish,
      showKey,
      result: () => result,
      reset() {
        result = null;
        box.value = "";
        paint();
      },
    };
  }

  return { mount };
})();
