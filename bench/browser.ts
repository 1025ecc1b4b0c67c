// Chromium, and a host for it to visit.

import { createServer, type ServerResponse } from "node:http";
import { chromium, type Page } from "playwright-core";
import { listen, pathOf, sendFile } from "../site/serve.ts";
import { which } from "../tests/support/programs.ts";

const executablePath = process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome");

export function launch() {
  if (!executablePath) throw new Error("The benchmark needs Chromium: put it on the PATH, or name it in $CHROMIUM.");
  return chromium.launch({ executablePath });
}

/** A new browser with the storage of earlier ones. */
export function relaunch(profile: string) {
  return chromium.launchPersistentContext(profile, { executablePath });
}

/** Serves `dist/` with no special headers. `route` may take a request over, and then returns something true. */
export async function host(route?: (path: string, response: ServerResponse) => unknown) {
  const server = createServer((request, response) => {
    if (!route?.(pathOf(request), response)) sendFile("dist", pathOf(request), response);
  });
  const url = `${await listen(server, 0)}/`;
  return { url, [Symbol.dispose]: () => server.close().closeAllConnections() };
}

/** Waits until the page has stored itself and every worker has had time to load the model. */
export async function settle(page: Page): Promise<void> {
  await page.locator("[data-testid=model][data-offline=true]").waitFor({ timeout: 300_000 });
  await page.waitForTimeout(1500);
}
