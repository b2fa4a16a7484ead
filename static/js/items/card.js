// Cards and clozes: an answer to uncover, and nothing to mark.
import { visit } from "../core/history_entry.js";
import { find } from "../core/dom.js";
import { unmarked } from "../marking/logic/scoring.js";

/** @import { Controller, ItemOptions } from "../items.d.ts" */
/** @typedef {{seenIn: string}} State The visit in which it was uncovered. A later one asks again. */

/**
 * @param {HTMLElement} element
 * @param {ItemOptions<State>} options
 * @returns {Controller<State>}
 */
export function mount(element, { mode, draft, onAnswer }) {
  /** @type {HTMLDetailsElement} */
  const answer = find(element, ".answer");
  let seen = answer.open = mode === "key" || draft.read()?.seenIn === visit;

  function finish() {
    seen = answer.open = true;
    draft.write({ seenIn: visit });
    return unmarked(0);
  }

  function reveal() {
    if (seen) answer.open = true;
    else onAnswer(finish());
  }

  answer.addEventListener("toggle", () => answer.open && reveal());
  return {
    reveal,
    finish,
    result: () => seen ? unmarked(0) : undefined,
    reset: () => seen = answer.open = false,
  };
}
