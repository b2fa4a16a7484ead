// What every page has: keys, the light and dark switch, announcements and scrolling boxes.

const byId = (id) => document.getElementById(`rs-${id}`);

// Keys press the real buttons, so a key can do nothing that a tap cannot.
function keyed() {
  const scope = document.querySelector("dialog:modal") ?? document;
  return [...scope.querySelectorAll("[data-key]")]
    .filter((control) => !control.matches(":disabled") && control.checkVisibility());
}

function belongsToControl(key, target) {
  if (target.matches("input[type=radio], input[type=checkbox]")) {
    return key === "Space" || (target.type === "radio" && key.startsWith("Arrow"));
  }
  if (target.matches("input, textarea, select")) return true;
  if (key.startsWith("Arrow")) {
    return target.scrollWidth > target.clientWidth && target.tabIndex === 0;
  }
  if (key === "Enter") return target.matches("a, button, summary");
  return key === "Space" && target.matches("button, summary");
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const typed = event.key ?? "";
  const key = typed === " " ? "Space" : typed.length === 1 ? typed.toLowerCase() : typed;
  if (belongsToControl(key, event.target)) return;
  const control = keyed().find((each) => each.dataset.key.split(" ").includes(key));
  if (!control) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) control.click();
});

byId("show-keys").addEventListener("click", () => {
  const rows = keyed().map((control) => {
    const row = byId("key-row").content.cloneNode(true);
    row.querySelector("kbd").textContent = control.dataset.key.replaceAll("Arrow", "")
      .replaceAll(" ", " or ");
    row.querySelector("dd").textContent = control.dataset.keyLabel ?? control.textContent.trim();
    return row;
  });
  byId("keys").querySelector("dl").replaceChildren(...rows);
  byId("keys").showModal();
});

byId("switch-theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    if (dataset.theme === system) localStorage.removeItem("revsite-theme");
    else localStorage.setItem("revsite-theme", dataset.theme);
  } catch {
    // With no storage, the choice lasts for this page.
  }
});

byId("contents").addEventListener("click", (event) => {
  if (event.target.closest("a") && byId("contents").matches(":popover-open")) {
    byId("contents").hidePopover();
  }
});

// A box that scrolls must be reachable by keyboard. Sizes arrive as boxes come into view.
function reach(entries) {
  const wide = entries.filter(({ target }) => target.scrollWidth > target.clientWidth + 1);
  for (const { target } of wide) target.tabIndex = 0;
}

// The frame that shows them need not wait for this.
const sizes = new ResizeObserver((entries) => setTimeout(reach, 0, entries));

function watch(parent) {
  for (const box of parent.querySelectorAll(".scroll, .katex-display, p")) sizes.observe(box);
}

// After the next frame, since a long page has hundreds of boxes.
const watchAll = () =>
  requestAnimationFrame(() =>
    setTimeout(() => {
      sizes.disconnect();
      watch(byId("main"));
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
}).observe(byId("main"), { childList: true, subtree: true });

// Paper cannot be unfolded.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll(".page details:not([open])")];
  for (const fold of unfolded) fold.open = true;
});
addEventListener("afterprint", () => unfolded.forEach((fold) => fold.open = false));
