// What a served page needs in order to be installed and saved.
import * as deferredScripts from "./deferred_scripts.js";

if (location.protocol === "file:") {
  // A page on disk may not read it, and would log an error.
  document.querySelector("link[rel=manifest]")?.remove();
} else {
  addEventListener("beforeinstallprompt", (offer) => Reflect.set(revsite, "installOffer", offer));
  deferredScripts.start("device", "offline_copy");
}
