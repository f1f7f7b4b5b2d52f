import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { temporaryFolder } from "../../support/notebooks";
import { useKernel } from "./session";

const cwd = temporaryFolder();
const kernel = useKernel({ cwd });

test("reruns of a training cell leave no tensor behind", async () => {
  await kernel.run(
    'import { loadIris, loadTf, logisticRegression } from "evalbook";',
    "const tf = await loadTf();",
  );
  const counts = new Set<string>();
  for (let run = 1; run <= 5; run++) {
    await kernel.run(`const model = await logisticRegression({ C: ${run} }).fit(loadIris());`);
    counts.add((await kernel.run("console.log(tf.memory().numTensors);")).stdout);
  }
  expect([...counts]).toEqual([expect.stringMatching(/^\d+\n$/)]);
});

test("a shutdown request ends the kernel even in a busy loop", async () => {
  const started = kernel.next(({ content }) => content.text === "go\n");
  const running = kernel.attempt("console.log('go'); for (;;);");
  await started;
  const { reply } = await kernel.client.request("shutdown_request", { restart: true }, "control");
  expect(reply).toEqual({ status: "ok", restart: true });
  await expect(running).rejects.toThrow("The kernel died");
});

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container nothing may be there to bury an orphan.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("a busy kernel exits when the program that started it is killed", async () => {
  const client = JSON.stringify(path.join(packageRoot, "dist/workbench/kernel/client/client.js"));
  const script = `require(${client}).KernelClient.start({ cwd: "." }).then((kernel) => {
    kernel.listeners.add(({ content }) => content.text && console.log(String(kernel.process.pid)));
    kernel.execute("console.log('go'); for (;;);");
  });`;
  const parent = spawn(process.execPath, ["-e", script], { cwd });
  const pid = Number(String(await once(parent.stdout, "data")));
  expect(isRunning(pid)).toBe(true);
  parent.kill("SIGKILL");
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), { timeout: 20_000, interval: 200 });
});
