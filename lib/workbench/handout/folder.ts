/**
 * An edition's folder of pages. The handouts in it are its only record: the index and the whole-course file
 * are made from all of them, whichever export wrote them.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { listLessons } from "../setup/course";
import { packageRoot } from "../setup/paths.mjs";
import { Article } from "./article";
import { GENERATOR } from "./document";
import type { Edition } from "./editions";
import type { Lesson, Warn } from "./lesson";
import { partsIn } from "./live/page";
import { COURSE, handoutName, INDEX } from "./names";
import type { Files } from "./output-files";
import { articleIn, coursePage, indexPage, lessonPage } from "./pages";

function earlierLessons(folder: string, edition: Edition, replaced: string[], warn: Warn): Lesson[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.flatMap((entry) => {
    const name = entry.name.replace(/\.html$/, "");
    if (name === entry.name || !entry.isFile() || replaced.includes(name.toLowerCase())) return [];
    const file = path.join(folder, entry.name);
    const page = readFileSync(file, "utf8");
    if (edition === "student" && page.includes('<span class="edition">')) {
      warn(
        `${file} is a teacher's edition among the students' handouts. Move it before you share the folder.`,
      );
      return [];
    }
    const html = articleIn(page);
    return html ? [{ name, html, parts: partsIn(page) }] : [];
  });
}

/** The pages that exporting `lessons` to `folder` writes. */
export function folderPages(
  folder: string,
  edition: Edition,
  lessons: Lesson[],
  warn: Warn,
  isStatic: boolean,
): Files {
  const replaced = lessons.map(({ name }) => name.toLowerCase());
  const articles = [...lessons, ...earlierLessons(folder, edition, replaced, warn)]
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .map((lesson) => new Article(isStatic ? { ...lesson, parts: undefined } : lesson));
  const fileOf = (name: string): string => path.join(folder, `${name}.html`);

  const files: Files = new Map();
  for (const article of articles.filter(({ name }) => replaced.includes(name.toLowerCase()))) {
    files.set(fileOf(article.name), lessonPage(article, edition, articles));
  }

  const course = listLessons(packageRoot).map(handoutName);
  const title = articles.some(({ name }) => course.includes(name)) ? "模型评估" : "课程材料";
  for (const [name, render] of [
    [COURSE, coursePage],
    [INDEX, indexPage],
  ] as const) {
    const file = fileOf(name);
    if (!existsSync(file) || readFileSync(file, "utf8").includes(GENERATOR)) {
      files.set(file, render(articles, edition, title));
    } else warn(`${file} was not made by evalbook, so it is left as it is.`);
  }
  return files;
}
