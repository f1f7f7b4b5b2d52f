import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { readLesson } from "../../lesson/files";
import type { Lesson, Warn } from "../../lesson/lesson";
import { failedClaims, listOutputs } from "../../lesson/notebook";
import { isDeckOf, TEACHER_BADGE } from "../../system/student-folders";

/** Warns of what an instructor would not want to hand out unawares. */
export function reviewLesson({ cells, notebook }: Lesson, warn: Warn): void {
  for (const { cell, text } of failedClaims(notebook)) {
    warn(`${cells[cell].where}: this claim does not hold, and is shown with ✗: ${text}`);
  }
  for (const { cell, output } of listOutputs(notebook)) {
    if (output.output_type === "error")
      warn(`${cells[cell].where}: its output is an error (${output.ename}).`);
  }
  for (const { where, lookAlike, hiddenAs, slip } of cells) {
    if (slip) warn(`${where}: its tag "${slip[0]}" means nothing here. Did you mean "${slip[1]}"?`);
    if (!lookAlike) continue;
    warn(
      `${where}: ${lookAlike.what} is taken for "${hiddenAs}", so students do not get this cell. If they should, ${lookAlike.remedy}.`,
    );
  }
  const unrun = cells.find(
    ({ stored: cell }) =>
      cell.cell_type === "code" && cell.source.trim() && !cell.execution_count && cell.outputs.length === 0,
  );
  if (unrun) warn(`${unrun.where}: this cell has not been run, so the handout has no output for it.`);
}

function isTeachers(file: string): boolean {
  try {
    if (/\.ipynb$/i.test(file)) return readLesson(file).hasSecrets;
    if (/\.pptx$/i.test(file)) return isDeckOf("teacher", file);
    return /\.html$/i.test(file) && readFileSync(file, "utf8").includes(TEACHER_BADGE);
  } catch {
    return false;
  }
}

/** Warns of a teacher's file that someone has put among the students'. */
export function reviewStudentFolder(folder: string, warn: Warn): void {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) =>
    path.join(folder, name),
  );
  for (const file of files.filter(isTeachers)) {
    warn(`${file} is a teacher's edition among the students' handouts. Move it before you share the folder.`);
  }
}
