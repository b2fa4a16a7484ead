// Reads a command's arguments from KaTeX, for commands whose form varies.

/**
 * @typedef {{text: string}} Token
 * @typedef {object} Expander
 * @property {() => Token} future
 * @property {() => Token} popToken
 * @property {() => void} consumeSpaces
 * @property {(count: number) => Token[][]} consumeArgs Each argument's tokens are in reverse.
 * @typedef {Record<string, string | ((expander: Expander) => string)>} Macros
 */

/** @param {Token[]} tokens */
const written = (tokens) =>
  tokens.map(({ text }) => /^\\[a-z@]/i.test(text) ? `${text} ` : text).join("");

/** @param {Expander} expander */
export function next(expander) {
  expander.consumeSpaces();
  return expander.future().text;
}

/** @param {Expander} expander */
export const required = (expander) => written(expander.consumeArgs(1)[0].reverse());

/** @param {Expander} expander */
export const starred = (expander) => next(expander) === "*" && !!expander.popToken();

/**
 * What stands between `open` and `close`, or null if `open` is not next.
 * @param {Expander} expander
 */
export function optional(expander, open = "[", close = "]") {
  if (next(expander) !== open) return null;
  if (open === "{") return required(expander);
  expander.popToken();
  const tokens = [];
  for (let depth = 1;;) {
    const token = expander.popToken();
    if (token.text === "EOF") throw new katex.ParseError(`Expected '${close}'`);
    depth += token.text === close ? -1 : Number(token.text === open);
    if (!depth) return written(tokens);
    tokens.push(token);
  }
}
