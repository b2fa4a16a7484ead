// The search dialog. Everything that does the searching loads when it first opens.
import { loadSearchText } from "./catalog.js";

const dialog = document.getElementById("rs-search");
const input = dialog.querySelector("input");
const status = dialog.querySelector("[role=status]");
const opener = document.getElementById("rs-open-search");
let loading;

function say(state, count = "") {
  for (const line of status.children) line.hidden = line.dataset.when !== state;
  for (const slot of status.querySelectorAll("b")) slot.textContent = count;
}

const fetchAll = () => Promise.all([loadSearchText(), import("../search/search_results.js")]);

async function load() {
  say("busy");
  const [records, results] = await fetchAll();
  await results.load(records, say);
}

// A failure is reported once the dialog opens.
opener.addEventListener("pointerdown", () => fetchAll().catch(() => {}));
opener.addEventListener("click", () => {
  dialog.showModal();
  input.select();
  loading ??= load().catch(() => {
    loading = null;
    say("failed");
  });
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
  if (event.target === dialog || event.target.closest("a, button")) close();
});
