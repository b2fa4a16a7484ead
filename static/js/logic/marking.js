// Marking entries by walking a worksheet's cells. Nothing here knows a kind of problem.
//
// A scheme (see render/marking.py) has `inputs` by name, `cells` as [name, tree] in the order of
// working, and `answers` by name. A tree is a number, a cell's name, or [operation, ...trees].
"use strict";

revsite.marking = (() => {
  // Ways of carrying numbers from line to line, none of them a mistake: as typed or as they
  // stand on the calculator, and with the lines that were not typed rounded or not.
  const HABITS = [{ calculator: true }, {}, { rounds: "asked" }, { rounds: "all" }];
  // A mix of habits lands between their results. A wider gap than this is two branches instead.
  const UNITS_OF_DRIFT = 5;

  function evaluate(tree, values) {
    if (typeof tree === "number") return tree;
    if (typeof tree === "string") return values.get(tree);
    const operands = tree.slice(1).map((operand) => evaluate(operand, values));
    return operands.every(Number.isFinite) ? revsite.operations[tree[0]](...operands) : NaN;
  }

  function names(tree) {
    if (Array.isArray(tree)) return tree.slice(1).flatMap(names);
    return typeof tree === "string" ? [tree] : [];
  }

  /** An asked cell's `exact` value, the value on the `rounded` route, and its `places`. */
  function answer(scheme, name) {
    if (!Object.hasOwn(scheme.answers, name)) return null;
    const [exact, rounded = exact, places = scheme.places] = scheme.answers[name];
    return { exact, rounded, places };
  }

  function round(value, places) {
    const scale = 10 ** places;
    return Math.sign(value) * Math.round(Math.abs(value) * scale + 1e-9) / scale;
  }

  function near(value, targets, places) {
    const unit = 10 ** -places;
    const [low, high] = [Math.min(...targets), Math.max(...targets)];
    if (high - low <= UNITS_OF_DRIFT * unit && low <= value && value <= high) return true;
    return targets.some((target) => revsite.numbers.within(value, target, unit / 2));
  }

  /** What each cell comes to from the `entries` before it, with some cells `replaced`. */
  function follow(scheme, entries, habit = {}, replaced = {}) {
    const values = new Map(Object.entries(scheme.inputs));
    const results = new Map();
    for (const [name, tree] of scheme.cells) {
      const result = evaluate(Object.hasOwn(replaced, name) ? replaced[name] : tree, values);
      const asked = answer(scheme, name);
      const places = asked?.places ?? scheme.places;
      let carried = result;
      if (entries.has(name)) {
        const entry = entries.get(name);
        if (!habit.calculator || !near(entry, [result], places)) carried = entry;
      } else if (habit.rounds === "all" || (habit.rounds && asked)) {
        // Nobody rounds a small number away altogether and then works with it.
        carried = round(result, places) || result;
      }
      results.set(name, result);
      values.set(name, carried);
    }
    return results;
  }

  /** A test of whether a cell's entry follows, by some habit, from any of the `workings`. */
  function follower(scheme, entries, workings, replaced) {
    const routes = workings.map((working) =>
      HABITS.map((habit) => follow(scheme, working, habit, replaced))
    );
    return (name) =>
      routes.some((results) => {
        const targets = results.map((result) => result.get(name));
        return near(entries.get(name), targets, answer(scheme, name).places);
      });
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
  function verdicts(scheme, entries, shown = []) {
    const follows = follower(scheme, entries, workings(scheme, entries, shown));
    const afterSlip = new Set();
    const marked = new Map();
    for (const [name, tree] of scheme.cells) {
      let slipped = names(tree).some((operand) => afterSlip.has(operand));
      if (entries.has(name)) {
        const { exact, rounded, places } = answer(scheme, name);
        let verdict = "wrong";
        if (near(entries.get(name), [exact, rounded], places)) verdict = "right";
        else if (follows(name)) verdict = slipped ? "sound" : "right";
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
  function mistakes(scheme, entries, shown, groups) {
    if (groups.length === 0) return [];
    const tried = workings(scheme, entries, shown);
    const tests = scheme.mistakes.map((replaced) => follower(scheme, entries, tried, replaced));
    return groups.map((group) => [...tests.keys()].filter((index) => group.every(tests[index])));
  }

  return { answer, follow, mistakes, names, round, verdicts };
})();
