import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { COPY_RECORD, courseFiles } from "../system/course";
import { isInside, linkFolder, readJson, writeJson } from "../system/files.mjs";
import { findPackage, isCheckout, packageRoot, vendorDir } from "../system/paths.mjs";
import { say } from "../system/report.mjs";
import { digestOf, replaceFiles } from "../system/saving";
import { isAmongHandouts } from "../system/student-folders";

/** The digest of each file as it was last shipped. A file that differs from it has been edited. */
type Shipped = Record<string, string>;

const digestAt = (file: string) => (existsSync(file) ? digestOf(readFileSync(file)) : undefined);

function checkPlace(dir: string): void {
  if (existsSync(dir) && !statSync(dir).isDirectory()) throw new Error(`${dir} is a file. Name a folder.`);
  const offLimits = isCheckout ? ["notebooks", "lib", "dist", "data", "docs"] : ["."];
  if (offLimits.some((name) => isInside(dir, path.join(packageRoot, name)))) {
    throw new Error(`${dir} is inside evalbook's own files. Name a folder elsewhere.`);
  }
  if (existsSync(path.join(dir, COPY_RECORD))) return;
  if (isAmongHandouts(dir)) {
    throw new Error(
      `${dir} is among students' handouts, and a working copy has the solutions. Name a folder elsewhere.`,
    );
  }
  const taken = ["lib", "dist", "tsconfig.json"].find((name) => existsSync(path.join(dir, name)));
  if (taken) throw new Error(`${dir} has a ${taken} of its own, which the course needs. Name a new folder.`);
}

/** Adds new files and replaces unedited ones. What the user has edited, made or deleted stays as it is. */
function updateFiles(dir: string): void {
  const record = path.join(dir, COPY_RECORD);
  const before = readJson<Shipped>(record) ?? {};
  // With the record in place first, a copy that is interrupted is taken up again.
  if (!existsSync(record)) writeJson(record, {});
  const now: Shipped = Object.fromEntries(
    courseFiles().map((file) => [file, digestAt(path.join(packageRoot, file)) ?? ""]),
  );

  const changed = Object.keys({ ...before, ...now }).filter((file) => before[file] !== now[file]);
  const untouched = new Map<string, Buffer | undefined>();
  for (const file of changed) {
    const target = path.join(dir, file);
    const found = digestAt(target);
    if (found === now[file] || !isInside(target, dir)) continue;
    if (found === before[file]) {
      untouched.set(target, now[file] ? readFileSync(path.join(packageRoot, file)) : undefined);
    } else if (found && now[file]) {
      say(`Kept your ${file}. For this version's, run: evalbook restore "${path.relative(".", target)}"`);
    }
  }
  replaceFiles(untouched, () => undefined);
  if (changed.length > 0) writeJson(record, now);
}

/** Lets the copy's lib/ find our bundles and dependencies, wherever the copy and the package are today. */
function linkPackage(dir: string): void {
  const { dependencies, peerDependencies } = require("../../../package.json");
  for (const name of Object.keys({ ...dependencies, ...peerDependencies })) {
    const ours = findPackage(name);
    if (ours && findPackage(name, dir) !== ours) linkFolder(ours, path.join(dir, "node_modules", name));
  }
  linkFolder(realpathSync(vendorDir), path.join(dir, "dist", "vendor"));
  // The copy may lie in a project of ES modules.
  const manifest = path.join(dir, "dist", "package.json");
  if (!existsSync(manifest)) writeJson(manifest, { type: "commonjs" });
}

/** Makes a folder a working copy of the course, or brings the one that it is up to date. */
export function updateWorkingCopy(dir: string): void {
  checkPlace(dir);
  if (!existsSync(path.join(dir, COPY_RECORD))) say(`Putting a working copy of the course in ${dir}`);
  updateFiles(dir);
  linkPackage(dir);
}
