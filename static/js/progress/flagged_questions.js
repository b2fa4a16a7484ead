// The progress page's lists of the questions that are starred, and of those that are set aside.
import { itemAddress } from "../core/catalog.js";
import { clone, find, findAll, write } from "../core/dom.js";
import * as load from "../core/load.js";
import { toElement } from "../core/typesetting.js";
import { waitFor } from "../core/waiting.js";
import * as flags from "../stars/flags.js";

/** @import { Catalog, Entry } from "../core/catalog.js" */

/**
 * @param {flags.Flag} flag
 * @param {Entry} entry
 */
async function row(flag, entry) {
  /** @type {Record<string, string>} */
  const shard = await load.data(entry.page.shard);
  const question = await toElement(shard[entry.id], ".problem-header > h3, .question");
  const made = clone(`flagged-${flag}`, { topic: entry.page.title });
  find(made, ".question").append(...question.childNodes);
  find(made, ".row a").setAttribute("href", itemAddress(entry));
  find(made, "button").addEventListener("click", () => {
    made.closest("details")?.querySelector("summary")?.focus();
    flags.set(flag, entry.id, false);
  });
  return made;
}

/**
 * A list's questions are loaded only once it is unfolded.
 * @param {Catalog} catalog
 */
export function draw({ byId }) {
  /** @type {HTMLDetailsElement[]} */
  const folds = findAll(document, "#flagged details");
  for (const fold of folds) {
    const flag = /** @type {flags.Flag} */ (fold.dataset.flag);
    const entries = [...flags.questions(flag)].flatMap((id) => byId.get(id) ?? []);
    write(fold, { count: entries.length });
    for (const link of findAll(fold, "a[data-review]")) link.hidden = !entries.length;
    const fill = async () => {
      if (!fold.open) return;
      const rows = await waitFor(Promise.all(entries.map((entry) => row(flag, entry))));
      if (rows && fold.ontoggle === fill) find(fold, "ul").replaceChildren(...rows);
    };
    fold.ontoggle = fill;
    fill();
  }
}
