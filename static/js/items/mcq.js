// Multiple choice. What is saved is the options' order (as a seed) and the keys of those chosen.
import { clone } from "../core/dom.js";
import * as shuffle from "../core/logic/shuffle.js";
import { freshSeed } from "../core/logic/shuffle.js";
import * as scoring from "../marking/logic/scoring.js";

let mounted = 0;

function readOptions(group) {
  // A paper and its key hold the same question twice, and must not share a radio group.
  const name = `options-${++mounted}`;
  return [...group.querySelectorAll(".option")].map((row) => {
    const input = Object.assign(row.querySelector("input"), { name, autocomplete: "off" });
    const { correct, pinned } = row.dataset;
    return { row, input, key: input.value, correct: correct === "", pinned: pinned === "" };
  });
}

// Arrow keys click a radio button as they pass over it, which is not yet an answer.
function onChoice(group, choose) {
  let passing = false;
  group.addEventListener("keydown", (event) => {
    passing = event.key.startsWith("Arrow");
    if (!event.target.matches("input")) return;
    const radio = event.target.type === "radio";
    if (event.key !== "Enter" && !(radio && event.key === " ")) return;
    event.preventDefault();
    if (radio) event.target.checked = true;
    if (!event.repeat) choose();
  });
  for (const end of ["keyup", "pointerdown"]) group.addEventListener(end, () => passing = false);
  group.addEventListener("click", (event) => {
    if (event.target.type === "radio" && !passing) choose();
  });
}

export function mount(element, { mode, seed, saved, onAnswer, onChange }) {
  const group = element.querySelector(".options");
  const answer = element.querySelector(".answer");
  const options = readOptions(group);
  const letters = options.map(({ row }) => row.querySelector(".option-letter").textContent);
  const several = options[0].input.type === "checkbox";
  const check = several && mode !== "exam" && mode !== "key" ? clone("rs-mcq-check") : null;
  const keyed = mode === "review" || mode === "slides";
  if (check && keyed) check.querySelector("button").dataset.key = "Enter";
  let order, result;

  const chosen = () => options.filter(({ input }) => input.checked).map(({ key }) => key);
  const snapshot = () => ({ order, chosen: chosen(), done: Boolean(result) });

  function arrange(next) {
    order = next;
    const shown = shuffle.options(options, `${order}/${element.dataset.item}`);
    shown.forEach((option, place) => {
      option.row.querySelector(".option-letter").textContent = option.letter = letters[place];
      if (keyed && place < 9) {
        option.input.dataset.key = place + 1;
        option.input.dataset.keyLabel = `Choose option ${option.letter}`;
      }
      group.append(option.row);
    });
    if (check) group.append(check);
    answer.querySelector(".right-options b").textContent = shown
      .filter(({ correct }) => correct).map(({ letter }) => letter).join(", ");
  }

  function lock(locked) {
    answer.open = locked;
    element.toggleAttribute("data-revealed", locked);
    group.disabled = false;
    for (const { input } of options) input.disabled = locked;
    if (check) check.hidden = locked;
  }

  function settle() {
    const ticks = options.map(({ correct, input }) => ({ correct, chosen: input.checked }));
    const blank = !chosen().length;
    result = scoring.choices(ticks, Number(element.dataset.marks));
    result.saved = snapshot();
    element.dataset.state = result.state;
    for (const { row, input, correct } of options) {
      const picked = correct ? "right" : "wrong";
      const outcome = input.checked ? picked : correct && (several ? "missed" : "answer");
      if (!outcome) continue;
      row.dataset.outcome = outcome;
      row.querySelector("label").append(clone(`rs-option-${outcome}`));
    }
    group.after(clone(`rs-verdict-${blank ? "blank" : result.state}`));
    lock(true);
  }

  function submit() {
    if (result) return;
    settle();
    // The options are now disabled, so focus needs a new home; this also reads the verdict out.
    element.querySelector(".verdict").focus({ preventScroll: true });
    onAnswer(result);
  }

  function choose() {
    if (mode === "exam") return onChange(snapshot());
    const empty = !chosen().length;
    if (check) check.querySelector("[role=status]").hidden = !empty;
    if (!empty) submit();
  }

  function reset(kept, next = freshSeed()) {
    // A choice of an option that has since been reworded cannot be shown, so it is asked again.
    const known = (key) => options.some((option) => option.key === key);
    const restored = Array.isArray(kept?.chosen) && kept.chosen.every(known);
    result = null;
    delete element.dataset.state;
    for (const note of element.querySelectorAll(".verdict, .option-outcome")) note.remove();
    for (const { row, input, key } of options) {
      input.checked = restored && kept.chosen.includes(key);
      delete row.dataset.outcome;
    }
    arrange(restored ? kept.order : next);
    lock(false);
    if (restored && kept.done && mode !== "exam") settle();
  }

  reset(saved, seed);
  if (mode === "key") lock(true);

  onChoice(group, choose);
  group.addEventListener("change", () => result || onChange(snapshot()));
  check?.querySelector("button").addEventListener("click", choose);

  return {
    reveal: () => mode === "slides" ? lock(true) : submit(),
    finish() {
      if (!result) settle();
      return result;
    },
    reset,
    showKey: (shown) => lock(shown || Boolean(result)),
    result: () => result,
  };
}
