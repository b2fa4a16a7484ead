// An `N:` item: one box, for a number or a formula, and one try.
import { choose, find, findAll, write } from "../core/dom.js";
import { waitFor } from "../core/waiting.js";
import { formulas, retype, wireSignKey } from "../marking/sign_key_and_retype.js";
import * as answerTypes from "../marking/logic/answer_types.js";
import * as scoring from "../marking/logic/scoring.js";
import { spoken } from "../marking/spoken_text.js";
import { loadFormulas } from "./formula_loading.js";

/** @import { Controller, ItemOptions } from "../items.d.ts" */
/** @import { Result } from "../storage/logic/events.js" */
/** @typedef {{text: string, done?: boolean}} State */

/**
 * @param {HTMLElement} element
 * @param {ItemOptions<State>} options
 * @returns {Controller<State>}
 */
export function mount(element, { mode, saved, draft, onAnswer }) {
  const form = find(element, ".numeric");
  const frame = find(form, ".box");
  /** @type {HTMLInputElement} */
  const box = find(form, "input");
  /** @type {HTMLDetailsElement[]} */
  const folds = findAll(element, ".numeric-key, .answer");
  /** @type {answerTypes.Box} */
  const answer = JSON.parse(form.dataset.box ?? "");
  const outOf = Number(element.dataset.marks);
  const read = () => answerTypes.read(answer, box.value);
  const known = findAll(form, "[data-mistake]");
  const preview = () => answer.formula && formulas.preview?.(box, answer.formula);
  /** @type {Result | undefined} */
  let result;

  /** @type {ReturnType<typeof answerTypes.mark> | undefined} */
  let marking;

  /**
   * On a reading page, the code for a formula loads when its box is first used.
   * @param {() => unknown} action
   */
  function whenLoaded(action) {
    if (!answer.formula || formulas.preview) action();
    else waitFor(loadFormulas(element).then(preview).then(action));
  }

  function explain() {
    const { note, mistakes = [] } = marking ?? {};
    write(form, { note });
    known.forEach((mistake, index) => mistake.hidden = !mistakes.includes(index));
    form.querySelector(".named-mistakes")?.toggleAttribute("hidden", mistakes.length === 0);
  }

  /** @param {boolean} shown */
  function showKey(shown) {
    for (const fold of folds) fold.hidden = !(fold.open = shown || Boolean(result));
  }

  function paint() {
    retype(form);
    choose(form, "says", result?.state && read().prompt ? "blank" : result?.state);
    box.readOnly = Boolean(result);
    preview();
    explain();
    form.toggleAttribute("data-done", Boolean(result));
    if (result?.state) element.dataset.state = frame.dataset.verdict = result.state;
    else {
      delete element.dataset.state;
      delete frame.dataset.verdict;
    }
    showKey(mode === "key");
  }

  // With no answer to mark, a student away from an exam or a page grades themselves.
  function finish() {
    const isUnmarked = read().prompt && mode !== "exam" && mode !== "page";
    const { verdict, mistakes = [] } = marking ??= answerTypes.mark(answer, box.value);
    result ??= {
      ...isUnmarked ? scoring.unmarked(outOf) : scoring.result(Number(verdict === "right"), outOf),
      mistakes: mistakes.map((index) => known[index].dataset.mistake ?? ""),
      saved: { text: box.value, done: true },
    };
    paint();
    return result;
  }

  function reveal() {
    if (result) return;
    const hadFocus = form.contains(document.activeElement);
    const marked = finish();
    draft.write({ text: box.value, done: true });
    if (hadFocus) find(form, ".verdict").focus();
    onAnswer(marked);
  }

  function isReadable() {
    // A paper says nothing of how close an entry is.
    const { prompt } = mode === "exam" ? read() : answerTypes.mark(answer, box.value);
    retype(form, box, prompt);
    return !prompt;
  }

  /** @param {State} [kept] */
  function reset(kept) {
    result = marking = undefined;
    box.value = typeof kept?.text === "string" ? kept.text : "";
    if (kept?.done && mode !== "exam") finish();
    else paint();
    if (box.value) whenLoaded(preview);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whenLoaded(() => !result && isReadable() && mode !== "exam" && reveal());
  });
  box.addEventListener("input", () => {
    retype(form);
    draft.write({ text: box.value });
  });
  box.addEventListener("focus", () => whenLoaded(preview));
  box.addEventListener("change", () => mode === "exam" && box.value.trim() && isReadable());
  find(form, "[data-do=give-up]").addEventListener("click", () => whenLoaded(reveal));
  wireSignKey(form);

  box.inputMode = answerTypes.inputMode(answer);
  box.ariaLabel = `${spoken(find(element, ".question"))} ${box.ariaLabel}`;
  find(form, ".row").hidden = mode === "slides" || mode === "key";
  // What was typed while the page loaded stays.
  if (box.value) draft.write({ text: box.value });
  reset(saved ?? draft.read());
  const entered = () => !box.value.trim() ? "nothing" : read().prompt ? "unreadable" : "something";
  return { entered, reveal, finish, showKey, reset, result: () => result };
}
