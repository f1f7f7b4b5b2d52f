import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { type Cell, describeCell, failedClaims, listOutputs } from "../../lesson/notebook";
import { readNotebook } from "../../lesson/files";
import { TEACHER_BADGE } from "../../system/student-folders";
import { isPrivate, lookAlikeTag, roleOf } from "../../lesson/editions";
import type { Source, Warn } from "./lesson-html";

/** Ways to hide a part of a cell that hide nothing here: students get a cell whole, or not at all. */
function hiddenPartOf({ cell_type, source }: Cell): string | undefined {
  const marker = /\bBEGIN (?:SOLUTION|HIDDEN TESTS)\b/.exec(source)?.[0];
  const prose = cell_type === "markdown" ? source.replace(/(`+|~~~)[^]*?\1/g, "") : "";
  return marker ?? (prose.includes("<!--") ? "an HTML comment" : undefined);
}

/** Warns of what an instructor would not want to hand out unawares. */
export function reviewNotebook({ file, notebook }: Source, warn: Warn): void {
  const at = (index: number): string => `${file}, ${describeCell(notebook, index)}`;
  for (const { cell, text } of failedClaims(notebook)) {
    warn(`${at(cell)}: this claim does not hold, and is shown with ✗: ${text}`);
  }
  for (const { cell, output } of listOutputs(notebook)) {
    if (output.output_type === "error") warn(`${at(cell)}: its output is an error (${output.ename}).`);
  }
  notebook.cells.forEach((cell, index) => {
    const tag = lookAlikeTag(cell);
    if (tag)
      warn(
        `${at(index)}: its tag "${tag}" is taken for "${roleOf(cell)}", so students do not get this cell. If they should, change the tag.`,
      );
    const part = !isPrivate(cell) && hiddenPartOf(cell);
    if (part)
      warn(
        `${at(index)}: ${part} hides nothing from students, who get the cell's source. Move what is secret to a cell tagged "solution" or "teacher".`,
      );
  });
  const unrun = notebook.cells.findIndex(
    (cell) =>
      cell.cell_type === "code" && cell.source.trim() && !cell.execution_count && cell.outputs.length === 0,
  );
  if (unrun >= 0) warn(`${at(unrun)}: this cell has not been run, so the handout has no output for it.`);
}

function isTeachers(file: string): boolean {
  try {
    if (/\.ipynb$/i.test(file)) return readNotebook(file).cells.some(isPrivate);
    return /\.html$/i.test(file) && readFileSync(file, "utf8").includes(TEACHER_BADGE);
  } catch {
    return false;
  }
}

/** Warns of a teacher's file that someone, or an earlier release, has put among the students'. */
export function reviewStudentFolder(folder: string, warn: Warn): void {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) =>
    path.join(folder, name),
  );
  for (const file of files.filter(isTeachers)) {
    warn(`${file} is a teacher's edition among the students' handouts. Move it before you share the folder.`);
  }
}
