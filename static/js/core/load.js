// Loads scripts, data and shipped markup on demand. Data comes as scripts, to work from disk.

export const root = document.documentElement.dataset.root;
const pending = new Map();

// A failure is forgotten, so that a student whose signal dropped can try again.
export function once(name, make) {
  if (!pending.has(name)) {
    pending.set(name, make());
    pending.get(name).catch(() => pending.delete(name));
  }
  return pending.get(name);
}

export function run(path) {
  return new Promise((resolve, reject) => {
    const tag = document.createElement("script");
    tag.src = root + path;
    tag.async = false;
    tag.onload = () => (tag.remove(), resolve(tag.payload));
    tag.onerror = () => (tag.remove(), reject(new Error(`Could not load ${path}`)));
    document.head.append(tag);
  });
}

export function receive(payload) {
  document.currentScript.payload = payload;
}

export const data = (path) => once(path, () => run(path));

/** What `import()` becomes when the scripts are bundled. */
export async function module(bundle, name) {
  const isOnPage = (path) =>
    [...document.scripts].some((tag) => tag.defer && tag.getAttribute("src") === root + path);
  let earlier;
  // They are fetched side by side and run in order. One that ran without the last is run again.
  for (const path of revsite.site.bundles[bundle]) {
    const load = () => Promise.all([earlier, isOnPage(path) ? whenScriptsHaveRun() : run(path)]);
    earlier = once(path, load);
  }
  await earlier;
  return Reflect.get(revsite, name);
}

let scriptsHaveRun = false;
addEventListener("DOMContentLoaded", () => scriptsHaveRun = true);

function whenScriptsHaveRun() {
  return new Promise((resolve) => {
    if (scriptsHaveRun) resolve();
    else addEventListener("DOMContentLoaded", () => resolve());
  });
}

let tex;
export const katex = async () => tex = await import("../maths/logic/tex.js");

function typesetEach(holes) {
  for (const hole of holes) {
    try {
      const html = tex.typesetter(revsite.site.macros);
      hole.outerHTML = html(hole.dataset.tex + hole.textContent);
    } catch (error) {
      // The TeX stays in view, which is more use than a gap.
      console.error(error);
    }
  }
}

export const typeset = (element) => typesetEach(element.querySelectorAll("[data-tex]"));

// Maths inside a [data-lazy] element waits for `typeset`.
export async function element(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html.replaceAll("\0", root);
  const made = document.importNode(holder.content.firstElementChild, true);
  const holes = [...made.querySelectorAll("[data-tex]")];
  if (holes.length) await katex();
  typesetEach(holes.filter((hole) => !hole.closest("[data-lazy]")));
  return made;
}
