// Calendar days, as "2027-01-31" in the log and as whole numbers for arithmetic.

const DAY_MS = 86_400_000;
// Someone who studies past midnight is still on the same day.
const FIRST_HOUR = 4;

/** @param {number} day */
export const name = (day) => new Date(day * DAY_MS).toISOString().slice(0, 10);

/**
 * The student's day at a moment.
 * @param {Date} moment
 */
export const local = (moment) =>
  Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate()) / DAY_MS -
  Number(moment.getHours() < FIRST_HOUR);

/**
 * The day that `text` names, or null.
 * @param {unknown} text
 */
export function read(text) {
  if (typeof text !== "string" || !/^\d{4}-\d\d-\d\d$/.test(text)) return null;
  const day = Date.parse(text) / DAY_MS;
  return !Number.isNaN(day) && name(day) === text ? day : null;
}
