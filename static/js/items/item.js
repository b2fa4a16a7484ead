// The one way to show an item: on its page, in the queue, on a slide, in a paper or in its key.
import * as load from "../core/load.js";
import * as card from "./card.js";
import * as mcq from "./mcq.js";
import * as numeric from "./numeric.js";
import * as problemItem from "./problem_item.js";
import * as shortAnswer from "./short_answer.js";

const TYPES = {
  card: card,
  cloze: card,
  mcq: mcq,
  numeric: numeric,
  short: shortAnswer,
  problem: problemItem,
};

export async function fetch(entry, { seed } = {}) {
  const shard = await load.data(entry.page.shard);
  const element = await load.element(shard[entry.id]);
  return entry.type === "problem" ? problemItem.variant(element, seed) : element;
}

export function mount(element, options = {}) {
  const { type } = element.dataset;
  const settings = { mode: "page", onAnswer() {}, onChange() {}, ...options };
  element.dataset.mode = settings.mode;
  return TYPES[type].mount(element, settings);
}
