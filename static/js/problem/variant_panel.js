// Fresh numbers. They open in a panel of their own, since the prose cites the written ones.
import { replaceAddress } from "../core/history_entry.js";
import { clone, find, targeted } from "../core/dom.js";
import * as load from "../core/load.js";
import { _ } from "../core/logic/i18n.js";
import { toElement } from "../core/typesetting.js";
import { landOn } from "../core/scroll_place.js";
import * as variantHtml from "./logic/variant_html.js";
import * as problemViews from "./problem_views.js";

/**
 * Variant `number`, counted from 1, with only its question typeset.
 * @param {HTMLElement} item
 * @param {number} number
 */
export async function sheet(item, number) {
  /** @type {variantHtml.Packed} */
  const packed = await load.data(item.dataset.variants ?? "");
  const element = await toElement(variantHtml.html(packed, number));
  element.dataset.variant = String(number);
  const tools = document.importNode(find(item, ".problem-tools"), true);
  tools.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
  find(element, ".solution").before(tools);
  return element;
}

/**
 * @param {string} id
 * @param {number} [number]
 */
function setAddress(id, number) {
  const address = new URL(location.href);
  const others = address.searchParams.getAll("variant").filter((v) => !v.startsWith(`${id}.`));
  address.searchParams.delete("variant");
  for (const name of others) address.searchParams.append("variant", name);
  if (number) {
    address.searchParams.append("variant", `${id}.${number}`);
    address.hash = id;
  }
  replaceAddress(address);
}

/**
 * @param {HTMLElement} item
 * @param {import("../items.d.ts").ItemOptions<import("./saved_attempts.js").State>} options
 */
export function open(item, options) {
  const id = item.dataset.item ?? "";
  const count = Number(item.dataset.count);
  const holder = find(item, ".problem-variant");
  // Each visit starts somewhere else, and then meets every set before any comes round again.
  let coming = 1 + Math.floor(Math.random() * count);
  /** @type {ReturnType<typeof build> | undefined} */
  let prepared;
  /** @type {Awaited<ReturnType<typeof build>> | undefined} */
  let shown;

  /** @param {number} number */
  async function build(number) {
    const element = await sheet(item, number);
    const title = _("New numbers: set {number} of {count}", { number, count });
    const frame = clone("rs-problem-panel", { title });
    const views = problemViews.open(item, element, options);
    frame.append(element);
    frame.addEventListener("click", (event) => {
      const { view, do: action } = targeted(event, "button")?.dataset ?? {};
      if (view) views.choose(view);
      if (action !== "close") return;
      close();
      find(item, "[data-do=vary]").focus();
    });
    return { number, frame, views };
  }

  /**
   * The next panel, with its first boxes in place, so that showing it is only a matter of layout.
   * It opens in the style that the last was left in.
   */
  async function buildNext(firstStyle = "steps") {
    if (!prepared) {
      prepared = build(coming);
      // A failure is forgotten, so that the next press tries again.
      prepared.catch(() => prepared = undefined);
    }
    const built = await prepared;
    if (built !== shown) built.views.startAgain(shown?.views.style() ?? firstStyle);
    return built;
  }

  /**
   * Laying out is most of the cost of showing a panel, and a hidden one can keep its layout.
   * @param {string} [style]
   */
  async function layOutNext(style) {
    const { frame } = await buildNext(style);
    if (holder.contains(frame)) return;
    frame.className = "problem-waiting";
    holder.append(frame);
    frame.lastElementChild?.getBoundingClientRect();
  }

  /** @param {Awaited<ReturnType<typeof build>>} built */
  function place(built) {
    shown?.frame.remove();
    shown = built;
    coming = built.number % count + 1;
    prepared = undefined;
    built.frame.className = "problem-panel";
    if (!holder.contains(built.frame)) holder.replaceChildren(built.frame);
    // An address may name the variants of several problems, and leads to one of them.
    if (["", `#${id}`].includes(location.hash)) {
      find(built.frame, "h4").focus({ preventScroll: true });
      landOn(built.frame);
    }
    if (count > 1) setTimeout(() => shown && layOutNext().catch(() => {}), 300);
  }

  /**
   * Shows the variant that the address names, with the work that was done on it.
   * @param {number} number
   */
  async function show(number) {
    const built = await build(number);
    built.views.resume("steps");
    place(built);
  }

  /** @param {string} firstStyle */
  async function next(firstStyle) {
    const built = await buildNext(firstStyle);
    delete item.dataset.state;
    setAddress(id, built.number);
    built.views.keep();
    place(built);
  }

  function close() {
    holder.replaceChildren();
    if (shown) setAddress(id);
    shown = prepared = undefined;
  }

  return { buildNext, close, layOutNext, next, show };
}
