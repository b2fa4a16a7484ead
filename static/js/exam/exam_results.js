// A marked paper: the total, the marks on each question, and what to revise.
import { itemAddress } from "../core/catalog.js";
import { clone, write } from "../core/dom.js";
import * as load from "../core/load.js";
import * as scoring from "../marking/logic/scoring.js";
import * as paper from "./logic/paper.js";
import * as savedPaper from "./saved_paper.js";

function markQuestion({ entry, holder, result }) {
  const line = clone("rs-exam-marks", { ...result, title: entry.page.title });
  line.querySelector("a").href = itemAddress(entry);
  holder.append(line);
}

function jumpTo({ number, result, holder }) {
  const cell = clone("rs-exam-jump", { ...result, number });
  cell.dataset.result = result.state ?? "wrong";
  cell.querySelector("a").hash = holder.id;
  return cell;
}

function topic({ page, numbers, lost, mistakes }) {
  const slots = { title: page.title, lost, numbers: numbers.join(", ") };
  const line = clone("rs-exam-topic", { ...slots, mistakes: mistakes.join("; ") });
  const [read, review] = line.querySelectorAll("a");
  read.href = load.root + page.url;
  // Ahead, since the day's queue may hold nothing of this topic.
  review.search = `${new URLSearchParams({ page: page.url })}&ahead`;
  line.querySelector(".named").hidden = !mistakes.length;
  return line;
}

export function show(panel, questions, sitting) {
  const total = scoring.total(questions.map(({ result }) => result));
  const topics = paper.toRevise(questions);
  write(panel, {
    ...total,
    time: paper.clock(sitting.ended - sitting.started),
  });
  panel.querySelector(".late").hidden = sitting.ended < savedPaper.deadline(sitting);
  panel.querySelector(".exam-jumps").replaceChildren(...questions.map(jumpTo));
  panel.querySelector(".revise ul").replaceChildren(...topics.map(topic));
  panel.querySelector(".revise").hidden = !topics.length;
  questions.forEach(markQuestion);
  panel.querySelector("h2").focus();
}
