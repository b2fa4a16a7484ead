// What the service worker keeps: one cache for the course, with its files and a record of them.
// Editions share the files that they have in common.
import * as fileList from "./logic/file_list.js";

/** @import { Edition } from "./logic/file_list.js" */
/** @import { OpenPaper, WorkerScope } from "./worker_scope.d.ts" */

/**
 * Editions are given by name.
 * @typedef {object} State
 * @property {string} [saved] The last edition that was downloaded whole.
 * @property {string} [latest] What the host had when last asked, or "" if it would not say.
 * @property {Record<string, string>} pages The edition that each open page came from.
 * @property {OpenPaper & {edition: string}} [paper]
 * @property {string[]} stored The editions that may have files in the cache.
 * @property {string} [tooLarge] An edition that filled the disk.
 * @property {boolean} [wanted] The student's choice, if they have made one.
 */

export const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (globalThis));
export const root = worker.registration.scope;
// All the courses on a host share one set of caches.
const NAME = `revsite:${root}`;
const STATE = "?state";
/** @type {Map<string, Edition>} */
const known = new Map();
/** @type {Promise<Cache> | undefined} */
let opened;
const cache = () => opened ??= caches.open(NAME);

/** @param {string} key */
export const read = async (key) => (await cache()).match(root + key);

/**
 * @param {string} key
 * @param {Response} response
 */
export const write = async (key, response) => (await cache()).put(root + key, response);

export const keys = async () =>
  (await (await cache()).keys()).map(({ url }) => url.slice(root.length));

/** A browser stops an idle worker, so this is read back each time that it starts. */
export const state = /** @type {Promise<State>} */ (
  read(STATE).then((kept) => kept?.json()).catch(() => {})
    .then((kept) => kept ?? { pages: {}, stored: [] })
);

/**
 * If the disk is full, the changes last until the worker stops.
 * @param {Partial<State>} [changes]
 */
export async function remember(changes = {}) {
  await write(STATE, Response.json(Object.assign(await state, changes))).catch(() => {});
}

/** @param {string} [name] */
export async function edition(name) {
  if (!name) return undefined;
  const found = known.get(name) ?? await (await read(`?${name}`))?.json();
  if (found) known.set(name, found);
  return /** @type {Edition | undefined} */ (found);
}

/** @param {Edition} listed */
export async function addEdition(listed) {
  const { stored } = await state;
  known.set(listed.name, listed);
  if (stored.includes(listed.name)) return;
  stored.push(listed.name);
  await write(`?${listed.name}`, Response.json(listed)).catch(() => {});
}

/**
 * Deletes the files that are in none of the editions in use.
 * @param {string} [opening] A page that is on its way.
 */
export async function removeUnused(opening) {
  const now = await state;
  const open = new Set([opening, ...(await worker.clients.matchAll()).map(({ id }) => id)]);
  for (const page of Object.keys(now.pages)) if (!open.has(page)) delete now.pages[page];
  if (now.paper && now.paper.until < Date.now()) delete now.paper;
  const coming = now.latest === now.tooLarge || now.wanted === false ? "" : now.latest;
  const inUse = [now.saved, coming, now.paper?.edition, ...Object.values(now.pages)];
  const { kept = [], unused = [] } = Object.groupBy(
    now.stored,
    (name) => inUse.includes(name) ? "kept" : "unused",
  );
  if (!unused.length) return;
  const stale = await keys();
  const needed = new Set([STATE]);
  for (const name of kept) {
    const listed = await edition(name);
    needed.add(`?${name}`);
    for (const { key } of listed ? fileList.files(listed) : []) needed.add(key);
  }
  const store = await cache();
  await Promise.all(stale.map((key) => needed.has(key) || store.delete(root + key)));
  await remember({ stored: now.stored.filter((name) => !unused.includes(name)) });
}

/** Leaves nothing of the worker behind. Progress is elsewhere, and stays. */
export async function uninstall() {
  Object.assign(await state, { saved: undefined, paper: undefined, pages: {}, stored: [] });
  await Promise.all([caches.delete(NAME), worker.registration.unregister()]);
}
