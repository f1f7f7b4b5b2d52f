import { existsSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { addonIn, installAddon } from "../../lib/workbench/setup/addon";
import { writeWhole } from "../../lib/workbench/system/files.mjs";
import { homeOf, packageRoot } from "../../lib/workbench/system/paths.mjs";
import { mockHost, succeed, useTempDirs } from "../support/commands";

const tempDir = useTempDirs();

test("tfjs-node's own installer provides the addon from a mirror, where conda cannot", async () => {
  // The mirror serves the addon that set-up compiled, which finds its library through a link.
  const built = tempDir();
  const compiled = existsSync(addonIn(path.join(homeOf(packageRoot), "tfjs-node")))
    ? homeOf(packageRoot)
    : built;
  if (compiled === built) await installAddon(built);
  const [files, home, bin] = [tempDir(), tempDir(), tempDir()];
  symlinkSync(path.join(compiled, "libtensorflow"), path.join(home, "libtensorflow"));
  writeWhole(
    path.join(files, "napi-v8/tfjs_binding.node"),
    readFileSync(addonIn(path.join(compiled, "tfjs-node"))),
  );
  writeWhole(path.join(files, "lib/README"), "stands in for libtensorflow");
  for (const name of ["napi-v8", "lib"]) await succeed(["tar", "czf", `${name}.tgz`, name], { cwd: files });
  const mirror = await mockHost(({ url }, response) => {
    const body = readFileSync(path.join(files, url!.includes("libtensorflow") ? "lib.tgz" : "napi-v8.tgz"));
    response.writeHead(200, { "content-length": body.length }).end(body);
  });
  onTestFinished(mirror.close);

  symlinkSync(process.execPath, path.join(bin, "node"));
  symlinkSync("/bin/sh", path.join(bin, "sh"));
  const env = {
    PATH: bin,
    MAMBA_EXE: "",
    CONDA_EXE: "",
    EVALBOOK_INSTALLER_SECONDS: "300",
    TFJS_NODE_CDN_STORAGE: mirror.url,
    npm_config_tfjs_binding_binary_host_mirror: mirror.url,
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());

  await installAddon(home);
  expect(existsSync(addonIn(path.join(home, "tfjs-node")))).toBe(true);
  expect(mirror.requests).toEqual([
    expect.stringContaining("libtensorflow"),
    expect.stringContaining("4.22.0"),
  ]);
  expect(existsSync(path.join(home, "tfjs-node/node_modules/@tensorflow"))).toBe(false);
});
