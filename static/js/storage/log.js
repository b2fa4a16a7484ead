// The append-only log, and views of it that stay current across tabs.
import * as database from "./database.js";
import { start as startReplay } from "./logic/replay.js";

const SNAPSHOT_EVERY = 200;
const followers = [];
const listeners = [];
const unsaved = new Set();
let refused = [];
let turn = Promise.resolve();
let clock = 0;
let notice, tabs;

const inTurn = (work) => turn = turn.then(work, work);
const tell = (elsewhere) => listeners.forEach((listener) => listener({ elsewhere }));

function cannotSave() {
  notice ??= document.querySelector("[data-cannot-save]").content.firstElementChild;
  document.querySelector("main").prepend(notice);
}

const since = (key) =>
  database.since(key).catch(() => {
    cannotSave();
    return { key, events: [] };
  });

/** Brings a follower up to date, and says whether that changed it. */
async function catchUp(follower) {
  let { erased, key, events } = await since(follower.key);
  const known = follower.replay.recent.size;
  // With no batch read yet, there is none whose absence would show a reset.
  const doubtful = erased || follower.stale || (!follower.key && known > 0);
  const restart = doubtful || !follower.replay.take([...events, ...unsaved]);
  if (restart) {
    ({ key, events } = await since(0));
    follower.replay = startReplay(follower.view);
    follower.replay.take([...events, ...unsaved]);
  }
  Object.assign(follower, { key, stale: false });
  const changed = restart || follower.replay.recent.size > known;
  if (!unsaved.size && follower.replay.recent.size >= SNAPSHOT_EVERY) {
    const snapshot = follower.replay.save();
    database.keep(follower.name, { version: follower.version, key, snapshot });
    follower.replay = startReplay(follower.view, snapshot);
  }
  return changed;
}

export const refresh = () =>
  inTurn(async () => {
    let changed = false;
    for (const follower of followers) changed = await catchUp(follower) || changed;
    if (changed) tell(true);
  });

/** Resolves to a function for the present state of `view`, whose code is in `bundle`. */
export const follow = (name, view, bundle) =>
  inTurn(async () => {
    // Hashed file names: a snapshot is of use only to the code that made it.
    const version = revsite.site.bundles[bundle].join();
    const follower = { name, version, view, key: 0 };
    const kept = await database.recall(name);
    try {
      if (kept?.version === version) {
        follower.replay = startReplay(follower.view, kept.snapshot);
        follower.key = kept.key;
      }
    } catch { /* The log has everything that a damaged snapshot had. */ }
    follower.replay ??= startReplay(follower.view);
    await catchUp(follower);
    followers.push(follower);
    return () => follower.replay.state;
  });

/** Gives an event its id, and a time after all others even if the clock has gone back. */
export function stamp(fields) {
  clock = Math.max(Date.now(), clock + 1, ...followers.map(({ replay }) => replay.latest() + 1));
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return JSON.parse(JSON.stringify({ id, at: clock, ...fields }));
}

/** Views change at once. Resolves to whether the events were saved; if not, they are held. */
export async function append(events) {
  const batch = [...refused.splice(0), ...events];
  events.forEach((event) => unsaved.add(event));
  const writing = database.add(batch).then(() => true, () => false);
  for (const follower of followers) follower.stale ||= !follower.replay.take(events);
  tell(false);
  const saved = await writing;
  if (saved) {
    // In turn, so that a read which began before the write still finds them here.
    inTurn(() => batch.forEach((event) => unsaved.delete(event)));
    if (!refused.length) notice?.remove();
    tabs?.postMessage("");
  } else {
    refused = [...refused, ...batch];
    cannotSave();
  }
  if (followers.some(({ stale }) => stale)) await refresh();
  return saved;
}

export async function all() {
  const events = [...unsaved, ...(await since(0)).events];
  return [...new Map(events.map((event) => [event.id, event])).values()];
}

export async function erase() {
  await database.erase();
  unsaved.clear();
  refused = [];
  followers.forEach((follower) => follower.stale = true);
  tabs?.postMessage("");
  await refresh();
}

try {
  tabs = new BroadcastChannel(`revsite:${revsite.site.id}`);
  tabs.onmessage = refresh;
} catch { /* A browser that forbids storage may forbid this too. */ }
document.addEventListener("visibilitychange", () => document.hidden || refresh());
export const subscribe = (listener) => void listeners.push(listener);
