// The switch between light and dark.
import { find } from "../dom.js";

find(document, "#rs-switch-theme").addEventListener("click", () => {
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
