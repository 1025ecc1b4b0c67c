// Firefox and WebKit as the system installs them, which Playwright cannot drive. Each ends with its test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "../../site/serve.ts";

/** Opens an address, evaluates an expression there, and returns the string that it resolves to. */
export type Load = (url: string, expression: string) => Promise<string>;

/** Starts a program that is told a free port, with a home folder of its own, and returns once it listens there. */
async function launch(t: TestContext, command: (port: string, home: string) => string[]): Promise<string> {
  const spare = createServer();
  const origin = await listen(spare, 0);
  await spare[Symbol.asyncDispose]();
  const home = await mkdtemp(join(tmpdir(), "overlap-"));
  const [program, ...args] = command(new URL(origin).port, home);
  // In a process group of its own, so that whatever it starts ends with it.
  const env = { ...process.env, HOME: home, TMPDIR: home };
  const child = spawn(program, args, { detached: true, stdio: "ignore", env });
  await once(child, "spawn");
  t.after(async () => {
    process.kill(-Number(child.pid));
    await once(child, "exit");
    await rm(home, { recursive: true, maxRetries: 10 });
  });
  while (!(await fetch(`${origin}/status`).catch(() => false))) await sleep(100, null, { signal: t.signal });
  return origin;
}

/** By WebDriver BiDi. */
export async function firefox(t: TestContext, program: string): Promise<Load> {
  const origin = await launch(t, (port, home) => [
    program,
    "--headless",
    ...["--profile", home, "--remote-debugging-port", port],
  ]);
  const socket = new WebSocket(`${origin}/session`);
  await once(socket, "open");
  // One command at a time, and no events are subscribed to, so the next message is the answer.
  const send = async (method: string, params: object) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const [{ data }] = await once(socket, "message");
    const { type, result } = JSON.parse(data);
    assert.ok(type === "success" && result.type !== "exception", data);
    return result;
  };
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  return async (url, expression) => {
    await send("browsingContext.navigate", { context, url, wait: "complete" });
    return (await send("script.evaluate", { expression, target: { context }, awaitPromise: true })).result.value;
  };
}

/** By WebDriver, on a virtual display. */
export async function webkit(t: TestContext, driver: string): Promise<Load> {
  const origin = await launch(t, (port) => ["xvfb-run", "-a", driver, `--port=${port}`]);
  const send = async (path: string, body: object) => {
    const response = await fetch(origin + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  const { sessionId } = await send("/session", { capabilities: { alwaysMatch: { timeouts: { script: 200_000 } } } });
  return async (url, expression) => {
    await send(`/session/${sessionId}/url`, { url });
    return send(`/session/${sessionId}/execute/sync`, { script: `return ${expression}`, args: [] });
  };
}
