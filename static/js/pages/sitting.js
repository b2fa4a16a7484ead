"use strict";
// What is kept of a mock exam. Each answer is a note of its own, so two tabs on the same paper
// cannot overwrite each other's work.
revsite.sitting = (() => {
  const note = (key) => revsite.progress.note(`paper/${key}`);
  const setNote = (key, value) => revsite.progress.setNote(`paper/${key}`, value);

  // {ids, started, minutes, ended}, with times in milliseconds; null until the paper is begun.
  function of(seed) {
    const sitting = note(`seed/${seed}`);
    if (!Array.isArray(sitting?.ids) || !Number.isFinite(deadline(sitting))) return null;
    return { ...sitting, ended: note(`ended/${sitting.started}`) ?? null };
  }

  const deadline = ({ started, minutes }) => started + minutes * 60_000;

  function begin(seed, ids, minutes) {
    setNote("latest", seed);
    return setNote(`seed/${seed}`, { ids, minutes, started: Date.now() });
  }

  return {
    of,
    begin,
    end: ({ started, ended }) => setNote(`ended/${started}`, ended),
    deadline,
    forget: (seed) => setNote(`seed/${seed}`, null),
    latest: () => note("latest"),
    answer: ({ started }, id) => note(`answer/${started}/${id}`) ?? undefined,
    save: ({ started }, id, saved) => setNote(`answer/${started}/${id}`, saved),
  };
})();
