"use strict";
// A marked paper: the total, the marks on each question, and what to revise.
revsite.results = (() => {
  function markQuestion({ entry, holder, result }) {
    const line = revsite.item.clone("rs-exam-marks", { ...result, title: entry.page.title });
    line.querySelector("a").href = revsite.item.address(entry);
    holder.append(line);
  }

  function jumpTo({ number, result, holder }) {
    const cell = revsite.item.clone("rs-exam-jump", { ...result, number });
    cell.dataset.result = result.state ?? "wrong";
    cell.querySelector("a").hash = holder.id;
    return cell;
  }

  function topic({ page, numbers, lost, mistakes }) {
    const slots = { title: page.title, lost, numbers: numbers.join(", ") };
    const line = revsite.item.clone("rs-exam-topic", { ...slots, mistakes: mistakes.join("; ") });
    const [read, review] = line.querySelectorAll("a");
    read.href = revsite.load.root + page.url;
    // Ahead, since the day's queue may hold nothing of this topic.
    review.search = `${new URLSearchParams({ page: page.url })}&ahead`;
    line.querySelector(".named").hidden = !mistakes.length;
    return line;
  }

  function show(panel, questions, sitting) {
    const total = revsite.scoring.total(questions.map(({ result }) => result));
    const topics = revsite.paper.toRevise(questions);
    revsite.item.write(panel, {
      ...total,
      time: revsite.paper.clock(sitting.ended - sitting.started),
    });
    panel.querySelector(".late").hidden = sitting.ended < revsite.sitting.deadline(sitting);
    panel.querySelector(".exam-jumps").replaceChildren(...questions.map(jumpTo));
    panel.querySelector(".revise ul").replaceChildren(...topics.map(topic));
    panel.querySelector(".revise").hidden = !topics.length;
    questions.forEach(markQuestion);
    panel.querySelector("h2").focus();
  }

  return { show };
})();
