/** A user's own tables, which go into an export only with `--with-data`. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "../../system/paths.mjs";
import { digestOf } from "../../system/saving";
import { IMAGE_TYPES } from "../render/images";

export const isScript = (file: string): boolean => /\.[cm]?[jt]sx?$/.test(file);
export const isImage = (file: string): boolean => path.extname(file).toLowerCase() in IMAGE_TYPES;

/**
 * Any file but code and pictures may hold rows. The course's own are told by their contents, since a user's table
 * may lie in data/, even under the name of one of ours.
 */
export function isOwnTable(file: string): boolean {
  if (isScript(file) || isImage(file)) return false;
  return !readFileSync(path.join(packageRoot, "data/SHA256SUMS"), "utf8").includes(
    digestOf(readFileSync(file)),
  );
}

/** JupyterLab's export offers its choice when a warning names the flag. */
export function leftOut(names: string[]): string {
  const [table, it] = names.length === 1 ? ["table", "it"] : ["tables", "them"];
  return (
    `your ${table} ${names.join(", ")} ${it === "it" ? "is" : "are"} left out, so readers have only the rows that ` +
    `the outputs show. To hand ${it} out whole, export with --with-data`
  );
}
