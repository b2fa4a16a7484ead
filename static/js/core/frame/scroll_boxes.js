// A box that scrolls sideways, such as a wide formula, must be reachable by keyboard.
import { find } from "../dom.js";

const main = find(document, "main");

/** @param {ResizeObserverEntry[]} entries */
function makeFocusable(entries) {
  const wide = entries.filter(({ target }) => target.scrollWidth > target.clientWidth + 1);
  for (const { target } of wide) target.setAttribute("tabindex", "0");
}

// Sizes arrive as boxes come into view. The frame that shows them need not wait for this.
const sizes = new ResizeObserver((entries) => setTimeout(makeFocusable, 0, entries));

/** @param {Element} parent */
function watch(parent) {
  for (const box of parent.querySelectorAll(".scroll, .katex-display, p")) sizes.observe(box);
}

// After the next frame, since a long page has hundreds of boxes.
const watchAll = () =>
  requestAnimationFrame(() =>
    setTimeout(() => {
      sizes.disconnect();
      watch(main);
    })
  );

watchAll();
// A maths font that comes late widens a formula and leaves its box the same size.
document.fonts.addEventListener("loadingdone", watchAll);
new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (node instanceof Element && node.parentElement) {
      watch(node.matches(".katex-display") ? node.parentElement : node);
    }
  }
}).observe(main, { childList: true, subtree: true });
