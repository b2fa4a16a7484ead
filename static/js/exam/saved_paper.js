// What is kept of a mock exam. Each answer is a note of its own, so two tabs on the same paper
// cannot overwrite each other's work.
import * as progress from "../storage/progress.js";

const note = (key) => progress.note(`paper/${key}`);
const setNote = (key, value) => progress.setNote(`paper/${key}`, value);

// {ids, started, minutes, ended}, with times in milliseconds; null until the paper is begun.
export function of(seed) {
  const sitting = note(`seed/${seed}`);
  if (!Array.isArray(sitting?.ids) || !Number.isFinite(deadline(sitting))) return null;
  return { ...sitting, ended: note(`ended/${sitting.started}`) ?? null };
}

export const deadline = ({ started, minutes }) => started + minutes * 60_000;

export function begin(seed, ids, minutes) {
  setNote("latest", seed);
  return setNote(`seed/${seed}`, { ids, minutes, started: Date.now() });
}

export const end = ({ started, ended }) => setNote(`ended/${started}`, ended);
export const forget = (seed) => setNote(`seed/${seed}`, null);
export const latest = () => note("latest");
export const answer = ({ started }, id) => note(`answer/${started}/${id}`) ?? undefined;
export const save = ({ started }, id, saved) => setNote(`answer/${started}/${id}`, saved);
