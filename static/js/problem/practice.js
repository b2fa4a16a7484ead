// Trying a problem: the steps run down the page, and each is marked as it is answered.
// In an exam they are all open at once, and nothing is marked until the paper is handed in.
import { announce } from "../core/announcer.js";
import { find, findAll, focusOn } from "../core/dom.js";
import { retype } from "../marking/sign_key_and_retype.js";
import * as answerTypes from "../marking/logic/answer_types.js";
import * as scoring from "../marking/logic/scoring.js";
import { spoken } from "../marking/spoken_text.js";
import * as attempts from "./logic/attempt.js";
import * as practiceText from "./practice_text.js";
import * as problemParts from "./problem_parts.js";
import * as savedAttempts from "./saved_attempts.js";
import * as solutionDisplay from "./solution_display.js";
import * as stepForm from "./step_form.js";

/** @import { AskedStep, AttemptEvent } from "./logic/attempt.js" */

const SPOKEN_PART = { check: ".feedback", hint: ".step-rule", show: ".step-working" };

/** @param {AskedStep} step */
const isSettled = (step) => step.shown || step.latest?.verdict === "right";

/**
 * Boxes for a result, or the lack of any, would give away the answer to "does it work?". They wait
 * until that answer is final.
 * @param {AskedStep} step
 */
const isGate = (step) => step.asks.some(answerTypes.isGate) && !step.first && !step.fixed;

/**
 * @param {solutionDisplay.Sheet} sheet
 * @param {object} options
 * @param {string} options.style
 * @param {problemParts.Setting} options.setting
 * @param {savedAttempts.SavedAttempt} [options.kept]
 * @param {() => void} options.onChange
 * @param {() => void} options.onDone Called when the student answers the last step or part.
 */
export function start(sheet, { style, setting, kept, onChange, onDone }) {
  const exam = setting.mode === "exam";
  const attempt = savedAttempts.replayed(sheet.scheme, kept ?? { style, log: [], drafts: {} });
  const { asked } = attempt;
  /** @type {HTMLElement[]} By the step's index. */
  const forms = [];
  const drafts = { ...kept?.drafts };
  const brief = practiceText.brief(sheet.scheme, exam ? "exam" : style);
  const oneByOne = style === "steps" && !exam;
  /** @type {HTMLElement | undefined} */
  let summary;
  let isHandedIn = false;
  const parts = sheet.parts.length
    ? problemParts.start(sheet, setting, kept?.parts, { onChange, onAnswer: onPartAnswered })
    : undefined;

  const current = () => attempts.current(attempt);
  const done = () => current() === undefined;
  // On a paper, the parts that students mark themselves do not hold up the rest.
  const isOver = () => done() && (!parts || (exam ? isHandedIn : parts.done()));
  const save = () => ({
    style,
    log: [...attempt.log],
    drafts: done() ? {} : { ...drafts },
    parts: parts?.save(),
  });
  const begun = () => savedAttempts.isBegun(save());
  /** @param {number} index */
  const texts = (index) => stepForm.fields(forms[index]).map((field) => field.value);

  /**
   * How much of each step shows. After a slip, no right value shows unless it is asked for.
   * @returns {solutionDisplay.Extent[]}
   */
  function extents() {
    if (done()) return sheet.steps.map(() => "working");
    const last = oneByOne ? current() : [...asked].find(([, step]) => isGate(step))?.[0];
    let hasSlipped = false;
    return sheet.steps.map((_, index) => {
      const step = asked.get(index);
      if (index > (last ?? Infinity)) return null;
      if (!step) return !oneByOne ? null : hasSlipped ? "rule" : "working";
      hasSlipped ||= !isSettled(step);
      if (step.shown || (oneByOne && isSettled(step))) return "working";
      return step.hinted ? "rule" : "title";
    });
  }

  function paint() {
    const shown = extents();
    const score = done() ? attempts.score(attempt) : undefined;
    const unfold = (/** @type {number} */ index) => asked.has(index);
    solutionDisplay.show(sheet, (index) => shown[index], { closing: isOver(), unfold });
    solutionDisplay.conceal(
      sheet,
      (index) => shown[index] === "working" || asked.get(index)?.latest?.verdict === "right",
    );
    const isAnyChecked = attempt.log.some(([action]) => action === "check" || action === "show");
    solutionDisplay.withhold(sheet, !done() && (exam || !isAnyChecked));
    solutionDisplay.light(sheet, exam ? undefined : current());
    for (const [index, step] of asked) {
      if (!shown[index]) continue;
      if (!forms[index]) addForm(index, step);
      paintForm(index, step, score);
    }
    sheet.element.toggleAttribute("data-done", isOver());
    if (!score || !isOver() || (summary && !parts)) return;
    summary?.remove();
    summary = parts
      ? practiceText.marksSummary(parts.mark(attempt))
      : practiceText.summary(score, style);
    sheet.list.after(summary);
  }

  function onPartAnswered() {
    paint();
    onChange();
    if (isOver()) onDone();
  }

  /**
   * @param {number} index
   * @param {AskedStep} step
   * @param {attempts.Score} [score]
   */
  function paintForm(index, step, score) {
    const mistakes = step.latest?.mistakes ?? [];
    stepForm.paint(sheet, forms[index], step, {
      verdict: score?.verdicts.get(index) ?? step.first?.verdict,
      locked: done() || Boolean(isSettled(step) || step.fixed),
      mayFix: exam && isGate(step) && texts(index).includes("1"),
      mistakes: score ? mistakes.filter((each) => score.mistakes.includes(each)) : mistakes,
    });
  }

  /**
   * An exam says nothing of how close an entry is, and lets a box stay empty.
   * @param {AskedStep} step
   * @param {string[]} typed
   */
  const examPrompts = (step, typed) =>
    typed.map((text, at) => text.trim() && attempts.readBox(step.boxes[at], text).prompt);

  /**
   * The first box of a step that cannot be marked, if there is one, gets a prompt.
   * @param {number} index
   * @param {AskedStep} step
   */
  function promptToRetype(index, step) {
    const typed = texts(index);
    const prompts = exam ? examPrompts(step, typed) : attempts.prompts(attempt, step, typed);
    const place = prompts.findIndex(Boolean);
    const field = stepForm.fields(forms[index]).at(place < 0 ? Infinity : place);
    retype(forms[index], field, prompts[place]);
    return field;
  }

  /**
   * @param {number} index
   * @param {AskedStep} step
   */
  function submit(index, step) {
    const form = forms[index];
    if (find(form, ".row").hidden) return;
    // Enter moves on to a box that is still empty, as it would down a column on paper.
    const all = stepForm.fields(exam ? sheet.list : form);
    const place = all.findIndex((field) => field === document.activeElement);
    const later = all.slice(place + 1);
    const empty = all[place]?.value ? later.find((field) => !field.value) : undefined;
    const next = exam
      ? promptToRetype(index, step) ?? later[0]
      : empty ?? promptToRetype(index, step);
    if (next) {
      next.focus();
      form.querySelector(".retype:not([hidden])")?.scrollIntoView({ block: "nearest" });
    } else if (!exam) act(["check", index, texts(index)]);
  }

  /** @param {Extract<AttemptEvent, [string, number, ...unknown[]]>} event */
  function act(event) {
    const [action, index] = event;
    retype(forms[index]);
    attempts.apply(attempt, event);
    paint();
    onChange();
    if (action === "fix") {
      // That has hidden the button which had the focus.
      const later = forms.findIndex((form, other) => form && other > index);
      return later < 0 ? focusOn(sheet.steps[index]) : focus(later);
    }
    announce(spoken(find(sheet.steps[index], SPOKEN_PART[action])));
    focus(action === "hint" ? index : current());
    // On a phone there may not be room for both, and a slip matters more than the next box.
    if (!done() && asked.get(index)?.latest?.verdict === "wrong") {
      find(forms[index], ".feedback").scrollIntoView({ block: "nearest" });
    }
    if (isOver()) onDone();
  }

  function focus(index = current()) {
    // Clear of the figure, which stays at the top of the screen.
    sheet.list.style.setProperty("--figure-height", `${sheet.figure?.offsetHeight ?? 0}px`);
    if (index === undefined) {
      return summary ? find(summary, ".verdict").focus() : parts?.focusBefore();
    }
    const isFirstTry = !asked.get(index)?.hinted;
    if (isFirstTry && !exam && parts?.focusBefore(sheet.steps[index])) return;
    stepForm.fields(forms[index])[0].focus({ preventScroll: true });
    sheet.steps[index].scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} index
   * @param {AskedStep} step
   */
  function addForm(index, step) {
    const form = forms[index] = stepForm.create(sheet, index, step);
    const typed = drafts[index] ?? step.texts ?? [];
    stepForm.fields(form).forEach((field, place) => field.value = typed[place] ?? "");
    if (exam && !done()) promptToRetype(index, step);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submit(index, step);
    });
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLSelectElement)) return;
      event.preventDefault();
      submit(index, step);
    });
    form.addEventListener("input", () => {
      retype(form);
      drafts[index] = texts(index);
      if (step.latest || isGate(step)) paintForm(index, step);
      onChange();
    });
    form.addEventListener("change", () => exam && promptToRetype(index, step));
    form.addEventListener("focusin", () => solutionDisplay.light(sheet, index));
    for (const button of findAll(form, "[data-do]")) {
      const action = /** @type {"hint" | "show" | "fix"} */ (button.dataset.do);
      button.addEventListener("click", () => act([action, index]));
    }
    sheet.steps[index].classList.toggle("final", step.asks.some((ask) => ask.final));
  }

  /** @param {AttemptEvent} event */
  function end(event) {
    if (isOver()) return;
    isHandedIn = true;
    forms.forEach((form) => retype(form));
    if (!done()) attempts.apply(attempt, event);
    parts?.handIn(event[0] === "reveal");
    paint();
  }

  function stop() {
    forms.forEach((form) => retype(form));
    for (const part of [brief, summary, ...forms]) part?.remove();
    for (const step of sheet.steps) delete step.dataset.verdict;
    delete sheet.element.dataset.done;
    parts?.stop();
  }

  sheet.list.before(brief);
  paint();
  return {
    begun,
    done: isOver,
    focus,
    save,
    stop,
    score: () => attempts.score(attempt),
    /** @param {number} outOf */
    result: (outOf) => parts?.mark(attempt) ?? scoring.result(attempts.score(attempt).share, outOf),
    handIn: () => end(["hand in", { ...drafts }]),
    /** The steps that are not yet answered earn nothing. */
    giveUp() {
      end(["reveal"]);
      onDone();
    },
    entered() {
      const prompts = [...asked].flatMap(([index, step]) => examPrompts(step, drafts[index] ?? []));
      if (prompts.some(Boolean) || parts?.isUnreadable()) return "unreadable";
      return begun() ? "something" : "nothing";
    },
  };
}
