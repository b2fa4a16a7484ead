// A page's "Answer key" button. It opens every answer, and tells the items that are listening.
import { findAll } from "../dom.js";

const [button] = findAll(document, "[data-do=key]");
/** @type {((shown: boolean) => void)[]} */
const listeners = [];
/** @type {HTMLDetailsElement[]} */
let opened = [];

const isShown = () => button?.ariaPressed === "true";

/** @param {boolean} shown */
export function show(shown) {
  for (const answer of opened) answer.open = Boolean(answer.closest("[data-state]"));
  opened = shown ? findAll(document, ".item[id] > details:not([open])") : [];
  for (const answer of opened) answer.open = true;
  button.ariaPressed = String(shown);
  for (const listener of listeners) listener(shown);
}

/** @param {(shown: boolean) => void} listener Called at once if the key is already showing. */
export function subscribe(listener) {
  listeners.push(listener);
  if (isShown()) listener(true);
}

if (button) {
  button.addEventListener("click", () => show(!isShown()));
  button.removeAttribute("disabled");
  if (new URLSearchParams(location.search).has("key")) show(true);
}
