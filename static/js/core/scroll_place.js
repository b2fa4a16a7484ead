// Brings back the place on the page, and what was unfolded, after a reload or Back.
//
// Blocks out of view have only estimated heights, and some content comes late. So a place is an
// element and not a pixel, and it is held steady until the student takes over. So is a link's.
import { entry } from "./history_entry.js";
import { find, targeted } from "./dom.js";
import { forVisit } from "./saved_state.js";

/** @typedef {[string, ...number[]]} Path An element's id, then which child to take at each level. */
/** @typedef {{anchor?: Path, top: number, folds: [Path, boolean][]}} Place */

const main = find(document, "main");
/** @type {Set<HTMLDetailsElement>} */
const toggled = new Set();
/** @type {import("./saved_state.js").Saved<Place>} */
let kept;
/** @type {(() => void) | undefined} */
let align;
let isRestoring = false;
let aligned = { scrolled: 0, height: 0 };

/**
 * @param {Element} element
 * @returns {Path}
 */
function pathTo(element) {
  const { id, parentElement: parent } = element;
  return id || !parent ? [id] : [...pathTo(parent), [...parent.children].indexOf(element)];
}

/** @param {Path} path */
function follow([id, ...places]) {
  let element = /** @type {Element | null | undefined} */ (document.getElementById(id));
  for (const place of places) element = element?.children[place];
  return element;
}

/**
 * The first block in view that is small enough to say where the student is.
 * @param {Element} parent
 * @returns {Element}
 */
function firstInView(parent) {
  for (const child of parent.children) {
    const { bottom, height } = child.getBoundingClientRect();
    if (bottom <= innerHeight / 4 || !height || getComputedStyle(child).position === "sticky") {
      continue;
    }
    return height > innerHeight / 2 ? firstInView(child) : child;
  }
  return parent;
}

function save() {
  // Until it has come back whole, what is kept is the better record.
  if (isRestoring) return;
  const anchor = scrollY > 0 ? firstInView(main) : undefined;
  kept.write({
    anchor: anchor && pathTo(anchor),
    top: anchor?.getBoundingClientRect().top ?? 0,
    folds: [...toggled].filter((fold) => fold.isConnected).map((fold) => [pathTo(fold), fold.open]),
  });
}

/** @param {Place} place */
function restore({ anchor, top, folds }) {
  for (const [path, open] of folds) {
    const fold = follow(path);
    if (fold instanceof HTMLDetailsElement) toggled.add(Object.assign(fold, { open }));
  }
  if (!anchor) return scrollTo(0, 0);
  const element = follow(anchor);
  if (element?.checkVisibility()) scrollBy(0, element.getBoundingClientRect().top - top);
}

function realign() {
  align?.();
  aligned = { scrolled: scrollY, height: main.offsetHeight };
}

const sizes = new ResizeObserver(() => requestAnimationFrame(realign));

/** @param {() => void} alignment */
function hold(alignment) {
  align = alignment;
  realign();
  sizes.observe(main);
}

function letGo() {
  align = undefined;
  isRestoring = false;
  sizes.disconnect();
}

/**
 * Scrolls to an element that the address names in some other way than by its id.
 * @param {Element} element
 */
export function landOn(element) {
  if (!isRestoring) hold(() => element.scrollIntoView());
}

/** Whether the page is going back to where it was, so that nothing else should scroll it. */
export const isReturning = () => isRestoring;

function arrive() {
  letGo();
  kept = forVisit(`place/${entry()}`);
  const place = kept.read();
  isRestoring = Boolean(place?.anchor || place?.folds.length);
  if (place && isRestoring) return hold(() => restore(place));
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id");
  if (id && !place) hold(() => document.getElementById(id)?.scrollIntoView());
  else if (place) scrollTo(0, 0);
}

for (const input of ["pointerdown", "wheel", "keydown"]) {
  addEventListener(input, letGo, { capture: true, passive: true });
}
// Dragging the scroll bar, or a screen reader, gives no other sign.
addEventListener("scroll", () => {
  if (!align || main.offsetHeight !== aligned.height) return;
  if (Math.abs(scrollY - aligned.scrolled) > 1) letGo();
});

addEventListener("click", (event) => {
  letGo();
  const fold = targeted(event, "summary")?.parentElement;
  if (fold instanceof HTMLDetailsElement) toggled.add(fold);

  if (targeted(event, "a[href]")) save();
}, true);
addEventListener("popstate", () => {
  // After Back or Forward the page has not moved yet. After a link it has.
  if (history.state) save();
  arrive();
});
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", () => document.hidden && save());

history.scrollRestoration = "manual";
arrive();
