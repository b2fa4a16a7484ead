// Short answers, which students mark themselves by ticking the points that they made.
import { visit } from "../core/history_entry.js";
import { clone, find, findAll } from "../core/dom.js";
import { _ } from "../core/logic/i18n.js";
import * as scoring from "../marking/logic/scoring.js";
import { spoken } from "../marking/spoken_text.js";

/** @import { Controller, ItemOptions } from "../items.d.ts" */

/**
 * @typedef {object} State
 * @property {string[]} ticked Points, by their text, which outlives a reordering of the answer.
 * @property {boolean} done
 * @property {string} [seenIn] The visit in which the answer was uncovered.
 */

/** @param {HTMLInputElement} box */
const nameOf = (box) => box.parentElement?.textContent.trim() ?? "";

/**
 * @param {HTMLElement} element
 * @param {ItemOptions<State>} options
 * @returns {Controller<State>}
 */
export function mount(element, { mode, saved, draft, onAnswer }) {
  /** @type {HTMLDetailsElement} */
  const answer = find(element, ".answer");
  const group = find(element, ".points");
  /** @type {HTMLInputElement[]} */
  const boxes = findAll(group, "input");
  const footer = group.appendChild(clone("rs-points-footer"));
  const [button, verdict] = [find(footer, "button"), find(footer, ".verdict")];
  const outOf = Number(element.dataset.marks);
  let done = false;

  const ticked = () => boxes.filter((box) => box.checked).map(nameOf);
  const keep = () => draft.write({ ticked: ticked(), done, seenIn: visit });

  function tally() {
    const result = scoring.points(ticked().length, boxes.length, outOf);
    verdict.textContent = _("Marks: {marks} of {outOf}", { marks: result.marks, outOf });
    return { ...result, saved: { ticked: ticked(), done } };
  }

  /** @param {boolean} isDone */
  function setDone(isDone) {
    button.hidden = done = isDone;
    for (const box of boxes) box.disabled = done;
    const result = tally();
    if (done) element.dataset.state = result.state ?? "";
    else delete element.dataset.state;
    answer.open ||= done;
    return result;
  }

  /** @param {State} [kept] */
  function reset(kept) {
    const names = Array.isArray(kept?.ticked) ? kept.ticked : [];
    for (const box of boxes) box.checked = names.includes(nameOf(box));
    answer.open = mode === "key" || names.length > 0 || kept?.seenIn === visit;
    setDone(Boolean(kept?.done) && ticked().length === names.length);
  }

  boxes.forEach((box, place) => {
    const label = /** @type {HTMLElement} */ (box.parentElement);
    box.autocomplete = "off";
    if (label.querySelector("math")) box.ariaLabel = spoken(label);
    if (mode !== "review" || place > 8) return;
    box.dataset.key = String(place + 1);
    box.dataset.keyLabel = _("Select point {number}", { number: place + 1 });
  });
  if (mode === "review") button.dataset.key = "Space";
  // What was opened or ticked while the page loaded stays.
  if (ticked().length) keep();
  const wasOpen = answer.open;
  reset(saved ?? draft.read());
  answer.open ||= wasOpen;

  group.addEventListener("change", () => {
    tally();
    keep();
  });
  button.addEventListener("click", () => {
    const result = setDone(true);
    keep();
    verdict.focus({ preventScroll: true });
    onAnswer(result);
  });
  return {
    reveal() {
      answer.open = true;
      keep();
    },
    finish: () => setDone(true),
    reset,
    result: () => done ? tally() : undefined,
  };
}
