// Whether a number is close enough. The build chooses each tolerance, in marking/tolerance.py.
//
//   isRight({ exact: 0.3932, rounded: 0.4, tolerance: 0.005 }, 0.39)  →  true

/**
 * The right answer for one box. `rounded` is what rounding at each step gives instead, and
 * `readings` what printed tables of a distribution do.
 * @typedef {{exact: number, rounded?: number, readings?: number[], tolerance: number}} Key
 */

/**
 * The ends count, so the slack covers what binary floats do to them.
 * @param {number} value
 * @param {number} target
 * @param {number} tolerance
 */
export function within(value, target, tolerance) {
  const slack = tolerance * 1e-9 + Math.abs(target) * 1e-15;
  return Number.isFinite(target) && Math.abs(value - target) <= tolerance + slack;
}

/**
 * @param {Key} key
 * @param {number} value
 */
export const isRight = ({ exact, rounded = exact, readings = [], tolerance }, value) =>
  [exact, rounded, ...readings].some((target) => within(value, target, tolerance));

/**
 * The tolerance of an answer that is wanted to `places`.
 * @param {number} places
 */
export const halfUnit = (places) => 10 ** -places / 2;

/**
 * The places, below 0 for tens and hundreds, at which `value` has that many significant figures.
 * @param {number} value
 * @param {number} figures
 */
export const placesOfFigures = (value, figures) =>
  figures - 1 - Math.floor(Math.log10(Math.abs(value)));

/**
 * Rounds as on paper, with halves going away from zero.
 * @param {number} value
 * @param {number} places
 */
export function round(value, places) {
  const scale = 10 ** places;
  return Math.sign(value) * Math.round(Math.abs(value) * scale + 1e-9) / scale;
}
