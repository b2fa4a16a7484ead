// Prepares a page for paper, where nothing can be unfolded or scrolled.
import { findAll } from "../dom.js";

// Anything narrower fits even a small sheet.
const WIDE_EMS = 22;
// For borders, and for indents that paper has and a phone has not.
const SPARE_REMS = 3;
const EQUATION_NUMBER_EMS = 5;

/** @param {Element} element */
const fontSize = (element) => parseFloat(getComputedStyle(element).fontSize);

/**
 * The pixels that the boxes around an element take from the page's width.
 * @param {Element | null} box
 * @returns {number}
 */
function indents(box) {
  if (!box || box.matches("main")) return 0;
  const { paddingLeft, paddingRight } = getComputedStyle(box);
  return parseFloat(paddingLeft) + parseFloat(paddingRight) + indents(box.parentElement);
}

/** @param {HTMLElement} formula It can wrap only between its children. */
function narrowestFormula(formula) {
  const widest = Math.max(...findAll(formula, ":scope > *").map((piece) => piece.offsetWidth));
  return widest / fontSize(formula) +
    (formula.querySelector(".katex-tag") ? EQUATION_NUMBER_EMS : 0);
}

/** @param {HTMLElement[]} tables */
function narrowestTables(tables) {
  for (const table of tables) table.classList.add("narrowest");
  const ems = tables.map((table) => table.offsetWidth / fontSize(table));
  for (const table of tables) table.classList.remove("narrowest");
  return ems;
}

/**
 * Tells site/print.css how narrow each wide formula and table can wrap, so that it can shrink
 * their type to fit the sheet. The sheet's width is not known here.
 * @param {ParentNode} within
 */
export function fitToPaper(within) {
  const tables = findAll(within, "table:not(table *, .sr-only *)");
  const formulas = findAll(within, ".katex-html:not(table *)");
  const ems = [...narrowestTables(tables), ...formulas.map(narrowestFormula)];
  const rem = fontSize(document.documentElement);
  const wide = [...tables, ...formulas].flatMap((element, index) => {
    if (ems[index] < WIDE_EMS) return [];
    const size = index < tables.length ? `${fontSize(element) / rem}rem` : "1em";
    const room = `100vw - ${indents(element.parentElement) / rem + SPARE_REMS}rem`;
    return [{ element, fitted: `min(${size}, (${room}) / ${ems[index]})` }];
  });
  for (const { element, fitted } of wide) {
    element.classList.add("fit-paper");
    element.style.setProperty("--fitted-size", fitted);
  }
}

/** @type {HTMLDetailsElement[]} */
let unfolded = [];

addEventListener("beforeprint", () => {
  unfolded = findAll(document, ".page details:not([open])");
  for (const fold of unfolded) fold.open = true;
  fitToPaper(document);
});
addEventListener("afterprint", () => unfolded.forEach((fold) => fold.open = false));
