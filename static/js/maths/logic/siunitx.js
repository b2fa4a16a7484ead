// The common commands of LaTeX's siunitx: \qty{3e8}{\metre\per\second} is 3 × 10⁸ m s⁻¹.
import { quantity } from "./physics.js";
import { next, optional, required } from "./tex_arguments.js";

/** @import {Expander, Macros} from "./tex_arguments.js" */

/** @type {(pairs: string) => Map<string, string>} */
const table = (pairs) =>
  new Map(
    pairs.trim().split(/\s+/).map((pair) => [pair.split("=")[0], pair.split("=").at(-1) ?? ""]),
  );

const PREFIXES = table(`atto=a femto=f pico=p nano=n micro=\\text{µ} milli=m centi=c deci=d deca=da
  hecto=h kilo=k mega=M giga=G tera=T peta=P exa=E`);
const UNITS = table(
  `metre=m meter=m second=s gram=g kilogram=kg ampere=A kelvin=K mole=mol candela=cd
  becquerel=Bq coulomb=C farad=F gray=Gy hertz=Hz henry=H joule=J katal=kat lumen=lm lux=lx newton=N
  ohm=\\Omega{} pascal=Pa radian=rad siemens=S sievert=Sv steradian=sr tesla=T volt=V watt=W weber=Wb
  degreeCelsius={}^\\circ{}C celsius={}^\\circ{}C degree={}^\\circ{} arcminute=' arcsecond='' day=d hour=h
  minute=min litre=L liter=L tonne=t hectare=ha dalton=Da electronvolt=eV astronomicalunit=au bel=B
  decibel=dB neper=Np bar angstrom=\\text{Å} percent=\\% bit byte=B um=\\text{µ}m us=\\text{µ}s
  m km cm mm nm kg g mg s ms ns mol mmol A mA V mV kV W mW kW MW J kJ eV keV MeV GeV N kN Pa kPa MPa
  Hz kHz MHz GHz K L mL F pF nF dB kWh`,
);
const POWERS_BEFORE = table("square=2 cubic=3");
const POWERS_AFTER = table("squared=2 cubed=3");

/** @param {string} written */
function unit(written) {
  /** @type {{symbol: string, power: string, sign: string}[]} */
  const units = [];
  let prefix = "", power = "", sign = "";
  const pieces =
    /\\(tothe|raiseto) ?\{([^{}]*)\}|\\([A-Za-z]+) ?|[.~\s]|(?:\{[^{}]*\}|\\[^A-Za-z]|[^\\.~\s])+/g;
  for (const [piece, raising, exponent, name = ""] of written.matchAll(pieces)) {
    const last = units.at(-1);
    if (name === "per") sign = "-";
    else if (PREFIXES.has(name)) prefix += PREFIXES.get(name);
    else if (POWERS_BEFORE.has(name) || raising === "raiseto") {
      power = POWERS_BEFORE.get(name) ?? exponent;
    } else if (last && (POWERS_AFTER.has(name) || raising)) {
      last.power = POWERS_AFTER.get(name) ?? exponent;
    } else if (last && (/^[\^_/]/.test(piece) || last.symbol.endsWith("/"))) {
      last.symbol += prefix + (UNITS.get(name) ?? piece);
      prefix = "";
    } else if (!/^[.~\s]$/.test(piece)) {
      units.push({ symbol: prefix + (UNITS.get(name) ?? piece), power, sign });
      prefix = power = sign = "";
    }
  }
  const each = units.map(({ symbol, power, sign }) =>
    power || sign ? `{${symbol}}^{${sign}${power || 1}}` : symbol
  );
  return `\\mathrm{${[...each, prefix].filter(Boolean).join("\\,")}}`;
}

/** @param {string} written */
function number(written) {
  const [, digits = written, exponent] = written.match(/^(.*?)\s*[eEdD]\s*\+?(-?\d+)\s*$/) ?? [];
  const value = digits.replace("+-", "\\pm ").replaceAll(",", "{,}").replace(
    /(?<![\d.}])\d{5,}/g,
    (run) => run.replace(/\B(?=(\d{3})+$)/g, "\\,"),
  );
  if (exponent === undefined) return `{${value}}`;
  const factor = value.includes("\\pm") ? `(${value})` : value;
  return `{${factor}${/\d/.test(value) ? "\\times" : ""}10^{${exponent}}}`;
}

/** @type {(value: string, units: string) => string} */
const measure = (value, units) =>
  number(value) + (/^\\degree\s*$/.test(units) ? "" : "\\,") + unit(units);

/**
 * Options only change how siunitx lays a quantity out, or rounds it, and are passed over.
 * @type {(count: number, make: (...given: string[]) => string) => (expander: Expander) => string}
 */
const command = (count, make) => (expander) => {
  optional(expander);
  return make(...Array.from({ length: count }, () => required(expander)));
};

/** @type {Macros} */
export const SIUNITX = {
  "\\num": command(1, number),
  "\\unit": command(1, unit),
  "\\si": "\\unit",
  "\\SI": command(2, measure),
  "\\numrange": command(2, (from, to) => `${number(from)}\\text{–}${number(to)}`),
  "\\qtyrange": command(
    3,
    (from, to, units) => `${measure(from, units)}\\text{–}${measure(to, units)}`,
  ),
  "\\SIrange": "\\qtyrange",
  "\\ang": command(
    1,
    (angle) =>
      angle.split(";").map((part, at) => part && number(part) + ["^\\circ", "'", "''"][at]).join(
        "",
      ),
  ),
  // Both packages have this one. Only siunitx's takes two groups, which options may precede.
  "\\qty": (expander) => {
    const options = optional(expander);
    if (next(expander) !== "{") return options === null ? quantity(expander) : `\\bqty{${options}}`;
    const [first, second] = [required(expander), optional(expander, "{")];
    if (second !== null) return measure(first, second);
    return options === null ? `\\Bqty{${first}}` : `\\bqty{${options}}{${first}}`;
  },
};
