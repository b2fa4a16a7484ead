// A problem as an item. Reading one needs nothing more; the rest loads when it is first wanted.
"use strict";

revsite.problem = (() => {
  const LOGIC = ["operations", "marking", "attempt"].map((name) => `js/logic/${name}.js`);
  const PAGES = ["sheet", "stepping", "turn", "practice", "desk", "variants"]
    .map((name) => `js/pages/${name}.js`);

  const prepare = () => Promise.all([...LOGIC, ...PAGES].map((name) => revsite.load.script(name)));

  /** Puts the variant that `seed` picks in place of the written numbers; no seed keeps them. */
  async function variant(element, seed) {
    await prepare();
    const count = Number(element.dataset.count ?? 0);
    if (count && seed !== undefined) {
      // Whole-number seeds count reviews, so one after another they meet every variant in turn.
      const [salt, turn] = Number.isInteger(seed) ? ["", Math.abs(seed)] : [seed, 0];
      const start = Math.floor(revsite.shuffle.random(`${salt}/${element.dataset.item}`)() * count);
      const sheet = await revsite.variants.sheet(element, 1 + (start + turn) % count);
      element.querySelector(".sheet").replaceWith(sheet);
    }
    return element;
  }

  /** The variant that the address names, as in `?variant=review.3`, or 0. */
  function inAddress({ dataset }) {
    const names = new URLSearchParams(location.search).getAll("variant");
    const number = Number(names.find((name) => name.startsWith(`${dataset.item}.`))?.split(".")[1]);
    return Number.isInteger(number) && number >= 1 && number <= dataset.count ? number : 0;
  }

  function onPage(element, options) {
    const sheet = element.querySelector(".sheet");
    const tools = sheet.querySelector(".problem-tools");
    const first = "practice" in element.dataset ? "steps" : "solution";
    let saved = options.saved;
    let opened;

    async function withDesk(action) {
      try {
        await prepare();
        opened ??= {
          desk: revsite.desk.open(element, sheet, { ...options, saved }),
          panel: revsite.variants.panel(element, { ...options, saved }),
        };
        await action(opened);
        element.querySelector("[role=alert]")?.remove();
      } catch (error) {
        if (!element.querySelector("[role=alert]")) {
          tools.after(revsite.item.clone("rs-problem-failed"));
        }
        throw error;
      }
    }

    element.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      const view = tools.contains(button) && button.dataset.view;
      if (view) withDesk(({ desk }) => desk.view(view, { focus: true }));
      if (button?.dataset.do === "vary") withDesk(({ desk, panel }) => panel.next(desk.style()));
    });
    // Reaching for the button is time enough to fetch the next variant and typeset it.
    for (const intent of ["pointerenter", "focus"]) {
      tools.querySelector("[data-do=vary]")
        ?.addEventListener(intent, () => withDesk(({ panel }) => panel.warm()), { once: true });
    }

    addEventListener("beforeprint", () => opened?.desk.forPrint(true));
    addEventListener("afterprint", () => opened?.desk.forPrint(false));

    if (saved?.state) element.dataset.state = saved.state;
    if (first === "solution") {
      sheet.dataset.view = first;
      tools.querySelector("[data-view]").ariaPressed = "true";
    } else withDesk(({ desk }) => desk.view(saved?.style ?? first));
    const number = inAddress(element);
    if (number) withDesk(({ panel }) => panel.show(number, saved?.style));

    const unanswered = { state: null, marks: 0, outOf: +element.dataset.marks, mistakes: [] };
    return {
      reveal: () => withDesk(({ desk }) => desk.view("solution")),
      finish: () => opened?.desk.finish() ?? { ...unanswered, saved: null },
      showKey(shown) {
        if (shown || opened) withDesk(({ desk }) => desk.showKey(shown));
      },
      reset() {
        saved = null;
        delete element.dataset.state;
        opened?.desk.reset(first);
        opened?.panel.close();
      },
    };
  }

  /** Away from its page, `element` has been through `variant`, so everything is loaded. */
  function mount(element, options) {
    if (options.mode === "page") return onPage(element, options);
    const sheet = element.querySelector(".sheet");
    const desk = revsite.desk.open(element, sheet, options);
    const first = { slides: "question", key: "solution" }[options.mode] ?? "steps";
    sheet.addEventListener("click", ({ target }) => {
      const view = target.closest("button")?.dataset.view;
      if (view) desk.view(view, { focus: true });
    });
    desk.view(options.saved?.style ?? first);
    return { reveal: desk.reveal, finish: desk.finish, reset: () => desk.reset(first) };
  }

  return { mount, variant };
})();
