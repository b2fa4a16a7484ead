// One set of a problem's numbers on screen: which steps show, and what the figure gives away.
import { find, findAll } from "../core/dom.js";
import { typeset } from "../core/typesetting.js";
import { fitToPaper } from "../core/frame/printing.js";
import { forVisit } from "../core/saved_state.js";
import * as attempts from "./logic/attempt.js";
import { fingerprint } from "./saved_attempts.js";

/** @typedef {ReturnType<typeof open>} Sheet */
/** @typedef {"title" | "rule" | "working" | null} Extent How much of a step shows. */

/** @param {HTMLElement} element */
export function open(element) {
  /** @type {HTMLDetailsElement} */
  const solution = find(element, ".solution");
  // A fold is typeset only once it is opened.
  solution.addEventListener("toggle", ({ target }) => {
    if (target instanceof HTMLDetailsElement && target !== solution && target.open) {
      typesetShown(target);
    }
  }, true);
  const sheet = {
    element,
    solution,
    /** @type {import("./logic/follow_through.js").Scheme} */
    scheme: JSON.parse(element.dataset.scheme ?? ""),
    list: find(element, ".steps"),
    steps: findAll(element, ".step"),
    parts: findAll(element, ".part"),
    figure: /** @type {HTMLElement | null} */ (element.querySelector(".problem-figure")),
    /** The figure again, if drawing it is part of the answer. */
    answerFigure:
      /** @type {HTMLElement | null} */ (element.querySelector("[data-part-of-answer]")),
  };
  const { figure, answerFigure, scheme } = sheet;
  if (figure && answerFigure) offerToShow(figure, answerFigure, `figure/${fingerprint(scheme)}`);
  return sheet;
}

/**
 * Makes the button of a withheld figure work. Its press is remembered through a reload.
 * @param {HTMLElement} box
 * @param {HTMLElement} figure
 * @param {string} name
 */
function offerToShow(box, figure, name) {
  const askedFor = forVisit(name);
  figure.classList.toggle("asked-for", Boolean(askedFor.read()));
  find(figure, ".show-figure").addEventListener("click", () => {
    askedFor.write(true);
    figure.classList.add("asked-for");
    box.focus({ preventScroll: true });
    bringIntoView(box, findAll(box, ".lit"));
  });
}

/**
 * Keeps a figure that is part of the answer behind its button, and off the printed page.
 * @param {Sheet} sheet
 * @param {boolean} isWithheld
 */
export function withhold({ answerFigure }, isWithheld) {
  answerFigure?.classList.toggle("withheld", isWithheld);
}

/** @param {HTMLElement} within */
function typesetShown(within) {
  const parts = "h4, .step-title, .step-rule, .step-working, .problem-explain, li";
  for (const part of findAll(within, parts)) {
    if (!part.closest(".sheet [hidden], .sheet details:not([open])")) typeset(part);
  }
}

// On paper the folded steps are open.
addEventListener("beforeprint", () => {
  for (const fold of findAll(document, ".step-fold:not([hidden])")) {
    typeset(fold);
    fitToPaper(fold);
  }
});

/**
 * @param {Sheet} sheet
 * @param {(index: number) => Extent} extent
 * @param {{closing: boolean, unfold: (index: number) => boolean}} options `closing` shows the
 * remarks and the common mistakes.
 */
export function show({ solution, steps }, extent, { closing, unfold }) {
  solution.open = true;
  steps.forEach((step, index) => {
    const shown = extent(index);
    step.hidden = !shown;
    step.querySelector(".step-rule")?.toggleAttribute("hidden", shown === "title");
    find(step, ".step-working").hidden = shown !== "working";
    if (shown && unfold(index)) step.closest("details")?.toggleAttribute("open", true);
  });
  for (const group of findAll(solution, ".step-section, .step-fold")) {
    group.hidden = !group.querySelector(".step:not([hidden])");
  }
  for (const part of findAll(solution, ".problem-explain, .problem-mistakes")) {
    part.hidden = !closing;
  }
  typesetShown(solution);
}

/**
 * Hides the figure's values except those of the steps that pass `isWorked`.
 * @param {Sheet} sheet
 * @param {(index: number) => boolean} isWorked
 */
export function conceal({ figure, scheme }, isWorked) {
  if (!figure) return;
  const unknown = attempts.unworked(scheme, isWorked);
  for (const value of findAll(figure, "[data-cell]")) {
    const names = value.dataset.cell?.split(" ") ?? [];
    value.classList.toggle("unknown", names.some((name) => unknown.has(name)));
  }
}

/**
 * Marks a step as the one in hand, and lights up its parts of the figure.
 * @param {Sheet} sheet
 */
export function light({ figure, scheme, steps }, index = -1) {
  steps.forEach((step, other) => step.ariaCurrent = other === index ? "step" : null);
  if (!figure) return;
  const focus = scheme.steps[index]?.focus ?? [];
  for (const part of findAll(figure, "[data-part]")) {
    const names = part.dataset.part?.split(" ") ?? [];
    part.classList.toggle("lit", names.some((name) => focus.includes(name)));
  }
  const cells = scheme.steps[index]?.cells ?? [];
  const filled = findAll(figure, ".scroll [data-cell]")
    .filter((label) => label.dataset.cell?.split(" ").some((name) => cells.includes(name)));
  whenDrawn(figure, () => {
    // As much as there is room for: all that is lit, the step's own numbers, or the last of them.
    const numbers = filled.filter(isDrawn);
    for (const parts of [findAll(figure, ".lit"), numbers, numbers.slice(-1)]) {
      bringIntoView(figure, parts);
    }
  });
}

/**
 * Measuring a figure that is far from the screen would lay out its whole problem.
 * @param {Element} figure
 * @param {() => void} measure
 */
function whenDrawn(figure, measure) {
  const watcher = new IntersectionObserver((changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    watcher.disconnect();
    measure();
  }, { rootMargin: "100%" });
  watcher.observe(figure);
}

/** @param {Element} part */
const isDrawn = (part) => part.getBoundingClientRect().width > 0;

/**
 * scrollIntoView would move the page as well as the figure's own boxes.
 * @param {HTMLElement} figure
 * @param {HTMLElement[]} wanted
 */
function bringIntoView(figure, wanted) {
  const drawn = wanted.filter(isDrawn);
  if (!drawn.length) return;
  for (const box of [drawn[0].closest(".scroll"), figure]) {
    if (!box) continue;
    const frame = box.getBoundingClientRect();
    const parts = drawn.filter((part) => box.contains(part)).map((p) => p.getBoundingClientRect());
    /**
     * @param {"left" | "top"} start
     * @param {"right" | "bottom"} end
     */
    const offset = (start, end) => {
      const low = Math.min(...parts.map((part) => part[start]));
      const high = Math.max(...parts.map((part) => part[end]));
      const inView = low >= frame[start] && high <= frame[end];
      return inView ? 0 : (low + high - frame[start] - frame[end]) / 2;
    };
    box.scrollBy(offset("left", "right"), offset("top", "bottom"));
  }
}
