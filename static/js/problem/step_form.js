// The form that takes one step's answers and shows how they were marked.
import { clone } from "../core/dom.js";
import * as load from "../core/load.js";
import * as answerBoxes from "../marking/answer_boxes.js";
import * as followThrough from "./logic/follow_through.js";

// Beyond this a number needs the `e` that a phone's keypad lacks.
const KEYPAD_PLACES = 9;

/** What a screen reader can say of `element`, whose formulas are typeset. */
export function spoken(element) {
  const copy = element.cloneNode(true);
  for (const part of copy.querySelectorAll(".katex-html, annotation, [hidden]")) part.remove();
  for (const fraction of copy.querySelectorAll("mfrac")) fraction.firstChild.after("/");
  return copy.textContent.replace(/\s+/g, " ").trim();
}

function position({ rows, form }, row, column) {
  if (form === "shape") return `, axis ${column + 1}`;
  if (rows.length > 1) return `, row ${row + 1}, column ${column + 1}`;
  return rows[0].length > 1 ? `, entry ${column + 1}` : "";
}

function askElement(scheme, ask, label) {
  const { figures } = scheme;
  const element = clone("rs-problem-ask", { unit: ask.unit ?? "", figures });
  const grid = element.querySelector(".boxes");
  load.typeset(label);
  element.querySelector(".ask-name").append(...label.cloneNode(true).childNodes);
  element.dataset.form = ask.form;
  element.ariaLabel = spoken(label);
  grid.style.setProperty("--columns", ask.rows[0].length);
  grid.classList.toggle("matrix", ask.rows.length > 1);
  ask.rows.forEach((names, row) =>
    names.forEach((name, column) => {
      const box = clone(
        ask.form === "yes_no" ? "rs-problem-choice" : "rs-problem-box",
      );
      const field = box.firstElementChild;
      const { exact, places } = followThrough.answer(scheme, name);
      field.name = name;
      field.ariaLabel = element.ariaLabel + position(ask, row, column);
      if (ask.form === "shape") field.inputMode = "numeric";
      if (places > KEYPAD_PLACES || Math.abs(exact) > 10 ** KEYPAD_PLACES) {
        field.inputMode = "text";
      }
      if (places !== scheme.places && !scheme.significant) answerBoxes.say(element, "figures");
      grid.append(box);
    })
  );
  return element;
}

export function create({ scheme, steps }, index, turn) {
  const form = clone("rs-problem-turn");
  const labels = steps[index].querySelectorAll(".ask-label");
  const label = (ask) => labels[scheme.steps[index].asks.indexOf(ask)];
  form.querySelector(".asks").append(
    ...turn.asks.map((ask) => askElement(scheme, ask, label(ask))),
  );
  answerBoxes.wire(form);
  steps[index].querySelector(".step-working").before(form);
  return form;
}

export const fields = (form) => [...form.querySelectorAll("input, select")];

/** Which wording fits, given the `verdict` that counts and what has been typed since. */
function wording(turn, verdict, locked) {
  const latest = turn.latest?.verdict ?? verdict;
  if (latest === "wrong" && verdict !== "implied") return locked ? "wrong" : "again";
  if (verdict !== "wrong") return verdict;
  return latest === "right" ? "mended" : "carried";
}

function nameMistakes(sheet, form, indexes) {
  const known = sheet.element.querySelectorAll(".problem-mistakes li");
  const named = form.querySelector(".named");
  named.hidden = indexes.length === 0;
  named.querySelector("ul").replaceChildren(...indexes.map((index) => {
    load.typeset(known[index]);
    return known[index].cloneNode(true);
  }));
}

export function paint(sheet, form, turn, { verdict, locked, mayFix, mistakes }) {
  const step = form.parentElement;
  const hinted = turn.hinted || !step.querySelector(".step-rule");
  if (verdict) step.dataset.verdict = verdict;
  fields(form).forEach((field, index) => {
    field[field.matches("select") ? "disabled" : "readOnly"] = locked;
    const marked = turn.latest?.boxes[index];
    if (marked) {
      field.parentElement.dataset.verdict = marked === "sound" && verdict === "guessed"
        ? "wrong"
        : marked;
    }
  });
  form.querySelector(".row").hidden = locked;
  form.querySelector(".fix").hidden = !mayFix;
  form.querySelector("[data-do=hint]").hidden = hinted;
  form.querySelector("[data-do=show]").hidden = !hinted;
  answerBoxes.say(form.querySelector(".feedback"), wording(turn, verdict, locked));
  nameMistakes(sheet, form, mistakes);
}
