// A problem's parts: those that are items of their own, and the marks that all of them earn.
//
// A part that is an MCQ, a number or a short answer is mounted by its own type's code. Its state is
// kept inside the attempt at the problem, so it belongs to one set of numbers.
import { clone, find, findAll, focusOn, write } from "../core/dom.js";
import { _ } from "../core/logic/i18n.js";
import { typeset } from "../core/typesetting.js";
import * as scoring from "../marking/logic/scoring.js";
import * as attempts from "./logic/attempt.js";

/** @import { Saved } from "../core/saved_state.js" */
/** @import { ItemOptions, Mode } from "../items.d.ts" */
/** @import { Sheet } from "./solution_display.js" */

/** @typedef {Pick<ItemOptions, "mode" | "mount" | "seed" | "selfMarks">} Setting */

/**
 * @typedef {object} SavedParts
 * @property {Record<string, unknown>} items Each item's own state, by its part's letter.
 * @property {Record<string, string>} written What was written on a paper, to be marked by hand.
 * @property {boolean} begun
 * @property {boolean} done
 */

/** @type {WeakMap<HTMLElement, Node>} Each part's item as the build wrote it. */
const unmounted = new WeakMap();

/** @param {HTMLElement} item */
const isSelfMarked = ({ dataset }) => dataset.type === "short" || dataset.type === "card";

/**
 * A copy of each part's item takes its place, since an item can be mounted only once.
 * @param {Sheet} sheet
 */
function freshItems({ parts }) {
  return parts.flatMap((part) => {
    /** @type {HTMLElement | null} */
    const old = part.querySelector(".item");
    typeset(old ?? find(part, ".question"));
    if (!old) return [];
    if (!unmounted.has(part)) {
      for (const fold of findAll(old, "details")) fold.removeAttribute("open");
      // What was ticked or typed beside the solution would be copied, and taken for an answer.
      for (const input of old.querySelectorAll("input")) {
        Object.assign(input, { checked: false, value: input.defaultValue });
      }
      unmounted.set(part, old);
    }
    const item = /** @type {HTMLElement} */ (unmounted.get(part)?.cloneNode(true));
    old.replaceWith(item);
    return [{ part, item, letter: part.dataset.letter ?? "" }];
  });
}

/**
 * Shows the items outside an attempt, where nothing is kept.
 * @param {Sheet} sheet
 * @param {Setting} setting
 * @param {Mode} mode
 */
export function display(sheet, { mount, seed = "" }, mode) {
  for (const { item } of freshItems(sheet)) mount(item, { mode, seed });
}

/**
 * @param {Record<string, unknown>} states
 * @param {string} letter
 * @param {() => void} onChange
 * @returns {Saved<unknown>}
 */
function slot(states, letter, onChange) {
  /** @param {unknown} value */
  function write(value) {
    states[letter] = value;
    onChange();
  }
  return { read: () => states[letter], write, clear: () => write(undefined) };
}

/**
 * Makes the items answerable, as part of one attempt.
 * @param {Sheet} sheet
 * @param {Setting} setting
 * @param {SavedParts | undefined} kept
 * @param {{onChange(): void, onAnswer(): void}} listeners
 */
export function start(sheet, { mode, mount, seed, selfMarks }, kept, { onChange, onAnswer }) {
  const exam = mode === "exam";
  const states = { ...kept?.items };
  const written = { ...kept?.written };
  const marksGiven = { ...selfMarks?.read() };
  let isMounting = true;

  const items = freshItems(sheet).map(({ part, item, letter }) => {
    const isOnPaper = exam && isSelfMarked(item);
    const draft = isOnPaper
      ? slot(marksGiven, letter, () => selfMarks?.write(marksGiven))
      : slot(states, letter, () => isMounting || onChange());
    const controller = mount(item, {
      mode: exam ? "exam" : "page",
      seed,
      draft,
      onAnswer: () => item.dataset.type !== "card" && onAnswer(),
    });
    const box = isOnPaper ? addWritingBox(item, letter) : undefined;
    return { part, item, letter, draft, controller, box };
  });
  isMounting = false;

  /**
   * @param {HTMLElement} item
   * @param {string} letter
   */
  function addWritingBox(item, letter) {
    const label = clone("rs-part-writing");
    /** @type {HTMLTextAreaElement} */
    const box = find(label, "textarea");
    box.value = written[letter] ?? "";
    box.addEventListener("input", () => {
      written[letter] = box.value;
      onChange();
    });
    find(item, ".question").after(label);
    item.classList.add("unseen");
    return box;
  }

  /** A card earns nothing, so an attempt does not wait for it. */
  const unanswered = () =>
    items.filter(({ item, controller }) => item.dataset.type !== "card" && !controller.result());

  const entries = () =>
    items.map(({ controller, item, box }) => {
      if (box) return box.value.trim() ? "something" : "nothing";
      if (item.dataset.type !== "card" && controller.result()) return "something";
      return controller.entered?.() ?? "nothing";
    });
  const begun = () => entries().some((entered) => entered !== "nothing");

  /**
   * Marks what can be marked. Answers that the student marks are uncovered, and wait for that.
   * @param {boolean} [givingUp] They do not wait.
   */
  function handIn(givingUp) {
    for (const { item, controller, draft, box } of items) {
      if (box) box.readOnly = true;
      item.classList.remove("unseen");
      if (controller.result()) continue;
      if (isSelfMarked(item) && !givingUp) controller.reveal();
      else {
        const { saved } = controller.finish();
        if (saved && !exam) draft.write(saved);
      }
    }
  }

  /**
   * What each part earned, which is also written beside it.
   * @param {attempts.Attempt} attempt
   */
  function mark(attempt) {
    const { verdicts } = attempts.score(attempt);
    const waiting = unanswered().map(({ part }) => part);
    const results = sheet.parts.map((part, index) => {
      const outOf = Number(part.dataset.marks);
      const own = items.find((each) => each.part === part)?.controller;
      const steps = [...verdicts].filter(([step]) =>
        (sheet.scheme.steps[step].part ?? 0) === index
      );
      const share = own
        ? (own.result()?.marks ?? 0) / (outOf || 1)
        : attempts.shareEarned(sheet.scheme, steps);
      const result = scoring.result(share, outOf);
      const earned = waiting.includes(part)
        ? _("Mark this part yourself.")
        : _("Marks: {marks} of {outOf}", { marks: result.marks, outOf });
      write(part, { earned: outOf ? earned : "" });
      return result;
    });
    const { marks, outOf } = scoring.total(results);
    const toMark = waiting.reduce((sum, part) => sum + Number(part.dataset.marks), 0);
    return { ...scoring.result(marks / (outOf || 1), outOf), toMark };
  }

  return {
    begun,
    done: () => unanswered().length === 0,
    handIn,
    isUnreadable: () => entries().includes("unreadable"),
    mark,
    /**
     * Moves to the first unanswered item, unless the step in hand comes before it.
     * @param {HTMLElement} [step]
     */
    focusBefore(step) {
      const [next] = unanswered();
      const inHand = sheet.parts.findIndex((part) => step && part.contains(step));
      if (!next || (step && sheet.parts.indexOf(next.part) > inHand)) return false;
      focusOn(next.part, { preventScroll: true });
      next.part.scrollIntoView({ block: "nearest" });
      return true;
    },
    /** @returns {SavedParts} */
    save: () => ({
      items: { ...states },
      written: { ...written },
      begun: begun(),
      done: unanswered().length === 0,
    }),
    stop: () => sheet.parts.forEach((part) => write(part, { earned: "" })),
  };
}
