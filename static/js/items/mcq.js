// Multiple choice.
import { clone, find, findAll } from "../core/dom.js";
import { _ } from "../core/logic/i18n.js";
import * as shuffle from "../core/logic/shuffle.js";
import * as scoring from "../marking/logic/scoring.js";
import { spoken } from "../marking/spoken_text.js";

/** @import { Controller, ItemOptions } from "../items.d.ts" */
/** @import { Result } from "../storage/logic/events.js" */

/**
 * @typedef {object} State
 * @property {string} order A seed.
 * @property {string[]} chosen Options, by keys that come from their text.
 * @property {string[]} [offered]
 * @property {boolean} done
 */

let mounted = 0;

/** @param {HTMLElement} group */
function readOptions(group) {
  // A paper and its key hold the same question twice, and must not share a radio group.
  const name = `options-${++mounted}`;
  return findAll(group, ".option").map((row) => {
    /** @type {HTMLInputElement} */
    const input = find(row, "input");
    Object.assign(input, { name, autocomplete: "off" });
    const [correct, pinned] = ["correct", "pinned"].map((flag) => flag in row.dataset);
    return { row, input, letter: find(row, ".option-letter"), key: input.value, correct, pinned };
  });
}

/**
 * Arrow keys click a radio button as they pass over it, which is not yet an answer.
 * @param {HTMLElement} group
 * @param {() => void} choose
 */
function onChoice(group, choose) {
  let passing = false;
  group.addEventListener("keydown", (event) => {
    const { target } = event;
    passing = event.key.startsWith("Arrow");
    if (!(target instanceof HTMLInputElement)) return;
    const radio = target.type === "radio";
    if (event.key !== "Enter" && !(radio && event.key === " ")) return;
    event.preventDefault();
    if (radio) target.checked = true;
    if (!event.repeat) choose();
  });
  for (const end of ["keyup", "pointerdown"]) group.addEventListener(end, () => passing = false);
  group.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "radio" && !passing) choose();
  });
}

/**
 * @param {HTMLElement} element
 * @param {ItemOptions<State>} options
 * @returns {Controller<State>}
 */
export function mount(element, { mode, seed, saved, draft, onAnswer }) {
  const group = find(element, ".options");
  /** @type {HTMLDetailsElement} */
  const answer = find(element, ".answer");
  const options = readOptions(group);
  const letters = options.map(({ letter }) => letter.textContent);
  const several = options[0].input.type === "checkbox";
  const check = several && mode !== "exam" && mode !== "key" ? clone("rs-mcq-check") : null;
  const keyed = mode === "review" || mode === "slides";
  if (check && keyed) find(check, "button").dataset.key = "Enter";
  let order = "";
  /** @type {Result | undefined} */
  let result;

  const chosen = () => options.filter(({ input }) => input.checked).map(({ key }) => key);
  const offered = options.map(({ key }) => key);
  /** @param {boolean} done */
  const state = (done) => ({ order, chosen: chosen(), offered, done });

  /**
   * The options that `kept` chose, unless one has since been reworded. A question with no written
   * id keeps its answer only through a typo fix, so there one changed option is the same option.
   * @param {State} [kept]
   */
  function stillOffered(kept) {
    if (!Array.isArray(kept?.chosen)) return undefined;
    const added = offered.filter((key) => !kept.offered?.includes(key));
    const respelt = element.dataset.wording && added.length === 1 ? added[0] : "";
    const keys = kept.chosen.map((key) => offered.includes(key) ? key : respelt);
    return keys.every(Boolean) ? { ...kept, chosen: keys } : undefined;
  }

  /** @param {string} next */
  function arrange(next) {
    order = next;
    const shown = shuffle.options(options, `${order}/${element.dataset.item}`);
    shown.forEach(({ row, input, letter }, place) => {
      letter.textContent = letters[place];
      if (row.querySelector("label math")) input.ariaLabel = spoken(find(row, "label"));
      if (keyed && place < 9) {
        input.dataset.key = String(place + 1);
        input.dataset.keyLabel = _("Choose option {letter}", { letter: letters[place] });
      }
      group.append(row);
    });
    if (check) group.append(check);
    find(answer, ".right-options b").textContent = shown
      .filter(({ correct }) => correct).map(({ letter }) => letter.textContent).join(", ");
  }

  /** @param {boolean} locked */
  function lock(locked) {
    answer.open = locked;
    element.toggleAttribute("data-revealed", locked);
    for (const { input } of options) input.disabled = locked;
    if (check) check.hidden = locked;
  }

  function mark() {
    const ticks = options.map(({ correct, input }) => ({ correct, chosen: input.checked }));
    result = { ...scoring.choices(ticks, Number(element.dataset.marks)), saved: state(true) };
    element.dataset.state = result.state ?? "";
    for (const { row, input, correct } of options) {
      const picked = correct ? "right" : "wrong";
      const outcome = input.checked ? picked : correct && (several ? "missed" : "answer");
      if (!outcome) continue;
      row.dataset.outcome = outcome;
      find(row, "label").append(clone(`rs-option-${outcome}`));
    }
    group.after(clone(`rs-verdict-${chosen().length ? result.state : "blank"}`));
    lock(true);
    return result;
  }

  function submit() {
    if (result) return;
    const marked = mark();
    draft.write(state(true));
    // The options are now disabled, so focus needs a new home; this also reads the verdict out.
    find(element, ".verdict").focus({ preventScroll: true });
    onAnswer(marked);
  }

  function choose() {
    if (mode === "exam") return draft.write(state(false));
    const empty = !chosen().length;
    if (check) find(check, "[role=status]").hidden = !empty;
    if (!empty) submit();
  }

  /** @param {State} [kept] */
  function reset(kept, next = shuffle.freshSeed()) {
    const restored = stillOffered(kept);
    result = undefined;
    delete element.dataset.state;
    for (const note of findAll(element, ".verdict, .option-outcome")) note.remove();
    for (const { row, input, key } of options) {
      input.checked = restored?.chosen.includes(key) ?? false;
      delete row.dataset.outcome;
    }
    arrange(restored?.order ?? next);
    lock(false);
    if (restored?.done && mode !== "exam") mark();
  }

  // What was chosen while the page loaded counts.
  const early = chosen().length ? { ...state(false), order: shuffle.freshSeed() } : undefined;
  reset(stillOffered(saved) ?? early ?? draft.read(), seed);
  if (early && !several) queueMicrotask(submit);
  if (mode === "key") lock(true);

  onChoice(group, choose);
  group.addEventListener("change", () => result || draft.write(state(false)));
  check?.querySelector("button")?.addEventListener("click", choose);

  return {
    reveal: () => mode === "slides" ? lock(true) : submit(),
    finish: () => result ?? mark(),
    reset,
    showKey: (shown) => lock(shown || Boolean(result)),
    result: () => result,
    entered() {
      if (chosen().length) return "something";
      return draft.read()?.chosen?.length ? "outdated" : "nothing";
    },
  };
}
