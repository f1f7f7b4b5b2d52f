import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { ensureBackend, forcedBackend } from "../setup/backend";
import { asJson, isInside, readJson, remove, removeEmptyFolders } from "../system/files.mjs";
import { packageRoot } from "../system/paths.mjs";
import { isWindows } from "../system/programs.mjs";
import { probePython, pythonIn, listPythons } from "../setup/python.mjs";
import { say } from "../system/report.mjs";
import { digestOf, KEPT, replaceFiles, tellOfKept } from "../system/saving";
import { jupyterAdditions, OWN_MODULE_DIR, type PrefixFiles } from "./additions";

/** What an install added, as paths under the prefix. */
interface Receipt {
  files: string[];
  folders: string[];
  version?: 1;
  /** Without its digest, a file counts as changed. */
  digests?: Record<string, string>;
}

/** Holds the receipt, and tfjs-node's addon for all users. */
const ownDir = (prefix: string) => path.join(prefix, "share", "evalbook");
const receiptFile = (prefix: string) => path.join(ownDir(prefix), "receipt.json");

const ancestorsOf = (file: string): string[] =>
  path.dirname(file) === file ? [] : [path.dirname(file), ...ancestorsOf(path.dirname(file))];

/** The folder under the prefix that its Jupyter's Python imports from. */
async function findModuleDir(prefix: string): Promise<string | undefined> {
  for (const program of [pythonIn(prefix) ?? [], listPythons()].flat()) {
    const python = await probePython(program);
    const dir = python?.jupyterlab ? python.siteDirs.find((site) => isInside(site, prefix)) : undefined;
    if (!dir) continue;
    if (python?.jupyterlab?.startsWith("4.")) return path.relative(prefix, dir);
    throw new Error(
      `${prefix} has JupyterLab ${python?.jupyterlab}, but evalbook needs version 4. Upgrade it.`,
    );
  }
  return undefined;
}

/** The kernel runs from where evalbook and Node are now, so a hub's users must be able to reach both. */
function warnIfPrivate(): void {
  if (isWindows) return;
  const folders = [packageRoot, ...[packageRoot, process.execPath].flatMap(ancestorsOf)];
  const closed = folders.find((dir) => (statSync(dir).mode & 0o001) === 0);
  if (closed)
    say(`Other users cannot enter ${closed}. For a hub, keep Node and evalbook in a place like /opt.`);
}

/** Puts `additions` in the place of what a receipt lists. */
function replaceAdded(prefix: string, { files, digests }: Receipt, additions: PrefixFiles = {}): void {
  const earlier = files.map((name) => path.join(prefix, name)).filter((file) => isInside(file, prefix));
  const changes = new Map<string, PrefixFiles[string] | undefined>(earlier.map((file) => [file, undefined]));
  for (const [name, content] of Object.entries(additions)) changes.set(path.join(prefix, name), content);
  const ours = Object.values(digests ?? {});
  const isOurs = (file: string, old: Buffer) => file === receiptFile(prefix) || ours.includes(digestOf(old));
  const kept = replaceFiles(changes, (file, old) =>
    isOurs(file, old) ? undefined : path.join(prefix, KEPT),
  );
  tellOfKept(kept, say);
  for (const file of earlier) {
    const cache = path.join(path.dirname(file), "__pycache__");
    if (!file.endsWith(".py") || !existsSync(cache)) continue;
    const compiled = readdirSync(cache).filter((name) => name.startsWith(`${path.parse(file).name}.`));
    for (const name of compiled) remove(path.join(cache, name));
    if (compiled.length > 0) removeEmptyFolders(cache, path.dirname(cache));
  }
}

/** Adds evalbook to the Jupyter in `prefix`, in place of an earlier version. No one else's file is changed. */
export async function install(prefix: string): Promise<void> {
  forcedBackend();
  if (!statSync(prefix, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${prefix} is not a folder. Give the environment that JupyterLab is installed in.`);
  }
  const moduleDir = await findModuleDir(prefix);
  const home = path.resolve(process.env.EVALBOOK_HOME || ownDir(prefix));
  const additions = jupyterAdditions(home, moduleDir);
  const files = Object.keys(additions);

  const earlier = readJson<Receipt>(receiptFile(prefix)) ?? { files: [], folders: [] };
  const foreign = files.find((file) => !earlier.files.includes(file) && existsSync(path.join(prefix, file)));
  if (foreign)
    throw new Error(`${path.join(prefix, foreign)} is not from evalbook install. Move it away first.`);
  const newFolders = [...files, path.relative(prefix, receiptFile(prefix))]
    .flatMap(ancestorsOf)
    .filter((dir) => !existsSync(path.join(prefix, dir)));

  // Whatever the administrator's umask, every user must be able to read what is added.
  process.umask(0o022);
  const receipt: Receipt = {
    version: 1,
    files,
    folders: [...new Set([...earlier.folders, ...newFolders])],
    digests: Object.fromEntries(files.map((file) => [file, digestOf(additions[file])])),
  };
  replaceAdded(prefix, earlier, {
    ...additions,
    [path.relative(prefix, receiptFile(prefix))]: asJson(receipt),
  });
  await ensureBackend(home);

  if (!moduleDir) {
    const dir = path.join(prefix, OWN_MODULE_DIR);
    say(`No JupyterLab was found in ${prefix}. For the handout export, put ${dir} on its PYTHONPATH.`);
  }
  warnIfPrivate();
}

/** Removes what `install` added. Gives whether there was anything. */
export function uninstall(prefix: string): boolean {
  const receipt = readJson<Receipt>(receiptFile(prefix));
  if (!receipt) return false;
  replaceAdded(prefix, receipt);
  remove(ownDir(prefix));
  const deepestFirst = receipt.folders
    .map((dir) => path.join(prefix, dir))
    .sort((a, b) => b.length - a.length);
  for (const dir of deepestFirst) removeEmptyFolders(dir, path.dirname(dir));
  return true;
}
