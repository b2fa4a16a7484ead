// Writes a formula that was read as trees of scalar operations, one for each entry.
//
//   2w, where w has two entries  →  [[["multiply", 2, "w#0"]], [["multiply", 2, "w#1"]]]
import { _ } from "../../core/logic/i18n.js";
import * as functions from "./formula_functions.js";
import { isSign, ungrouped } from "./formula_syntax.js";
import * as matrices from "./tree_matrices.js";
import { refuse } from "./unreadable.js";

/** @import { Syntax } from "./formula_syntax.js" */
/** @import { Tree } from "./formula_values.js" */
/** @import { Matrix } from "./tree_matrices.js" */

/**
 * A number with decimals, which may have been rounded. Its `tree` is its own, so that another
 * value can be tried in its place.
 * @typedef {{tree: Tree, value: number, text: string}} Decimal
 */

/** @type {Record<string, string>} */
const ENTRYWISE = {
  "+": "add",
  "-": "subtract",
  "⊙": "multiply",
  "/": "divide",
  "<": "less",
  ">": "greater",
  "≤": "less_equal",
  "≥": "greater_equal",
};
/** @type {Record<string, string>} */
const UNARY = { negative: "negative", "|": "abs", "!": "factorial", "°": "radians" };
// An antiderivative's constant. It is not 0 or 1, so that Cx does not pass for x or for nothing.
const ANY_CONSTANT = 0.7318;
const HIGHEST_MATRIX_POWER = 12;
const MOST_ENTRIES = 20_000;

/**
 * The value of a whole number that was typed as one, or else NaN.
 * @param {Syntax} typed
 * @returns {number}
 */
function wholeNumber(typed) {
  const node = ungrouped(typed);
  if (isSign(node, "negative")) return -wholeNumber(node.parts[0]);
  return node.kind === "number" && /^\d+$/.test(node.text) ? Number(node.text) : NaN;
}

/**
 * @param {Matrix} base
 * @param {Matrix} exponent
 * @param {Syntax} typed The exponent.
 * @returns {Matrix}
 */
function power(base, exponent, typed) {
  if (!matrices.isVector(base) && base.length === base[0].length) {
    const times = wholeNumber(typed);
    if (Math.abs(times) <= HIGHEST_MATRIX_POWER) return matrices.matrixPower(base, times);
    refuse(_("The power of a matrix must be a small whole number, such as 2 or -1."));
  }
  if (!matrices.isVector(base) && wholeNumber(typed) === -1) matrices.inverted(base);
  const fraction = ungrouped(typed);
  const [top, bottom] = isSign(fraction, "/") ? fraction.parts.map(wholeNumber) : [];
  if (!Number.isInteger(top) || bottom % 2 !== 1) {
    return matrices.entrywise("power", base, exponent);
  }
  // On paper a negative number has a cube root.
  return matrices.mapped(base, (x) => {
    /** @type {Tree} */
    const size = ["power", ["abs", x], exponent[0][0]];
    return top % 2 ? ["multiply", ["divide", x, ["abs", x]], size] : size;
  });
}

/**
 * In NumPy * multiplies entry by entry, and elsewhere it is the matrix product.
 * @param {Matrix} a
 * @param {Matrix} b
 */
function starred(a, b) {
  if (matrices.isScalar(a) || matrices.size(a) !== matrices.size(b)) return matrices.product(a, b);
  if (a.length !== a[0].length) return matrices.entrywise("multiply", a, b);
  refuse(_("For two matrices, type A B, or A ⊙ B to multiply entry by entry."));
}

/**
 * A list of numbers is a column, and a list of lists has a row for each.
 * @param {Matrix[]} entries
 * @returns {Matrix}
 */
function listed(entries) {
  const rows = entries.map((entry) => entry.flat());
  if (entries.every(matrices.isVector) && rows.every((row) => row.length === rows[0].length)) {
    return rows;
  }
  refuse(_("Give every row the same number of entries, as in [[1, 2], [3, 4]]."));
}

/**
 * @param {Syntax} node
 * @param {Matrix[]} parts
 * @returns {Matrix}
 */
function combined({ text, parts: typed }, parts) {
  const [a, b] = parts;
  if (text === "|" && !matrices.isScalar(a)) {
    refuse(_("For an array, type norm(x), det(x), or abs(x) for each entry."));
  }
  if (text === "/" && !matrices.isVector(b) && matrices.size(a) !== matrices.size(b)) {
    refuse(_("To divide by a matrix, multiply by its inverse, as in A^-1 b."));
  }
  if (text === "negative" && a.isIdentity) return matrices.product([[-1]], a);
  if (text in ENTRYWISE) return matrices.entrywise(ENTRYWISE[text], a, b);
  if (text in UNARY) return matrices.mapped(a, (x) => [UNARY[text], x]);
  switch (text) {
    case "group":
      return a;
    case "list":
      return listed(parts);
    case "norm":
      return functions.norm(a, b?.[0][0]);
    case "'":
      return matrices.transposed(a);
    case "^":
      return power(a, b, typed[1]);
    case "*":
      return starred(a, b);
    case "":
      return matrices.product(a, b);
    default:
      return functions.dot(a, b);
  }
}

/**
 * @param {Syntax} formula
 * @param {{log?: number, hasArrays: boolean}} setting `log` is the base of a bare log, if not e.
 */
export function expand(formula, { log, hasArrays }) {
  /** @type {Decimal[]} */
  const decimals = [];
  let count = 0;

  /**
   * @param {Syntax} node
   * @returns {Matrix}
   */
  function leaf({ kind, text, named }) {
    if (named) {
      const [rows = 1, columns = 1] = named.shape;
      return matrices.filled(rows, columns, (i, j) => named.cells[i * columns + j]);
    }
    if (kind === "number") {
      const value = Number(text);
      if (!/\.\d/.test(text)) return [[value]];
      decimals.push({ tree: ["add", value], value, text });
      return [[decimals[decimals.length - 1].tree]];
    }
    if (text === "T") refuse(_("Type a transpose as X^T or X'."));
    if (text === "I") return matrices.identityTimes(1);
    return [[text === "pi" || text === "e" ? [text] : ANY_CONSTANT]];
  }

  /**
   * @param {Syntax} node
   * @returns {Matrix}
   */
  function visit(node) {
    if (node.parts.length === 0) return leaf(node);
    if (isSign(node, "'") && !hasArrays) refuse(_("Calculate it first, and type the result."));
    const parts = node.parts.map(visit);
    if (node.kind === "function" && node.text === "log" && log && !parts[1]) parts.push([[log]]);
    const made = node.kind === "function"
      ? functions.applied(node.text, parts)
      : combined(node, parts);
    count += made.length * made[0].length;
    return count > MOST_ENTRIES ? refuse(_("That is too long. Type a shorter formula.")) : made;
  }

  return { matrix: visit(formula), decimals };
}
