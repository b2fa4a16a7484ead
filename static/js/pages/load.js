// Loads scripts, data and shipped markup on demand. Data comes as scripts, to work from disk.
"use strict";

revsite.load = (() => {
  const root = document.documentElement.dataset.root;
  const pending = new Map();

  // A failure is forgotten, so that a student whose signal dropped can try again.
  function once(name, make) {
    if (!pending.has(name)) {
      pending.set(name, make());
      pending.get(name).catch(() => pending.delete(name));
    }
    return pending.get(name);
  }

  function run(path) {
    return new Promise((resolve, reject) => {
      const tag = document.createElement("script");
      tag.src = root + path;
      tag.onload = () => (tag.remove(), resolve(tag.payload));
      tag.onerror = () => (tag.remove(), reject(new Error(`Could not load ${path}`)));
      document.head.append(tag);
    });
  }

  function receive(payload) {
    document.currentScript.payload = payload;
  }

  const data = (path) => once(path, () => run(path));

  function script(name) {
    const path = revsite.site.assets[name];
    const isIt = (tag) => tag.defer && tag.getAttribute("src") === root + path;
    return once(path, () => [...document.scripts].some(isIt) ? whenScriptsHaveRun() : run(path));
  }

  let scriptsHaveRun = false;
  addEventListener("DOMContentLoaded", () => scriptsHaveRun = true);

  function whenScriptsHaveRun() {
    return new Promise((resolve) => {
      if (scriptsHaveRun) resolve();
      else addEventListener("DOMContentLoaded", () => resolve());
    });
  }

  const katex = () => Promise.all(["vendor/katex/katex.min.js", "js/logic/tex.js"].map(script));

  function typesetEach(holes) {
    for (const hole of holes) {
      try {
        const html = revsite.tex.typesetter(revsite.site.macros);
        hole.outerHTML = html(hole.dataset.tex + hole.textContent);
      } catch (error) {
        // The TeX stays in view, which is more use than a gap.
        console.error(error);
      }
    }
  }

  const typeset = (element) => typesetEach(element.querySelectorAll("[data-tex]"));

  // Maths inside a [data-lazy] element waits for `typeset`.
  async function element(html) {
    const holder = document.createElement("template");
    holder.innerHTML = html.replaceAll("\0", root);
    const made = document.importNode(holder.content.firstElementChild, true);
    const holes = [...made.querySelectorAll("[data-tex]")];
    if (holes.length) await katex();
    typesetEach(holes.filter((hole) => !hole.closest("[data-lazy]")));
    return made;
  }

  const latest = () => once("latest", () => run(`${revsite.site.latest}?${Date.now()}`));
  const search = async () => data((await latest()).search);

  function catalog() {
    return once("catalog", async () => {
      const found = await data((await latest()).catalog);
      const byId = new Map();
      const pages = found.pages.map((listed) => {
        const page = { ...listed };
        page.items = listed.items.map(([id, type, marks, tags, exam, kind]) => {
          const entry = { id, type, marks, tags, exam: exam === 1, kind, page };
          // A question written word for word on two pages is one item.
          if (!byId.has(id)) byId.set(id, entry);
          return entry;
        });
        return page;
      });
      return { ...found, pages, items: [...byId.values()], byId };
    });
  }

  return { root, receive, data, script, katex, element, typeset, catalog, search };
})();
