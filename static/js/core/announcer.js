// Tells screen readers what has just happened.
import { find } from "./dom.js";

/** @param {string} text */
export function announce(text) {
  const region = find(document, "#rs-announcer");
  region.textContent = "";
  setTimeout(() => region.textContent = text, 50);
}
