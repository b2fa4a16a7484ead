// The form that takes one step's answers and shows how they were marked.
import { choose, clone, find, findAll, write } from "../core/dom.js";
import { _, ngettext, number } from "../core/logic/i18n.js";
import { typeset } from "../core/typesetting.js";
import { formulas, wireSignKey } from "../marking/sign_key_and_retype.js";
import * as answerTypes from "../marking/logic/answer_types.js";
import { spoken } from "../marking/spoken_text.js";
import * as followThrough from "./logic/follow_through.js";

/** @import { AskedStep, Box, Verdict } from "./logic/attempt.js" */
/** @import { Sheet } from "./solution_display.js" */

/** @param {Box} box */
function boxElement(box) {
  const options = answerTypes.options(box.ask);
  const kind = box.formula ? "formula" : options ? "choice" : "box";
  const element = clone(`rs-problem-${kind}`);
  const [field] = fields(element);
  field.name = box.name;
  field.inputMode = answerTypes.inputMode(box);
  field.append(...(options ?? []).map(({ label, value }) => new Option(label, String(value))));
  return element;
}

/**
 * @param {followThrough.Scheme} scheme
 * @param {followThrough.Ask} ask
 * @param {Box[]} boxes
 * @param {HTMLElement} label
 */
function askElement(scheme, ask, boxes, label) {
  const needsFigures = !scheme.significant &&
    boxes.some(({ name, formula }) =>
      !formula && followThrough.answer(scheme, name).places !== scheme.places
    );
  const figures = ngettext(
    "Give {count} significant figure, as in {example}.",
    "Give {count} significant figures, as in {example}.",
    scheme.figures,
    { example: number("1.23e-5") },
  );
  const element = clone("rs-problem-ask", { unit: ask.unit, wanted: needsFigures ? figures : "" });
  const grid = find(element, ".boxes");
  const columns = ask.rows[0].length;
  typeset(label);
  const name = spoken(find(element, ".ask-name").appendChild(unhidden(label)));
  find(element, ".wanted").hidden = !needsFigures;
  element.dataset.form = ask.form;
  element.ariaLabel = name;
  grid.style.setProperty("--columns", String(columns));
  grid.classList.toggle("matrix", ask.rows.length > 1);
  // A formula's box takes all the width that there is.
  if (ask.form === "formula") find(element, ".scroll").replaceWith(...boxes.map(boxElement));
  else grid.append(...boxes.map(boxElement));
  fields(element).forEach((field, at) => {
    field.ariaLabel = answerTypes.boxName(ask, name, Math.floor(at / columns), at % columns);
  });
  return element;
}

/** @param {HTMLElement} label */
function unhidden(label) {
  const copy = document.createElement("span");
  copy.append(...label.cloneNode(true).childNodes);
  return copy;
}

/**
 * @param {Sheet} sheet
 * @param {number} index
 * @param {AskedStep} step
 */
export function create({ scheme, steps }, index, { asks, boxes }) {
  const form = clone("rs-step-form");
  const labels = findAll(steps[index], ".ask-label");
  find(form, ".asks").append(...asks.map((ask) => {
    const label = labels[scheme.steps[index].asks.indexOf(ask)];
    return askElement(scheme, ask, boxes.filter((box) => box.ask === ask), label);
  }));
  wireSignKey(form);
  find(steps[index], ".step-working").before(form);
  return form;
}

/**
 * @param {HTMLElement} parent
 * @returns {(HTMLInputElement | HTMLSelectElement)[]}
 */
export const fields = (parent) => findAll(parent, "input, select");

/**
 * Which wording fits, given the `verdict` that counts and what has been tried since.
 * @param {AskedStep} step
 * @param {Verdict | undefined} verdict
 * @param {boolean} locked
 */
function wording(step, verdict, locked) {
  const latest = step.latest?.verdict ?? verdict;
  if (latest === "wrong" && verdict !== "implied") return locked ? "wrong" : "again";
  if (verdict !== "wrong") return verdict;
  return latest === "right" ? "mended" : "carried";
}

/**
 * @param {Sheet} sheet
 * @param {HTMLElement} list
 * @param {number[]} indexes
 */
function nameMistakes(sheet, list, indexes) {
  const known = findAll(sheet.element, ".problem-mistakes li");
  list.hidden = indexes.length === 0;
  find(list, "ul").replaceChildren(...indexes.map((index) => {
    typeset(known[index]);
    return known[index].cloneNode(true);
  }));
}

/**
 * @param {Sheet} sheet
 * @param {HTMLElement} form
 * @param {AskedStep} step
 * @param {{verdict?: Verdict, locked: boolean, mayFix: boolean, mistakes: number[]}} state
 */
export function paint(sheet, form, step, { verdict, locked, mayFix, mistakes }) {
  const { texts, latest } = step;
  const holder = /** @type {HTMLElement} */ (form.parentElement);
  const hinted = step.hinted || !holder.querySelector(".step-rule");
  let isChanged = false;
  if (verdict) holder.dataset.verdict = verdict;
  fields(form).forEach((field, index) => {
    const { dataset } = /** @type {HTMLElement} */ (field.parentElement);
    const marked = latest?.boxes[index];
    field.toggleAttribute(field.matches("select") ? "disabled" : "readonly", locked);
    // A verdict is shown only beside the very text that earned it.
    if (locked && texts) field.value = texts[index] ?? "";
    const { formula } = step.boxes[index];
    if (formula && field instanceof HTMLInputElement) formulas.preview?.(field, formula);
    const isSame = field.value === (texts?.[index] ?? "");
    isChanged ||= Boolean(marked) && !isSame;
    if (!marked || !isSame) delete dataset.verdict;
    else dataset.verdict = marked === "sound" && verdict === "guessed" ? "wrong" : marked;
  });
  find(form, ".row").hidden = locked;
  find(form, ".fix").hidden = !mayFix;
  find(form, "[data-do=hint]").hidden = hinted;
  find(form, "[data-do=show]").hidden = !hinted;
  choose(find(form, ".feedback"), "says", isChanged ? "changed" : wording(step, verdict, locked));
  write(form, {
    note: isChanged || mistakes.length || latest?.possible.length ? "" : latest?.note,
  });
  nameMistakes(sheet, find(form, ".named-mistakes:not(.possible)"), isChanged ? [] : mistakes);
  nameMistakes(sheet, find(form, ".possible"), isChanged ? [] : latest?.possible ?? []);
}
