// The one way to keep what is unfinished through a reload. It is not progress, so it stays out of
// the log.
//
//   const draft = forWork("page/momentum");
//   draft.write({ text: "12" });  …reload…  draft.read()  →  { text: "12" }
import { notify } from "../boot/missing_files.js";
import { visit } from "./history_entry.js";

/**
 * @template T
 * @typedef {{read(): T | undefined, write(value: T): void, clear(): void}} Saved
 */

/** @typedef {"sessionStorage" | "localStorage"} Store */

const PREFIX = `revsite/${revsite.site.id}/`;
const WORK = `${PREFIX}work/`;
const KEPT_MS = 60 * 86_400_000;
/** @type {Store[]} */
const BOTH = ["sessionStorage", "localStorage"];

/**
 * What `action` gives for each store that the browser allows and has room in.
 * @template T
 * @param {Store[]} stores
 * @param {(store: Storage) => T} action
 */
const inEach = (stores, action) =>
  stores.flatMap((name) => {
    try {
      return [action(globalThis[name])];
    } catch {
      return [];
    }
  });

/**
 * @param {Storage} store
 * @param {string} key
 */
const record = (store, key) => JSON.parse(store.getItem(key) ?? "null");

/**
 * @template T
 * @param {Store[]} stores
 * @param {string} key
 * @returns {Saved<T>}
 */
function saved(stores, key, onRefusal = () => {}) {
  return {
    read: () => inEach(stores, (store) => record(store, key)).find(Boolean)?.value,
    write(value) {
      const text = JSON.stringify({ at: Date.now(), value });
      if (!inEach(stores, (store) => store.setItem(key, text)).length) onRefusal();
    },
    clear: () => void inEach(stores, (store) => store.removeItem(key)),
  };
}

/**
 * What was typed or ticked. Each tab has its own copy, and the latest also outlives its tab.
 * @template T
 * @param {string} name
 * @returns {Saved<T>}
 */
export const forWork = (name) => saved(BOTH, WORK + name, () => notify("unsaved"));

/**
 * How the page was being used. It comes back after a reload or Back, but not by a link.
 * @template T
 * @param {string} name
 * @returns {Saved<T>}
 */
export const forVisit = (name) => forTab(`${visit}/${name}`);

/**
 * @template T
 * @param {string} name
 * @returns {Saved<T>}
 */
export const forTab = (name) => saved(["sessionStorage"], PREFIX + name);

/** @param {Storage} store */
const workKeys = (store) => Object.keys(store).filter((key) => key.startsWith(WORK));

/** The names of all the work that is kept. */
export const workNames = () => inEach(BOTH, workKeys).flat().map((key) => key.slice(WORK.length));

/**
 * Hands work to a question's new id, which is the second part of its name.
 * @param {Map<string, string>} moves New ids, by old ones.
 */
export function moveWork(moves) {
  inEach(BOTH, (store) => {
    for (const key of workKeys(store)) {
      const name = key.slice(WORK.length).replace(/(?<=\/)[^/~]+/, (id) => moves.get(id) ?? id);
      if (WORK + name === key) continue;
      store.setItem(WORK + name, store[key]);
      store.removeItem(key);
    }
  });
}

/** Forgets work that has not been touched for `age` milliseconds. */
export function forgetWork(age = KEPT_MS) {
  inEach(BOTH, (store) => {
    const old = workKeys(store).filter((key) => Date.now() - record(store, key).at >= age);
    for (const key of old) store.removeItem(key);
  });
}
