/** What a working copy of each edition is given. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { notebookFor } from "../lesson/editions";
import { readNotebook } from "../lesson/files";
import { formatNotebook } from "../lesson/json";
import { type Edition, Lesson } from "../lesson/lesson";
import { listFiles } from "../system/files.mjs";
import { packageRoot } from "../system/paths.mjs";

/** Contents by their paths under a course, with forward slashes. */
export type CourseFiles = Map<string, Buffer>;

/** The other pages are for teachers: they work through an exercise, and show the teacher's edition. */
const STUDENTS_DOCS = ["api.md", "kernel.md", "tools.md", "your-data.md", "your-results.md"];

const filesIn = (folder: string) => listFiles(path.join(packageRoot, folder));

/** A link to a page that students do not get becomes its text. */
function withStudentsLinks(page: string): string {
  return page.replace(/\[([^\]]+)\]\(([^/#)]+\.md)[^)]*\)/g, (link, text: string, target: string) =>
    STUDENTS_DOCS.includes(target) ? link : text,
  );
}

function contentFor(edition: Edition, file: string): Buffer {
  if (edition === "student" && STUDENTS_DOCS.includes(path.basename(file)))
    return Buffer.from(withStudentsLinks(readFileSync(file, "utf8")));
  if (edition === "teacher" || !/\.ipynb$/i.test(file)) return readFileSync(file);
  return Buffer.from(formatNotebook(notebookFor(new Lesson(readNotebook(file), file), edition)));
}

/** The workbench is not among them: it stays in the package. */
export function shippedFiles(edition: Edition): CourseFiles {
  const folders = {
    notebooks: filesIn("notebooks"),
    data: filesIn("data"),
    lib: filesIn("lib").filter((file) => !file.startsWith("workbench/")),
    docs: filesIn("docs").filter((file) => edition === "teacher" || STUDENTS_DOCS.includes(file)),
  };
  const inFolders = Object.entries(folders).flatMap(([folder, files]) =>
    files.map((file) => `${folder}/${file}`),
  );
  const names = ["LICENSE", "tsconfig.json", ...inFolders];
  return new Map(names.map((name) => [name, contentFor(edition, path.join(packageRoot, name))]));
}
