// The database that all of a course's pages share.
//
// On disk, Firefox gives each HTML file a database of its own. There, every page uses that of one
// hidden frame. Other browsers must not: WebKit forgets a frame's database when it closes.
import { root } from "../core/load.js";
import * as database from "./database.js";

const IS_SPLIT = location.protocol === "file:" && CSS.supports("-moz-appearance", "none");

/**
 * @param {Window} frame
 * @param {string} method
 * @param {unknown[]} values
 */
function call(frame, method, values) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      if (data.error) reject(new Error(data.error));
      else resolve(data.value);
    };
    frame.postMessage({ method, values }, "*", [port2]);
  });
}

async function openFrame() {
  const element = document.createElement("iframe");
  Object.assign(element, { hidden: true, src: `${root}study/_storage.html` });
  document.body.append(element);
  await new Promise((resolve) => element.addEventListener("load", resolve));
  const frame = /** @type {Window} */ (element.contentWindow);
  // What this file has in a database of its own joins the rest. An event added twice counts once.
  try {
    const { batches } = await database.since(0);
    const events = batches.flatMap((batch) => JSON.parse(batch));
    if (events.length) await call(frame, "add", [JSON.stringify(events)]).then(database.erase);
  } catch { /* It stays where it is, for the next visit. */ }
  return { frame };
}

function inFrame() {
  const opened = openFrame();
  const methods = Object.keys(database).map((method) => [
    method,
    async (/** @type {unknown[]} */ ...values) => call((await opened).frame, method, values),
  ]);
  return /** @type {typeof database} */ (Object.fromEntries(methods));
}

export const store = IS_SPLIT ? inFrame() : database;
