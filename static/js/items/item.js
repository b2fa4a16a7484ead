// The one way to show an item: on its page, in the queue, on a slide, in a paper or in its key.
import * as load from "../core/load.js";
import { toElement } from "../core/typesetting.js";
import * as card from "./card.js";
import { loadFormulas } from "./formula_loading.js";
import * as mcq from "./mcq.js";
import * as numeric from "./numeric.js";
import * as problem from "./problem_item.js";
import * as short from "./self_marked_answer.js";

/** @import { Controller, ItemOptions } from "../items.d.ts" */

/** @type {Record<string, {mount(element: HTMLElement, options: ItemOptions): Controller}>} */
const TYPES = { card, cloze: card, mcq, numeric, short, problem };

/**
 * @param {import("../core/catalog.js").Entry} entry
 * @param {{seed?: string | number}} [options] `seed` picks a problem's numbers.
 */
export async function fetch(entry, { seed } = {}) {
  /** @type {Promise<Record<string, string>>} */
  const loading = load.data(entry.page.shard);
  // What every problem needs comes beside its markup, not after it.
  const [shard] = await Promise.all([loading, entry.type === "problem" && problem.loadScripts()]);
  const element = await toElement(shard[entry.id]);
  await loadFormulas(element);
  return entry.type === "problem" ? problem.withVariant(element, seed) : element;
}

/**
 * Makes an item answerable. With no `draft`, what is entered lasts only as long as the element.
 * @param {HTMLElement} element
 * @param {Partial<ItemOptions>} [options]
 * @returns {Controller}
 */
export function mount(element, options = {}) {
  const { mode = "page", draft = inMemory(), onAnswer = () => {} } = options;
  element.dataset.mode = mode;
  const type = TYPES[element.dataset.type ?? ""];
  return type.mount(element, { ...options, mode, draft, onAnswer, mount });
}

/** @returns {ItemOptions["draft"]} */
function inMemory() {
  /** @type {unknown} */
  let kept;
  return { read: () => kept, write: (value) => kept = value, clear: () => kept = undefined };
}
