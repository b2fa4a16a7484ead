"use strict";
// The append-only log, and views of it that stay current across tabs.
revsite.log ??= (() => {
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
    revsite.store.since(key).catch(() => {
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
      follower.replay = revsite.replay(follower.view);
      follower.replay.take([...events, ...unsaved]);
    }
    Object.assign(follower, { key, stale: false });
    const changed = restart || follower.replay.recent.size > known;
    if (!unsaved.size && follower.replay.recent.size >= SNAPSHOT_EVERY) {
      const snapshot = follower.replay.save();
      revsite.store.keep(follower.name, { version: follower.version, key, snapshot });
      follower.replay = revsite.replay(follower.view, snapshot);
    }
    return changed;
  }

  const refresh = () =>
    inTurn(async () => {
      let changed = false;
      for (const follower of followers) changed = await catchUp(follower) || changed;
      if (changed) tell(true);
    });

  /** Resolves to a function for the present state of `revsite[name]`, a view in `scripts`. */
  const follow = (name, ...scripts) =>
    inTurn(async () => {
      // Hashed file names: a snapshot is of use only to the code that made it.
      const version = ["js/progress.js", ...scripts].map((file) => revsite.site.assets[file])
        .join();
      const follower = { name, version, view: revsite[name], key: 0 };
      const kept = await revsite.store.recall(name);
      try {
        if (kept?.version === version) {
          follower.replay = revsite.replay(follower.view, kept.snapshot);
          follower.key = kept.key;
        }
      } catch { /* The log has everything that a damaged snapshot had. */ }
      follower.replay ??= revsite.replay(follower.view);
      await catchUp(follower);
      followers.push(follower);
      return () => follower.replay.state;
    });

  /** Gives an event its id, and a time after all others even if the clock has gone back. */
  function stamp(fields) {
    clock = Math.max(Date.now(), clock + 1, ...followers.map(({ replay }) => replay.latest() + 1));
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    return JSON.parse(JSON.stringify({ id, at: clock, ...fields }));
  }

  /** Views change at once. Resolves to whether the events were saved; if not, they are held. */
  async function append(events) {
    const batch = [...refused.splice(0), ...events];
    events.forEach((event) => unsaved.add(event));
    const writing = revsite.store.add(batch).then(() => true, () => false);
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

  async function all() {
    const events = [...unsaved, ...(await since(0)).events];
    return [...new Map(events.map((event) => [event.id, event])).values()];
  }

  async function erase() {
    await revsite.store.erase();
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
  const subscribe = (listener) => void listeners.push(listener);
  return { follow, stamp, append, all, erase, refresh, subscribe };
})();
