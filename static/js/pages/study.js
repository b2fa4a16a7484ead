"use strict";
// What the home, review and progress pages all start from.
revsite.study = (() => {
  const DATE_NOTE = "exam-date";

  /** The student's own date if they have one. "" is their choice of none. */
  function calendar() {
    const { days, progress, site } = revsite;
    const exam = days.read(progress.note(DATE_NOTE) ?? site.exam.date);
    return { today: days.local(new Date()), exam };
  }

  /** Resolves to the catalog, and to a function that gives the present memories and mistakes. */
  async function open() {
    const loading = Promise.all([revsite.load.catalog(), revsite.progress.ready]);
    const [[catalog], view] = await Promise.all([
      loading,
      revsite.log.follow("memory", "js/study.js", "vendor/ts-fsrs/index.umd.js"),
    ]);
    await revsite.edits.match();
    return { catalog, view };
  }

  /** Fills in partials/countdown.html. */
  function countdown(root) {
    const { today, exam } = calendar();
    const left = exam - today;
    const when = exam === null ? "none" : left < 0 ? "past" : left > 0 ? "ahead" : "today";
    revsite.item.choose(root, "exam", when);
    if (exam === null) return;
    const { count, date } = revsite.phrases;
    revsite.item.write(root, { daysLeft: count(left, "day"), examDay: date(exam) });
  }

  /** Runs `draw` now, when the log changes, and when the student returns to the page. */
  function keepDrawn(draw) {
    revsite.progress.subscribe(draw);
    document.addEventListener("visibilitychange", () => document.hidden || draw());
    draw();
  }

  const reviewAddress = (page) =>
    `${revsite.load.root}study/review.html?${new URLSearchParams({ page: page.url })}`;

  return { DATE_NOTE, calendar, open, countdown, keepDrawn, reviewAddress };
})();
