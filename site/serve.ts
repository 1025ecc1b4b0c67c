// Serves a folder as a plain static host does, with no special headers. Run by itself, it serves `dist/`.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const MEDIA_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
  ".woff2": "font/woff2",
};

/** The path that a request names, with no `..` left in it. It is not decoded: the site's names need no escapes. */
export function pathOf(request: IncomingMessage): string {
  return URL.parse(`http://localhost${request.url}`)?.pathname ?? "/";
}

export async function sendFile(folder: string, path: string, response: ServerResponse): Promise<void> {
  const file = join(folder, path.endsWith("/") ? `${path}index.html` : path);
  const content = await readFile(file).catch(() => undefined);
  if (!content) return void response.writeHead(404).end("Not found");
  response.writeHead(200, { "content-type": MEDIA_TYPES[extname(file)] ?? "application/octet-stream" }).end(content);
}

/** Listens on this machine only, and returns the origin. Port 0 is any free one. */
export async function listen(server: Server, port: number): Promise<string> {
  await once(server.listen(port, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

if (import.meta.main) {
  const server = createServer((request, response) => sendFile("dist", pathOf(request), response));
  const { PORT } = process.env;
  const origin = await (PORT ? listen(server, Number(PORT)) : listen(server, 8080).catch(() => listen(server, 0)));
  console.log(`Overlap is at ${origin}/ (Ctrl+C stops it)`);
}
