"use strict";
// Counts, spans of time and dates, as the pages say them.
revsite.phrases = (() => {
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

  /** Rounded down, so that 100% is never claimed early. */
  const percent = (share) => `${Math.floor(share * 100 + 1e-6)}%`;

  function interval(days) {
    if (days === 0) return "soon";
    if (days < 60) return count(days, "day");
    if (days < 365) return count(Math.round(days / 30.4), "month");
    return count(Math.round(days / 36.5) / 10, "year");
  }

  const minutes = (number) =>
    number < 120 ? count(number, "minute") : count(Math.round(number / 30) / 2, "hour");

  const date = (day, parts = { weekday: "long", day: "numeric", month: "long" }) =>
    new Date(revsite.days.name(day)).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

  return { count, percent, interval, minutes, date };
})();
