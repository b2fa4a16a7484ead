// Under `revsite serve`: shows faults over the page, and reloads it in place after a rebuild.
"use strict";

(async () => {
  const built = document.currentScript.dataset.site;
  const blocks = () => [...document.querySelectorAll(".page > *")];
  const folds = () => [...document.querySelectorAll(".page details")];
  const key = `revsite-preview ${location.pathname}`;

  // Blocks out of view have only estimated heights, so the place is kept by block, not by pixel.
  function reload() {
    const index = blocks().findIndex((block) => block.getBoundingClientRect().bottom > 0);
    const top = scrollY > 0 ? blocks()[index]?.getBoundingClientRect().top : undefined;
    const open = folds().map((fold) => fold.open);
    sessionStorage.setItem(key, JSON.stringify({ index, top, open }));
    if (top !== undefined) history.scrollRestoration = "manual";
    location.reload();
  }

  function restore({ index, top, open }) {
    if (open.length === folds().length) folds().forEach((fold, at) => fold.open = open[at]);
    const block = blocks()[Math.min(index, blocks().length - 1)];
    if (top === undefined || !block) return;
    for (const near of blocks().slice(Math.max(0, index - 15), index + 15)) {
      near.style.contentVisibility = "visible";
    }
    const align = () => scrollBy(0, block.getBoundingClientRect().top - top);
    align();
    // Again once the fonts are in.
    document.fonts.ready.then(() =>
      requestAnimationFrame(() => {
        align();
        history.scrollRestoration = "auto";
      })
    );
  }

  const place = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  if (place) addEventListener("DOMContentLoaded", () => restore(JSON.parse(place)));

  // A browser opens only a few connections to a host, so a hidden tab gives its own up.
  let waiting;
  document.addEventListener("visibilitychange", () => waiting?.abort());

  for (let seen = "";;) {
    try {
      if (document.hidden) throw new Error("hidden");
      waiting = new AbortController();
      const reply = await fetch(`/_preview/state?seen=${seen}`, { signal: waiting.signal });
      const state = await reply.json();
      if (state.site !== built) return reload();
      if (state.name !== seen) {
        document.getElementById("preview-faults")?.remove();
        document.body.insertAdjacentHTML("beforeend", state.faults);
      }
      seen = state.name;
    } catch {
      await new Promise((resume) => setTimeout(resume, 300));
    }
  }
})();
