import { mkdirSync, renameSync } from "node:fs";
import path from "node:path";
import { condaInstall, findConda } from "./conda.mjs";
import { fillFolder, npmCommand } from "./installing.mjs";
import { copyFolder, remove } from "../system/files.mjs";
import { vendorDir } from "../system/paths.mjs";
import { findPrograms, isProgram, isWindows, run, type RunOptions } from "../system/programs.mjs";
import { messageOf } from "../system/report.mjs";

/** Later versions need a newer C++ library than the one that a system's Node has loaded. */
const LIBTENSORFLOW = "libtensorflow=2.18.0=cpu*";

const isMac = process.platform === "darwin";

/** The addon in a tfjs-node folder. One build serves every version of Node. */
export const addonIn = (dir: string): string => path.join(dir, "lib", "napi-v8", "tfjs_binding.node");

function findCompiler(): string | undefined {
  const chosen = process.env.CXX ?? "c++";
  return isProgram(chosen) ? chosen : findPrograms(chosen, "c++", "g++", "clang++")[0];
}

/** The time limit of tfjs-node's own installer. */
function installerSeconds(): number {
  const text = process.env.EVALBOOK_INSTALLER_SECONDS || "120";
  if (/^\d{1,6}$/.test(text)) return Number(text);
  throw new Error(
    `EVALBOOK_INSTALLER_SECONDS is "${text}". Use a whole number of seconds; 0 skips the installer.`,
  );
}

/**
 * The ways of getting the addon that are open on this computer, the best first. tfjs-node 4.22 publishes no
 * binary for Windows or macOS, so on a Mac its installer too needs a compiler.
 */
export function addonRoutes(): (keyof typeof ROUTES)[] {
  if (isWindows) return [];
  const compiler = findCompiler();
  return [
    ...(compiler && findConda() ? ["conda" as const] : []),
    ...(installerSeconds() > 0 && (compiler || !isMac) ? ["installer" as const] : []),
  ];
}

/** Computes with an addon in a process of its own: on a processor it was not built for, it crashes. */
async function tryOut(dir: string, options: RunOptions): Promise<void> {
  const script = `const tf = require(process.argv[1]).load(process.argv[2]);
    process.exitCode = tf.tensor([1, 2]).sum().arraySync() === 3 && tf.getBackend() === "tensorflow" ? 0 : 1;`;
  const command = [
    process.execPath,
    "-e",
    script,
    path.join(vendorDir, "tfjs-node", "index.js"),
    addonIn(dir),
  ];
  await run(command, { ...options, seconds: 120 }).catch((error) => {
    throw new Error(`The addon does not load. ${/^\w*Error: .*/m.exec(error.cause)?.[0] ?? error.message}`);
  });
}

/** Compiles the addon's two files directly: node-gyp needs Python, make, a download and a path without spaces. */
async function compileAgainstConda(dir: string, options: RunOptions): Promise<void> {
  const compiler = findCompiler() ?? "c++";
  const library = path.join(dir, "..", "libtensorflow");
  const flags = [
    ...["-std=c++17", "-O2", "-w", "-shared", "-fPIC", "-DNAPI_VERSION=8"],
    ...["binding/tfjs_backend.cc", "binding/tfjs_binding.cc", "-o", addonIn(".")],
    ...["-Inode-api", "-I../libtensorflow/include", "-L../libtensorflow/lib"],
    ...["-ltensorflow", "-ltensorflow_framework"],
    `-Wl,-rpath,${isMac ? "@loader_path" : "$ORIGIN"}/../../../libtensorflow/lib`,
    ...(isMac ? ["-undefined", "dynamic_lookup"] : []),
  ];
  // A compiler that cannot run is found out before the download.
  await run([compiler, "--version"], { ...options, seconds: 60 });
  await fillFolder(library, async () => {
    await condaInstall(findConda() ?? "conda", library, [LIBTENSORFLOW], options);
    mkdirSync(path.dirname(addonIn(dir)), { recursive: true });
    await run([compiler, ...flags], { ...options, cwd: dir, seconds: 600 });
    await tryOut(dir, options);
  });
}

async function runOwnInstaller(dir: string, options: RunOptions): Promise<void> {
  const deadline = Date.now() + installerSeconds() * 1000;
  const flags = ["--no-audit", "--no-fund", "--prefer-offline", "--prefix", dir];
  for (const args of [
    ["install", "--ignore-scripts"],
    ["run", "--silent", "install"],
  ]) {
    const seconds = Math.max(1, Math.round((deadline - Date.now()) / 1000));
    await run([...npmCommand(), ...args, ...flags], { ...options, cwd: dir, seconds });
  }
  await tryOut(dir, options);
}

const ROUTES = { conda: compileAgainstConda, installer: runOwnInstaller };

/**
 * Puts a working addon in `<home>/tfjs-node`, which appears only once it is whole.
 * @throws An error with what went wrong on each route.
 */
export async function installAddon(home: string, options: RunOptions = {}): Promise<void> {
  if (isWindows) throw new Error("tfjs-node 4.22 publishes none for Windows.");
  const [draft, target] = ["tfjs-node.draft", "tfjs-node"].map((name) => path.join(home, name));
  const problems: string[] = [];
  for (const route of addonRoutes()) {
    try {
      await fillFolder(draft, async () => {
        copyFolder(path.join(vendorDir, "tfjs-node", "addon"), draft);
        await ROUTES[route](draft, options);
      });
      remove(target);
      return renameSync(draft, target);
    } catch (error) {
      problems.push(`By ${route === "conda" ? "conda-forge" : "its own installer"}: ${messageOf(error)}`);
    }
  }
  if (!addonRoutes().includes("conda")) {
    const compiler = isMac ? "a C++ compiler (xcode-select --install)" : "a C++ compiler";
    problems.push(`Building it needs ${compiler}, and micromamba, mamba or conda.`);
  }
  throw new Error(problems.join("\n"));
}
