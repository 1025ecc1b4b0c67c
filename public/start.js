// Starts the page, or says why it cannot start.

import start from "./page.js";

try {
  await start();
} catch (error) {
  const status = document.getElementById("starting-status");
  status?.replaceChildren("Overlap could not start. Reload the page; if that fails, update the browser.");
  throw error;
}
