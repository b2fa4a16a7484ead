// The course's contents, which on a phone are a menu over the page.
import { find, findAll, targeted } from "../dom.js";

const menu = find(document, "#rs-contents");
let isClosingTap = false;

menu.addEventListener("click", (event) => {
  if (targeted(event, "a") && menu.matches(":popover-open")) menu.hidePopover();
});

menu.addEventListener("toggle", () => {
  const here = findAll(menu, "[aria-current]").at(-1);
  if (here) menu.scrollTop = here.offsetTop - menu.clientHeight / 3;
});

// A tap beside the menu closes it. The browser would also press what lies under the finger.
addEventListener("pointerdown", (event) => {
  isClosingTap = menu.matches(":popover-open") && !targeted(event, "#rs-contents, .masthead");
}, true);

for (const type of ["mousedown", "click"]) {
  addEventListener(type, (event) => {
    if (!isClosingTap || !(event instanceof MouseEvent && event.detail)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    menu.hidePopover();
  }, true);
}
