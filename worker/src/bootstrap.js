// The first script of every worker. It runs `SCRIPT`, which takes over `onmessage`, and hands it what came meanwhile.

/** @type {MessageEvent[]} */
const early = [];
self.onmessage = (event) => early.push(event);

// A trap inside a future rejects a promise. Only as an error does it reach whoever started this worker.
self.onunhandledrejection = (event) => reportError(event.reason);

// Not a static import: in Firefox that would bypass the service worker, and so fail offline.
import(SCRIPT).then(() => {
  for (const event of early.splice(0)) self.onmessage?.(event);
});
