// Prepares a page for paper, where nothing can be unfolded.
import { findAll } from "../dom.js";

/** @type {HTMLDetailsElement[]} */
let unfolded = [];

addEventListener("beforeprint", () => {
  unfolded = findAll(document, ".page details:not([open])");
  for (const fold of unfolded) fold.open = true;
});
addEventListener("afterprint", () => unfolded.forEach((fold) => fold.open = false));
