import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { quantile } from "../../../lib/index";
import { packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { temporaryFolder } from "../../support/notebooks";
import { type Session, useKernel } from "./session";

const cwd = temporaryFolder();
const [kernel, newcomer] = [useKernel({ cwd }), useKernel({ cwd })];

/** Sets a kernel up, and gives a function that reruns a training cell in it. */
async function trainingCell(session: Session) {
  await session.run(
    'import { loadIris, loadTf, logisticRegression } from "evalbook";',
    "const iris = loadIris();",
  );
  // Untyped, which spares each of the type checks the types of tfjs and Node.
  await session.run("const tf = await eval('loadTf')(), node = eval('process');");
  const tensors: number[] = [];
  const times: number[] = [];
  async function rerun() {
    const { stdout } = await session.run(
      `const model = await logisticRegression({ C: ${1 + (times.length % 50) / 25} }).fit(iris); // ${times.length}`,
      "console.log(JSON.stringify([tf.memory().numTensors, node.cpuUsage().user]));",
    );
    const [count, microseconds] = JSON.parse(stdout);
    tensors.push(count);
    times.push(microseconds);
  }
  const recentCost = () =>
    quantile(
      times.slice(-49).map((time, i) => time - times.at(i - 50)),
      0.5,
    );
  return { rerun, tensors, recentCost };
}

test("200 reruns of a training cell grow neither the tensor count nor the work", async () => {
  const [old, young] = await Promise.all([kernel, newcomer].map(trainingCell));
  for (let run = 0; run < 200; run++) {
    await old.rerun();
    // One kernel's last 50 runs alternate with another's first 50, so that both meet the same load on the machine.
    if (run >= 150) await young.rerun();
  }
  expect(new Set(old.tensors).size).toBe(1);
  expect(old.recentCost()).toBeLessThan(1.5 * young.recentCost());
}, 600_000);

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
