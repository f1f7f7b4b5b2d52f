import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { quantile } from "../../lib/index";
import { packageRoot } from "../../lib/workbench/setup/paths.mjs";
import { temporaryFolder } from "../support/notebooks";
import { useKernel } from "./session";

const cwd = temporaryFolder();
const kernel = useKernel({ cwd });

test(
  "200 reruns of a training cell grow neither the tensor count nor the work",
  { timeout: 600_000 },
  async () => {
    await kernel.run(
      'import { loadIris, loadTf, logisticRegression } from "evalbook";',
      "const iris = loadIris();",
    );
    // Untyped, which spares each of the 200 type checks the types of tfjs and Node.
    await kernel.run("const tf = await eval('loadTf')(), node = eval('process');");
    const readings: [tensors: number, microseconds: number][] = [];
    for (let run = 0; run < 200; run++) {
      const { stdout } = await kernel.run(
        `const model = await logisticRegression({ C: ${1 + run / 100} }).fit(iris);`,
        "console.log(JSON.stringify([tf.memory().numTensors, node.cpuUsage().user]));",
      );
      readings.push(JSON.parse(stdout));
    }
    expect(new Set(readings.map(([tensors]) => tensors)).size).toBe(1);
    // Processor time, unlike the clock's, does not depend on what else the machine does.
    const costs = readings.slice(1).map(([, time], i) => time - readings[i][1]);
    expect(quantile(costs.slice(-50), 0.5)).toBeLessThan(1.5 * quantile(costs.slice(0, 50), 0.5));
  },
);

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
  const client = JSON.stringify(path.join(packageRoot, "dist/workbench/notebook/client.js"));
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
