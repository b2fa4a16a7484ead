// A deck as slides. Even steps are questions, odd steps their answers, and one more is the end.
import { replaceAddress } from "../core/history_entry.js";
import { itemAddress, loadCatalog } from "../core/catalog.js";
import { choose, clone, find, write } from "../core/dom.js";
import { _ } from "../core/logic/i18n.js";
import { freshSeed, shuffled } from "../core/logic/shuffle.js";
import { waitFor } from "../core/waiting.js";
import * as itemTypes from "../items/item.js";
import { onSwipe } from "./swipes.js";

/** @import { Entry } from "../core/catalog.js" */
/** @import { Controller } from "../items.d.ts" */

const query = new URLSearchParams(location.search);
const root = find(document, "#rs-slides");
const slide = find(root, ".slide");
/** @type {HTMLInputElement} */
const slider = find(root, "[type=range]");
/** @type {HTMLAnchorElement} */
const sourceLink = find(root, "[data-source]");
/** @type {(action: string) => HTMLButtonElement} */
const button = (action) => find(root, `[data-slides=${action}]`);

/** @type {Entry[]} In the order of the course. */
let written = [];
/** @type {Entry[]} */
let deck = [];
let step = 0;
/** @type {{entry: Entry, element: HTMLElement, controller: Controller} | undefined} */
let current;
let latestRequest = 0;

const place = () => Math.min(step >> 1, deck.length - 1);
const phase = () => step === 2 * deck.length ? "end" : step % 2 ? "answer" : "question";

function showPlace() {
  const number = place() + 1;
  write(root, { place: _("{number} of {count}", { number, count: deck.length }) });
  slider.valueAsNumber = number;
  choose(root, "step", phase());
  button("back").disabled = step === 0;
  sourceLink.href = itemAddress(deck[place()]);
  // The id finds the question after the deck is edited. The number serves once the id is gone.
  query.set("at", String(number));
  query.set("item", deck[place()].id);
  if (phase() === "question") query.delete("answer");
  else query.set("answer", "1");
  replaceAddress(`?${query}`);
}

/**
 * @param {Entry} entry
 * @param {HTMLElement} element
 */
function mount(entry, element) {
  slide.replaceChildren(element);
  const controller = itemTypes.mount(element, {
    mode: "slides",
    // The same order of options on the way back, and on a student's copy of the address.
    seed: query.get("shuffle") ?? "",
    onAnswer() {
      if (current?.element !== element) return;
      step |= 1;
      showPlace();
    },
  });
  slide.scrollTop = 0;
  if (slide.getBoundingClientRect().top < 0) root.scrollIntoView();
  return { entry, element, controller };
}

function clear() {
  current = undefined;
  slide.replaceChildren();
}

/** @param {number} to */
async function go(to) {
  const request = ++latestRequest;
  step = Math.max(0, to);
  showPlace();
  find(root, ".slides-changed").hidden = true;
  if (phase() === "end") {
    clear();
    return slide.append(clone("rs-slides-end"));
  }
  const entry = deck[place()];
  if (current?.entry !== entry || phase() === "question") {
    const element = await waitFor(itemTypes.fetch(entry));
    if (request !== latestRequest) return;
    if (!element) return clear();
    current = mount(entry, element);
  }
  if (phase() !== "answer") return;
  current.controller.reveal();
  const answer = slide.querySelector(".answer[open], .solution") ?? current.element;
  answer.scrollIntoView({ block: "nearest" });
}

// With the focus on the slide, Space means "go on" whichever control was last used.
const focusSlide = () => slide.focus({ preventScroll: true });

function order() {
  const seed = query.get("shuffle");
  deck = seed ? shuffled(written, seed, ({ id }) => id) : written;
  button("shuffle").ariaPressed = String(Boolean(seed));
}

/** @param {boolean} isFull */
function fillWindow(isFull) {
  document.documentElement.classList.toggle("full-slide", isFull);
  button("fullscreen").ariaPressed = String(isFull);
  focusSlide();
}

const actions = {
  back: () => go(step - 1),
  forward: () => go(phase() === "end" ? 0 : step + 1),
  shuffle() {
    if (query.get("shuffle")) query.delete("shuffle");
    else query.set("shuffle", freshSeed());
    order();
    go(0);
  },
  // Where the browser has no full screen to give, as on an iPhone, the slide fills the window.
  fullscreen() {
    const isFull = button("fullscreen").ariaPressed !== "true";
    fillWindow(isFull);
    if (document.fullscreenElement) document.exitFullscreen();
    else if (isFull && document.fullscreenEnabled) document.documentElement.requestFullscreen();
  },
};

function listen() {
  for (const [name, action] of Object.entries(actions)) {
    button(name).addEventListener("click", () => {
      focusSlide();
      action();
    });
  }
  slider.addEventListener("input", () => go(2 * (slider.valueAsNumber - 1)));
  slider.addEventListener("pointerup", focusSlide);
  document.addEventListener("fullscreenchange", () => fillWindow(!!document.fullscreenElement));
  onSwipe(slide, (towards) => button(towards).click());
}

/** Opens the slide that the address names, and says so if its question is no longer there. */
async function followAddress() {
  const id = query.get("item");
  const found = deck.findIndex((entry) => entry.id === id);
  const numbered = Math.min(Math.max(parseInt(query.get("at") ?? "") || 1, 1), deck.length) - 1;
  const shown = go(2 * (found < 0 ? numbered : found) + Number(query.has("answer")));
  find(root, ".slides-changed").hidden = !id || found >= 0;
  await shown;
}

async function start() {
  const catalog = await waitFor(loadCatalog());
  if (!catalog) return;
  const [url, tag] = [query.get("page"), query.get("tag")];
  const pool = url ? catalog.pages.find((page) => page.url === url)?.items ?? [] : catalog.items;
  written = pool.filter(({ tags }) => !tag || tags.includes(tag));
  find(root, written.length ? ".slides-show" : ".slides-empty").hidden = false;
  if (!written.length) return;
  const title = url ? written[0].page.title : tag;
  if (title) {
    write(root, { title });
    document.title = `${title} · ${document.title}`;
  }
  slider.max = String(written.length);
  order();
  listen();
  await followAddress();
}

export const ready = start();
