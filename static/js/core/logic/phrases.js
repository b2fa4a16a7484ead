// Counts, spans of time and dates, as the pages say them.
import * as days from "./days.js";

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Rounded down, so that 100% is never claimed early. */
export const percent = (share) => `${Math.floor(share * 100 + 1e-6)}%`;

export function interval(days) {
  if (days === 0) return "soon";
  if (days < 60) return count(days, "day");
  if (days < 365) return count(Math.round(days / 30.4), "month");
  return count(Math.round(days / 36.5) / 10, "year");
}

export const minutes = (number) =>
  number < 120 ? count(number, "minute") : count(Math.round(number / 30) / 2, "hour");

export const date = (day, parts = { weekday: "long", day: "numeric", month: "long" }) =>
  new Date(days.name(day)).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
