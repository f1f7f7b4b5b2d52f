import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { renameSync, rmdirSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import path from "node:path";

/**
 * A record that we wrote, or undefined where it is missing or damaged, so that its step is done again.
 * @template T
 * @param {string} file
 * @returns {T | undefined}
 */
export function readJson(file) {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

/**
 * Writes a file whole or not at all, and makes its folder.
 * @param {string} file
 * @param {string | Uint8Array} content
 */
export function writeWhole(file, content) {
  mkdirSync(path.dirname(file), { recursive: true });
  const draft = path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}.tmp`);
  writeFileSync(draft, content);
  renameSync(draft, file);
}

/** @type {(value: unknown) => string} */
export const asJson = (value) => `${JSON.stringify(value, null, 2)}\n`;

/**
 * @param {string} file
 * @param {unknown} value
 */
export function writeJson(file, value) {
  writeWhole(file, asJson(value));
}

/**
 * Removes a file, a link or a folder, if it is there. Node's own `rmSync` will not do: from 23 to 24.13.0 on
 * Windows it crashes, or silently removes nothing, where the path has Chinese in it.
 * @param {string} target
 */
export function remove(target) {
  try {
    if (!lstatSync(target).isDirectory()) return unlinkSync(target);
    for (const name of readdirSync(target)) remove(path.join(target, name));
    rmdirSync(target);
  } catch (error) {
    if (!["ENOENT", "ENOTDIR"].includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? "")) throw error;
  }
}

/**
 * Removes a folder if it is empty, and so on upwards, short of `top`.
 * @param {string} dir
 * @param {string} top
 */
export function removeEmptyFolders(dir, top) {
  if (isInside(top, dir) || !existsSync(dir) || readdirSync(dir).length > 0) return;
  rmdirSync(dir);
  removeEmptyFolders(path.dirname(dir), top);
}

/**
 * The files under a folder as sorted relative paths with forward slashes, without hidden ones and caches.
 * @param {string} dir
 * @returns {string[]}
 */
export function listFiles(dir) {
  if (!existsSync(dir)) return [];
  return readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "__pycache__" && name !== "node_modules")
    .flatMap((entry) =>
      entry.isDirectory()
        ? listFiles(path.join(dir, entry.name)).map((file) => `${entry.name}/${file}`)
        : [entry.name],
    )
    .sort();
}

/**
 * Copies a folder's files. The copies can be written to, also where the originals cannot.
 * @param {string} source
 * @param {string} target
 * @param {(file: string) => boolean} [wanted]
 */
export function copyFolder(source, target, wanted = () => true) {
  for (const file of listFiles(source).filter(wanted)) {
    writeWhole(path.join(target, file), readFileSync(path.join(source, file)));
  }
}

/**
 * Makes a link to a folder, in place of an older link but never of a real folder. On Windows it is a junction,
 * which needs no privileges.
 * @param {string} folder
 * @param {string} link
 */
export function linkFolder(folder, link) {
  const found = lstatSync(link, { throwIfNoEntry: false });
  if (found && (!found.isSymbolicLink() || path.resolve(readlinkSync(link)) === folder)) return;
  if (found) unlinkSync(link);
  mkdirSync(path.dirname(link), { recursive: true });
  try {
    symlinkSync(folder, link, "junction");
  } catch (cause) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (cause);
    const advice = "exFAT and network drives cannot hold links. Use a folder on the computer's own disk.";
    throw new Error(`The link ${link} cannot be made (${code}). ${advice}`, { cause });
  }
}

/**
 * Whether a path is a folder or lies under it.
 * @param {string} file
 * @param {string} folder
 * @returns {boolean}
 */
export function isInside(file, folder) {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}
