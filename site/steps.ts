// Build steps that are skipped while their inputs stay the same.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

export const WORK = "target/site";
export const OVERLAP = "target/release/overlap";

export function sha256(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}

/** Runs a program and returns what it prints. Its progress goes to the terminal, and its failure ends the build. */
export async function run(program: string, ...args: string[]): Promise<string> {
  const running = promisify(execFile)(program, args, { maxBuffer: 1 << 26 });
  running.child.stderr?.pipe(process.stderr);
  const { stdout } = await running.catch((error) => {
    console.error(`The build stopped: ${program} ${args[0]} failed (${error.signal ?? error.code}).`);
    process.exit(1);
  });
  return stdout;
}

/** Returns the step's folder, which `make` fills anew unless it was last filled from the same inputs. */
export async function step(
  name: string,
  inputs: (string | Uint8Array)[],
  make: (folder: string) => Promise<unknown>,
): Promise<string> {
  const [folder, stamp, key] = [join(WORK, name), join(WORK, `${name}.sha256`), sha256(...inputs)];
  if ((await readFile(stamp, "utf8").catch(() => "")) !== key) {
    console.log(`Building ${name}`);
    await rm(stamp, { force: true });
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    await make(folder);
    await writeFile(stamp, key);
  }
  return folder;
}
