// A problem as an item. Reading one needs nothing more; the rest loads when it is first wanted.
import { clone } from "../core/dom.js";
import * as load from "../core/load.js";
import * as shuffle from "../core/logic/shuffle.js";

const STILL_MS = 250;
const BY_FINGER = matchMedia("(hover: none)").matches;
const prepare = async () => {
  problemViews = await import("../problem/problem_views.js");
  variantPanel = await import("../problem/variant_panel.js");
};
let problemViews, variantPanel;

/** Puts the variant that `seed` picks in place of the written numbers; no seed keeps them. */
export async function variant(element, seed) {
  await prepare();
  const count = Number(element.dataset.count ?? 0);
  if (count && seed !== undefined) {
    // Whole-number seeds count reviews, so one after another they meet every variant in turn.
    const [salt, turn] = Number.isInteger(seed) ? ["", Math.abs(seed)] : [seed, 0];
    const start = Math.floor(shuffle.random(`${salt}/${element.dataset.item}`)() * count);
    const sheet = await variantPanel.sheet(element, 1 + (start + turn) % count);
    element.querySelector(".sheet").replaceWith(sheet);
  }
  return element;
}

/** The variant that the address names, as in `?variant=review.3`, or 0. */
function inAddress({ dataset }) {
  const names = new URLSearchParams(location.search).getAll("variant");
  const number = Number(names.find((name) => name.startsWith(`${dataset.item}.`))?.split(".")[1]);
  return Number.isInteger(number) && number >= 1 && number <= dataset.count ? number : 0;
}

/** How the names start under which the tab keeps a problem's unfinished work. */
export const workKey = (element, mode) =>
  `revsite/${revsite.site.id}/${mode}/${element.dataset.item}/`;

function mayBeUnfinished(element) {
  try {
    return Object.keys(sessionStorage).some((key) => key.startsWith(workKey(element, "page")));
  } catch {
    return false;
  }
}

/** Calls `action` once, when a scroll stops with `element` in view. Not if data is being saved. */
function whenLookedAt(element, action) {
  if (!element || navigator.connection?.saveData) return;
  let inView, timer;
  const watcher = new IntersectionObserver((changes) => inView = changes.at(-1).isIntersecting);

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

function onPage(element, options) {
  const sheet = element.querySelector(".sheet");
  const tools = sheet.querySelector(".problem-tools");
  const first = "practice" in element.dataset ? "steps" : "solution";
  let saved = options.saved;
  let desk, panel, failure;

  async function open() {
    await prepare();
    desk ??= problemViews.open(element, sheet, { ...options, saved });
    panel ??= variantPanel.panel(element, { ...options, saved });
  }

  async function whenLoaded(action) {
    try {
      await open();
      await action();
      failure?.remove();
    } catch (error) {
      tools.after(failure ??= clone("rs-problem-failed"));
      throw error;
    }
  }

  // Side by side, not one after another. A failure is reported if the button is pressed.
  function warm() {
    if (!element.dataset.variants) return;
    Promise.all([open(), load.data(element.dataset.variants), load.katex()])
      .then(() => (BY_FINGER ? panel.layOutNext : panel.warm)(desk.style())).catch(() => {});
  }

  element.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const view = tools.contains(button) && button.dataset.view;
    if (view) {
      whenLoaded(() => desk.view(view, { focus: true }));
    }
    if (button?.dataset.do !== "vary" || button.ariaBusy) return;
    button.ariaBusy = "true";
    whenLoaded(() => panel.next(desk.style())).finally(() => button.ariaBusy = null);
  });
  // Whoever works on a problem is likely to want it again.
  element.addEventListener("focusin", () => setTimeout(warm, 500), { once: true });
  // A finger gives no warning, so a problem gets ready while it is being read.
  if (BY_FINGER) whenLookedAt(tools.querySelector("[data-do=vary]"), warm);
  // Reaching for the button is time enough to fetch the next variant and typeset it.
  for (const intent of ["pointerover", "focusin"]) {
    element.addEventListener(intent, ({ target }) => {
      if (target.matches("[data-do=vary]")) warm();
    });
  }

  addEventListener("beforeprint", () => desk?.forPrint(true));
  addEventListener("afterprint", () => desk?.forPrint(false));

  if (saved?.state) element.dataset.state = saved.state;
  if (first === "solution") {
    sheet.dataset.view = first;
    tools.querySelector("[data-view]").ariaPressed = "true";
    if (mayBeUnfinished(element)) whenLoaded(() => desk.view(desk.unfinished() ?? first));
  } else whenLoaded(() => desk.view(saved?.style ?? first));
  const number = inAddress(element);
  if (number) whenLoaded(() => panel.show(number));

  const unanswered = { state: null, marks: 0, outOf: +element.dataset.marks, mistakes: [] };
  return {
    reveal: () => whenLoaded(() => desk.view("solution")),
    finish: () => desk?.finish() ?? { ...unanswered, saved: null },
    showKey(shown) {
      if (shown || desk) whenLoaded(() => desk.showKey(shown));
    },
    reset() {
      saved = null;
      delete element.dataset.state;
      desk?.reset(first);
      panel?.close();
    },
  };
}

/** Away from its page, `element` has been through `variant`, so everything is loaded. */
export function mount(element, options) {
  if (options.mode === "page") return onPage(element, options);
  const sheet = element.querySelector(".sheet");
  const desk = problemViews.open(element, sheet, options);
  const first = { slides: "question", key: "solution" }[options.mode] ?? "steps";
  sheet.addEventListener("click", ({ target }) => {
    const view = target.closest("button")?.dataset.view;
    if (view) desk.view(view, { focus: true });
  });
  desk.view(options.saved?.style ?? first);
  return { reveal: desk.reveal, finish: desk.finish, reset: () => desk.reset(first) };
}
