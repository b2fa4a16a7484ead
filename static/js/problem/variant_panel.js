// Fresh numbers. They open in a panel of their own, since the prose cites the written ones.
import { clone } from "../core/dom.js";
import * as load from "../core/load.js";
import * as problemViews from "./problem_views.js";

/** Variant `number`, counted from 1, with only its question typeset. */
export async function sheet(item, number) {
  const columns = await load.data(item.dataset.variants);
  const pieces = columns.map((column) => Array.isArray(column) ? column[number - 1] : column);
  const element = await load.element(pieces.join(""));
  element.dataset.variant = number;
  const tools = item.querySelector(".problem-tools").cloneNode(true);
  tools.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
  element.querySelector(".solution").before(tools);
  return element;
}

function setAddress(id, number) {
  const address = new URL(location);
  const others = address.searchParams.getAll("variant").filter((v) => !v.startsWith(`${id}.`));
  address.searchParams.delete("variant");
  for (const name of others) address.searchParams.append("variant", name);
  if (number) {
    address.searchParams.append("variant", `${id}.${number}`);
    address.hash = id;
  }
  history.replaceState(history.state, "", address);
}

export function panel(item, options) {
  const id = item.dataset.item;
  const count = Number(item.dataset.count);
  const holder = item.querySelector(".problem-variant");
  // Each visit starts somewhere else, and then meets every set before any comes round again.
  let coming = 1 + Math.floor(Math.random() * count);
  let ready, shown;

  /** A panel with its first boxes in place, so that showing it is only a matter of layout. */
  async function build(number, style, saved) {
    const element = await sheet(item, number);
    const frame = clone("rs-problem-panel", { number, count });
    const desk = problemViews.open(item, element, { ...options, saved });
    frame.append(element);
    frame.addEventListener("click", ({ target }) => {
      const { view, do: action } = target.closest("button")?.dataset ?? {};
      if (view) desk.view(view, { focus: true });
      if (action !== "close") return;
      close();
      item.querySelector("[data-do=vary]").focus();
    });
    desk.view(style);
    return { number, frame, desk };
  }

  // A new set opens in the style that the last was left in.
  const styleAfter = (first) => shown?.desk.style() ?? first;

  function warm(firstStyle) {
    if (!ready) {
      ready = build(coming, styleAfter(firstStyle));
      // A failure is forgotten, so that the next press tries again.
      ready.catch(() => ready = undefined);
    }
    return ready;
  }

  // Laying out is most of the cost of showing a panel, and a hidden one can keep its layout.
  async function layOutNext(style) {
    const { frame } = await warm(style);
    if (holder.contains(frame) || frame === shown?.frame) return;
    frame.className = "problem-waiting";
    holder.append(frame);
    frame.lastElementChild.getBoundingClientRect();
  }

  function place(built) {
    shown?.frame.remove();
    shown = built;
    coming = built.number % count + 1;
    ready = undefined;
    built.frame.className = "problem-panel";
    if (!holder.contains(built.frame)) holder.replaceChildren(built.frame);
    // An address may name the variants of several problems, and leads to one of them.
    if (["", `#${id}`].includes(location.hash)) {
      built.frame.querySelector("h4").focus({ preventScroll: true });
      built.frame.scrollIntoView({ behavior: "instant" });
    }
    setTimeout(() => shown && layOutNext().catch(() => {}), 300);
  }

  /** Shows the variant that the address names, with the last attempt if it was at this one. */
  async function show(number) {
    place(await build(number, options.saved?.style ?? "steps", options.saved));
  }

  async function next(firstStyle) {
    const style = styleAfter(firstStyle);
    const built = await warm(style);
    delete item.dataset.state;
    setAddress(id, built.number);
    if (built.desk.style() !== style) built.desk.view(style);
    place(built);
  }

  function close() {
    if (!shown) return;
    holder.replaceChildren();
    shown = undefined;
    setAddress(id);
  }

  return { close, layOutNext, next, show, warm };
}
