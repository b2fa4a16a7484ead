// Waits for something to load, and shows a notice if it is slow or fails.
import { notify, recover } from "../boot/missing_files.js";

const SLOW_MS = 8000;
let slowWaits = 0;
let hasFailed = false;

/**
 * Resolves to what `work` does, or to undefined once the student has been told that it failed.
 * @template T
 * @param {Promise<T>} work
 */
export async function waitFor(work) {
  // This may be the student trying again.
  if (hasFailed) notify("failed", hasFailed = false);
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    notify("slow", ++slowWaits > 0);
  }, SLOW_MS);
  try {
    return await work;
  } catch (error) {
    hasFailed = true;
    const address = error instanceof Error && error.cause;
    if (typeof address === "string") recover(address);
    else {
      reportError(error);
      notify("failed");
    }
  } finally {
    clearTimeout(timer);
    if (isSlow) notify("slow", --slowWaits > 0);
  }
}
