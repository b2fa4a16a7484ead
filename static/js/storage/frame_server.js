// Runs in study/_storage.html, and lends that file's database to the page that holds it in a frame.
import * as database from "./database.js";

/** @typedef {{method: keyof typeof database, values: unknown[]}} Call */

export function serve() {
  addEventListener("message", async (/** @type {MessageEvent<Call>} */ message) => {
    // On a server, any other site could put this page in a frame.
    if (location.protocol !== "file:" || message.source !== parent) return;
    const [port] = message.ports;
    try {
      const { method, values } = message.data;
      port.postMessage({ value: await Reflect.apply(database[method], null, values) });
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  });
}
