// The views of one sheet, and the results of trying it.
import * as shuffle from "../core/logic/shuffle.js";
import * as practising from "./practice.js";
import * as solutionDisplay from "./solution_display.js";
import * as stepThrough from "./step_through.js";

const STYLES = ["steps", "final"];

// A phone may reload a tab while its calculator is in use. Unfinished work is not progress, so
// it stays with the tab, out of the log. With no storage it lasts as long as the page.
function scratchPad(key) {
  const safely = (action) => (work) => {
    try {
      return action(work);
    } catch {
      return null;
    }
  };
  return {
    read: safely(() => JSON.parse(sessionStorage.getItem(key))),
    write: safely((work) => sessionStorage.setItem(key, JSON.stringify(work))),
    clear: safely(() => sessionStorage.removeItem(key)),
  };
}

/** `item` is the problem's article. The options are those of `mount` in items/item.js. */
export function open(item, element, { mode, saved, onAnswer, onChange }) {
  const sheet = solutionDisplay.open(element);
  const buttons = [...element.querySelectorAll(".problem-tools [data-view]")];
  const asks = sheet.scheme.steps.flatMap((step) => step.asks);
  // Saved entries belong to these very numbers, not to another variant or an edited problem.
  const print = shuffle.random(element.dataset.scheme)();
  // An exam keeps every entry in the log itself.
  const pad = mode === "exam"
    ? null
    : scratchPad(`revsite/${revsite.site.id}/${mode}/${item.dataset.item}/${print}`);
  const last = pad?.read() ?? saved;
  let kept = last?.print === print ? { [last.style]: last } : {};
  let style = "steps";
  let active, practice, beforeKey, printed;

  const save = () => ({ ...practice.save(), print });

  function result({ state, earned, steps, mistakes }) {
    const outOf = Number(item.dataset.marks);
    const labels = element.querySelectorAll(".problem-mistakes li > b");
    if (state) item.dataset.state = state;
    return {
      state,
      marks: Math.round(100 * outOf * earned / steps) / 100,
      outOf,
      mistakes: mistakes.map((index) => labels[index].textContent),
      saved: practice ? { ...save(), state } : null,
    };
  }

  function begin(name) {
    if (STYLES.includes(name)) {
      style = name;
      return practice = practising.start(sheet, {
        style,
        exam: mode === "exam",
        kept: kept[style],
        onChange() {
          pad?.write(save());
          onChange(save());
        },
        onDone: () => onAnswer(finish()),
      });
    }
    if (name === "stepping") return stepThrough.start(sheet);
    const closing = name === "solution";
    const unfold = () => mode === "key";
    solutionDisplay.show(sheet, () => closing ? "working" : null, { closing, unfold });
    solutionDisplay.conceal(sheet, () => closing);
    solutionDisplay.light(sheet);
  }

  function stop() {
    if (practice) kept[style] = practice.save();
    active?.stop();
    active = practice = undefined;
  }

  /** "question", "solution", "stepping", or a style of practice. */
  function view(wanted, { focus = false } = {}) {
    let name = wanted;
    if (name === "final" && !asks.some((ask) => ask.final)) name = "steps";
    if (name === "steps" && asks.length === 0) name = mode === "page" ? "solution" : "question";
    stop();
    element.dataset.view = name;
    for (const button of buttons) button.ariaPressed = button.dataset.view === name;
    // While it is pinned above the steps, the figure may scroll.
    if (name === "steps") sheet.figure?.setAttribute("tabindex", 0);
    else sheet.figure?.removeAttribute("tabindex");
    active = begin(name);
    if (focus) active?.focus();
  }

  /** A student who typed nothing outside an exam has worked on paper, and grades themselves. */
  function finish() {
    pad?.clear();
    if (practice && (mode === "exam" || practice.done() || practice.begun())) {
      return result(practice.finish());
    }
    view("solution");
    return result({ state: null, earned: 0, steps: 1, mistakes: [] });
  }

  function reveal() {
    if (!practice?.done() && element.dataset.view !== "solution") onAnswer(finish());
  }

  function reset(name) {
    stop();
    kept = {};
    pad?.clear();
    delete item.dataset.state;
    view(name);
  }

  function showKey(shown) {
    const name = shown ? "solution" : beforeKey;
    beforeKey = shown ? beforeKey ?? element.dataset.view : undefined;
    if (name) view(name);
  }

  /** On paper, an untouched first step is no use: the boxes for the results are. */
  function forPrint(printing) {
    const untouched = element.dataset.view === "steps" && !practice.save().log.length;
    if (printing ? untouched : printed) view(printing ? "final" : "steps");
    printed = printing && untouched;
  }

  element.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-do=again]")) return;
    reset(style);
    active.focus();
  });
  const unfinished = () => pad?.read()?.style;
  return { finish, forPrint, reset, reveal, showKey, unfinished, view, style: () => style };
}
