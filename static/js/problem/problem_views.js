// The views of one set of a problem's numbers: its solution, stepping through it, and trying it.
import { visit } from "../core/history_entry.js";
import { clone, findAll, targeted } from "../core/dom.js";
import { _ } from "../core/logic/i18n.js";
import { confirmed } from "../core/taps.js";
import * as scoring from "../marking/logic/scoring.js";
import * as practising from "./practice.js";
import * as problemParts from "./problem_parts.js";
import * as savedAttempts from "./saved_attempts.js";
import * as solutionDisplay from "./solution_display.js";
import * as stepThrough from "./step_through.js";

/** @import { Result } from "../storage/logic/events.js" */

const STYLES = ["steps", "final"];

/**
 * @param {HTMLElement} item The problem's article.
 * @param {HTMLElement} element One of its sheets.
 * @param {import("../items.d.ts").ItemOptions<savedAttempts.State>} options
 */
export function open(item, element, options) {
  const { mode, draft, onAnswer } = options;
  const sheet = solutionDisplay.open(element);
  const buttons = findAll(element, ".problem-tools [data-view]");
  const asks = sheet.scheme.steps.flatMap((step) => step.asks);
  const outOf = Number(item.dataset.marks);
  let work = savedAttempts.read(sheet.scheme, options);
  let style = Object.keys(work.attempts).at(-1) ?? "steps";
  /** @type {{focus(): void, stop(): void} | undefined} */
  let active;
  /** @type {ReturnType<typeof practising.start> | undefined} */
  let practice;
  /** @type {string | undefined} */
  let beforeKey;
  let isSwappedForPrint = false;

  function keep() {
    if (practice) work.attempts[style] = practice.save();
    // On a paper this is an event in the log, and there is only one view.
    if (mode !== "exam") Object.assign(work, { view: element.dataset.view, visit });
    savedAttempts.write(sheet.scheme, draft, work);
  }

  /** @returns {Result | undefined} */
  function result() {
    if (!practice?.done()) return work.gaveUp ? scoring.unmarked(outOf) : undefined;
    const earned = practice.result(outOf);
    const state = earned.state ?? "";
    const { mistakes } = practice.score();
    const known = findAll(element, ".problem-mistakes li");
    return {
      ...earned,
      mistakes: mistakes.map((index) => known[index].dataset.mistake ?? ""),
      saved: { ...practice.save(), numbers: savedAttempts.fingerprint(sheet.scheme), state },
    };
  }

  function showState() {
    const state = result()?.state;
    if (state) item.dataset.state = state;
  }

  /** @param {string} name */
  function begin(name) {
    if (STYLES.includes(name)) {
      style = name;
      return practice = practising.start(sheet, {
        style,
        setting: options,
        kept: work.attempts[style],
        onChange: keep,
        onDone: () => onAnswer(finish()),
      });
    }
    const itemMode = name === "solution" ? "key" : name === "stepping" ? "page" : "slides";
    problemParts.display(sheet, options, itemMode);
    if (name === "stepping") {
      return stepThrough.start(sheet, work.visit === visit ? work.step : 1, (step) => {
        work.step = step;
        keep();
      });
    }
    const closing = name === "solution";
    const unfold = () => mode === "key";
    solutionDisplay.show(sheet, () => closing ? "working" : null, { closing, unfold });
    solutionDisplay.conceal(sheet, () => closing);
    solutionDisplay.light(sheet);
  }

  /** @param {string} wanted "question", "solution", "stepping", or a style of practice. */
  function show(wanted) {
    let name = wanted;
    if (name === "final" && !asks.some((ask) => ask.final)) name = "steps";
    const isAnswerable = asks.length > 0 || sheet.parts.length > 0;
    if (name === "steps" && !isAnswerable) name = mode === "page" ? "solution" : "question";
    active?.stop();
    practice = undefined;
    element.dataset.view = name;
    for (const button of buttons) button.ariaPressed = String(button.dataset.view === name);
    // Where it shares the screen with a step, the figure may scroll.
    if (sheet.figure) sheet.figure.tabIndex = name === "steps" || name === "stepping" ? 0 : -1;
    solutionDisplay.withhold(sheet, name === "question");
    active = begin(name);
  }

  /** The style of an attempt that is begun and not finished, the one in view first. */
  const unfinishedStyle = () =>
    [style, ...STYLES].find((each) =>
      savedAttempts.isUnfinished(sheet.scheme, work.attempts[each])
    );

  /**
   * The student's own choice of view. Reading the working ends an attempt, so that asks first.
   * @param {string} name
   */
  async function choose(name) {
    const ended = STYLES.includes(name) ? undefined : unfinishedStyle();
    if (ended && !await confirmed("rs-confirm-solution")) return;
    for (let each = ended; each; each = unfinishedStyle()) {
      show(each);
      practice?.giveUp();
    }
    show(name);
    keep();
    active?.focus();
  }

  /**
   * Shows the view that a reload interrupted, or else unfinished work, or else `first`.
   * @param {string} first
   */
  function resume(first) {
    if (work.gaveUp) return show("solution");
    const interrupted = work.visit === visit && work.view;
    show(interrupted || (unfinishedStyle() ?? (first === "steps" ? style : first)));
    if (mode === "review") showState();
  }

  /** A student who typed nothing outside an exam has worked on paper, and grades themselves. */
  function finish() {
    if (practice && (mode === "exam" || practice.done() || practice.begun())) practice.handIn();
    else {
      work.gaveUp = mode !== "page";
      show("solution");
    }
    if (mode !== "exam") keep();
    showState();
    return result() ?? scoring.unmarked(outOf);
  }

  function reveal() {
    const other = unfinishedStyle();
    if (other && other !== element.dataset.view) show(other);
    if (result()) return;
    const marked = finish();
    // A part that the student marks is still to come.
    if (practice && !practice.done()) practice.focus();
    else onAnswer(marked);
  }

  /**
   * Forgets the attempts in `styles`, and shows a view.
   * @param {string} name
   */
  function reset(name, styles = STYLES) {
    work = { attempts: work.attempts };
    for (const each of styles) delete work.attempts[each];
    show(name);
  }

  /** @param {boolean} shown */
  function showKey(shown) {
    // An attempt in hand is left on its boxes.
    if (unfinishedStyle()) return;
    const name = shown ? "solution" : beforeKey;
    beforeKey = shown ? beforeKey ?? element.dataset.view : undefined;
    if (name) show(name);
  }

  /**
   * On paper, an untouched first step is no use: the boxes for the results are.
   * @param {boolean} printing
   */
  function forPrint(printing) {
    const untouched = element.dataset.view === "steps" && !practice?.begun();
    if (printing ? untouched : isSwappedForPrint) show(printing ? "final" : "steps");
    isSwappedForPrint = printing && untouched;
  }

  if (work.outdated?.length) {
    const text = _(
      "This problem’s numbers may have changed since you answered it. You had typed: {entries}",
      { entries: work.outdated.join("; ") },
    );
    element.prepend(clone("rs-problem-outdated", { text }));
  }
  element.addEventListener("click", (event) => {
    if (!targeted(event, "[data-do=again]")) return;
    delete item.dataset.state;
    reset(style, [style]);
    keep();
    active?.focus();
  });

  return {
    choose,
    finish,
    forPrint,
    reset,
    result,
    resume,
    reveal,
    showKey,
    entered() {
      const now = practice?.entered() ?? "nothing";
      return now === "nothing" && work.outdated?.length ? "outdated" : now;
    },
    style: () => style,
    /** Shows fresh boxes in a style, unless work on these numbers was left unfinished. */
    startAgain(/** @type {string} */ name) {
      const other = unfinishedStyle();
      if (other) show(other);
      else if (result() || element.dataset.view !== name) reset(name);
    },
    keep,
  };
}
