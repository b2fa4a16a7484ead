// Reading a typed number, and deciding whether it is close enough.

const LONGEST = 80;
const FRACTION = /^([+-]?\d+) ?\/ ?([+-]?\d+)$/;
const MIXED = /^[+-]?\d+ \d+ ?\/ ?\d+$/;
const PARTS = /^([+-]?)([\d.,' ]+?)(?: ?e([+-]?\d+))?$/;
// Each is the whole part, then the decimals. A comma is the point unless it groups thousands.
const NOTATIONS = [
  /^(\d*)(?:[.,](\d*))?$/,
  /^([1-9]\d{0,2}(?:[ ']\d{3})+|\d+)(?:[.,]((?:\d{3} )*\d{0,3}|\d+))?$/,
  /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$/,
];
const AMBIGUOUS = /^[1-9]\d{0,2},\d{3}$/;

const TIMES_TEN = / ?[x×*·⋅] ?10 ?(?:\^|\*\*) ?(?:([+-]?\d+)|[({]([+-]?\d+)[)}])$/;
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const DEGREES = /^(?:°|º|deg|degrees?)$/;

// Only full-width forms are folded: NFKC would also turn 10² into 102.
function tidy(text) {
  return text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u200b-\u200f\u2060]/g, "")
    .replace(/[‐-—−﹣]/g, "-")
    .replace(/’/g, "'")
    .replace(/⁄/g, "/")
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, (power) => `^${[...power].map(lower).join("")}`)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^([+-]) /, "$1");
}

function lower(raised) {
  return "0123456789-"[RAISED.indexOf(raised)];
}

function decimal(text) {
  const [, sign, digits, exponent = "0"] = PARTS.exec(text) ?? [];
  if (!/\d/.test(digits ?? "")) return null;
  if (AMBIGUOUS.test(digits)) {
    const [point, whole] = [".", ""].map((mark) => text.replace(",", mark));
    // Where the comma is the decimal mark, a phone's keypad has no point to type.
    const comma = text.replace(digits, `${digits}0`);
    return { prompt: `Is that ${point} or ${whole}? Type it so, or as ${comma} for the first.` };
  }
  const found = NOTATIONS.map((notation) => notation.exec(digits)).find(Boolean);
  if (!found) return null;
  const [whole, decimals] = [found[1], found[2] ?? ""].map((part) => part.replace(/\D/g, ""));
  return { value: Number(`${sign}0${whole}.${decimals}0e${exponent}`) };
}

function parse(text) {
  if (text === "") return { prompt: "Type a number." };
  if (text.length > LONGEST) return { prompt: "That is too long. Type one number." };
  if (MIXED.test(text)) return { prompt: "Type one fraction, such as 3/2, or a decimal." };
  const fraction = FRACTION.exec(text);
  if (fraction) {
    if (Number(fraction[2]) === 0) return { prompt: "A fraction cannot have 0 underneath." };
    return { value: fraction[1] / fraction[2] };
  }
  const number = decimal(text.replace(TIMES_TEN, "e$1$2"));
  if (number) return number;
  if (/\d ?%$/.test(text)) return { prompt: "Leave out the % sign: for 25%, type 0.25." };
  if (/[\d)] ?[-+*/×÷^(x] ?[\d(.-]/.test(text)) {
    return { prompt: "Work it out first: a box takes one number, such as 0.25, 1/4 or 1e-3." };
  }
  return { prompt: "That is not a number. Type one such as 0.25, −3 or 2/3." };
}

/** `{value}`, or `{prompt}` saying how to retype. The box's own `unit` may follow the number. */
export function read(typed, { unit = "", whole = false } = {}) {
  const [text, suffix] = [tidy(typed), tidy(unit)];
  const spellings = DEGREES.test(suffix)
    ? ["°", "º", "deg", "degrees"]
    : [suffix, suffix.replaceAll("^", "")];
  const ending = spellings.find((spelling) => spelling && text.endsWith(spelling));
  const bare = ending ? text.slice(0, -ending.length).trim() : text;
  const number = parse(bare.toLowerCase());
  if (number.prompt) return number;
  if (!Number.isFinite(number.value)) return { prompt: "That number is too large." };
  if (whole && !Number.isInteger(number.value)) return { prompt: "Type a whole number." };
  return number;
}

/** The ends count, so the slack covers what binary floats do to them. */
export function within(value, target, tolerance) {
  const slack = tolerance * 1e-9 + Math.abs(target) * 1e-15;
  return Number.isFinite(target) && Math.abs(value - target) <= tolerance + slack;
}

/**
 * For `typed`, which reads as `value` and would be marked wrong: a prompt for more digits, if it
 * is one of `targets` rounded too far. A lone whole digit is as likely to be a guess.
 */
export function tooRough(typed, value, targets) {
  const text = tidy(typed);
  if (!value || FRACTION.test(text)) return undefined;
  const digits = /[1-9][\d.,' ]*/.exec(text)[0].replace(/\D/g, "");
  const size = Math.abs(value);
  const rough = targets.some((target) => {
    // The zeros of 7700 may be rounding, but not where the answer is a count.
    const padded = digits === String(size) && !Number.isInteger(target);
    const figures = (padded ? digits.replace(/0+$/, "") : digits).length;
    const unit = 10 ** (Math.floor(Math.log10(size)) + 1 - figures);
    return (figures > 1 || size < 1) && within(value, target, unit / 2);
  });
  return rough ? "Close, but rounded too far. Give more digits: this costs nothing." : undefined;
}

/** What a box holds after its ± key. */
export function negate(typed) {
  const text = tidy(typed);
  return text.startsWith("-") ? text.slice(1) : `−${text.replace(/^\+/, "")}`;
}
