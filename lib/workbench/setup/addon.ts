import { copyFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { condaInstall, findConda } from "./conda";
import { copyFolder, remove } from "./files.mjs";
import { vendorDir } from "./paths.mjs";
import { findPrograms, isProgram, isWindows, npmCommand, run } from "./programs.mjs";
import { messageOf, step } from "./report.mjs";

/** Later versions need a newer C++ library than the one that a system's Node has loaded. */
const LIBTENSORFLOW = "libtensorflow=2.18.0=cpu*";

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

/** The ways of getting the addon that are open on this computer, the best first. */
export function addonRoutes(): (keyof typeof ROUTES)[] {
  const canCompile = !isWindows && findConda() && findCompiler();
  return [
    ...(canCompile ? ["conda" as const] : []),
    ...(installerSeconds() > 0 ? ["installer" as const] : []),
  ];
}

/** Compiles the addon's two files directly: node-gyp needs Python, make, a download and a path without spaces. */
async function compileAgainstConda(dir: string): Promise<void> {
  const library = path.join(dir, "..", "libtensorflow");
  const complete = path.join(library, "evalbook-complete");
  if (!existsSync(complete)) {
    await step("Installing libtensorflow from conda-forge", (show) =>
      condaInstall(findConda() ?? "conda", library, [LIBTENSORFLOW], { show }),
    );
    writeFileSync(complete, "");
  }
  const isMac = process.platform === "darwin";
  const command = [
    findCompiler() ?? "c++",
    ...["-std=c++17", "-O2", "-w", "-shared", "-fPIC", "-DNAPI_VERSION=8"],
    ...["binding/tfjs_backend.cc", "binding/tfjs_binding.cc", "-o", addonIn(".")],
    ...["-Inode-api", "-I../libtensorflow/include", "-L../libtensorflow/lib"],
    ...["-ltensorflow", "-ltensorflow_framework"],
    `-Wl,-rpath,${isMac ? "@loader_path" : "$ORIGIN"}/../../../libtensorflow/lib`,
    ...(isMac ? ["-undefined", "dynamic_lookup"] : []),
  ];
  mkdirSync(path.dirname(addonIn(dir)), { recursive: true });
  await step("Compiling tfjs-node's addon", (show) => run(command, { cwd: dir, show }));
}

async function runOwnInstaller(dir: string): Promise<void> {
  const seconds = installerSeconds();
  const flags = ["--no-audit", "--no-fund", "--prefer-offline", "--prefix", dir];
  await step(`Trying tfjs-node's own installer for up to ${seconds} s`, async (show) => {
    const started = Date.now();
    await run([...npmCommand(), "install", "--ignore-scripts", ...flags], { cwd: dir, seconds, show });
    const left = Math.max(1, Math.round(seconds - (Date.now() - started) / 1000));
    await run([...npmCommand(), "run", "--silent", "install", ...flags], { cwd: dir, seconds: left, show });
  });
  // On Windows the installer puts the library in the folder of the wrong Node-API version.
  const dll = path.join(path.dirname(addonIn(dir)), "tensorflow.dll");
  if (isWindows) {
    remove(dll);
    copyFileSync(path.join(dir, "deps", "lib", "tensorflow.dll"), dll);
  }
}

const ROUTES = { conda: compileAgainstConda, installer: runOwnInstaller };

/** Computes with an addon in a process of its own: on a processor it was not built for, it crashes. */
async function tryOut(addon: string): Promise<void> {
  const script = `const tf = require(process.argv[1]).load(process.argv[2]);
    process.exitCode = tf.tensor([1, 2]).sum().arraySync() === 3 && tf.getBackend() === "tensorflow" ? 0 : 1;`;
  const bundle = path.join(vendorDir, "tfjs-node", "index.js");
  await run([process.execPath, "-e", script, bundle, addon], { seconds: 120 }).catch((error) => {
    throw new Error(`The addon does not load. ${/^\w*Error: .*/m.exec(error.cause)?.[0] ?? error.message}`);
  });
}

/**
 * Puts a working addon in `<home>/tfjs-node`, which appears only once it is whole.
 * @throws An error with what went wrong on each route.
 */
export async function installAddon(home: string): Promise<void> {
  const [draft, target] = ["tfjs-node.draft", "tfjs-node"].map((name) => path.join(home, name));
  const problems: string[] = [];
  for (const route of addonRoutes()) {
    try {
      remove(draft);
      copyFolder(path.join(vendorDir, "tfjs-node", "addon"), draft);
      await ROUTES[route](draft);
      await tryOut(addonIn(draft));
      remove(target);
      return renameSync(draft, target);
    } catch (error) {
      problems.push(`By ${route === "conda" ? "conda-forge" : "its own installer"}: ${messageOf(error)}`);
    }
  }
  remove(draft);
  if (!isWindows && !addonRoutes().includes("conda")) {
    problems.push("Building it needs a C++ compiler, and micromamba, mamba or conda.");
  }
  throw new Error(problems.join("\n") || "Its installer is turned off.");
}
