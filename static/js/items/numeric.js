// An `N:` item: one box, one try.
import * as answerBoxes from "../marking/answer_boxes.js";
import * as typedNumbers from "../marking/logic/typed_numbers.js";

export function mount(element, { mode, saved, onAnswer, onChange }) {
  const form = element.querySelector(".numeric");
  const box = form.querySelector("input");
  const folds = element.querySelectorAll(".numeric-key, .answer");
  const { value, tolerance, unit } = form.dataset;
  const read = () => typedNumbers.read(box.value, { unit });
  const isRight = (entry) => typedNumbers.within(entry.value, +value, +tolerance);
  const mayType = ["page", "review", "exam"].includes(mode);
  let result = null;

  function showKey(shown) {
    for (const fold of folds) fold.hidden = !(fold.open = shown || Boolean(result));
  }

  function paint(says) {
    answerBoxes.retype(form);
    answerBoxes.say(form, says);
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
    const right = isRight(entry);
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
    const entry = read();
    let { prompt } = entry;
    if (!prompt && mode !== "exam" && !isRight(entry)) {
      prompt = typedNumbers.tooRough(box.value, entry.value, [+value]);
    }
    answerBoxes.retype(form, box, prompt);
    return !prompt;
  }

  function reset(kept) {
    result = null;
    box.value = typeof kept?.text === "string" ? kept.text : "";
    paint();
    if (kept?.done && mode === "page") finish();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!result && readable() && mode !== "exam") reveal();
  });
  box.addEventListener("input", () => {
    answerBoxes.retype(form);
    onChange({ text: box.value });
  });
  box.addEventListener("change", () => mode === "exam" && box.value.trim() && readable());
  form.querySelector("[data-do=give-up]").addEventListener("click", reveal);
  answerBoxes.wire(form);

  form.querySelector(".row").hidden = !mayType;
  reset(saved);
  return { reveal, finish, showKey, reset, result: () => result };
}
