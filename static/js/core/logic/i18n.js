// Text that a student reads. Each message is whole, so that gettext can extract and translate it.
//
//   _("Choose option {letter}", { letter: "B" })  →  "Choose option B"
//   ngettext("{count} day", "{count} days", 2)    →  "2 days"

/**
 * @param {string} message
 * @param {Record<string, string | number>} [values]
 */
export const _ = (message, values = {}) =>
  message.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Record<string, string | number>} [values]
 */
export const ngettext = (one, many, count, values = {}) =>
  _(count === 1 ? one : many, { count, ...values });
