// Marks for chosen options and ticked mark points.

/** @import { Result } from "../../storage/logic/events.js" */

/** @param {number} marks */
const tidy = (marks) => Math.round(marks * 100) / 100;

/**
 * @param {number} share
 * @param {number} outOf
 * @returns {Result}
 */
export function result(share, outOf) {
  const state = share >= 1 ? "right" : share > 0 ? "partial" : "wrong";
  return { state, marks: tidy(outOf * Math.min(1, Math.max(0, share))), outOf, mistakes: [] };
}

/**
 * For an answer that was shown and not marked, so that the student grades it.
 * @param {number} outOf
 * @returns {Result}
 */
export const unmarked = (outOf) => ({ state: null, marks: 0, outOf, mistakes: [] });

/**
 * Wrong ticks count against right ones, so ticking everything earns nothing.
 * @param {{correct: boolean, chosen: boolean}[]} options
 * @param {number} outOf
 */
export function choices(options, outOf) {
  /** @param {boolean} correct */
  const ticked = (correct) => {
    const group = options.filter((option) => option.correct === correct);
    return group.filter((option) => option.chosen).length / (group.length || 1);
  };
  return result(ticked(true) - ticked(false), outOf);
}

/**
 * With more points than marks, any `outOf` of them earn full marks.
 * @param {number} ticked
 * @param {number} total
 * @param {number} outOf
 */
export const points = (ticked, total, outOf) => result(ticked / Math.min(total, outOf), outOf);

/** @param {Result[]} results */
export function total(results) {
  /** @param {"marks" | "outOf"} field */
  const sum = (field) => tidy(results.reduce((sofar, each) => sofar + each[field], 0));
  const [marks, outOf] = [sum("marks"), sum("outOf")];
  const percent = Math.round(100 * marks / outOf) || 0;
  return { marks, outOf, lost: tidy(outOf - marks), percent, answered: results.length };
}
