// A paper's questions: fetching them, making them answerable, and marking them together.
import { clone, find, write } from "../core/dom.js";
import { _ } from "../core/logic/i18n.js";
import * as phrases from "../core/logic/phrases.js";
import * as items from "../items/item.js";
import * as scoring from "../marking/logic/scoring.js";
import * as savedPaper from "./saved_paper.js";

/** @import { Catalog, Entry } from "../core/catalog.js" */
/** @import { Controller, Mode } from "../items.d.ts" */

/** @typedef {Entry & {idAtStart?: string}} PaperEntry Its answer is kept under that id. */

/**
 * @typedef {object} Question
 * @property {PaperEntry} entry
 * @property {number} number
 * @property {HTMLElement} holder Its heading and its item.
 * @property {HTMLElement} element
 * @property {Controller} controller
 * @property {import("../storage/logic/events.js").Result} [logged]
 * @property {string} [kept] Its entries, as JSON, when this tab last read or changed them.
 */

/**
 * A paper once begun keeps its questions, even if the course is rebuilt with others.
 * @param {savedPaper.Paper} paper
 * @param {Catalog} catalog
 * @returns {Promise<PaperEntry[]>}
 */
export async function entriesOf(paper, { byId }) {
  const edited = paper.ids.every((id) => byId.has(id)) ? [] : await savedPaper.editedIds(paper);
  return paper.ids.flatMap((idAtStart, place) => {
    const entry = byId.get(idAtStart) ?? byId.get(edited[place]);
    return entry?.type === "mcq" || entry?.type === "problem" ? { ...entry, idAtStart } : [];
  });
}

/**
 * @param {Entry[]} entries
 * @param {string} seed
 */
export const fetchAll = (entries, seed) =>
  Promise.all(entries.map((entry) => items.fetch(entry, { seed })));

/**
 * @param {PaperEntry} entry
 * @param {number} number
 * @param {HTMLElement} element
 * @param {{mode: Mode, seed: string, paper?: savedPaper.Paper, onChange?: () => void,
 *   onSelfMarked?: () => void}} options
 * @returns {Question}
 */
export function pose(entry, number, element, { mode, seed, paper, onChange, onSelfMarked }) {
  const holder = clone("rs-exam-question");
  const saved = paper && savedPaper.draft(paper, entry);
  const kept = () => JSON.stringify(saved?.read());
  holder.id = `rs-question-${number}`;
  write(holder, { title: _("Question {number}", { number }), marks: phrases.marks(entry.marks) });
  element.querySelector(".item-number")?.remove();
  find(holder, "h3").after(element);
  const draft = saved && {
    ...saved,
    /** @param {unknown} value */
    write(value) {
      saved.write(value);
      question.kept = kept();
      onChange?.();
    },
  };
  const selfMarks = paper && savedPaper.selfMarks(paper, entry.id);
  const controller = items.mount(element, { mode, seed, draft, selfMarks, onAnswer: onSelfMarked });
  const question = { entry, number, holder, element, controller, kept: kept() };
  return question;
}

/** @param {Question} question */
export const isBlank = ({ controller }) =>
  ["nothing", "outdated"].includes(controller.entered?.() ?? "");

/** @param {Question} question */
const resultOf = ({ controller, logged }) => ({ ...controller.finish(), ...logged });

/**
 * A marked question whose numbers or chosen option have since changed keeps the marks that it was
 * given. A paper with no stored score is from format 1, which cannot tell whether numbers have.
 * @param {savedPaper.Paper} paper
 * @param {Question[]} questions
 */
export async function recallMarks(paper, questions) {
  const outdated = questions.filter((question) =>
    question.controller.entered?.() === "outdated" ||
    (!paper.score && question.entry.type === "problem" && !isBlank(question))
  );
  const answers = outdated.length ? await savedPaper.loggedAnswers(paper) : [];
  for (const question of outdated) {
    question.logged = answers.find(({ item }) => item === question.entry.id);
  }
}

/**
 * Marks each question. If the paper has not ended, that ends it.
 * @param {savedPaper.Paper} paper
 * @param {Question[]} questions
 */
export function mark(paper, questions) {
  const marked = questions.map((question) => ({
    ...question,
    isBlank: isBlank(question),
    result: resultOf(question),
  }));
  const { marks, outOf } = scoring.total(marked.map(({ result }) => result));
  // A question left blank says nothing of what the student knows, so it is not a review.
  if (!paper.ended) {
    savedPaper.end(
      paper,
      { marks, outOf },
      marked.filter(({ isBlank }) => !isBlank),
    );
  }
  return marked;
}

/**
 * The marks again, after the student has marked a part of a question themselves.
 * @param {savedPaper.Paper} paper
 * @param {ReturnType<typeof mark>} before
 */
export function markAgain(paper, before) {
  const marked = before.map((each) => ({ ...each, result: resultOf(each) }));
  const { marks, outOf } = scoring.total(marked.map(({ result }) => result));
  marked.forEach(({ result }, place) => {
    if (result.toMark === before[place].result.toMark) return;
    savedPaper.amend(paper, { marks, outOf }, before[place], result);
  });
  return marked;
}
