// Random choices that a seed fixes.

/** @typedef {string | number} Seed */

/**
 * A function that gives numbers from 0 up to 1. FNV-1a spreads the seed, and each draw is
 * MurmurHash3's finaliser on a counter.
 * @param {Seed} seed
 */
export function random(seed) {
  let state = 0x811c9dc5;
  for (const letter of String(seed)) {
    state = Math.imul(state ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  }
  return () => {
    let bits = state = (state + 0x9e3779b9) | 0;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/**
 * Each member's rank depends on its own name only, so neither the order of `list` nor an added
 * member disturbs the rest.
 * @template T
 * @param {T[]} list
 * @param {Seed} seed
 * @param {(member: T) => unknown} [name]
 */
export function shuffled(list, seed, name = String) {
  return list.map((member) => ({ rank: random(`${seed}/${name(member)}`)(), member }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ member }) => member);
}

/**
 * Nothing crosses a pinned option, so "All of the above" keeps its meaning wherever it stands.
 * @template {{key: string, pinned: boolean}} T
 * @param {T[]} list
 * @param {Seed} seed
 */
export function options(list, seed) {
  /** @type {T[][]} */
  const runs = [[]];
  for (const option of list) {
    if (option.pinned) runs.push([option], []);
    else runs[runs.length - 1].push(option);
  }
  return runs.flatMap((run) => shuffled(run, seed, (option) => option.key));
}

export const freshSeed = () => Math.random().toString(36).slice(2, 8);
