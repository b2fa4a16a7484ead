// Fresh numbers. They open in a panel of their own, since the prose cites the written ones.
"use strict";

revsite.variants = (() => {
  /** Variant `number`, counted from 1, with only its question typeset. */
  async function sheet(item, number) {
    const columns = await revsite.load.data(item.dataset.variants);
    const pieces = columns.map((column) => Array.isArray(column) ? column[number - 1] : column);
    const element = await revsite.load.element(pieces.join(""));
    element.dataset.variant = number;
    element.querySelector(".solution").before(item.querySelector(".problem-tools").cloneNode(true));
    return element;
  }

  function setAddress(id, number) {
    const address = new URL(location);
    const others = address.searchParams.getAll("variant").filter((v) => !v.startsWith(`${id}.`));
    address.searchParams.delete("variant");
    for (const name of others) address.searchParams.append("variant", name);
    if (number) {
      address.searchParams.append("variant", `${id}.${number}`);
      address.hash = id;
    }
    history.replaceState(history.state, "", address);
  }

  function panel(item, options) {
    const id = item.dataset.item;
    const count = Number(item.dataset.count);
    // Each visit starts somewhere else, and then meets every set before any comes round again.
    let coming = 1 + Math.floor(Math.random() * count);
    let ready, shown, desk;
    let saved = options.saved;

    const warm = () => ready ??= sheet(item, coming);

    async function show(number, style = "steps") {
      const loading = number === coming ? warm() : sheet(item, number);
      coming = number % count + 1;
      ready = undefined;
      const element = await loading;
      const frame = revsite.item.clone("rs-problem-panel", { number, count });
      frame.append(element);
      frame.addEventListener("click", ({ target }) => {
        const { view, do: action } = target.closest("button")?.dataset ?? {};
        if (view) desk.view(view, { focus: true });
        if (action !== "close") return;
        close();
        item.querySelector("[data-do=vary]").focus();
      });
      item.querySelector(".problem-variant").replaceChildren(shown = frame);
      desk = revsite.desk.open(item, element, { ...options, saved });
      desk.view(style);
      // An address may name the variants of several problems, and leads to one of them.
      if (["", `#${id}`].includes(location.hash)) {
        frame.querySelector("h4").focus({ preventScroll: true });
        frame.scrollIntoView({ behavior: "instant" });
      }
      setTimeout(warm, 300);
    }

    function next(style) {
      saved = null;
      delete item.dataset.state;
      setAddress(id, coming);
      return show(coming, desk?.style() ?? style);
    }

    function close() {
      if (!shown) return;
      shown.remove();
      shown = desk = undefined;
      setAddress(id);
    }

    return { close, next, show, warm };
  }

  return { panel, sheet };
})();
