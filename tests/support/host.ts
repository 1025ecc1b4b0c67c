// A static host for the tests: the site under a sub-path, with no special headers, and with faults on request.

import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { listen, pathOf, sendFile } from "../../site/serve.ts";
import type { Weights } from "../../site/weights.ts";

const BASE = "/any/path/";

/** The folder of the built release, such as `app-0123456789ab`. */
export const APP = readFileSync("dist/index.html", "utf8").match(/app-[0-9a-f]+/)?.[0] ?? "";

const manifest: Weights["manifest"] = JSON.parse(readFileSync(`dist/${APP}/model.json`, "utf8"));

/** The paths of the model's pieces, in the order in which they are fetched. */
export const PIECES = [...manifest.backbone, ...manifest.heads].map((piece) => `weights/${piece.sha256}.bin`);

export class Host {
  url = "";
  folder = "dist";
  /** Every path that was asked for, relative to the site. */
  requests: string[] = [];
  /** Returns something true if it has taken the request over. */
  fault?: (path: string, response: ServerResponse) => unknown;

  #server = createServer((request, response) => {
    const path = pathOf(request);
    if (!path.startsWith(BASE)) return void response.writeHead(404).end();
    const relative = path.slice(BASE.length);
    this.requests.push(relative);
    if (!this.fault?.(relative, response)) sendFile(this.folder, `/${relative}`, response);
  });

  static async start(): Promise<Host> {
    const host = new Host();
    host.url = (await listen(host.#server, 0)) + BASE;
    return host;
  }

  /** Leaves every request for weights unanswered. */
  withholdModel(): void {
    this.fault = (path) => path.startsWith("weights/");
  }

  /** The pieces that were asked for since the last call. */
  takePieces(): string[] {
    return this.requests.splice(0).filter((path) => path.startsWith("weights/"));
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
