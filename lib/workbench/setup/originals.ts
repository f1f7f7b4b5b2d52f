import { execFileSync } from "node:child_process";
import { constants, copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { courseFiles } from "./course";
import { writeWhole } from "./files.mjs";
import { homeOf, packageRoot } from "./paths.mjs";

const isInGit = () => existsSync(path.join(packageRoot, ".git"));
const keptCopyOf = (file: string) => path.join(homeOf(packageRoot), "originals", file);

/** A checkout that came as a zip has no git to ask, so its files are kept as they were at the first start. */
export function keepOriginals(): void {
  if (isInGit()) return;
  for (const file of courseFiles()) {
    if (!existsSync(keptCopyOf(file)))
      writeWhole(keptCopyOf(file), readFileSync(path.join(packageRoot, file)));
  }
}

/** A course file as it was shipped, or in a clone as it was last committed. */
function originalOf(course: string, file: string): Buffer | undefined {
  try {
    if (course !== packageRoot) return readFileSync(path.join(packageRoot, file));
    if (!isInGit()) return readFileSync(keptCopyOf(file));
    const options = { cwd: course, maxBuffer: Infinity, stdio: "pipe" } as const;
    return execFileSync("git", ["cat-file", "--filters", `HEAD:${file}`], options);
  } catch {
    return undefined;
  }
}

/** Copies a file to the course's edited/, under a new name. From there a notebook's "../lib" still works. */
function setAside(course: string, file: string): string {
  const { name, ext } = path.parse(file);
  const day = new Date().toLocaleDateString("sv");
  mkdirSync(path.join(course, "edited"), { recursive: true });
  for (let n = 1; ; n++) {
    const target = path.join(course, "edited", `${name}.${day}${n > 1 ? `.${n}` : ""}${ext}`);
    if (existsSync(target)) continue;
    copyFileSync(file, target, constants.COPYFILE_EXCL);
    return target;
  }
}

/**
 * Brings back the original of a course's file, and keeps the edited one.
 * @returns Whether the file changed, and where the edited one went.
 */
export function restoreFile(course: string, file: string): { restored: boolean; keptAs?: string } {
  const original = originalOf(course, path.relative(course, file).replaceAll(path.sep, "/"));
  if (!original) throw new Error(`${file} is not one of the course's files, so it has no original.`);
  const current = existsSync(file) ? readFileSync(file) : undefined;
  if (current?.equals(original)) return { restored: false };
  const keptAs = current && setAside(course, file);
  writeWhole(file, original);
  return { restored: true, keptAs };
}
