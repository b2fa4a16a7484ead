// What stands under a formula's box: the formula as it was read, and keys for a phone.
import { announce } from "../core/announcer.js";
import { find, targeted } from "../core/dom.js";
import { _ } from "../core/logic/i18n.js";
import { loadKatex, typeset } from "../core/typesetting.js";
import * as signKeyAndRetype from "../marking/sign_key_and_retype.js";
import { spoken } from "../marking/spoken_text.js";
import { shortSpelling } from "./logic/formula_names.js";
import "./logic/formula_type.js";
import * as typedFormulas from "./logic/typed_formulas.js";

/** @import { Formula } from "./logic/typed_formulas.js" */

// Half a formula is seldom readable, so nothing is said of it until the typing stops.
const PAUSE_MS = 900;
/** @type {WeakMap<HTMLInputElement, () => void>} What brings each box's preview up to date. */
const previews = new WeakMap();
let count = 0;

/** @param {Formula} formula */
function keyTexts(formula) {
  const hasArrayUnknowns = formula.unknowns.some(({ shape }) => shape.length > 0);
  const forArrays = hasArrayUnknowns ? ["ᵀ", "⊙"] : formula.key.shape.length ? [..."[,]"] : [];
  return [...formula.unknowns.map(shortSpelling), ...forArrays, ..."^/()"];
}

/**
 * @param {HTMLInputElement} box
 * @param {HTMLElement} row
 * @param {Formula} formula
 */
function addKeys(box, row, formula) {
  /** @type {HTMLTemplateElement} */
  const template = find(row, "template");
  row.append(
    ...keyTexts(formula).map((text) => {
      const key = document.importNode(find(template.content, "button"), true);
      key.textContent = text === "ᵀ" ? "^T" : text;
      key.dataset.types = text;
      return key;
    }),
  );
  // Keeping the focus in the box keeps the keyboard open.
  row.addEventListener("mousedown", (event) => event.preventDefault());
  row.addEventListener("click", (event) => {
    const text = targeted(event, "button")?.dataset.types;
    if (!text || box.readOnly) return;
    box.focus({ preventScroll: true });
    // As with any typing, a quick tap on the next key is then no double tap.
    box.dispatchEvent(new Event("beforeinput", { bubbles: true }));
    box.setRangeText(text, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/**
 * @param {HTMLInputElement} box
 * @param {Formula} formula
 */
function attach(box, formula) {
  const field = /** @type {HTMLElement} */ (box.closest(".formula-field"));
  const [preview, keys] = [find(field, ".formula-preview"), find(field, ".formula-keys")];
  let timer = 0;
  /** @type {string | undefined} */
  let shown;

  /** @param {string} tex */
  async function showMaths(tex) {
    const text = shown;
    // Without KaTeX the entry is still marked, and the next key tries again.
    const isLoaded = await loadKatex().then(() => true, () => false);
    if (shown !== text) return;
    if (!isLoaded) return showWords(_("The preview did not load. You can still answer."));
    const maths = document.createElement("span");
    maths.dataset.tex = "I";
    maths.textContent = `\\displaystyle ${tex}`;
    preview.replaceChildren(maths);
    preview.dataset.shows = "formula";
    typeset(preview);
  }

  /** @param {string} words */
  function showWords(words) {
    preview.textContent = words;
    preview.dataset.shows = "words";
  }

  function update(isTyping = false) {
    keys.hidden ||= box.readOnly;
    if (shown === box.value && !isTyping) return;
    shown = box.value;
    clearTimeout(timer);
    const { typed, prompt = "" } = typedFormulas.read(formula, shown);
    const isBlank = !shown.trim();
    if (typed) showMaths(typed.tex);
    else if (isBlank) {
      showWords(
        _("Type a formula. You can use: {names}.", { names: typedFormulas.listedNames(formula) }),
      );
      preview.dataset.shows = "hint";
    } else if (!isTyping) showWords(prompt);
    else if (preview.dataset.shows === "formula") preview.dataset.shows = "earlier";
    if (!isTyping || isBlank) return;
    timer = setTimeout(() => {
      if (prompt) showWords(prompt);
      if (document.activeElement === box && !box.readOnly) announce(spoken(preview));
    }, PAUSE_MS);
  }

  // The keys then stay, or else Check would move from under the finger.
  function begin() {
    keys.hidden = box.readOnly;
    loadKatex().catch(() => {});
  }

  box.setAttribute("aria-describedby", preview.id = `rs-formula-${++count}`);
  addKeys(box, keys, formula);
  box.addEventListener("input", () => update(true));
  box.addEventListener("focus", begin);
  box.form?.addEventListener("submit", () => {
    shown = undefined;
    update();
  });
  if (document.activeElement === box) begin();
  previews.set(box, update);
  return update;
}

signKeyAndRetype.formulas.preview = (box, formula) => (previews.get(box) ?? attach(box, formula))();
