// What is kept of the work on a problem, for each set of its numbers and each style of practice.
import * as shuffle from "../core/logic/shuffle.js";
import * as attempts from "./logic/attempt.js";

/** @import { Scheme } from "./logic/follow_through.js" */

/**
 * @typedef {object} SavedAttempt
 * @property {string} style
 * @property {attempts.Attempt["log"]} log What was checked or hinted, in order.
 * @property {Record<number, string[]>} drafts What is typed in each step's boxes.
 * @property {import("./problem_parts.js").SavedParts} [parts]
 */

/**
 * @typedef {object} Work The work on one set of numbers.
 * @property {Record<string, SavedAttempt>} attempts By style.
 * @property {string} [view] The view that was showing in `visit`.
 * @property {string} [visit]
 * @property {number} [step] The step that "Step through" was showing.
 * @property {string[]} [outdated] What was typed on a paper before the problem's numbers changed.
 * @property {boolean} [gaveUp] The solution was asked for with nothing typed.
 */

/**
 * A draft has `sheets`, by their fingerprints. The log's answer is one attempt, with the
 * fingerprint of its `numbers`; in format 1 it has none.
 * @typedef {{sheets?: Record<string, Work>, numbers?: number, state?: string} & Partial<SavedAttempt>} State
 */

/**
 * Saved entries belong to these very numbers, not to another variant or an edited problem.
 * @param {Scheme} scheme
 */
export const fingerprint = ({ inputs, steps }) =>
  shuffle.random(JSON.stringify([Object.values(inputs), steps.map(({ asks }) => asks.length)]))();

/**
 * @param {Scheme} scheme
 * @param {SavedAttempt} saved
 */
export function replayed(scheme, { style, log }) {
  const attempt = attempts.start(scheme, style);
  for (const event of log) attempts.apply(attempt, event);
  return attempt;
}

/**
 * Whether anything has been typed, or given up. A free hint is not a beginning.
 * @param {SavedAttempt} saved
 */
export const isBegun = ({ log, drafts, parts }) =>
  Boolean(parts?.begun) ||
  log.some(([action]) => action === "check" || action === "show") ||
  Object.values(drafts).flat().some((text) => text.trim());

/**
 * @param {Scheme} scheme
 * @param {SavedAttempt} [saved]
 */
export const isUnfinished = (scheme, saved) =>
  saved && isBegun(saved) &&
  (saved.parts?.done === false || attempts.current(replayed(scheme, saved)) !== undefined);

/**
 * Whether an attempt with no fingerprint was at these numbers: nearly all its entries must fit them.
 * @param {Scheme} scheme
 * @param {SavedAttempt} saved
 */
function fits(scheme, saved) {
  const attempt = replayed(scheme, { ...saved, log: [...saved.log, ["hand in", saved.drafts]] });
  const boxes = [...attempt.asked.values()].flatMap(({ first }) => first?.boxes ?? []);
  const count = (/** @type {string[]} */ ...verdicts) =>
    boxes.filter((verdict) => verdicts.includes(verdict)).length;
  // Other numbers look like a slip in several boxes, and what follows from them.
  return count("wrong") <= 1 + boxes.length / 8 && count("right", "sound") > count("wrong");
}

/**
 * @param {Scheme} scheme
 * @param {import("../items.d.ts").ItemOptions<State>} options
 * @returns {Work}
 */
export function read(scheme, { mode, draft, saved }) {
  const kept = draft.read();
  const work = kept?.sheets?.[fingerprint(scheme)];
  if (work) return work;
  const { style, log, drafts = {}, parts, numbers } = (kept?.log ? kept : saved) ?? {};
  const attempt = style && Array.isArray(log) ? { style, log, drafts, parts } : undefined;
  if (
    attempt && (numbers === undefined ? fits(scheme, attempt) : numbers === fingerprint(scheme))
  ) {
    return { attempts: { [attempt.style]: attempt } };
  }
  // A paper has only one set of numbers for a problem, so the course has changed under this work.
  const others = Object.values(kept?.sheets ?? {}).flatMap((each) => Object.values(each.attempts));
  const typed = [...attempt ? [attempt] : [], ...others].flatMap((each) =>
    Object.values(each.drafts).flat()
  );
  return {
    attempts: {},
    outdated: mode === "exam" ? typed.filter((text) => text.trim()) : undefined,
  };
}

/**
 * @param {Scheme} scheme
 * @param {import("../core/saved_state.js").Saved<State>} draft
 * @param {Work} work
 */
export const write = (scheme, draft, work) =>
  draft.write({ sheets: { ...draft.read()?.sheets, [fingerprint(scheme)]: work } });
