// The `formula` type of answer: reading what was typed, and judging it against a key.
//
// For the key 2x, "x + x" is right, "-2x" is wrong with a note on its sign, and "2y" is unreadable.
import { _ } from "../../core/logic/i18n.js";
import { compare, squeezed } from "./formula_comparison.js";
import { expand } from "./scalar_trees.js";
import { shortSpelling, vocabulary } from "./formula_names.js";
import { parse } from "./formula_syntax.js";
import { tex } from "./formula_tex.js";
import { tokens } from "./formula_tokens.js";
import { expanded } from "./formula_values.js";
import * as roundedDecimals from "./rounded_decimals.js";
import * as matrices from "./tree_matrices.js";
import { refuse, Unreadable } from "./unreadable.js";

/** @import { Range } from "./formula_comparison.js" */
/** @import { Decimal } from "./scalar_trees.js" */
/** @import { Named } from "./formula_names.js" */
/** @import { Expanded, Scalars, Tree } from "./formula_values.js" */

/** @typedef {[mistake: number, gives: Scalars]} Mistaken */

/**
 * What marking/formula_keys.py writes for one formula.
 * @typedef {object} Formula
 * @property {Scalars} key
 * @property {Unknown[]} unknowns
 * @property {number} places To which a number in it may be rounded.
 * @property {number} [figures] Significant figures that will also do.
 * @property {Named[]} [names] The inputs and earlier steps that an entry may name.
 * @property {string} [integrated] The unknown of an antiderivative.
 * @property {number} [log] The base of a bare log, if not e.
 * @property {Mistaken[]} [mistakes]
 * @property {Scalars} [follow] The key, worked from the student's earlier entries.
 */

/** @typedef {Named & Range} Unknown */

/**
 * An entry that could be read. One that `isConstant` names no unknown and no step.
 * @typedef {Expanded & {tex: string, decimals: Decimal[], isConstant: boolean}} Typed
 */

/**
 * A `prompt` asks for the entry again at no cost. A `note` says what is wrong with it.
 * @typedef {{isSame: boolean, prompt?: string, note?: string}} Judgement
 */

const LONGEST = 400;
const SCIENTIFIC_FIGURES = 3;

/** @param {Formula} formula */
const allNames = ({ unknowns, names = [] }) => [...unknowns, ...names];

/** @param {Formula} formula */
export const listedNames = (formula) => allNames(formula).map(shortSpelling).join(", ");

/** @param {Formula} formula */
const hasArrays = (formula) =>
  [formula.key, ...allNames(formula)].some(({ shape }) => shape.length > 0);

/**
 * @param {Formula} formula
 * @param {string} text
 * @returns {Typed}
 */
function readOrRefuse(formula, text) {
  if (!text.trim()) refuse(_("Type a formula."));
  if (text.length > LONGEST) refuse(_("That is too long. Type a shorter formula."));
  const { key, integrated, log } = formula;
  const arrays = hasArrays(formula);
  const constants = ["pi", "e", ...arrays ? ["I", "T"] : [], ...integrated ? "CcK" : ""];
  const words = vocabulary(allNames(formula), constants);
  const found = tokens(text, words, {
    listed: listedNames(formula),
    isArray: key.shape.length > 0,
  });
  const syntax = parse(found, arrays);
  const { matrix, decimals } = expand(syntax, { log, hasArrays: arrays });
  const rows = matrices.sized(matrix, key.shape[0] ?? 1);
  return {
    shape: [rows.length, rows[0].length],
    trees: rows.flat(),
    tex: tex(syntax),
    decimals,
    isConstant: !found.some(({ named }) => named),
  };
}

/**
 * @param {Formula} formula
 * @param {string} text
 * @returns {{typed: Typed, prompt?: undefined} | {prompt: string, typed?: undefined}}
 */
export function read(formula, text) {
  try {
    return { typed: readOrRefuse(formula, text) };
  } catch (error) {
    if (error instanceof Unreadable) return { prompt: error.message };
    throw error;
  }
}

/**
 * @param {Formula} formula
 * @param {Decimal} decimal
 */
function hasEnoughDigits({ places, figures }, decimal) {
  const typed = roundedDecimals.precision(decimal);
  const enough = figures || (decimal.text.includes("e") ? SCIENTIFIC_FIGURES : Infinity);
  return typed.figures >= enough || (!figures && typed.places >= places && typed.figures > 1);
}

/**
 * Whether an entry is the formula `target`.
 * @param {Formula} formula
 * @param {Scalars} target
 * @param {Typed} typed
 * @param {Map<string, Tree>} [known] What the names of inputs and steps stand for.
 * @returns {Judgement}
 */
export function judge(formula, target, typed, known) {
  const [key, entry] = [{ ...expanded(target), known }, { ...typed, known }];
  const { unknowns: ranges, integrated } = formula;
  const setting = { ranges, integrated, isRough: target === formula.follow };
  const outcome = compare(key, entry, setting);
  if (outcome === "same") return { isSame: true };
  if (outcome === "unsure") {
    const prompt = _("This cannot be checked. Look for a division by 0, or simplify it.");
    return { isSame: false, prompt };
  }
  const rounded = roundedDecimals.rounded(key, entry, setting);
  if (rounded?.every((decimal) => hasEnoughDigits(formula, decimal))) return { isSame: true };
  if (rounded) {
    const prompt = _("Close, but rounded too much. Give more digits. You lose no marks.");
    return { isSame: false, prompt };
  }
  /** @type {Tree[]} */
  const trees = entry.trees.map((tree) => ["negative", tree]);
  let note;
  if (squeezed(key.shape) !== squeezed(entry.shape)) {
    const [typed, wanted] = [entry, key].map(({ shape: [rows = 1, columns = 1] }) =>
      `${rows} × ${columns}`
    );
    note = _("Your answer has the size {typed}, but it should be {wanted}.", { typed, wanted });
  } else if (outcome === "undefined") {
    note = _("Your formula is not defined everywhere that the answer is. Check logs and roots.");
  } else if (compare(key, { ...entry, trees }, setting) === "same") {
    note = _("Your formula has the opposite sign.");
  }
  return { isSame: false, note };
}

/**
 * Marks a formula that stands alone. `mistakes` are the known ones that give it, by their index.
 * @param {Formula} formula
 * @param {Typed} typed
 */
export function mark(formula, typed) {
  const { isSame, prompt, note } = judge(formula, formula.key, typed);
  const known = isSame || prompt ? [] : formula.mistakes ?? [];
  const mistakes = known.filter(([, gives]) => judge(formula, gives, typed).isSame)
    .map(([index]) => index);
  return { isSame, prompt, note: mistakes.length ? undefined : note, mistakes };
}
