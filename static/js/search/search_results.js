// The results of a search, and the keys that move through them.
import * as searchIndex from "./logic/search_index.js";

const SHOWN = 20;
const SCREENFUL = 8;
const SLICE_MS = 8;
const dialog = document.getElementById("rs-search");
const input = dialog.querySelector("input");
const list = dialog.querySelector("[role=listbox]");
const { root } = document.documentElement.dataset;
let say, records, finder, painted;
let indexed = false;
let searches = 0;

// Unlike a timer, a message is not held back for 4 ms, and typing still goes first.
const pause = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

// Runs a generator a slice at a time. `between` gets its latest value after each.
async function run(steps, between, wanted = () => true) {
  let latest;
  let since = performance.now();
  for (latest of steps) {
    if (performance.now() - since < SLICE_MS) continue;
    between(latest);
    await painted;
    await pause();
    if (!wanted()) break;
    since = performance.now();
  }
  return latest;
}

function highlight(element, text, terms) {
  element.append(
    ...searchIndex.excerpt(text, terms).map((piece, place) =>
      place % 2 ? Object.assign(document.createElement("mark"), { textContent: piece }) : piece
    ),
  );
}

function row({ id, terms }) {
  const [address, page, heading, text] = records[id];
  const link = dialog.querySelector("template").content.firstElementChild.cloneNode(true);
  [heading || page, text, page].forEach((part, n) => highlight(link.children[n], part, terms));
  return Object.assign(link, { id: `rs-search-hit-${id}`, href: root + address });
}

const selected = () => list.querySelector("[aria-selected=true]");

function select(link) {
  selected()?.setAttribute("aria-selected", false);
  link?.setAttribute("aria-selected", true);
  input.setAttribute("aria-activedescendant", link?.id ?? "");
  input.setAttribute("aria-expanded", Boolean(link));
}

function show({ count, best } = { count: 0, best: [] }, complete) {
  const moved = selected() !== list.firstElementChild && selected().id;
  list.replaceChildren(...best.map(row));
  list.hidden = !count;
  select(moved && document.getElementById(moved) || list.firstElementChild);
  if (!input.value.trim()) say("empty");
  else if (!complete) say("busy");
  else say(count > SHOWN ? "many" : count ? "some" : "none", count);
}

async function search({ quietly = false } = {}) {
  if (!finder) return;
  const mine = ++searches;
  const complete = indexed;
  let early = !quietly;
  list.setAttribute("aria-busy", true);
  // The first slice's results answer the keystroke; the whole search then improves on them.
  const showEarly = (sofar) => {
    if (early) show({ ...sofar, best: sofar.best.slice(0, SCREENFUL) }, false);
    early = false;
  };
  const found = await run(finder.find(input.value, SHOWN), showEarly, () => mine === searches);
  if (mine !== searches) return;
  show(found, complete);
  list.setAttribute("aria-busy", !complete);
}

export async function load(loaded, showStatus) {
  say = showStatus;
  records = loaded;
  finder = searchIndex.create(records);
  let slices = 0;
  await run(finder.build(), () => {
    if (slices++ % 40 === 0) setTimeout(search, 0, { quietly: true });
  });
  indexed = true;
  await search({ quietly: true });
}

input.addEventListener("input", () => {
  select(list.firstElementChild);
  list.scrollTop = 0;
  // Other work waits until this keystroke is on screen.
  painted = new Promise(requestAnimationFrame);
  search();
});
input.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const link = selected();
  if (event.key === "ArrowDown") select(link?.nextElementSibling ?? list.firstElementChild);
  else if (event.key === "ArrowUp") select(link?.previousElementSibling ?? list.lastElementChild);
  else if (event.key === "Enter") link?.click();
  else return;
  event.preventDefault();
  selected()?.scrollIntoView({ block: "nearest" });
});
