// Probability distributions, for following a student's own numbers. The solver's versions, with the
// same names, are in solver/operations/distribution_functions.py.
//
//   functions.t_cdf(-1.75, 24)  →  0.04645…
//
// jStat's own distributions find an upper tail as one minus the lower, and its quantiles stop at a
// few digits. So only its gamma and beta functions are used, and each tail is found by itself.
import "jstat";

/**
 * @typedef {[lower: number, upper: number]} Tails P(X ≤ x) and P(X > x).
 * @typedef {object} Distribution
 * @property {(...parameters: number[]) => boolean} allows
 * @property {(x: number, ...parameters: number[]) => Tails} tails
 * @property {(x: number, ...parameters: number[]) => number} density
 * @property {boolean} [discrete]
 */

// Below this, one minus the lower tail has too few digits, and the asymptotic series has enough.
const FAR_TAIL = 1e-8;
// Probabilities that agree this closely are equal, as P(X ≤ 2) and 1/2 are for five coins.
const TIE = 1e-8;
const HALVINGS = 100;

/** @type {Tails} */
const BELOW_ALL = [0, 1];

/** @type {(tails: Tails) => Tails} */
const swapped = ([lower, upper]) => [upper, lower];

/** @type {(base: number, exponent: number) => number} */
const logPower = (base, exponent) => exponent && exponent * Math.log(base);

/** @type {(x: number, a: number) => number} */
const gammaDensity = (x, a) => Math.exp(logPower(x, a - 1) - x - jStat.gammaln(a));

/** @type {(x: number, a: number) => Tails} */
function gammaTails(x, a) {
  if (x <= 0) return BELOW_ALL;
  const lower = jStat.lowRegGamma(a, x);
  if (1 - lower > FAR_TAIL) return [lower, 1 - lower];
  let sum = 0;
  for (let k = 1, term = 1; Math.abs(term) > 1e-17 && k < a + x; term *= (a - k++) / x) sum += term;
  return [lower, gammaDensity(x, a) * sum];
}

/**
 * The incomplete beta function. jStat's stops too soon near the middle of a narrow distribution,
 * so the first terms of its series are added here, and jStat is left with only a tail.
 * @type {(x: number, a: number, b: number) => number}
 */
function beta(x, a, b) {
  if (x <= 0 || x >= 1) return x;
  const terms = Math.ceil(8 * Math.sqrt(a + b));
  let term = Math.exp(a * Math.log(x) + b * Math.log1p(-x) - jStat.betaln(a, b)) / a;
  if (term === 0) return jStat.ibeta(x, a, b);
  let sum = 0;
  for (let k = 0; k < terms; k++) {
    sum += term;
    term *= x * (a + b + k) / (a + k + 1);
  }
  return sum + jStat.ibeta(x, a + terms, b);
}

/**
 * The tails of a beta distribution at the point u / (u + v).
 * @type {(u: number, v: number, a: number, b: number) => Tails}
 */
const betaTails = (u, v, a, b) => [beta(u / (u + v), a, b), beta(v / (u + v), b, a)];

/**
 * The tails at x of a distribution that is symmetric about 0, from those of its square.
 * @type {(x: number, ofSquare: Tails) => Tails}
 */
function symmetric(x, [, beyond]) {
  return x < 0 ? [beyond / 2, 1 - beyond / 2] : [1 - beyond / 2, beyond / 2];
}

/** @type {(...sizes: number[]) => boolean} */
const areSizes = (...sizes) => sizes.every((size) => size > 0 && size <= 1e6);

/** @type {Record<string, Distribution>} */
const DISTRIBUTIONS = {
  normal: {
    allows: (_mean, sd = 1) => sd > 0,
    tails: (x, mean = 0, sd = 1) =>
      symmetric(x - mean, gammaTails(((x - mean) / sd) ** 2 / 2, 0.5)),
    density: (x, mean = 0, sd = 1) =>
      Math.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * Math.sqrt(2 * Math.PI)),
  },
  t: {
    allows: areSizes,
    tails: (x, df) => symmetric(x, betaTails(x * x, df, 0.5, df / 2)),
    density: (x, df) =>
      Math.exp(-(df + 1) / 2 * Math.log1p(x * x / df) - jStat.betaln(0.5, df / 2)) / Math.sqrt(df),
  },
  chi2: {
    allows: areSizes,
    tails: (x, df) => gammaTails(x / 2, df / 2),
    density: (x, df) => x < 0 ? 0 : gammaDensity(x / 2, df / 2) / 2,
  },
  f: {
    allows: areSizes,
    tails: (x, df1, df2) => x > 0 ? betaTails(df1 * x, df2, df1 / 2, df2 / 2) : BELOW_ALL,
    density(x, df1, df2) {
      const ratio = df1 * x / df2;
      const shape = logPower(ratio, df1 / 2 - 1) - (df1 + df2) / 2 * Math.log1p(ratio);
      return x < 0 ? 0 : Math.exp(shape - jStat.betaln(df1 / 2, df2 / 2)) * df1 / df2;
    },
  },
  exponential: {
    allows: (rate) => rate > 0,
    tails: (x, rate) => x > 0 ? [-Math.expm1(-rate * x), Math.exp(-rate * x)] : BELOW_ALL,
    density: (x, rate) => x < 0 ? 0 : rate * Math.exp(-rate * x),
  },
  binomial: {
    discrete: true,
    allows: (n, p) => Number.isInteger(n) && areSizes(n + 1) && p >= 0 && p <= 1,
    tails: (k, n, p) =>
      k < 0 ? BELOW_ALL : k >= n ? swapped(BELOW_ALL) : betaTails(1 - p, p, n - k, k + 1),
    density: (k, n, p) =>
      k < 0 || k > n
        ? 0
        : Math.exp(jStat.combinationln(n, k) + logPower(p, k) + logPower(1 - p, n - k)),
  },
  poisson: {
    discrete: true,
    allows: areSizes,
    tails: (k, mean) => k < 0 ? BELOW_ALL : swapped(gammaTails(mean, k + 1)),
    density: (k, mean) => k < 0 ? 0 : gammaDensity(mean, k + 1),
  },
  geometric: {
    discrete: true,
    allows: (p) => p > 0 && p <= 1,
    tails: (k, p) => k < 1 ? BELOW_ALL : [-Math.expm1(k * Math.log1p(-p)), (1 - p) ** k],
    density: (k, p) => k < 1 ? 0 : p * (1 - p) ** (k - 1),
  },
};

/**
 * The smallest x with P(X ≤ x) ≥ q, by bisection on whichever tail is the smaller.
 * @param {number} q
 * @param {(x: number) => Tails} tails
 * @param {boolean} [discrete]
 */
function quantile(q, tails, discrete) {
  if (!(q > 0 && q < 1)) return NaN;
  const slack = discrete ? TIE : 0;
  /** @type {(x: number) => boolean} */
  const reaches = (x) =>
    q <= 0.5 ? tails(x)[0] >= q * (1 - slack) : tails(x)[1] <= (1 - q) * (1 + slack);
  let [low, high] = [-1, 1];
  while (low > -1e150 && reaches(low)) low *= 2;
  while (high < 1e150 && !reaches(high)) high *= 2;
  // Halvings count only once 0 is outside the range, so that a tiny quantile gets all its digits.
  for (let left = HALVINGS; left > 0 && high - low > 1e-300; left -= Number(low > 0 || high < 0)) {
    const middle = (low + high) / 2;
    if (reaches(middle)) high = middle;
    else low = middle;
  }
  return discrete ? Math.round(high) : high;
}

/**
 * By name. Each gives NaN for arguments that the solver would refuse.
 * @type {Record<string, (...operands: number[]) => number>}
 */
export const functions = {};

for (const [family, { allows, tails, density, discrete }] of Object.entries(DISTRIBUTIONS)) {
  /** @type {(x: number, parameters: number[]) => Tails} */
  const at = (x, parameters) => tails(discrete ? Math.floor(x) : x, ...parameters);
  /** @type {Record<string, (x: number, parameters: number[]) => number>} */
  const members = {
    [discrete ? "pmf" : "pdf"]: (x, parameters) =>
      discrete && !Number.isInteger(x) ? NaN : density(x, ...parameters),
    cdf: (x, parameters) => at(x, parameters)[0],
    sf: (x, parameters) => at(x, parameters)[1],
    quantile: (q, parameters) => quantile(q, (x) => at(x, parameters), discrete),
  };
  for (const [ending, member] of Object.entries(members)) {
    functions[`${family}_${ending}`] = (x, ...parameters) =>
      [x, ...parameters].every(Number.isFinite) && allows(...parameters)
        ? member(x, parameters)
        : NaN;
  }
}
