// What the search knows of English: word forms, and the words of a query that say nothing.
//
//   stem("vectorizing") === stem("vectorisation")  →  "vectori"

export const STOP_WORDS = new Set(
  (
    "a about an and are as at be between by can could did do does explain for from has have how " +
    "i if in into is it its me mean means my need of on or s should so t than that the their " +
    "there these this to versus vs was we what when where which who why will with would you"
  ).split(" "),
);

/**
 * "How does softmax work?" is about softmax, and not about work.
 * @param {string} query
 */
export const subject = (query) => query.replace(/^(\s*how\b.*\S)\s+works?\W*$/i, "$1");

/**
 * Applied in turn. A lookbehind keeps a short word, such as "ring" or "rate", whole.
 * @type {[RegExp, string][]}
 */
const RULES = [
  [/(?<=..[iy])z(?=e|ing|ation)/, "s"],
  [/(?<=...)our/, "or"],
  [/(?<=matr|append)ices$/, "ix"],
  [/(?<=ind|vert)ices$/, "ex"],
  [/(?<=..[^su])s$/, ""],
  [/(?<=....)ication$/, "i"],
  [/(?<=....)(?:at(?:ion(?:al)?|ing|ed|e)|abl[ey]|ability|(?<=[st])ion(?:al)?|(?<!p)ly)$/, ""],
  [/(?<=...)(?<=[aeiouy].+)(?:([bdgmnprt])\1)?(?:ing|ed)$/, "$1"],
  [/(?<=...)e$/, ""],
  [/(?<=..[^su])s$/, ""],
  [/(?<=..)y$/, "i"],
];

/**
 * What the forms of a lower-case word have in common.
 * @param {string} word
 */
export const stem = (word) =>
  RULES.reduce((rest, [ending, replacement]) => rest.replace(ending, replacement), word);
