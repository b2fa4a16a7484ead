// The search dialog. Everything that does the searching loads when it first opens.
import { recover } from "../../boot/missing_files.js";
import { loadSearchText } from "../catalog.js";
import { find, findAll, targeted } from "../dom.js";

/** @type {HTMLDialogElement} */
const dialog = find(document, "#rs-search");
/** @type {HTMLInputElement} */
const input = find(dialog, "input");
const status = find(dialog, "[role=status]");
const opener = find(document, "#rs-open-search");
/** @type {Promise<void> | undefined} */
let loading;

/**
 * @param {string} state
 * @param {string | number} [count]
 */
function say(state, count = "") {
  for (const line of findAll(status, "[data-when]")) line.hidden = line.dataset.when !== state;
  for (const slot of findAll(status, "b")) slot.textContent = String(count);
}

const fetchAll = () => Promise.all([loadSearchText(), import("../../search/search_results.js")]);

async function load() {
  say("busy");
  const [records, results] = await fetchAll();
  await results.load(records, say);
}

// A failure is reported once the dialog opens.
opener.addEventListener("pointerdown", () => fetchAll().catch(() => {}));
opener.addEventListener("click", () => {
  // First, so that the files load while the dialog is laid out.
  loading ??= load().catch((error) => {
    loading = undefined;
    say("failed");
    recover(error.cause);
  });
  dialog.showModal();
  input.select();
});

// A closed dialog's box would keep the focus, and the page's keys, until the next frame.
function close() {
  input.blur();
  dialog.close();
}

input.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) close();
});
dialog.addEventListener("click", (event) => {
  if (event.target === dialog || targeted(event, "a, button")) close();
});
