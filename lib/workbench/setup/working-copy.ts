import { existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { recordFile } from "../build/stamps.mjs";
import type { Edition } from "../lesson/lesson";
import { COPY_RECORD } from "../system/course";
import { isInside, linkFolder, removeEmptyFolders, writeJson } from "../system/files.mjs";
import { withLock } from "../system/lock.mjs";
import { findPackage, isCheckout, packageRoot, vendorDir } from "../system/paths.mjs";
import { say } from "../system/report.mjs";
import { contentOf, digestOf, replaceFiles } from "../system/saving";
import { isAmongHandouts } from "../system/student-folders";
import { readRecord, writeRecord } from "./copy-record";
import { EditedLibrary, isInLibrary } from "./edited-library";
import { shippedFiles } from "./shipped";

export interface EditionChoice {
  /** The edition that the copy is to have from here on. By default it keeps its own. */
  edition?: Edition;
  /** The edition of a copy that is yet to be made, unless `edition` is given. */
  ifNew?: Edition;
}

function digestAt(file: string): string | undefined {
  const content = contentOf(file);
  return content && digestOf(content);
}

function checkPlace(dir: string, edition: Edition): void {
  if (existsSync(dir) && !statSync(dir).isDirectory()) throw new Error(`${dir} is a file. Name a folder.`);
  const offLimits = isCheckout ? ["notebooks", "lib", "dist", "data", "docs"] : ["."];
  if (offLimits.some((name) => isInside(dir, path.join(packageRoot, name)))) {
    throw new Error(`${dir} is inside evalbook's own files. Name a folder elsewhere.`);
  }
  if (existsSync(path.join(dir, COPY_RECORD))) return;
  if (edition === "teacher" && isAmongHandouts(dir)) {
    throw new Error(
      `${dir} is among students' handouts, and a working copy has the solutions. Name a folder elsewhere.`,
    );
  }
  const taken = ["lib", "dist", "tsconfig.json"].find((name) => existsSync(path.join(dir, name)));
  if (taken) throw new Error(`${dir} has a ${taken} of its own, which the course needs. Name a new folder.`);
}

/**
 * Adds new files and replaces unedited ones. What the user has edited, made or deleted stays as it is, but for
 * what would keep lib/ from compiling. The digests are recorded last, so an interrupted update is done again.
 */
async function updateFiles(dir: string, wanted: Edition | undefined): Promise<void> {
  const { edition: was, files: before } = readRecord(dir);
  const edition = wanted ?? was;
  const shipped = shippedFiles(edition);
  const now = Object.fromEntries([...shipped].map(([file, content]) => [file, digestOf(content)]));
  const at = (file: string) => path.join(dir, file);
  const changed = Object.keys({ ...before, ...now }).filter(
    (file) => before[file] !== now[file] && isInside(at(file), dir),
  );
  if (changed.length === 0 && edition === was) return;

  const found = new Map(changed.map((file) => [file, digestAt(at(file))]));
  const update = async () => {
    writeRecord(dir, { edition, files: before });
    const untouched = changed.filter((file) => found.get(file) === before[file]);
    replaceFiles(new Map(untouched.map((file) => [at(file), shipped.get(file)])), () => undefined);
    if (changed.some(isInLibrary)) await new EditedLibrary(dir, shipped, Object.keys(before)).fit(changed);
    for (const file of changed.filter((one) => !now[one])) removeEmptyFolders(path.dirname(at(file)), dir);
    writeRecord(dir, { edition, files: now });
  };
  await withLock(recordFile(dir, "update.lock"), update, "updating the working copy");

  for (const file of changed.filter((one) => now[one])) {
    const left = digestAt(at(file));
    if (!left || left === now[file] || left !== found.get(file)) continue;
    const still = edition === was ? "" : `, which is the ${was}'s edition`;
    say(
      `Kept your ${file}${still}. For this version's, run: evalbook restore "${path.relative(".", at(file))}"`,
    );
  }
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
export async function updateWorkingCopy(
  dir: string,
  { edition, ifNew = "teacher" }: EditionChoice = {},
): Promise<void> {
  const first = edition ?? ifNew;
  checkPlace(dir, first);
  if (!existsSync(path.join(dir, COPY_RECORD))) {
    say(`Putting a working copy of the course, in the ${first}'s edition, in ${dir}`);
    // With the record in place first, a copy that is interrupted is taken up again.
    writeRecord(dir, { edition: first, files: {} });
  }
  linkPackage(dir);
  await updateFiles(dir, edition);
}
