// What all answer boxes share: the ± key, and the prompt to type an entry again.
import { announce } from "../core/announcer.js";
import { find, findAll } from "../core/dom.js";
import * as typedNumbers from "./logic/typed_numbers.js";

/** @import { Formula } from "../formula/logic/typed_formulas.js" */

/**
 * The formula bundle fills this in when it loads. `preview` shows how a box's text is read.
 * @type {{preview?: (box: HTMLInputElement, formula: Formula) => void}}
 */
export const formulas = {};

/**
 * Makes the form's ± key act on the box last used, since a phone's keypad has no minus.
 * @param {HTMLElement} form
 */
export function wireSignKey(form) {
  const key = find(form, ".sign-key");
  const signed = "input:not([inputmode=numeric], .formula-field *)";
  /** @type {HTMLInputElement} */
  let box = find(form, signed);
  key.hidden = !box;
  form.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && target.matches(signed)) box = target;
  });
  // Keeping the focus in the box keeps the keypad open.
  key.addEventListener("mousedown", (event) => event.preventDefault());
  key.addEventListener("click", () => {
    box.value = typedNumbers.negate(box.value);
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/**
 * Asks for `box` to be typed again; with no `prompt`, takes the request away.
 * @param {HTMLElement} form
 * @param {HTMLElement} [box]
 * @param {string} [prompt]
 */
export function retype(form, box, prompt) {
  const line = find(form, ".retype");
  const item = /** @type {HTMLElement | null} */ (form.closest("[data-item]"))?.dataset ?? {};
  line.hidden = !prompt;
  line.textContent = prompt ?? "";
  for (const other of findAll(form, "[aria-invalid]")) other.ariaInvalid = null;
  if (box && prompt) {
    box.ariaInvalid = "true";
    item.state = "unreadable";
    announce(prompt);
  } else if (item.state === "unreadable") delete item.state;
}
