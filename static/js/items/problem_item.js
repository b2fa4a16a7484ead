// A problem as an item. Reading one needs nothing more; the rest loads when it is first wanted.
import { find, targeted } from "../core/dom.js";
import * as load from "../core/load.js";
import * as shuffle from "../core/logic/shuffle.js";
import { loadKatex } from "../core/typesetting.js";
import { waitFor } from "../core/waiting.js";
import { unmarked } from "../marking/logic/scoring.js";
import { loadFormulas } from "./formula_loading.js";

/** @import { Controller, ItemOptions } from "../items.d.ts" */
/** @import { State } from "../problem/saved_attempts.js" */

const STILL_MS = 250;
const OPENING_MS = 2000;
const GAP_MS = 150;
const BY_FINGER = matchMedia("(hover: none)").matches;
/** @type {typeof import("../problem/problem_views.js")} */
let problemViews;
/** @type {typeof import("../problem/variant_panel.js")} */
let variantPanel;
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/** @param {HTMLElement} element */
async function loadPractice(element) {
  if ("distributions" in element.dataset) await import("../distributions/logic/distributions.js");
  await loadFormulas(element);
  problemViews = await import("../problem/problem_views.js");
  variantPanel = await import("../problem/variant_panel.js");
}

export const loadScripts = () => Promise.all([import("../problem/problem_views.js"), loadKatex()]);

/**
 * Puts the variant that `seed` picks in place of the written numbers; no seed keeps them.
 * @param {HTMLElement} element
 * @param {string | number} [seed]
 */
export async function withVariant(element, seed) {
  const count = seed === undefined ? 0 : Number(element.dataset.count ?? 0);
  await Promise.all([loadPractice(element), count && load.data(element.dataset.variants ?? "")]);
  if (count && seed !== undefined) {
    // Whole-number seeds count reviews, so one after another they meet every variant in turn.
    const [salt, offset] = typeof seed === "number" ? ["", seed] : [seed, 0];
    const start = Math.floor(shuffle.random(`${salt}/${element.dataset.item}`)() * count);
    const sheet = await variantPanel.sheet(element, 1 + (start + offset) % count);
    find(element, ".sheet").replaceWith(sheet);
  }
  return element;
}

/**
 * The variant that the address names, as in `?variant=review.3`, or 0.
 * @param {HTMLElement} element
 */
function inAddress({ dataset }) {
  const names = new URLSearchParams(location.search).getAll("variant");
  const number = Number(names.find((name) => name.startsWith(`${dataset.item}.`))?.split(".")[1]);
  return Number.isInteger(number) && number >= 1 && number <= Number(dataset.count) ? number : 0;
}

/**
 * Resolves once `element` is on screen or a scroll brings it near, or else once the page has had
 * time to open.
 * @param {Element} element
 */
const whenNear = (element) =>
  new Promise((resolve) => {
    setTimeout(resolve, OPENING_MS);
    /** @param {string} rootMargin */
    const watch = (rootMargin) =>
      new IntersectionObserver((changes, watcher) => {
        if (changes.some((change) => change.isIntersecting)) resolve(watcher.disconnect());
      }, { rootMargin }).observe(element);
    watch("0px");
    addEventListener("scroll", () => watch("100%"), { once: true });
  });

/**
 * Leaves a gap after each piece of `work`, so that together they do not hold up a tap.
 * @param {() => unknown} work
 */
function inTurn(work) {
  lastTurn = lastTurn.then(work).then(() => new Promise((resolve) => setTimeout(resolve, GAP_MS)));
}

/**
 * Calls `action` once, when a scroll stops with `element` in view. Not if data is being saved.
 * @param {Element | null} element
 * @param {() => void} action
 */
function whenLookedAt(element, action) {
  if (!element || Reflect.get(navigator, "connection")?.saveData) return;
  let inView = false;
  let timer = 0;
  const watcher = new IntersectionObserver((changes) => {
    inView = changes[changes.length - 1].isIntersecting;
  });

  function stopped() {
    if (!inView) return;
    watcher.disconnect();
    removeEventListener("scroll", moved);
    action();
  }

  function moved() {
    clearTimeout(timer);
    timer = setTimeout(stopped, STILL_MS);
  }

  watcher.observe(element);
  addEventListener("scroll", moved);
}

/**
 * @param {HTMLElement} element
 * @param {ItemOptions<State>} options
 * @returns {Controller<State>}
 */
function onPage(element, options) {
  const sheet = find(element, ".sheet");
  const tools = find(sheet, ".problem-tools");
  const first = "practice" in element.dataset ? "steps" : "solution";
  /** @type {{views: ReturnType<typeof problemViews.open>, panel: ReturnType<typeof variantPanel.open>} | undefined} */
  let parts;

  async function open() {
    await loadPractice(element);
    return parts ??= {
      views: problemViews.open(element, sheet, options),
      panel: variantPanel.open(element, options),
    };
  }

  /** @param {(opened: Awaited<ReturnType<typeof open>>) => unknown} action */
  const whenLoaded = (action) => waitFor(open().then(action));

  // Side by side, not one after another. A failure is reported if the button is pressed.
  function preload() {
    if (!element.dataset.variants) return;
    Promise.all([open(), load.data(element.dataset.variants), loadKatex()])
      .then(async ([{ views, panel }]) => {
        await (BY_FINGER ? panel.layOutNext : panel.buildNext)(views.style());
      })
      .catch(() => {});
  }

  element.addEventListener("click", (event) => {
    const button = targeted(event, "button");
    const view = tools.contains(button) && button?.dataset.view;
    if (view) whenLoaded(({ views }) => views.choose(view));
    if (button?.dataset.do !== "vary" || button.ariaBusy) return;
    button.ariaBusy = "true";
    whenLoaded(({ views, panel }) => {
      // The written attempt may be only in the log, where the variant's will replace it.
      views.keep();
      return panel.next(views.style());
    }).then(() => button.ariaBusy = null);
  });
  // Whoever works on a problem is likely to want it again.
  element.addEventListener("focusin", () => setTimeout(preload, 500), { once: true });
  // A finger gives no warning, so a problem gets ready while it is being read.
  if (BY_FINGER) whenLookedAt(tools.querySelector("[data-do=vary]"), preload);
  // Reaching for the button is time enough to fetch the next variant and typeset it.
  for (const intent of ["pointerover", "focusin"]) {
    element.addEventListener(intent, (event) => targeted(event, "[data-do=vary]") && preload());
  }

  addEventListener("beforeprint", () => parts?.views.forPrint(true));
  addEventListener("afterprint", () => parts?.views.forPrint(false));

  if (options.saved?.state) element.dataset.state = options.saved.state;
  if (first === "solution") {
    sheet.dataset.view = first;
    find(tools, "[data-view]").ariaPressed = "true";
  }
  // Unless the student has chosen a view by then.
  const shown = sheet.dataset.view;
  const resume = () =>
    whenLoaded(({ views }) => sheet.dataset.view !== shown || views.resume(first));
  if (options.draft.read() || (options.saved && first === "steps")) resume();
  else if (first === "steps") whenNear(element).then(() => inTurn(resume));
  const number = inAddress(element);
  if (number) whenLoaded(({ panel }) => panel.show(number));

  return {
    reveal: () => whenLoaded(({ views }) => views.choose("solution")),
    finish: () => parts?.views.finish() ?? unmarked(Number(element.dataset.marks)),
    result: () => parts?.views.result(),
    showKey(shown) {
      if (shown || parts) whenLoaded(({ views }) => views.showKey(shown));
    },
    reset() {
      options.saved = undefined;
      delete element.dataset.state;
      parts?.panel.close();
      parts?.views.reset(first);
    },
  };
}

/**
 * Away from its page, `element` has been through `withVariant`, so everything is loaded.
 * @param {HTMLElement} element
 * @param {ItemOptions<State>} options
 * @returns {Controller<State>}
 */
export function mount(element, options) {
  const { mode } = options;
  if (mode === "page") return onPage(element, options);
  const sheet = find(element, ".sheet");
  const views = problemViews.open(element, sheet, options);
  const first = mode === "slides" ? "question" : mode === "key" ? "solution" : "steps";
  sheet.addEventListener("click", (event) => {
    const view = targeted(event, "button")?.dataset.view;
    if (view) views.choose(view);
  });
  views.resume(first);
  return { ...views, reset: () => views.reset(first) };
}
