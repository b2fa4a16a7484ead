// Asks the host for its latest edition, and downloads the files of it that are not yet saved.
import * as fileList from "./logic/file_list.js";
import * as savedCopy from "./saved_copy.js";

/** @import { ListedFile } from "./logic/file_list.js" */
/** @import { Status } from "./worker_scope.d.ts" */

const LIST = "revsite/files.json";
// `revsite serve` answers so for the list.
const RESET_CONTENT = 205;
const GONE = [404, 410];
const ASK_ABOVE_BYTES = 10_000_000;
// A copy must leave room for the student's progress.
const SPARE_BYTES = 5_000_000;
const AT_ONCE = 4;
const LIST_TIMEOUT_MS = 20_000;
const { root, worker } = savedCopy;
const pages = new BroadcastChannel(root);
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let isTakenDown = false;

/**
 * Runs `work` once all earlier work has ended, so that nothing is deleted as it is downloaded.
 * @param {() => Promise<unknown>} work
 */
const queued = (work) => queue = queue.then(work, work);

/** @param {Status} status */
const tell = (status) => pages.postMessage(status);

/** Learns which edition the host has. With no connection, or a host that is down, nothing changes. */
export async function check() {
  const signal = AbortSignal.timeout(LIST_TIMEOUT_MS);
  const reply = await fetch(root + LIST, { cache: "no-cache", redirect: "manual", signal })
    .catch(() => undefined);
  if (!reply || reply.status >= 500) return;
  if (reply.status === RESET_CONTENT) {
    await savedCopy.uninstall();
    for (const page of await worker.clients.matchAll()) page.navigate(page.url).catch(() => {});
    return;
  }
  isTakenDown = GONE.includes(reply.status);
  if (isTakenDown) return savedCopy.remember({ saved: undefined, latest: "" });
  // What is not a list may be a request to log in, which the student has to see.
  const listed = await reply.json().catch(() => undefined);
  if (listed?.files) await savedCopy.addEdition(listed);
  await savedCopy.remember({ latest: listed?.files ? listed.name : "" });
}

/** @param {string} [opening] A page that is on its way. */
async function tidyUp(opening) {
  await savedCopy.removeUnused(opening);
  if (isTakenDown && !(await savedCopy.state).stored.length) await savedCopy.uninstall();
}

/** @param {string} opening */
export const tidy = (opening) => queued(() => tidyUp(opening));

/**
 * A page states its version, since some hosts add to its markup. Other files are hashed.
 * @param {ListedFile} file
 * @param {Blob} body
 */
async function isVersion({ path, version }, body) {
  // A host may answer for a missing file with its home page.
  if (!version) return !body.type.includes("html");
  if (path.endsWith(".html") && (await body.text()).includes(version)) return true;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(version);
}

/**
 * The browser's own cache saves a download, unless what it has is from another build.
 * @param {ListedFile} file
 */
async function download(file) {
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const reply = await fetch(root + file.path, { cache });
    const body = await reply.blob();
    if (!reply.ok || !await isVersion(file, body)) continue;
    const headers = { "Content-Type": reply.headers.get("Content-Type") ?? "" };
    return savedCopy.write(file.key, new Response(body, { headers }));
  }
  throw new Error(`The host does not have this version of ${file.path}`);
}

/**
 * Stops at the first failure, and gives it.
 * @param {ListedFile[]} files
 */
async function downloadAll(files) {
  const waiting = [...files];
  /** @type {Error | undefined} */
  let failure;
  const { wanted } = await savedCopy.state;
  await Promise.all(Array.from({ length: AT_ONCE }, async () => {
    for (let file; !failure && (file = waiting.shift());) {
      tell({ copy: "saving", share: 1 - (waiting.length + 1) / files.length });
      await download(file).catch((error) => failure = error);
      if (wanted !== (await savedCopy.state).wanted) failure ??= new Error("The choice changed");
    }
  }));
  return failure;
}

/** @param {number} bytes */
async function hasRoomFor(bytes) {
  const { quota = Infinity, usage = 0 } = await navigator.storage?.estimate?.() ?? {};
  return usage + bytes + SPARE_BYTES < quota;
}

/**
 * The saved edition stays in use until the last file of the new one is here.
 * @param {boolean} saveData
 * @returns {Promise<Status>}
 */
async function saveLatest(saveData) {
  const state = await savedCopy.state;
  const latest = await savedCopy.edition(state.latest);
  if (latest && latest.name === state.tooLarge) return { copy: "full" };
  if (!latest) return { copy: state.saved ? "saved" : "unfinished" };
  if (latest.name === state.saved) return { copy: "saved" };
  const present = new Set(await savedCopy.keys());
  const missing = fileList.files(latest).filter(({ key }) => !present.has(key));
  const bytes = fileList.size(missing, "compressed");
  if (state.wanted === false) return { copy: "declined", bytes };
  if (!state.wanted && (saveData || bytes > ASK_ABOVE_BYTES)) return { copy: "ask", bytes };
  if (!await hasRoomFor(fileList.size(missing, "bytes"))) return { copy: "full" };
  const failure = await downloadAll(missing);
  if (failure?.name === "QuotaExceededError") state.tooLarge = latest.name;
  if (failure) return { copy: state.tooLarge === latest.name ? "full" : "unfinished" };
  // A page that came from the network needs its files kept too.
  for (const { id } of await worker.clients.matchAll()) state.pages[id] ??= latest.name;
  await savedCopy.remember({ saved: latest.name });
  return { copy: "saved" };
}

/** @param {{saveData: boolean, wanted?: boolean}} request */
export async function update({ saveData, wanted }) {
  if (wanted) await savedCopy.remember({ wanted, tooLarge: undefined });
  if (wanted === false) await savedCopy.remember({ wanted, saved: undefined, pages: {} });
  await queued(async () => {
    await check();
    const status = await saveLatest(saveData);
    await tidyUp();
    tell(status);
  });
}
