// Puts together a variant that render/problems/packed_variants.py took apart.
//
//   html({ templates: [["2 + ", ""]], variants: [[[[0, 1]], "3"]] }, 1)  →  "2 + 3"

/**
 * @typedef {object} Packed
 * @property {string[][]} templates The text between the gaps.
 * @property {[ranges: number[][], numbers: string][]} variants
 */

/**
 * @param {Packed} packed
 * @param {number} number Counted from 1.
 */
export function html({ templates, variants }, number) {
  const [ranges, numbers] = variants[number - 1];
  const gaps = numbers.split(" ").values();
  return ranges
    .flatMap(([start, end]) => templates.slice(start, end))
    .map((template) => template.reduce((filled, text) => filled + gaps.next().value + text))
    .join("<");
}
