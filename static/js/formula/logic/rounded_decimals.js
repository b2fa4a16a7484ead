// Whether a formula is the key with its numbers rounded.
//
// Against x/3 + 1/2, the entry 0.33x + 0.5 has one rounded decimal, "0.33". The entry 0.34x + 0.5
// has none that would do: no number that rounds to 0.34 makes it the key.
import * as tolerances from "../../marking/logic/tolerance.js";
import { compare, measure, points, squeezed } from "./formula_comparison.js";

/** @import { Setting } from "./formula_comparison.js" */
/** @import { Decimal } from "./scalar_trees.js" */
/** @import { Expanded } from "./formula_values.js" */

const MOST_DECIMALS = 12;
const FITTED_POINTS = 24;
const ROUNDS = 5;
// In half units of a decimal's last place.
const UNMOVED = 1e-4;

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a.reduce((sum, x, at) => sum + x * b[at], 0);

/**
 * The multiples of `columns` whose sum is nearest to `target`, by Gram–Schmidt.
 * @param {number[][]} columns
 * @param {number[]} target
 * @returns {number[]}
 */
function leastSquares([first, ...rest], target) {
  if (!first) return [];
  /** @param {number[]} vector */
  const share = (vector) => dot(first, vector) / dot(first, first) || 0;
  /** @param {number[]} vector */
  function across(vector) {
    const along = share(vector);
    const left = vector.map((x, at) => x - along * first[at]);
    // What is left of a column that adds nothing new is only rounding.
    return dot(left, left) < 1e-16 * dot(vector, vector) ? left.fill(0) : left;
  }
  const others = leastSquares(rest.map(across), across(target));
  return [share(target) - dot(rest.map(share), others), ...others];
}

/**
 * The places and the significant figures to which a number is typed.
 * @param {Decimal} decimal
 */
export function precision({ text }) {
  const [digits, exponent = "0"] = text.split("e");
  const places = digits.split(".")[1].length - Number(exponent);
  return { places, figures: digits.replace(".", "").replace(/^0+/, "").length };
}

/**
 * The decimals that were rounded, if unrounding them makes `entry` the key. Their true values are
 * fitted by Gauss–Newton.
 * @param {Expanded} key
 * @param {Expanded & {decimals: Decimal[]}} entry
 * @param {Setting} setting
 */
export function rounded(key, entry, setting) {
  const { decimals } = entry;
  const isComparable = squeezed(key.shape) === squeezed(entry.shape);
  if (!isComparable || !decimals.length || decimals.length > MOST_DECIMALS) return undefined;
  const halves = decimals.map((each) => tolerances.halfUnit(precision(each).places));
  const samples = [...points(key, setting)].slice(0, FITTED_POINTS);
  /** @param {number[]} moves */
  const moved = (moves) =>
    new Map(decimals.map(({ tree, value }, at) => [tree, value + moves[at] * halves[at]]));
  /** @param {number[]} moves */
  const misses = (moves) =>
    samples.flatMap(({ point, values }) => {
      const scale = Math.max(...values.map(Math.abs)) || 1;
      return measure(entry, new Map([...point, ...moved(moves)]), setting)
        .map((value, at) => (values[at] - value) / scale);
    });

  let moves = decimals.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const now = misses(moves);
    const slopes = moves.map((_move, index) =>
      misses(moves.map((move, at) => at === index ? move + 0.01 : move))
        .map((miss, at) => 100 * (now[at] - miss))
    );
    const steps = leastSquares(slopes, now);
    moves = moves.map((move, at) => move + steps[at]);
  }
  if (!moves.every((move) => Math.abs(move) <= 1 + UNMOVED)) return undefined;
  // A power such as 0.5 must not be moved by the fit's own error.
  moves = moves.map((move) => Math.abs(move) < 1e-9 ? 0 : move);
  const isKey = compare(key, entry, { ...setting, fixed: moved(moves), slack: 1e-9 }) === "same";
  return isKey ? decimals.filter((_each, at) => Math.abs(moves[at]) > UNMOVED) : undefined;
}
