// Lays the parts of the site out as one release.

import { hash } from "node:crypto";
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { preview } from "./preview.ts";
import { sha256 } from "./steps.ts";

/** Contents by path. */
export type Files = Map<string, string | Buffer>;

export async function readFolder(folder: string, wanted: RegExp = /./): Promise<Map<string, Buffer>> {
  const names = (await readdir(folder)).filter((name) => wanted.test(name)).sort();
  return new Map(await Promise.all(names.map(async (name) => [name, await readFile(join(folder, name))] as const)));
}

/**
 * Replaces the folder `site`. Everything in `app` goes into a folder that is named by its content, so that a browser
 * cannot hold half of one release and half of another. `weights` says where each piece of the model lies.
 */
export async function writeRelease(site: string, app: Files, weights: Map<string, string>): Promise<void> {
  const name = (files: Files) => sha256(...[...files].flat()).slice(0, 12);
  const folder = `app-${name(app)}/`;
  const files: Files = new Map([...app].map(([path, content]) => [folder + path, content]));
  for (const [path, content] of await readFolder("public/icons")) files.set(`icons/${path}`, content);
  files.set("manifest.webmanifest", await readFile("public/manifest.webmanifest"));

  const integrity = [...files].map(([path, content]) => [path, `sha256-${hash("sha256", content, "base64")}`]);
  const [example] = JSON.parse(String(app.get("examples.json")));
  const page = (await readFile("index.html", "utf8")).replaceAll('"app/', `"${folder}`);
  files.set(
    "index.html",
    page.replace("<!-- preview -->", () => preview(example)),
  );
  const pieces = [...weights.keys()].map((piece) => `weights/${piece}`);
  const release = { id: name(files), folder, files: Object.fromEntries(integrity), weights: pieces };
  const serviceWorker = await readFile("public/service-worker.js", "utf8");
  files.set("service-worker.js", `const RELEASE = ${JSON.stringify(release, null, 2)};\n\n${serviceWorker}`);

  await rm(site, { recursive: true, force: true });
  await mkdir(join(site, "weights"), { recursive: true });
  for (const [piece, source] of weights) await copyFile(source, join(site, "weights", piece));
  for (const [path, content] of files) {
    await mkdir(dirname(join(site, path)), { recursive: true });
    await writeFile(join(site, path), content);
  }
}
