// One attempt at a problem: what was typed and hinted at each step, and the marks it earns.
//
// Everything follows from the attempt's `log`, so a saved log restores it. An event is
// ["check", step, texts], ["hint", step], ["show", step], ["fix", step], or
// ["hand in", {step: texts}].
import * as typedNumbers from "../../marking/logic/typed_numbers.js";
import * as followThrough from "./follow_through.js";

// One number in this many wrong steps is a guess, not a slip.
const GUESSES = 3;

/** The answers wanted at a step, in the style "steps" or "final". */
function asks(step, style) {
  return step.asks.filter((ask) => style === "steps" || ask.final);
}

export function start(scheme, style) {
  const turns = new Map();
  scheme.steps.forEach((step, index) => {
    const wanted = asks(step, style);
    const boxes = wanted.flatMap((ask) => ask.rows.flat().map((name) => ({ name, ask })));
    if (boxes.length) turns.set(index, { asks: wanted, boxes });
  });
  return { scheme, style, turns, log: [], entries: new Map(), shown: new Set() };
}

export function readBox({ ask }, text) {
  if (ask.form === "yes_no" && !text) return { prompt: "Choose yes or no." };
  return typedNumbers.read(text ?? "", { unit: ask.unit, whole: ask.form === "shape" });
}

function enter(attempt, turn, texts) {
  turn.texts = texts;
  turn.boxes.forEach((box, index) => {
    const { value } = readBox(box, texts[index]);
    if (value !== undefined) attempt.entries.set(box.name, value);
  });
}

/** For each box of a turn, what must be typed again before `texts` can be marked, if anything. */
export function prompts({ scheme, entries, shown }, turn, texts) {
  const read = turn.boxes.map((box, index) => readBox(box, texts[index]));
  if (read.some(({ prompt }) => prompt)) return read.map(({ prompt }) => prompt);
  const trial = { entries: new Map(entries) };
  enter(trial, { ...turn }, texts);
  const verdicts = followThrough.verdicts(scheme, trial.entries, [...shown]);
  const followed = followThrough.follow(scheme, trial.entries);
  return turn.boxes.map(({ name }, index) => {
    if (verdicts.get(name) !== "wrong") return undefined;
    const targets = [followThrough.answer(scheme, name).exact, followed.get(name)];
    return typedNumbers.tooRough(texts[index], read[index].value, targets);
  });
}

/** Gives each turn its `latest` marking. Only the `first` one counts for marks. */
function mark({ scheme, entries, shown }, turns) {
  const verdicts = followThrough.verdicts(scheme, entries, [...shown]);
  const wrong = [];
  for (const turn of turns) {
    const boxes = turn.boxes.map(({ name }) => verdicts.get(name) ?? "blank");
    const values = turn.boxes.map(({ name }) => entries.get(name));
    const alike = boxes.every((verdict) => verdict === boxes[0]);
    const failed = boxes.includes("wrong") || boxes.includes("blank");
    const verdict = alike ? boxes[0] : failed ? "wrong" : "sound";
    turn.latest = { verdict, boxes, values, mistakes: [] };
    turn.first ??= turn.latest;
    for (const ask of turn.asks) {
      const group = ask.rows.flat().filter((name) => entries.has(name));
      if (group.some((name) => verdicts.get(name) === "wrong")) wrong.push([turn, group]);
    }
  }
  const groups = wrong.map(([, group]) => group);
  followThrough.mistakes(scheme, entries, [...shown], groups).forEach((found, index) => {
    const { latest } = wrong[index][0];
    latest.mistakes = [...new Set([...latest.mistakes, ...found])];
  });
}

export function apply(attempt, event) {
  const [action, subject, texts] = event;
  attempt.log.push(event);
  if (action === "hand in") {
    const open = [...attempt.turns].filter(([, turn]) => !turn.first);
    for (const [index, turn] of open) enter(attempt, turn, subject[index] ?? []);
    mark(attempt, open.map(([, turn]) => turn));
    return;
  }
  const turn = attempt.turns.get(subject);
  if (action === "check") {
    enter(attempt, turn, texts);
    mark(attempt, [turn]);
  } else if (action === "hint") {
    turn.hinted = true;
  } else if (action === "fix") {
    turn.fixed = true;
  } else {
    turn.shown = true;
    turn.first ??= { verdict: "shown", boxes: [], values: [], mistakes: [] };
    for (const { name } of turn.boxes) attempt.shown.add(name);
  }
}

/** The step in hand, or undefined once every step has been answered. */
export function current(attempt) {
  return [...attempt.turns].find(([, turn]) => !turn.first)?.[0];
}

/** A test of whether a turn holds only a number that was put in boxes regardless. */
function guessed(turns) {
  const numbers = (turn, verdict) =>
    turn.first.values.filter((value, index) =>
      value !== undefined && turn.boxes[index].ask.form !== "yes_no" &&
      (!verdict || turn.first.boxes[index] === verdict)
    );
  const typed = turns.flatMap((turn) => numbers(turn));
  if (typed.length > 1 && new Set(typed).size === 1) return () => true;
  const counts = new Map();
  for (const turn of turns.filter(({ first }) => first.mistakes.length === 0)) {
    for (const value of new Set(numbers(turn, "wrong"))) {
      counts.set(value, (counts.get(value) ?? 0) + 1);
    }
  }
  return (turn) => {
    const values = numbers(turn);
    return values.length > 0 && values.every((value) => counts.get(value) >= GUESSES);
  };
}

/**
 * The outcome of a finished attempt: each step's verdict, how many were `earned`, and the known
 * mistakes. Follow-through from a guess is "guessed", and working that was left blank is
 * "implied" by right final answers.
 */
export function score(attempt) {
  const turns = [...attempt.turns.values()];
  const isGuess = guessed(turns);
  const finals = turns.flatMap(({ boxes, first }) =>
    boxes.flatMap(({ ask }, index) => ask.final ? [first.boxes[index]] : [])
  );
  const solved = finals.length > 0 && finals.every((verdict) => verdict === "right");
  const verdicts = new Map();
  const mistakes = new Set();
  for (const [index, turn] of attempt.turns) {
    let { verdict } = turn.first;
    if (verdict === "sound" && isGuess(turn)) verdict = "guessed";
    if (solved && turn.first.boxes.includes("blank") && !turn.first.boxes.includes("wrong")) {
      verdict = "implied";
    }
    verdicts.set(index, verdict);
    if (turns.length < GUESSES || !isGuess(turn)) {
      turn.first.mistakes.forEach((mistake) => mistakes.add(mistake));
    }
  }
  const earns = (verdict) => ["right", "sound", "implied"].includes(verdict);
  const earned = [...verdicts.values()].filter(earns).length;
  const state = earned === turns.length ? "right" : earned ? "partial" : "wrong";
  return { verdicts, earned, steps: turns.length, state, mistakes: [...mistakes] };
}

/** The cells that are still to be worked when only the steps that pass `isWorked` have been. */
export function unworked(scheme, isWorked) {
  const worked = new Map();
  scheme.steps.forEach((step, index) => {
    for (const name of [...step.cells, ...step.asks.flatMap((ask) => ask.rows.flat())]) {
      if (!worked.get(name)) worked.set(name, isWorked(index));
    }
  });
  const unknown = new Set();
  for (const [name, tree] of scheme.cells) {
    const known = worked.get(name) ??
      !followThrough.names(tree).some((operand) => unknown.has(operand));
    if (!known) unknown.add(name);
  }
  return unknown;
}
