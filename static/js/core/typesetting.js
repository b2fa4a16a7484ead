// Turns markup from a data file into elements, and typesets its maths.
import { find, findAll } from "./dom.js";
import { root } from "./load.js";

const CHEMISTRY = /\\(?:ce|pu)(?![A-Za-z])/;

/** @type {((formula: string) => string) | undefined} */
let toHtml;

export async function loadKatex() {
  const tex = await import("../maths/logic/tex.js");
  toHtml ??= tex.typesetter(revsite.site.macros);
}

/** @param {HTMLElement[]} placeholders */
function typesetEach(placeholders) {
  for (const each of placeholders) {
    try {
      if (toHtml) each.outerHTML = toHtml(`${each.dataset.tex}${each.textContent}`);
    } catch (error) {
      // The TeX stays in view, which is more use than a gap.
      console.error(error);
    }
  }
}

/** @param {ParentNode} element */
export const typeset = (element) => typesetEach(findAll(element, "[data-tex]"));

/**
 * Maths inside a [data-lazy] element waits for `typeset`.
 * @param {string} html With a NUL for the way to the site's root.
 * @param {string} [part] A selector, if only the first match is wanted.
 */
export async function toElement(html, part = "*") {
  const holder = document.createElement("template");
  holder.innerHTML = html.replaceAll("\0", root);
  const made = document.importNode(find(holder.content, part), true);
  const placeholders = findAll(made, "[data-tex]");
  if (placeholders.length) await loadKatex();
  if (placeholders.length && CHEMISTRY.test(html + Object.values(revsite.site.macros))) {
    await import("../chemistry/chemistry.js");
  }
  typesetEach(placeholders.filter((each) => !each.closest("[data-lazy]")));
  return made;
}
