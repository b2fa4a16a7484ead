"use strict";
// The one way to show an item: on its page, in the queue, on a slide, in a paper or in its key.
revsite.item = (() => {
  const MOUNTERS = { card: "card", cloze: "card" };

  async function fetch(entry, { seed } = {}) {
    const shard = await revsite.load.data(entry.page.shard);
    const element = await revsite.load.element(shard[entry.id]);
    return entry.type === "problem" ? revsite.problem.variant(element, seed) : element;
  }

  function mount(element, options = {}) {
    const { type } = element.dataset;
    const settings = { mode: "page", onAnswer() {}, onChange() {}, ...options };
    element.dataset.mode = settings.mode;
    return revsite[MOUNTERS[type] ?? type].mount(element, settings);
  }

  // Puts text into the elements that `data-slot` names.
  function write(element, slots) {
    for (const slot of element.querySelectorAll("[data-slot]")) {
      if (slot.dataset.slot in slots) slot.textContent = slots[slot.dataset.slot];
    }
    return element;
  }

  // Of the elements that have `data-${name}`, shows those that list `value`.
  function choose(element, name, value) {
    for (const part of element.querySelectorAll(`[data-${name}]`)) {
      part.hidden = !part.dataset[name].split(" ").includes(value);
    }
  }

  // Imported, since a plain copy would resolve its links against about:blank.
  const clone = (id, slots = {}) =>
    write(document.importNode(document.getElementById(id).content.firstElementChild, true), slots);

  // Where an item stands on its page. All the faces of a cloze stand in one place.
  const address = ({ id, page }) =>
    `${revsite.load.root}${page.url}#${encodeURIComponent(id.replace(/~\d+$/, ""))}`;

  const freshSeed = () => Math.random().toString(36).slice(2, 8);

  return { fetch, mount, write, choose, clone, address, freshSeed };
})();
