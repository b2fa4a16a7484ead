// A deck as slides. Even steps are questions, odd steps their answers, and one more is the end.
import { itemAddress, loadCatalog } from "../core/catalog.js";
import { choose, clone, write } from "../core/dom.js";
import * as shuffle from "../core/logic/shuffle.js";
import { freshSeed } from "../core/logic/shuffle.js";
import * as itemTypes from "../items/item.js";

const SWIPE_PIXELS = 50;
const query = new URLSearchParams(location.search);
const root = document.getElementById("rs-slides");
const find = (selector) => root.querySelector(selector);
const button = (action) => find(`[data-slides=${action}]`);
const stage = find(".slide");
const slider = find("[type=range]");
let written, deck, step, current;
let turns = 0;

const place = () => Math.min(step >> 1, deck.length - 1);
const phase = () => step === 2 * deck.length ? "end" : step % 2 ? "answer" : "question";

function showPlace() {
  write(find(".slides-place"), { place: place() + 1, count: deck.length });
  slider.value = place() + 1;
  choose(root, "step", phase());
  button("back").disabled = step === 0;
  find("[data-source]").href = itemAddress(deck[place()]);
  query.set("at", place() + 1);
  if (phase() === "question") query.delete("answer");
  else query.set("answer", "1");
  history.replaceState(null, "", `?${query}`);
}

async function showSlide(turn) {
  const entry = deck[place()];
  if (phase() === "end") {
    current = null;
    return stage.replaceChildren(clone("rs-slides-end"));
  }
  if (current?.entry !== entry || phase() === "question") {
    const element = await itemTypes.fetch(entry);
    if (turn !== turns) return;
    stage.replaceChildren(element);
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
    current = { entry, element, controller };
    stage.scrollTop = 0;
    if (stage.getBoundingClientRect().top < 0) root.scrollIntoView();
  }
  if (phase() === "answer") current.controller.reveal();
}

async function go(to) {
  step = Math.max(0, to);
  showPlace();
  await showSlide(++turns).catch(fail);
  find(".slides-failed").hidden = true;
}

function fail(error) {
  current = null;
  stage.replaceChildren();
  find(".slides-failed").hidden = false;
  throw error;
}

// Focus goes to the slide, so that Space means "go on" whichever button was last pressed.
function turnTo(to) {
  stage.focus({ preventScroll: true });
  go(to);
}

function order() {
  const seed = query.get("shuffle");
  deck = seed ? shuffle.shuffled(written, seed, ({ id }) => id) : written;
  button("shuffle").setAttribute("aria-pressed", Boolean(seed));
}

function showFull(full) {
  document.documentElement.classList.toggle("full-slide", full);
  button("fullscreen").setAttribute("aria-pressed", full);
  stage.focus({ preventScroll: true });
}

const actions = {
  back: () => turnTo(step - 1),
  forward: () => turnTo(phase() === "end" ? 0 : step + 1),
  shuffle() {
    if (query.get("shuffle")) query.delete("shuffle");
    else query.set("shuffle", freshSeed());
    order();
    turnTo(0);
  },
  // Where the browser has no full screen to give, as on an iPhone, the slide fills the window.
  fullscreen() {
    const full = button("fullscreen").ariaPressed !== "true";
    showFull(full);
    if (document.fullscreenElement) document.exitFullscreen();
    else if (full && document.fullscreenEnabled) document.documentElement.requestFullscreen();
  },
};

function scrollsSideways(element) {
  if (element === stage) return false;
  const scrolls = /auto|scroll/.test(getComputedStyle(element).overflowX);
  return scrolls && element.scrollWidth > element.clientWidth + 1 ||
    scrollsSideways(element.parentElement);
}

function listenForSwipes() {
  let from;
  stage.addEventListener("touchstart", ({ touches, target }) => {
    from = touches.length === 1 && !scrollsSideways(target) ? touches[0] : null;
  }, { passive: true });
  stage.addEventListener("touchend", ({ changedTouches: [to] }) => {
    if (!from) return;
    const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
    if (Math.abs(across) < Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) return;
    button(across < 0 ? "forward" : "back").click();
  });
}

async function start() {
  const { items, pages } = await loadCatalog();
  const [url, tag] = [query.get("page"), query.get("tag")];
  const pool = url ? pages.find((page) => page.url === url)?.items ?? [] : items;
  written = pool.filter(({ tags }) => !tag || tags.includes(tag));
  find(written.length ? ".slides-show" : ".slides-empty").hidden = false;
  if (!written.length) return;
  if (url || tag) {
    find("h1").textContent = url ? written[0].page.title : tag;
    document.title = `${find("h1").textContent} · ${document.title}`;
  }
  slider.max = written.length;
  order();
  for (const [name, action] of Object.entries(actions)) button(name).onclick = action;
  slider.addEventListener("input", () => go(2 * (slider.value - 1)));
  slider.addEventListener("pointerup", () => stage.focus({ preventScroll: true }));
  document.addEventListener("fullscreenchange", () => showFull(!!document.fullscreenElement));
  listenForSwipes();
  const at = Math.min(Math.max(parseInt(query.get("at")) || 1, 1), deck.length);
  await go(2 * (at - 1) + query.has("answer"));
}

export const ready = start().catch(fail);
