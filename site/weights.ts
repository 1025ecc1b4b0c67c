// The model as a site holds it: gzipped pieces, each named by the hash of its inflated bytes.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { OVERLAP, run, sha256, step } from "./steps.ts";

/** Well under what static hosts accept, and little to lose when a download breaks. */
const PIECE_BYTES = 8_000_000;

export interface Piece {
  sha256: string;
  bytes: number;
  gzip_bytes: number;
}

export interface Weights {
  /** What `model.json` holds. */
  manifest: { version: 1; backbone: Piece[]; heads: Piece[] };
  /** Where the pieces lie, by their names in the site's `weights/`. */
  files: Map<string, string>;
}

export async function buildWeights(): Promise<Weights> {
  const exported = await step("export", [await readFile(OVERLAP)], (folder) => run(OVERLAP, "export", folder));
  const files = new Map<string, string>();
  const cut = async (name: string): Promise<Piece[]> => {
    const whole = await readFile(join(exported, `${name}.safetensors`));
    const folder = await step(`pieces-${name}`, [whole, String(PIECE_BYTES)], (into) => writePieces(whole, into));
    const pieces: Piece[] = JSON.parse(await readFile(join(folder, "pieces.json"), "utf8"));
    for (const piece of pieces) files.set(`${piece.sha256}.bin`, join(folder, `${piece.sha256}.bin`));
    return pieces;
  };
  return { manifest: { version: 1, backbone: await cut("backbone"), heads: await cut("default") }, files };
}

async function writePieces(whole: Buffer, folder: string): Promise<void> {
  const write = async (_: unknown, index: number): Promise<Piece> => {
    const bytes = whole.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES);
    const [name, packed] = [sha256(bytes), await promisify(gzip)(bytes)];
    await writeFile(join(folder, `${name}.bin`), packed);
    return { sha256: name, bytes: bytes.length, gzip_bytes: packed.length };
  };
  const pieces = await Promise.all(Array.from({ length: Math.ceil(whole.length / PIECE_BYTES) }, write));
  await writeFile(join(folder, "pieces.json"), JSON.stringify(pieces));
}
