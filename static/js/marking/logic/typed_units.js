// Recognising the unit that a student types after a number.
//
//   converter("N", [[["kN"], 1000]])("kN")  →  { factor: 1000, offset: 0 }

/**
 * A number in this unit, times the factor, plus the offset, is that number in the box's unit.
 * @typedef {[spellings: string[], factor: number, offset?: number]} OtherUnit
 * @typedef {{factor: number, offset: number}} Conversion
 */

const FACTOR = /^(\D+?)(?:\^?(-?\d)|\^[({](-?\d)[)}])?$/;

/**
 * One spelling for all the ways to write a product of units. All that follows a / divides.
 * Case is kept, since mN is not MN.
 * @param {string} text
 */
function canonical(text) {
  const plain = text
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^$&")
    .replaceAll("º", "°")
    .normalize("NFKC")
    .replaceAll("−", "-")
    .replaceAll("**", "^")
    .replace(/(?:^| )per /g, "/")
    .replace(/° (?=[CF])/g, "°")
    .trim()
    .replace(/^1 ?\//, "/");
  const factors = plain.split("/").flatMap((side, index) =>
    side.trim().replace(/^\((.*)\)$/, "$1").split(/[\s*·⋅×.]+/).map((written) => {
      const [, symbol = written, power, bracketed] = FACTOR.exec(written) ?? [];
      const exponent = Number(power ?? bracketed ?? 1) * (index ? -1 : 1);
      return written || index ? `${symbol}^${exponent}` : "";
    })
  );
  return factors.filter(Boolean).sort().join(" ");
}

/**
 * A function that gives the conversion from a typed unit to the box's, if there is one.
 * @param {string} own The box's unit, which may be a label such as "students".
 * @param {OtherUnit[]} others
 * @returns {(typed: string) => Conversion | undefined}
 */
export function converter(own, others) {
  const known = new Map(
    others.flatMap(([spellings, factor, offset = 0]) =>
      spellings.map((spelling) => [canonical(spelling), { factor, offset }])
    ),
  );
  known.set(canonical(own), { factor: 1, offset: 0 });
  return (typed) => known.get(canonical(typed));
}
