// Calendar days, as "2027-01-31" in the log and as whole numbers for arithmetic.

const DAY = 86400000;
export const name = (day) => new Date(day * DAY).toISOString().slice(0, 10);
export const local = (date) => Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY;

/** The day that `text` names, or null. */
export function read(text) {
  if (typeof text !== "string" || !/^\d{4}-\d\d-\d\d$/.test(text)) return null;
  const day = Date.parse(text) / DAY;
  return !Number.isNaN(day) && name(day) === text ? day : null;
}
