import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { KernelClient } from "../../../lib/workbench/kernel/client/client";
import { findPackage, packageRoot } from "../../../lib/workbench/system/paths.mjs";
import { temporaryFolder } from "../../support/notebooks";

const cwd = temporaryFolder();

/** Starts a kernel whose server thread first runs `code`. */
function startAfter(code: string): Promise<KernelClient> {
  writeFileSync(path.join(cwd, "first.cjs"), `if (!require("node:worker_threads").isMainThread) {${code}}`);
  return KernelClient.start({ cwd, env: { NODE_OPTIONS: "--require ./first.cjs" } });
}

test("a request that arrives while a socket is still being bound does not kill the kernel", async () => {
  // As on a busy machine: an asynchronous bind opens the port, and leaves the socket blocked for a while.
  const client = await startAfter(`
    const { Router } = require(${JSON.stringify(findPackage("zeromq"))});
    const { bind, unbind } = Router.prototype;
    Object.defineProperty(Router.prototype, "bind", { async value(address) {
      await bind.call(this, address);
      for (const end = Date.now() + 500; Date.now() < end; await unbind.call(this, this.lastEndpoint)) {
        await bind.call(this, "tcp://127.0.0.1:*");
      }
    }});`);
  onTestFinished(() => client.close());
  expect((await client.execute("1")).reply.status).toBe("ok");
});

test("a fault in the server thread ends the kernel with its cause", async () => {
  const starting = startAfter(`
    const { Router } = require(${JSON.stringify(findPackage("zeromq"))});
    Object.defineProperty(Router.prototype, "receive", { value: () => Promise.reject(new Error("a fault")) });`);
  await expect(starting).rejects.toThrow(/exit code 1[^]*Error: a fault/);
});

test("a kernel that finds one of its ports taken is started again on others", async () => {
  const [script, attempts] = ["squat.cjs", "attempts"].map((name) => path.join(cwd, name));
  writeFileSync(
    script,
    `const fs = require("node:fs");
    const start = () => require(${JSON.stringify(path.join(packageRoot, "dist/workbench/kernel/main.js"))});
    fs.appendFileSync("attempts", "x");
    const { hb_port } = JSON.parse(fs.readFileSync(process.argv[2]));
    if (fs.statSync("attempts").size > 1) start();
    else require("node:net").createServer().listen(hb_port, "127.0.0.1", start);`,
  );
  const client = await KernelClient.start({ cwd, script });
  onTestFinished(() => client.close());
  expect((await client.execute("1")).reply.status).toBe("ok");
  expect(readFileSync(attempts, "utf8")).toMatch(/^xx/);
});
