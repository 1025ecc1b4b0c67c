// The first script of every worker. It runs `SCRIPT`, which takes over `onmessage`, and hands it what came meanwhile.

/** @type {MessageEvent[]} */
const early = [];
self.onmessage = (event) => early.push(event);

// A trap inside a future rejects a promise. Only as an error does it reach whoever started this worker.
self.onunhandledrejection = (event) => reportError(event.reason);

// One crash may raise several errors. After the first nobody listens, and they would end this worker's parent too.
self.addEventListener("error", () => self.addEventListener("error", (event) => event.preventDefault()), { once: true });

// Not a static import: in Firefox that would bypass the service worker, and so fail offline.
import(SCRIPT).then(() => {
  for (const event of early.splice(0)) self.onmessage?.(event);
});
