// A wording that a student stored may have TeX comments and %%remarks%% in it, which the site no
// longer publishes: "Find $x % ask Sam + 1$ %%hard%%" is now "Find $x + 1$".

const COMMENT = /(?<![\\\d])%/;
const FORMULA_END = /\$|\\[\])]|\\end\b/;
const MOST_READINGS = 50;

/** @param {string} text */
const unspaced = (text) => text.replace(/\s/g, "");

/**
 * What `stored` may be without its comments. It has lost its line ends, so a TeX comment is taken
 * to end wherever the text on its two sides then meets as it does in one of `published`.
 * @param {string} stored
 * @param {string[]} published
 * @returns {string[]}
 */
export function withoutComments(stored, published) {
  const known = published.map(unspaced).join("\n");
  const [head, ...rest] = stored.replace(/%%.*?%%/g, "").split(COMMENT);
  let readings = [head];
  for (const piece of rest) {
    const words = piece.split(" ");
    const closing = words.findIndex((word) => FORMULA_END.test(word));
    const tails = words.slice(0, closing < 0 ? undefined : closing + 1)
      .map((_, at) => words.slice(at));
    readings = readings.flatMap((before) =>
      tails.filter(([next]) => known.includes(unspaced(before).slice(-2) + next))
        .map((tail) => `${before} ${tail.join(" ")}`)
    ).slice(0, MOST_READINGS);
  }
  return readings;
}
