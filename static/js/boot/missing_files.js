// What to do when a file does not load. This is written into every page, since any script may be
// the one that is missing.

const RELOADED = "revsite-reloaded";
const AGAIN_AFTER_MS = 30_000;

/**
 * Shows or hides one of the messages of partials/notices.html, which stay in view.
 * @param {"failed" | "slow" | "unsaved"} name
 */
export function notify(name, shown = true) {
  const toggle = () => document.getElementById(`rs-${name}`)?.toggleAttribute("hidden", !shown);
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", toggle);
  else toggle();
}

/**
 * A file that is gone means that the site has been published again, and this page is out of date.
 * A reload then mends it, and loses nothing unless the browser is not saving.
 * @param {string} [address]
 */
export async function recover(address) {
  try {
    const isGone = address && (await fetch(address, { method: "HEAD" })).status === 404;
    const hasTried = Date.now() - Number(sessionStorage.getItem(RELOADED)) < AGAIN_AFTER_MS;
    if (isGone && !hasTried && !document.querySelector("#rs-unsaved:not([hidden])")) {
      sessionStorage.setItem(RELOADED, String(Date.now()));
      return location.reload();
    }
  } catch { /* Offline, on disk, or with no storage: the student decides. */ }
  notify("failed");
}

addEventListener("error", ({ target }) => {
  if (target instanceof HTMLScriptElement && target.defer) recover(target.src);
  if (target instanceof HTMLLinkElement && target.rel === "stylesheet") recover(target.href);
}, true);

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.notice) return;
  if (target.dataset.notice === "reload") location.reload();
  else target.parentElement?.toggleAttribute("hidden", true);
});
