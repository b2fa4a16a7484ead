// The results of a search, and the keys that move through them.
import { excerpt } from "./logic/excerpt.js";
import * as searchIndex from "./logic/search_index.js";

/** @typedef {import("./logic/search_index.js").Passage} Passage */
/** @typedef {import("./logic/search_index.js").Results} Results */
/** @typedef {(state: string, count?: number) => void} ShowStatus */

const SHOWN = 20;
const SCREENFUL = 8;
const SLICE_MS = 5;
const MOST_SLICES_APART = 64;
const dialog = /** @type {HTMLElement} */ (document.getElementById("rs-search"));
const [input] = dialog.getElementsByTagName("input");
const [template] = dialog.getElementsByTagName("template");
const [list] = dialog.querySelectorAll("[role=listbox]");
const { root } = document.documentElement.dataset;
/** @type {ShowStatus} */
let showStatus;
/** @type {Passage[]} */
let passages;
/** @type {ReturnType<typeof searchIndex.create>} */
let index;
/** @type {Promise<unknown> | undefined} */
let painted;
let indexed = false;
let searches = 0;

/** Other work waits until what has changed is on screen. */
const paintFirst = () => painted = new Promise(requestAnimationFrame);

async function giveWay() {
  await painted;
  // Unlike a timer, a message is not held back for 4 ms, and typing still goes first.
  await new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/**
 * Runs a generator a slice of time at a time. `between` gets its latest value after each.
 * @template T
 * @param {Iterable<T>} steps
 * @param {(latest: T) => void} between
 */
async function runInSlices(steps, between, wanted = () => true) {
  let latest;
  let since = performance.now();
  for (latest of steps) {
    if (performance.now() - since < SLICE_MS) continue;
    between(latest);
    await giveWay();
    if (!wanted()) break;
    since = performance.now();
  }
  return latest;
}

/** @param {MiniSearchResult} result */
function resultLink({ id, terms }) {
  const [address, page, heading, text] = passages[id];
  const link = /** @type {HTMLAnchorElement} */ (template.content.children[0].cloneNode(true));
  [heading || page, text, page].forEach((part, n) => {
    const pieces = excerpt(part, (word) => index.isMatch(word, terms));
    link.children[n].append(
      ...pieces.map((piece, place) =>
        place % 2 ? Object.assign(document.createElement("mark"), { textContent: piece }) : piece
      ),
    );
  });
  return Object.assign(link, { id: `rs-search-hit-${id}`, href: root + address });
}

/** @returns {HTMLElement | null} */
const selected = () => list.querySelector("[aria-selected=true]");

/** @param {Element | null} link */
function select(link) {
  selected()?.setAttribute("aria-selected", "false");
  link?.setAttribute("aria-selected", "true");
  input.setAttribute("aria-activedescendant", link?.id ?? "");
  input.setAttribute("aria-expanded", String(Boolean(link)));
}

/**
 * @param {Results} results
 * @param {boolean} complete
 */
function show({ count, best, partial }, complete) {
  paintFirst();
  const moved = selected() !== list.firstElementChild && selected()?.id;
  list.replaceChildren(...best.map(resultLink));
  list.toggleAttribute("hidden", !count);
  select(moved && document.getElementById(moved) || list.firstElementChild);
  if (!input.value.trim()) showStatus("empty");
  else if (!complete) showStatus("busy");
  else showStatus(!count ? "none" : partial ? "partial" : count > SHOWN ? "many" : "some", count);
}

async function search({ quietly = false } = {}) {
  if (!index) return;
  const mine = ++searches;
  const complete = indexed;
  // Results that are already on show are not cut back to a screenful.
  let early = !quietly || !list.firstElementChild;
  list.setAttribute("aria-busy", "true");
  /**
   * A screenful of the first slice's results answers the keystroke. The rest follow its paint.
   * @param {Results} soFar
   */
  const showEarly = (soFar, isFinal = false) => {
    if (early) show({ ...soFar, best: soFar.best.slice(0, SCREENFUL) }, isFinal);
    early = false;
  };
  const found = await runInSlices(
    index.find(input.value, SHOWN),
    showEarly,
    () => mine === searches,
  ) ?? { count: 0, best: [], partial: false };
  if (mine === searches && early && found.best.length > SCREENFUL) {
    showEarly(found, complete);
    await giveWay();
  }
  if (mine !== searches) return;
  show(found, complete);
  list.setAttribute("aria-busy", String(!complete));
}

/**
 * @param {Passage[]} loaded
 * @param {ShowStatus} status
 */
export async function load(loaded, status) {
  showStatus = status;
  passages = loaded;
  index = searchIndex.create(passages, document.documentElement.lang);
  let slices = 0;
  let due = 1;
  await runInSlices(index.build(), () => {
    if (++slices < due) return;
    // Soon at first, when a few more passages may bring the first result.
    due += Math.min(slices, MOST_SLICES_APART);
    search({ quietly: true });
  });
  indexed = true;
  await search({ quietly: true });
}

input.addEventListener("input", () => {
  select(list.firstElementChild);
  list.scrollTop = 0;
  paintFirst();
  search();
});
input.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const link = selected();
  if (event.key === "ArrowDown") select(link?.nextElementSibling ?? list.firstElementChild);
  else if (event.key === "ArrowUp") select(link?.previousElementSibling ?? list.lastElementChild);
  else if (event.key === "Enter") link?.click();
  else return;
  event.preventDefault();
  selected()?.scrollIntoView({ block: "nearest" });
});
