import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { condaInstall, findConda } from "../../../lib/workbench/setup/conda.mjs";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { mockHost, useTempDirs } from "../../support/commands";

const tempDir = useTempDirs("evalbook-");
const conda = findConda();

test.skipIf(!conda && !process.env.CI).each([
  ["custom_channels", "custom_channels:\n  conda-forge: MIRROR"],
  ["channels", "channels:\n  - MIRROR/conda-forge/"],
])(
  "the real client asks only the mirror under %s, in spite of Miniforge's own settings",
  async (_, settings) => {
    const host = await mockHost((_, response) => response.writeHead(404).end());
    const home = tempDir();
    const root = path.join(home, "miniforge");
    // Whatever is taken for conda-forge's own address is on loopback too.
    const upstream = `channel_alias: ${host.url}upstream\nmirrored_channels:\n  conda-forge: [${host.url}upstream/conda-forge]`;
    writeWhole(path.join(root, ".condarc"), `channels: [conda-forge]\n${upstream}\n`);
    writeWhole(path.join(home, ".condarc"), `${settings.replace("MIRROR", `${host.url}mirror`)}\n`);
    const env = {
      HOME: home,
      MAMBA_ROOT_PREFIX: root,
      CONDA_PKGS_DIRS: tempDir(),
      CONDA_CHANNEL_ALIAS: `${host.url}upstream`,
    };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    onTestFinished(() => void (host.close(), vi.unstubAllEnvs()));

    await expect(condaInstall(conda!, path.join(home, "env"), ["jupyterlab"], {})).rejects.toThrow("failed");
    expect([...new Set(host.requests.map((url) => url.split("/", 3).join("/")))]).toEqual([
      "/mirror/conda-forge",
    ]);
  },
);
