// One set of a problem's numbers on screen: which steps show, and what the figure gives away.
import * as load from "../core/load.js";
import * as attempts from "./logic/attempt.js";

export function open(element) {
  const solution = element.querySelector(".solution");
  // A fold is typeset only once it is opened.
  solution.addEventListener("toggle", ({ target }) => {
    if (target !== solution && target.open) typesetShown(target);
  }, true);
  return {
    element,
    solution,
    scheme: JSON.parse(element.dataset.scheme),
    list: element.querySelector(".steps"),
    steps: [...element.querySelectorAll(".step")],
    figure: element.querySelector(".problem-figure"),
  };
}

function typesetShown(within) {
  const parts = "h4, .step-title, .step-rule, .step-working, .problem-explain, li";
  for (const part of within.querySelectorAll(parts)) {
    if (!part.closest(".sheet [hidden], .sheet details:not([open])")) load.typeset(part);
  }
}

// On paper the folded steps are open.
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll(".step-fold:not([hidden])")) {
    load.typeset(fold);
  }
});

/** Shows each step as far as `extent(index)` says: null, "title", "rule" or "working". */
export function show(sheet, extent, { closing = false, unfold = () => false } = {}) {
  const { solution, steps } = sheet;
  solution.open = true;
  steps.forEach((step, index) => {
    const shown = extent(index);
    step.hidden = !shown;
    step.querySelector(".step-rule")?.toggleAttribute("hidden", shown === "title");
    step.querySelector(".step-working").hidden = shown !== "working";
    if (shown && unfold(index)) step.closest("details").open = true;
  });
  for (const group of solution.querySelectorAll(".step-section, .step-fold")) {
    group.hidden = !group.querySelector(".step:not([hidden])");
  }
  for (const part of solution.querySelectorAll(".problem-explain, .problem-mistakes")) {
    part.hidden = !closing;
  }
  typesetShown(solution);
}

/** Hides the figure's values except those of the steps that pass `isWorked`. */
export function conceal({ figure, scheme }, isWorked) {
  const unknown = attempts.unworked(scheme, isWorked);
  for (const value of figure?.querySelectorAll("[data-cell]") ?? []) {
    const names = value.dataset.cell.split(" ");
    value.classList.toggle("unknown", names.some((name) => unknown.has(name)));
  }
}

/** Marks a step as the one in hand, and lights up its parts of the figure. */
export function light({ figure, scheme, steps }, index) {
  steps.forEach((step, other) => step.ariaCurrent = other === index ? "step" : null);
  const focus = scheme.steps[index]?.focus ?? [];
  for (const part of figure?.querySelectorAll("[data-part]") ?? []) {
    const names = part.dataset.part.split(" ");
    part.classList.toggle("lit", names.some((name) => focus.includes(name)));
  }
  if (figure) requestAnimationFrame(() => centre(figure));
}

// scrollIntoView would move the page as well as the figure's own boxes.
function centre(figure) {
  const lit = [...figure.querySelectorAll(".lit")].filter((part) => part.getClientRects().length);
  for (const box of new Set([lit[0]?.closest(".scroll"), lit[0] && figure])) {
    if (!box) continue;
    const frame = box.getBoundingClientRect();
    const parts = lit.filter((part) => box.contains(part)).map((p) => p.getBoundingClientRect());
    const offset = (start, end) => {
      const low = Math.min(...parts.map((part) => part[start]));
      const high = Math.max(...parts.map((part) => part[end]));
      const inView = low >= frame[start] && high <= frame[end];
      return inView ? 0 : (low + high - frame[start] - frame[end]) / 2;
    };
    box.scrollBy(offset("left", "right"), offset("top", "bottom"));
  }
}
