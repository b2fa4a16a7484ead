// Starts the scripts that a page does not need in order to open.

const OPENING_MS = 1000;

/**
 * If the module does not load, the page works without it.
 * @param {string} bundle
 * @param {string} name
 */
export function start(bundle, name) {
  const run = async () => (await revsite.load.module(bundle, name)).start();
  addEventListener("load", () => setTimeout(() => run().catch(console.warn), OPENING_MS));
}
