// This page's entry in the browser's history: what identifies it, and its address.
import { freshSeed } from "./logic/shuffle.js";

// WebKit throws once a page has replaced its address 100 times in quick succession.
const MOST_AT_ONCE = 40;
const PAUSE_MS = 1000;

/** Stays the same through a reload, Back and Forward, and is new when a link opens the page. */
export const visit = String(history.state?.visit ?? freshSeed());

/** As `visit`, but a link within the page gives a new one too. */
export function entry() {
  if (!history.state?.entry) history.replaceState({ visit, entry: freshSeed() }, "");
  return String(history.state.entry);
}

let allowance = MOST_AT_ONCE;
/** @type {string | URL | undefined} */
let waiting;

/**
 * Changes the address without adding to the history. In a long burst, only the last one counts.
 * @param {string | URL} address
 */
export function replaceAddress(address) {
  waiting = address;
  if (!allowance) return;
  history.replaceState(history.state, "", address);
  waiting = undefined;
  if (allowance-- === MOST_AT_ONCE) setTimeout(refill, PAUSE_MS);
}

function refill() {
  allowance += 1;
  if (waiting) replaceAddress(waiting);
  if (allowance < MOST_AT_ONCE) setTimeout(refill, PAUSE_MS);
}

entry();
