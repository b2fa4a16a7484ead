// Marking entries by walking a worksheet's cells. Nothing here knows a kind of problem.
//
// A scheme (see render/marking.py) has `inputs` by name, `cells` as [name, tree] in the order of
// working, and `answers` by name. A tree is a number, a cell's name, or [operation, ...trees].
import "operations";
import * as typedNumbers from "../../marking/logic/typed_numbers.js";

// Ways of carrying numbers from line to line, none of them a mistake: as typed or as they
// stand on the calculator, and with the lines that were not typed rounded or not.
const HABITS = [{ calculator: true }, {}, { rounds: "asked" }, { rounds: "all" }];
// A mix of habits lands in a range. One of more units than this says nothing, and is not used.
const WIDEST = 10;

function evaluate(tree, values) {
  if (typeof tree === "string") return values.get(tree);
  // JSON has only null for a value that does not exist.
  if (!Array.isArray(tree)) return tree ?? NaN;
  return revsite.operations[tree[0]](...tree.slice(1).map((each) => evaluate(each, values)));
}

export function names(tree) {
  if (Array.isArray(tree)) return tree.slice(1).flatMap(names);
  return typeof tree === "string" ? [tree] : [];
}

/** An asked cell's `exact` value, the value on the `rounded` route, and its `places`. */
export function answer(scheme, name) {
  if (!Object.hasOwn(scheme.answers, name)) return null;
  const [exact, rounded = exact, places = scheme.places] = scheme.answers[name];
  return { exact, rounded, places };
}

/**
 * The places to which `value` is wanted in a cell. Where significant figures were asked for, a
 * slip may have moved the value to where the usual places serve, and then either will do,
 * unless the whole scheme is in `significant` figures.
 */
function placesFor(scheme, name, value) {
  const { places } = answer(scheme, name) ?? scheme;
  if ((places === scheme.places && !scheme.significant) || !value) return places;
  const figures = scheme.figures - 1 - Math.floor(Math.log10(Math.abs(value)));
  if (scheme.significant) return figures;
  return round(value, scheme.places) ? Math.min(figures, scheme.places) : figures;
}

export function round(value, places) {
  const scale = 10 ** places;
  return Math.sign(value) * Math.round(Math.abs(value) * scale + 1e-9) / scale;
}

// Nobody rounds a small number away altogether and then works with it.
const carry = (value, places) => round(value, places) || value;
const near = (value, target, places) => typedNumbers.within(value, target, 10 ** -places / 2);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** What each cell comes to from the `entries` before it, with some cells `replaced`. */
export function follow(scheme, entries, habit = {}, replaced = {}) {
  const values = new Map(Object.entries(scheme.inputs));
  const results = new Map();
  for (const [name, tree] of scheme.cells) {
    const result = evaluate(Object.hasOwn(replaced, name) ? replaced[name] : tree, values);
    const places = placesFor(scheme, name, result);
    let carried = result;
    if (entries.has(name)) {
      const entry = entries.get(name);
      if (!habit.calculator || !near(entry, result, places)) carried = entry;
    } else if (habit.rounds === "all" || (habit.rounds && answer(scheme, name))) {
      carried = carry(result, places);
    }
    results.set(name, result);
    values.set(name, carried);
  }
  return results;
}

/** The range of `tree`, to first order, when each cell in `ranges` may be anywhere in its own. */
function spread(tree, middles, ranges) {
  const centre = evaluate(tree, middles);
  let [low, high] = [centre, centre];
  for (const name of new Set(names(tree).filter((operand) => ranges.has(operand)))) {
    const middle = middles.get(name);
    const shifts = ranges.get(name).map((end) => evaluate(tree, middles.set(name, end)) - centre);
    middles.set(name, middle);
    low += Math.min(0, ...shifts);
    high += Math.max(0, ...shifts);
  }
  return [low, high];
}

/** Like `follow`, but the range of results when each number may have been rounded or not. */
function followLoosely(scheme, entries, replaced = {}) {
  const middles = new Map(Object.entries(scheme.inputs));
  const ranges = new Map();
  const results = new Map();
  for (const [name, tree] of scheme.cells) {
    const range = spread(Object.hasOwn(replaced, name) ? replaced[name] : tree, middles, ranges);
    const places = placesFor(scheme, name, range[0]);
    let carried = [...range, ...range.map((end) => carry(end, places))];
    if (entries.has(name)) {
      const [entry, half] = [entries.get(name), 10 ** -places / 2];
      const unrounded = range.map((end) => clamp(end, entry - half, entry + half));
      carried = near(entry, clamp(entry, ...range), places) ? [entry, ...unrounded] : [entry];
    }
    const [low, high] = [Math.min(...carried), Math.max(...carried)];
    if (low < high) ranges.set(name, [low, high]);
    middles.set(name, (low + high) / 2);
    results.set(name, range);
  }
  return results;
}

/** A test of whether a cell's entry follows, however rounded, from any of the `workings`. */
function follower(scheme, entries, workings, replaced) {
  const loose = workings.map((working) => followLoosely(scheme, working, replaced));
  const routes = workings.flatMap((working) =>
    HABITS.map((habit) => follow(scheme, working, habit, replaced))
  );
  return (name) => {
    const entry = entries.get(name);
    const { places } = answer(scheme, name);
    const unit = 10 ** -(scheme.significant ? places : Math.min(scheme.places, places));
    const nearest = loose.map((ranges) => ranges.get(name))
      .filter(([low, high]) => high - low <= WIDEST * unit)
      .map((range) => clamp(entry, ...range));
    return [...nearest, ...routes.map((results) => results.get(name))]
      .some((target) => near(entry, target, placesFor(scheme, name, target)));
  };
}

/** A student who has been shown an answer may go on from it, or from their own. */
function workings(scheme, entries, shown) {
  if (shown.length === 0) return [entries];
  const corrected = new Map(entries);
  for (const name of shown) {
    const { exact, places } = answer(scheme, name);
    corrected.set(name, round(exact, places));
  }
  return [entries, corrected];
}

/**
 * "right", "sound" or "wrong" for each of `entries`, a Map from asked cells to numbers.
 * `shown` lists the asked cells whose answers the student has seen.
 */
export function verdicts(scheme, entries, shown = []) {
  const follows = follower(scheme, entries, workings(scheme, entries, shown));
  const afterSlip = new Set();
  const marked = new Map();
  for (const [name, tree] of scheme.cells) {
    let slipped = names(tree).some((operand) => afterSlip.has(operand));
    if (entries.has(name)) {
      const { exact, rounded, places } = answer(scheme, name);
      let verdict = "wrong";
      if ([exact, rounded].some((target) => near(entries.get(name), target, places))) {
        verdict = "right";
      } else if (follows(name)) verdict = slipped ? "sound" : "right";
      marked.set(name, verdict);
      slipped = verdict !== "right";
    }
    if (slipped) afterSlip.add(name);
  }
  return marked;
}

/**
 * For each group of cells that make one answer, the indexes of the known mistakes that explain
 * it. A mistake must give every entry of the group: half a transposed shape is not one.
 */
export function mistakes(scheme, entries, shown, groups) {
  if (groups.length === 0) return [];
  const tried = workings(scheme, entries, shown);
  const tests = scheme.mistakes.map((replaced) => follower(scheme, entries, tried, replaced));
  return groups.map((group) => [...tests.keys()].filter((index) => group.every(tests[index])));
}
