// Typeset maths as a line of text. Browsers leave MathML out of a control's accessible name.
//
//   "Find $\frac{a+b}{x^2}$"  →  "Find (a+b)/(x^2)"

const UNSPOKEN = ".katex-html, annotation, [hidden], svg";
/** @type {Record<string, string[]>} */
const JOINERS = { mfrac: ["/"], msup: ["^"], msub: ["_"], msubsup: ["_", "^"] };

/** @param {string} text */
const grouped = (text) => /^[\p{L}\p{N}.]*$/u.test(text) ? text : `(${text})`;

/**
 * @param {Node} node
 * @returns {string}
 */
function read(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches(UNSPOKEN)) return "";
  const parts = [...node.childNodes].map(read);
  const joiners = JOINERS[node.localName];
  if (joiners) return parts.map((part, at) => (joiners[at - 1] ?? "") + grouped(part)).join("");
  if (node.matches("msqrt")) return `√${grouped(parts.join(""))}`;
  if (node.matches("mtable, mtr")) return parts.join(node.matches("mtr") ? ", " : "; ");
  return (node.getAttribute("alt") ?? parts.join("")) + (node.matches("p, li, td") ? " " : "");
}

/** @param {Element} element */
export const spoken = (element) => read(element).replace(/\s+/g, " ").trim();
