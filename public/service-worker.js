// Keeps one whole release of the site for use without a network. The build puts `RELEASE` above this line.
//
// A release's code lies in a folder named by its content, and names its own weights, so no mix of two releases can be
// asked for. A new worker waits until the old one's tabs have closed, since they may yet need the old files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
/** Other sites may share this origin, and with it the list of caches. */
const PREFIX = `overlap-site ${HOME} `;
const CACHE = PREFIX + RELEASE.id;
/** Filled by the engine's workers, which check each piece. */
const WEIGHTS = "overlap-weights-1";
const PATIENCE_MS = 2000;

async function store() {
  const page = await fetch(HOME, { cache: "no-cache" });
  // A host may rewrite the page, so it has no hash. It must at least be this release's.
  if (!(await page.clone().text()).includes(RELEASE.folder)) throw new Error("The site changed while it was stored.");
  const cache = await caches.open(CACHE);
  const files = Object.entries(RELEASE.files);
  await cache.addAll(files.map(([path, integrity]) => new Request(path, { integrity, cache: "no-cache" })));
  await cache.put(HOME, page);
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  const weights = await caches.open(WEIGHTS);
  const wanted = new Set(RELEASE.weights.map((path) => HOME + path));
  for (const { url } of await weights.keys()) {
    if (url.startsWith(`${HOME}weights/`) && !wanted.has(url)) await weights.delete(url);
  }
}

/**
 * The newest page if the site answers in time, else the stored one.
 * @param {Request} request
 */
async function page(request) {
  const fresh = fetch(request);
  const stored = await caches.match(HOME, { cacheName: CACHE });
  if (!stored) return fresh;
  const usable = fresh.then((response) => (response.status < 400 ? response : stored)).catch(() => stored);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored))]);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));

worker.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([worker.clients.claim(), dropOtherReleases()]));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(HOME.length).replace(/[?#].*/, "");
  if (!request.url.startsWith(HOME)) return;
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(page(request));
  } else if (Object.hasOwn(RELEASE.files, path)) {
    event.respondWith(caches.match(path, { cacheName: CACHE }).then((stored) => stored ?? fetch(request)));
  }
});
