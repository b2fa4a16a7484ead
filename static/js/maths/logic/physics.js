// The common commands of LaTeX's physics package: \dv[2]{y}{x} is \frac{\mathrm{d}^2 y}{\mathrm{d} x^2}.
// Its \var is left out, since a statistician who forgot to define that would get a δ.
import { next, optional, required, starred } from "./tex_arguments.js";

/** @import {Expander, Macros} from "./tex_arguments.js" */

/** @type {(left: string, inside: string, right: string) => string} */
const between = (left, inside, right) =>
  `\\mathopen{}\\mathclose{\\left${left} ${inside}\\right${right}}`;

/** @type {(left: string, right: string, count?: number) => (expander: Expander) => string} */
const bracketed = (left, right, count = 1) => (expander) => {
  starred(expander);
  return between(left, Array.from({ length: count }, () => required(expander)).join(","), right);
};

/** @param {Expander} expander */
function inOwnBrackets(expander, wrap = (/** @type {string} */ inside) => inside) {
  for (const [open, close] of ["()", "[]", "||"]) {
    const inside = optional(expander, open, close);
    if (inside !== null) return between(open, wrap(inside), close);
  }
  return null;
}

/** @type {(sign: string) => (expander: Expander) => string} */
const derivative = (sign) => (expander) => {
  const isFlat = starred(expander);
  const order = optional(expander);
  const first = required(expander);
  const second = optional(expander, "{");
  const third = second !== null && sign === "\\partial" ? optional(expander, "{") : null;
  const power = order ? `^{${order}}` : "";
  const above = `${sign}${third ? "^2" : power} ${second === null ? "" : first}`;
  const below = `${sign} ${second ?? first}${third ? `\\,${sign} ${third}` : power}`;
  return isFlat ? `{${above}/${below}}` : `\\frac{${above}}{${below}}`;
};

/** @type {(make: (one: string, other: string | null) => string) => (expander: Expander) => string} */
const oneOrTwo = (make) => (expander) => {
  starred(expander);
  return make(required(expander), optional(expander, "{"));
};

/** @param {string[]} parts */
const inAngles = (...parts) => between("\\langle", parts.join("\\middle|"), "\\rangle");
/** @type {(inside: string) => string} */
const matrix = (inside) => `\\begin{matrix}${inside}\\end{matrix}`;

/** @type {(accent: string) => (expander: Expander) => string} */
const vector = (accent) => (expander) =>
  `${accent}{${starred(expander) ? "\\boldsymbol" : "\\mathbf"}{${required(expander)}}}`;

/** KaTeX's own takes one argument, with the bar inside. */
export const braket = oneOrTwo((one, other) =>
  other === null ? `\\mathinner{\\langle{${one}}\\rangle}` : inAngles(one, other)
);

/** @param {Expander} expander */
export const quantity = (expander) =>
  inOwnBrackets(expander) ?? between("\\{", required(expander), "\\}");

const WORDS =
  "if then else otherwise unless given using assume since let for all even odd integer and or as in";

/** @type {Macros} */
export const PHYSICS = {
  "\\quantity": quantity,
  "\\pqty": bracketed("(", ")"),
  "\\bqty": bracketed("[", "]"),
  "\\Bqty": bracketed("\\{", "\\}"),
  "\\vqty": "\\abs",
  "\\abs": bracketed("|", "|"),
  "\\absolutevalue": "\\abs",
  "\\norm": bracketed("\\|", "\\|"),
  "\\eval": (expander) => {
    const left = ["(", "["].includes(next(expander)) ? next(expander) : ".";
    return `\\left${left}${
      left === "." ? required(expander) : optional(expander, left, "|")
    }\\right|`;
  },
  "\\evaluated": "\\eval",
  "\\order": "\\mathcal{O}\\pqty",
  "\\comm": bracketed("[", "]", 2),
  "\\commutator": "\\comm",
  "\\acomm": bracketed("\\{", "\\}", 2),
  "\\anticommutator": "\\acomm",
  "\\pb": "\\acomm",
  "\\vb": vector(""),
  "\\va": vector("\\vec"),
  "\\vu": vector("\\hat"),
  "\\vdot": "\\boldsymbol{\\cdot}",
  "\\dotproduct": "\\vdot",
  "\\cross": "\\boldsymbol{\\times}",
  "\\cp": "\\cross",
  "\\crossproduct": "\\cross",
  "\\grad": "\\boldsymbol{\\nabla}",
  "\\gradient": "\\grad",
  "\\divergence": "\\grad\\vdot",
  // Nothing is divided by a vector.
  "\\div": (expander) => {
    const group = optional(expander, "{");
    const isVector = /^\\v[abu]\b/.test(group ?? next(expander));
    return `${isVector ? "\\divergence" : "÷"}${group === null ? "" : `{${group}}`}`;
  },
  "\\curl": "\\grad\\cross",
  "\\laplacian": "\\nabla^2",
  "\\dd": (expander) => {
    const order = optional(expander);
    return `\\mathop{}\\!\\mathrm{d}${order ? `^{${order}}` : ""}`;
  },
  "\\differential": "\\dd",
  "\\dv": derivative("\\mathrm{d}"),
  "\\derivative": "\\dv",
  "\\pdv": derivative("\\partial"),
  "\\partialderivative": "\\pdv",
  "\\fdv": derivative("\\delta"),
  "\\ip": oneOrTwo((one, other) => inAngles(one, other ?? one)),
  "\\innerproduct": "\\ip",
  "\\ketbra": oneOrTwo((one, other) => `\\ket{${one}}\\!\\bra{${other ?? one}}`),
  "\\dyad": "\\ketbra",
  "\\op": "\\ketbra",
  "\\outerproduct": "\\ketbra",
  "\\expval": oneOrTwo((one, state) =>
    state === null ? inAngles(one) : inAngles(state, one, state)
  ),
  "\\ev": "\\expval",
  "\\mel": (expander) => (starred(expander), inAngles(...[0, 1, 2].map(() => required(expander)))),
  "\\matrixel": "\\mel",
  "\\mqty": (expander) => inOwnBrackets(expander, matrix) ?? matrix(required(expander)),
  "\\pmqty": "\\begin{pmatrix}#1\\end{pmatrix}",
  "\\bmqty": "\\begin{bmatrix}#1\\end{bmatrix}",
  "\\vmqty": "\\begin{vmatrix}#1\\end{vmatrix}",
  "\\mdet": "\\vmqty",
  "\\qq": "\\quad\\text{#1}\\quad",
  "\\qqtext": "\\qq",
  "\\qc": ",\\quad",
  ...Object.fromEntries(WORDS.split(" ").map((word) => [`\\q${word}`, `\\qq{${word}}`])),
  ...Object.fromEntries(
    ["tr", "Tr", "rank", "erf", "Res", "sech", "csch"].map((
      name,
    ) => [`\\${name}`, `\\operatorname{${name}}`]),
  ),
  "\\trace": "\\tr",
};
