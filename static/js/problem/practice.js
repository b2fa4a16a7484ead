// Trying a problem: the steps run down the page, and each is marked as it is answered.
// In an exam they are all open at once, and nothing is marked until `finish`.
import { announce } from "../core/announcer.js";
import { clone } from "../core/dom.js";
import { count } from "../core/logic/phrases.js";
import * as answerBoxes from "../marking/answer_boxes.js";
import * as attempts from "./logic/attempt.js";
import * as solutionDisplay from "./solution_display.js";
import * as stepForm from "./step_form.js";

/** Whether a problem is all shapes and counts, where talk of rounding would only puzzle. */
const isCounting = ({ steps, answers }) =>
  steps.some(({ asks }) => asks.some(({ form }) => form === "shape" || form === "yes_no")) &&
  Object.values(answers).every(([exact]) => Number.isInteger(exact));

/** `kept` is an earlier `save()`. `onDone` is called when the student answers the last step. */
export function start(sheet, { style, exam, kept, onChange, onDone }) {
  const attempt = attempts.start(sheet.scheme, style);
  const { turns } = attempt;
  const forms = new Map();
  const drafts = { ...kept?.drafts };
  const brief = clone("rs-problem-brief", {
    places: sheet.scheme.significant
      ? count(sheet.scheme.figures, "significant figure")
      : count(sheet.scheme.places, "decimal place"),
  });
  const inTurn = style === "steps" && !exam;
  let summary;

  const current = () => attempts.current(attempt);
  const done = () => current() === undefined;
  const texts = (index) => stepForm.fields(forms.get(index)).map((field) => field.value);
  const settled = (turn) => turn.shown || turn.latest?.verdict === "right";
  const save = () => ({ style, log: [...attempt.log], drafts: done() ? {} : { ...drafts } });

  // Boxes for a result, or the lack of any, would give away the answer to "does it work?".
  // They wait until that answer is final.
  const isGate = ([, turn]) =>
    turn.asks.some((ask) => ask.form === "yes_no") && !turn.first && !turn.fixed;

  /** How much of each step shows. After a slip, no right value shows unless it is asked for. */
  function extents() {
    if (done()) return sheet.steps.map(() => "working");
    const last = inTurn ? current() : [...turns].find(isGate)?.[0] ?? Infinity;
    let astray = false;
    return sheet.steps.map((_, index) => {
      const turn = turns.get(index);
      if (index > last) return null;
      if (!turn) return !inTurn ? null : astray ? "rule" : "working";
      astray ||= !settled(turn);
      if (turn.shown || (inTurn && settled(turn))) return "working";
      return turn.hinted ? "rule" : "title";
    });
  }

  function paint() {
    const shown = extents();
    const score = done() ? attempts.score(attempt) : null;
    const unfold = (index) => turns.has(index);
    solutionDisplay.show(sheet, (index) => shown[index], { closing: done(), unfold });
    solutionDisplay.conceal(
      sheet,
      (index) => shown[index] === "working" || turns.get(index)?.latest?.verdict === "right",
    );
    solutionDisplay.light(sheet, exam ? undefined : current());
    for (const [index, turn] of turns) {
      if (!shown[index]) continue;
      if (!forms.has(index)) addForm(index, turn);
      const mistakes = turn.latest?.mistakes ?? [];
      stepForm.paint(sheet, forms.get(index), turn, {
        verdict: score?.verdicts.get(index) ?? turn.first?.verdict,
        locked: done() || Boolean(settled(turn) || turn.fixed),
        mayFix: exam && isGate([index, turn]) && texts(index).includes("1"),
        mistakes: score ? mistakes.filter((each) => score.mistakes.includes(each)) : mistakes,
      });
    }
    sheet.element.toggleAttribute("data-done", done());
    if (score && !summary) addSummary(score);
  }

  function addSummary({ earned, steps, state }) {
    const noun = style === "steps" ? "step" : "answer";
    summary = clone("rs-problem-score", { earned, steps: count(steps, noun) });
    summary.dataset.verdict = state;
    answerBoxes.say(summary, state);
    sheet.list.after(summary);
  }

  /** The first box of a step that cannot be marked, if there is one, gets a prompt. */
  function unreadable(index) {
    const form = forms.get(index);
    const fields = stepForm.fields(form);
    const [turn, typed] = [turns.get(index), texts(index)];
    // An exam says nothing of how close an entry is, and lets a box stay empty.
    const illegible = (text, place) =>
      text.trim() && attempts.readBox(turn.boxes[place], text).prompt;
    const prompts = exam ? typed.map(illegible) : attempts.prompts(attempt, turn, typed);
    const place = prompts.findIndex(Boolean);
    answerBoxes.retype(form, fields[place], prompts[place]);
    return fields[place];
  }

  function submit(index) {
    const form = forms.get(index);
    if (form.querySelector(".row").hidden) return;
    // Enter moves on to a box that is still empty, as it would down a column on paper.
    const all = stepForm.fields(exam ? sheet.list : form);
    const later = all.slice(all.indexOf(document.activeElement) + 1);
    const onwards = all.includes(document.activeElement) && document.activeElement.value;
    const empty = later.find((field) => !field.value);
    const next = exam ? unreadable(index) ?? later[0] : (onwards && empty) || unreadable(index);
    if (next) {
      next.focus();
      form.querySelector(".retype:not([hidden])")?.scrollIntoView({ block: "nearest" });
    } else if (!exam) act(["check", index, texts(index)]);
  }

  function act(event) {
    const [action, index] = event;
    const form = forms.get(index);
    answerBoxes.retype(form);
    attempts.apply(attempt, event);
    paint();
    if (action === "fix") return goOn(index);
    const part = { check: ".feedback", hint: ".step-rule", show: ".step-working" }[action];
    announce(stepForm.spoken(sheet.steps[index].querySelector(part)));
    focus(action === "hint" ? index : current());
    // On a phone there may not be room for both, and a slip matters more than the next box.
    if (!done() && turns.get(index).latest?.verdict === "wrong") {
      form.querySelector(".feedback").scrollIntoView({ block: "nearest" });
    }
    onChange();
    if (done()) onDone();
  }

  /** After an answer has been fixed, which hides the button that had the focus. */
  function goOn(index) {
    const later = [...forms.keys()].find((other) => other > index);
    if (later) focus(later);
    else Object.assign(sheet.steps[index], { tabIndex: -1 }).focus();
    onChange();
  }

  function focus(index = current()) {
    if (index === undefined) return summary.querySelector(".verdict").focus();
    // Clear of the figure, which stays at the top of the screen.
    sheet.list.style.setProperty("--figure-height", `${sheet.figure?.offsetHeight ?? 0}px`);
    stepForm.fields(forms.get(index))[0].focus({ preventScroll: true });
    sheet.steps[index].scrollIntoView({ block: "nearest" });
  }

  function addForm(index, turn) {
    const form = stepForm.create(sheet, index, turn);
    const typed = drafts[index] ?? turn.texts ?? [];
    forms.set(index, form);
    stepForm.fields(form).forEach((field, place) => field.value = typed[place] ?? "");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submit(index);
    });
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.target.matches("select")) return;
      event.preventDefault();
      submit(index);
    });
    form.addEventListener("input", () => {
      answerBoxes.retype(form);
      drafts[index] = texts(index);
      if (exam && form.querySelector("select")) paint();
      onChange();
    });
    form.addEventListener("change", () => exam && unreadable(index));
    form.addEventListener("focusin", () => solutionDisplay.light(sheet, index));
    for (const button of form.querySelectorAll("[data-do]")) {
      button.addEventListener("click", () => act([button.dataset.do, index]));
    }
    sheet.steps[index].classList.toggle("final", turn.asks.some((ask) => ask.final));
  }

  function finish() {
    if (!done()) {
      for (const form of forms.values()) answerBoxes.retype(form);
      attempts.apply(attempt, ["hand in", { ...drafts }]);
      paint();
    }
    return attempts.score(attempt);
  }

  function stop() {
    for (const form of forms.values()) answerBoxes.retype(form);
    for (const part of [brief, summary, ...forms.values()]) part?.remove();
    for (const step of sheet.steps) delete step.dataset.verdict;
    delete sheet.element.dataset.done;
  }

  for (const event of kept?.log ?? []) attempts.apply(attempt, event);
  answerBoxes.say(brief, exam ? "exam" : style);
  brief.querySelector(".rounding").hidden = isCounting(sheet.scheme);
  sheet.list.before(brief);
  paint();
  const begun = () =>
    attempt.entries.size > 0 || Object.values(drafts).flat().some((text) => text.trim());
  return { begun, done, finish, focus, save, stop };
}
