"use strict";
// What pages record about the student, and read back.
revsite.progress ??= (() => {
  const { log, events, days, load } = revsite;
  let ledger, asked;

  /** The prints of this page's items that share something with another that was answered. */
  function suspects() {
    const { wordings } = ledger();
    const items = [...document.querySelectorAll("[data-wording]")];
    const answered = new Set(items.length ? [...wordings.values()].flat() : []);
    return items
      .map(({ dataset }) => [dataset.item, dataset.wording, dataset.answerHash])
      .filter(([id, wording, answer]) =>
        wordings.get(id)?.[1] !== answer && (answered.has(answer) || answered.has(wording))
      );
  }

  const ready = log.follow("ledger").then(async (view) => {
    ledger = view;
    const prints = suspects();
    if (!prints.length) return;
    // Without these the page still works, and a later visit finds the histories.
    await load.script("js/edits.js")
      .then(() => revsite.edits.matchIfLikely(prints)).catch(console.warn);
  });

  async function write(...entries) {
    if (!ledger) await ready;
    asked ??= navigator.storage?.persist?.().catch(() => {});
    const stamped = entries.map(log.stamp);
    await log.append(stamped);
    return stamped.at(-1).id;
  }

  async function record(element, result, { source, grade = events.grade(result) }) {
    const { item, wording, answerHash: answer } = element.dataset;
    const question = events.question(item);
    if (!ledger) await ready;
    const described = wording === undefined || ledger().wordings.get(question)?.[1] === answer;
    return write(...described ? [] : [{ kind: "wording", item: question, wording, answer }], {
      kind: "answer",
      item,
      day: days.name(days.local(new Date())),
      source,
      grade,
      state: result.state ?? null,
      marks: result.marks || 0,
      outOf: result.outOf || 0,
      mistakes: result.mistakes ?? [],
      saved: source === "page" ? result.saved : undefined,
    });
  }

  const note = (key) => structuredClone(ledger?.().notes.get(key) ?? null);

  async function setNote(key, value = null) {
    if (!ledger) await ready;
    if (JSON.stringify(value) !== JSON.stringify(note(key))) {
      await write({ kind: "note", key, value });
    }
  }

  return {
    ready,
    record,
    note,
    setNote,
    undo: (of) => write({ kind: "undo", of }),
    lastAnswer: (id) => structuredClone(ledger?.().answers.get(id) ?? null),
    clearAnswers: (ids) => write({ kind: "clear", items: [...ids] }),
    wordings: () => ledger().wordings,
    subscribe: log.subscribe,
  };
})();
