"use strict";
// What pages record about the student, and read back.
revsite.progress ??= (() => {
  const { log, events, days } = revsite;
  let ledger, asked;

  /** Whether an item on this page may be an edit of one that the student has answered. */
  function mayBeEdited() {
    const { wordings } = ledger();
    if (!wordings.size) return false;
    const answered = new Set([...wordings.values()].flat());
    return [...document.querySelectorAll("[data-wording]")].some(({ dataset }) =>
      wordings.get(dataset.item)?.[1] !== dataset.answerHash &&
      (answered.has(dataset.answerHash) || answered.has(dataset.wording))
    );
  }

  const ready = log.follow("ledger").then(async (view) => {
    ledger = view;
    if (!mayBeEdited()) return;
    const scripts = ["js/logic/matching.js", "js/pages/edits.js"];
    // Without them the page still works, and a later visit finds the histories.
    await Promise.all(scripts.map((script) => revsite.load.script(script)))
      .then(() => revsite.edits.match()).catch(console.warn);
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
