// Tells screen readers what has just happened.

export function announce(text) {
  const region = document.getElementById("rs-announcer");
  region.textContent = "";
  setTimeout(() => region.textContent = text, 50);
}
