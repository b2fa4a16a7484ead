// Export, import and reset.
import { choose, clone } from "../core/dom.js";
import * as days from "../core/logic/days.js";
import * as phrases from "../core/logic/phrases.js";
import * as editedQuestions from "../edits/edited_questions.js";
import * as studyState from "../plan/study_state.js";
import * as log from "../storage/log.js";
import * as charts from "./charts.js";
import * as progressFile from "./logic/progress_file.js";

const { site } = revsite;
const section = document.getElementById("transfer");
const chooser = document.getElementById("import-file");
const dialog = section.querySelector("dialog");
const status = document.getElementById("transfer-status");
const say = (outcome, slots) => status.replaceChildren(clone(`transfer-${outcome}`, slots));

async function save() {
  const file = new Blob([progressFile.write(await log.all(), site.id)], {
    type: "application/json",
  });
  const download = `${site.id}-progress-${days.name(studyState.calendar().today)}.json`;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download }).click();
  say("exported");
}

async function merge(file) {
  if (file.size > progressFile.MOST_BYTES) return say("large");
  const { events, refusal } = await file.text()
    .then((text) => progressFile.read(text, site.id), () => ({ refusal: "unreadable" }));
  if (refusal) return say(refusal);
  const known = new Set((await log.all()).map(({ id }) => id));
  const fresh = events.filter(({ id }) => !known.has(id));
  if (!fresh.length) return say("known");
  if (!await log.append(fresh)) return say("unsaved");
  await editedQuestions.match({ imported: true });
  // Leaves snapshots behind, so that the next page does not replay the file.
  await log.refresh();
  const answers = fresh.filter(({ kind }) => kind === "answer").length;
  say("imported", { answers: phrases.count(answers, "answer") });
}

function askToReset() {
  dialog.returnValue = "";
  dialog.showModal();
}

const actions = { export: save, import: () => chooser.click(), reset: askToReset };
for (const button of section.querySelectorAll("[data-do]")) {
  button.addEventListener("click", actions[button.dataset.do]);
  button.disabled = false;
}
chooser.addEventListener("change", async () => {
  const [file] = chooser.files;
  status.replaceChildren();
  await charts.ready;
  if (file) await merge(file);
  chooser.value = "";
});
dialog.addEventListener("close", () => {
  if (dialog.returnValue === "erase") {
    log.erase().then(() => say("erased"), () => say("unerased"));
  }
});
Promise.resolve(navigator.storage?.persisted?.()).catch(() => false)
  .then((kept) => choose(section, "kept", kept ? "yes" : "no"));
