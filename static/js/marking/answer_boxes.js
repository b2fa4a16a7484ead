// What all answer boxes share: the ± key, the prompt to retype, and the wording of verdicts.
import { announce } from "../core/announcer.js";
import { choose } from "../core/dom.js";
import * as typedNumbers from "./logic/typed_numbers.js";

/** Makes the form's ± key act on the box last used, since a phone's keypad has no minus. */
export function wire(form) {
  const key = form.querySelector(".sign-key");
  let box = form.querySelector("input");
  key.hidden = !form.querySelector("input:not([inputmode=numeric])");
  form.addEventListener("focusin", ({ target }) => {
    if (target.matches("input")) box = target;
  });
  // Keeping the focus in the box keeps the keypad open.
  key.addEventListener("mousedown", (event) => event.preventDefault());
  key.addEventListener("click", () => {
    box.value = typedNumbers.negate(box.value);
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/** Asks for `box` to be typed again; with no `prompt`, takes the request away. */
export function retype(form, box, prompt) {
  const line = form.querySelector(".retype");
  const item = form.closest("[data-item]");
  line.hidden = !prompt;
  line.textContent = prompt ?? "";
  for (const other of form.querySelectorAll("[aria-invalid]")) other.ariaInvalid = null;
  if (prompt) {
    box.ariaInvalid = "true";
    item.dataset.state = "unreadable";
    announce(prompt);
  } else if (item.dataset.state === "unreadable") delete item.dataset.state;
}

/** Of the alternative wordings in `element`, shows the one for `what`. */
export const say = (element, what) => choose(element, "says", what);
