"use strict";
// After a rebuild or an import, hands the histories of edited questions to their new ids.
revsite.edits ??= (() => {
  /** Quick unless the site has changed, or the log has `imported` events from another build. */
  async function match({ imported = false } = {}) {
    const { log, store } = revsite;
    const [catalog, before] = await Promise.all([revsite.load.catalog(), store.recall("edition")]);
    const ids = new Set(catalog.items.map(({ id }) => revsite.events.question(id)));
    const wordings = revsite.progress.wordings();
    const orphans = [...wordings.keys()].filter((id) => !ids.has(id));
    const examined = new Set(before?.orphans);
    if (!imported && before?.hash === catalog.hash && orphans.every((id) => examined.has(id))) {
      return;
    }

    // One print for each question: the gaps of a cloze, and its copies on other pages, repeat it.
    const listed = wordings.size ? await revsite.load.data(catalog.prints) : [];
    const prints = [
      ...new Map(listed.map(([id, ...print]) => [revsite.events.question(id), print])),
    ]
      .map(([id, print]) => [id, ...print]);
    // What this browser has already seen beside an old question is not an edit of it.
    const seen = new Set([...before?.ids ?? [], ...examined]);
    const moves = revsite.matching.moves(
      orphans.map((id) => [id, ...wordings.get(id)]),
      prints,
      (old, id) => !seen.has(old) || !seen.has(id) || examined.has(id),
    );
    const answered = prints.filter(([id, , answer]) =>
      (wordings.get(id)?.[1] ?? answer) !== answer
    );
    const events = [
      ...moves.map(([from, [to]]) => ({ kind: "move", from, to })),
      ...[...moves.map(([, print]) => print), ...answered]
        .map(([item, wording, answer]) => ({ kind: "wording", item, wording, answer })),
    ];
    if (events.length && !await log.append(events.map(log.stamp))) return;
    const moved = new Set(moves.map(([from]) => from));
    const left = orphans.filter((id) => !moved.has(id));
    store.keep("edition", { hash: catalog.hash, ids: [...ids], orphans: left });
  }

  /** The catalog can be large, so a reading page first looks for a likeness among its own items. */
  async function matchIfLikely(prints) {
    const wordings = revsite.progress.wordings();
    const absent = [...wordings].filter(([id]) => !document.getElementById(id))
      .map(([id, print]) => [id, ...print]);
    const texts = new Set(absent.map(([, wording]) => wording));
    const likely = prints.some(([id, wording]) => wordings.has(id) || texts.has(wording)) ||
      revsite.matching.moves(absent, prints, () => true).length;
    if (likely) await match();
  }

  return { match, matchIfLikely };
})();
