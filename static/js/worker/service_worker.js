// The service worker. It answers each page, and all that the page asks for, from one edition.
//
// A page opens from the saved edition while the worker asks the host for a newer one. Once there
// is one, pages come from the network until it has been saved whole.
import * as fileList from "./logic/file_list.js";
import * as savedCopy from "./saved_copy.js";
import * as updating from "./updating.js";

/** @import { OpenPaper, RequestEvent } from "./worker_scope.d.ts" */

// How long a weak connection may hold up a page of which there is a saved copy.
const CHECK_WAIT_MS = 2000;
const PAGE_WAIT_MS = 4000;
const { root, worker } = savedCopy;
/** @type {Promise<unknown> | undefined} */
let lastCheck;

/** @type {(milliseconds: number) => Promise<undefined>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Request} request */
const pathOf = (request) => request.url.slice(root.length).split(/[?#]/, 1)[0];

/**
 * @param {string | undefined} name
 * @param {Request} request
 */
async function fromEdition(name, request) {
  const edition = await savedCopy.edition(name);
  const file = edition && fileList.find(edition, pathOf(request));
  return file && savedCopy.read(file.key);
}

/**
 * Asks the host even if the browser's cache has a copy, which GitHub Pages allows for ten minutes.
 * @param {Request} request
 */
const fromHost = (request) => fetch(request, { cache: "no-cache" });

/**
 * With no query, the mock exam goes on with the last paper.
 * @param {OpenPaper} paper
 * @param {Request} request
 */
const resumes = ({ address, until }, request) =>
  Date.now() < until && [address, address.split("?")[0]].includes(request.url.split("#")[0]);

/** @param {RequestEvent} event */
async function openPage(event) {
  const { request, resultingClientId: page } = event;
  const state = await savedCopy.state;
  if (state.saved) await lastCheck;
  const paper = state.paper && resumes(state.paper, request) ? state.paper : undefined;
  const edition = paper?.edition ?? state.saved;
  const isOutdated = !paper && state.latest !== state.saved;
  const saved = await fromEdition(edition, request);
  const checked = updating.check();
  lastCheck = Promise.race([checked, pause(CHECK_WAIT_MS)]).catch(() => {});
  event.waitUntil(checked.then(() => updating.tidy(page)));
  if (!saved || !edition) return fromHost(request);
  if (isOutdated) {
    const fresh = await Promise.race([fromHost(request), pause(PAGE_WAIT_MS)]).catch(() => {});
    if (fresh && fresh.status < 500) return fresh;
  }
  state.pages[page] = edition;
  event.waitUntil(savedCopy.remember());
  return saved;
}

/** @param {RequestEvent} event */
async function loadFile({ request, clientId }) {
  const { pages, saved, latest } = await savedCopy.state;
  const edition = pages[clientId] ?? (latest === saved ? saved : undefined);
  // A file whose name holds its hash is the same in every edition.
  const found = await fromEdition(edition, request) ?? await savedCopy.read(pathOf(request));
  return found ?? (pathOf(request).startsWith("revsite/") ? fetch(request) : fromHost(request));
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  const answer = request.mode === "navigate" ? openPage(event) : loadFile(event);
  // Storage that fails must not take the site down.
  event.respondWith(answer.catch(() => fetch(request)));
});

/**
 * @param {OpenPaper} paper
 * @param {string} page
 */
async function holdFor(paper, page) {
  const edition = (await savedCopy.state).pages[page];
  await savedCopy.remember({ paper: edition ? { ...paper, edition } : undefined });
}

worker.addEventListener("message", (event) => {
  const { data, source } = event;
  event.waitUntil("paper" in data ? holdFor(data.paper, source.id) : updating.update(data));
});

// Open pages keep their editions, so a new worker can take over at once.
worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
