"use strict";
// The search dialog. The library and the course's text load when it first opens.
revsite.search = (() => {
  const SHOWN = 20;
  const SLICE_MS = 12;
  const dialog = document.getElementById("rs-search");
  const input = dialog.querySelector("input");
  const list = dialog.querySelector("[role=listbox]");
  const status = dialog.querySelector("[role=status]");
  let records, finder, loading;
  let indexed = false;
  let searches = 0;

  // Unlike a timer, a message is not held back for 4 ms, and typing still goes first.
  const pause = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(0);
    });

  // Runs a generator a slice at a time. After each, `between` may stop it by returning false.
  async function run(steps, between) {
    let latest;
    let since = performance.now();
    for (latest of steps) {
      if (performance.now() - since < SLICE_MS) continue;
      await pause();
      if (between(latest) === false) break;
      since = performance.now();
    }
    return latest;
  }

  function say(state, count = "") {
    for (const line of status.children) line.hidden = line.dataset.when !== state;
    for (const slot of status.querySelectorAll("b")) slot.textContent = count;
  }

  function highlight(element, text, terms) {
    element.append(
      ...revsite.finder.excerpt(text, terms).map((piece, place) =>
        place % 2 ? Object.assign(document.createElement("mark"), { textContent: piece }) : piece
      ),
    );
  }

  function row({ id, terms }) {
    const [address, page, heading, text] = records[id];
    const link = dialog.querySelector("template").content.firstElementChild.cloneNode(true);
    [heading || page, text, page].forEach((part, n) => highlight(link.children[n], part, terms));
    return Object.assign(link, { id: `rs-search-hit-${id}`, href: revsite.load.root + address });
  }

  const selected = () => list.querySelector("[aria-selected=true]");

  function select(link) {
    selected()?.setAttribute("aria-selected", false);
    link?.setAttribute("aria-selected", true);
    input.setAttribute("aria-activedescendant", link?.id ?? "");
    input.setAttribute("aria-expanded", Boolean(link));
  }

  function show({ count, best } = { count: 0, best: [] }, complete) {
    const moved = selected() !== list.firstElementChild && selected().id;
    list.replaceChildren(...best.map(row));
    list.hidden = !count;
    select(moved && document.getElementById(moved) || list.firstElementChild);
    if (!input.value.trim()) say("empty");
    else if (!complete) say("busy");
    else say(count > SHOWN ? "many" : count ? "some" : "none", count);
  }

  async function search() {
    if (!finder) return;
    const mine = ++searches;
    const complete = indexed;
    let early = true;
    list.setAttribute("aria-busy", true);
    const found = await run(finder.find(input.value, SHOWN), (sofar) => {
      if (mine !== searches) return false;
      if (early) show(sofar, early = false);
    });
    if (mine !== searches) return;
    show(found, complete);
    list.setAttribute("aria-busy", !complete);
  }

  async function load() {
    const { script } = revsite.load;
    say("busy");
    [records] = await Promise.all([
      revsite.load.search(),
      script("vendor/minisearch/index.js"),
      script("js/logic/finder.js"),
    ]);
    finder = revsite.finder.create(records);
    let slices = 0;
    await run(finder.build(), () => void (slices++ % 30 || search()));
    indexed = true;
    await search();
  }

  function open() {
    dialog.showModal();
    input.select();
    loading ??= load().catch(() => {
      loading = null;
      say("failed");
    });
  }

  // A closed dialog's box would keep the focus, and the page's keys, until the next frame.
  function close() {
    input.blur();
    dialog.close();
  }

  input.addEventListener("input", () => {
    select(list.firstElementChild);
    list.scrollTop = 0;
    search();
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const link = selected();
    if (event.key === "ArrowDown") select(link?.nextElementSibling ?? list.firstElementChild);
    else if (event.key === "ArrowUp") select(link?.previousElementSibling ?? list.lastElementChild);
    else if (event.key === "Enter") link?.click();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    selected()?.scrollIntoView({ block: "nearest" });
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a, button")) close();
  });
  document.getElementById("rs-open-search").addEventListener("click", open);

  return { open };
})();
