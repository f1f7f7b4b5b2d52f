/**
 * An edition's folder of pages. The handouts in it are its only record: the index and the whole-course file
 * are made from all of them, whichever export wrote them.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { listNotebooks } from "../../system/course";
import { packageRoot } from "../../system/paths.mjs";
import { type Files, isChanged } from "../../system/saving";
import { GENERATOR, TEACHER_BADGE } from "../../system/student-folders";
import { Article } from "./article";
import type { Edition, Warn } from "../../lesson/lesson";
import type { RenderedLesson } from "./lesson-html";
import { MANIFEST_CLASS } from "../manifest";
import { canRun, hasOwnTables, partsIn } from "./live/page";
import { COURSE, handoutName, INDEX } from "../names";
import { articleIn, coursePage, indexPage, lessonPage } from "./pages";
import { type Shelf, takeDown } from "./site";
import type { Unit } from "./unit-folder";

export interface FolderOptions {
  isStatic: boolean;
  isSite?: boolean;
  withData: boolean;
  warn: Warn;
  /** Its lessons are all that the folder has, in their order. */
  unit?: Unit;
}

function earlierOnSite(
  file: string,
  page: string,
  { withData, warn }: Pick<FolderOptions, "withData" | "warn">,
): RenderedLesson[] {
  const { main = "", parts } = takeDown(page, path.dirname(file)) ?? {};
  const html = articleIn(main);
  if (!html)
    warn(`${file} is no whole page of this site, so nothing links to it. Export it again, or delete it.`);
  if (!withData && hasOwnTables(main))
    warn(`${file} holds your tables, from an export with --with-data. Export it again to take them out.`);
  return html ? [{ name: path.basename(file, ".html"), html, parts: canRun(main) ? parts : undefined }] : [];
}

function earlierLessons(
  folder: string,
  edition: Edition,
  replaced: string[],
  { isSite, withData, warn }: FolderOptions,
): RenderedLesson[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.flatMap((entry) => {
    const name = entry.name.replace(/\.html$/, "");
    if (name === entry.name || !entry.isFile() || replaced.includes(name.toLowerCase())) return [];
    const file = path.join(folder, entry.name);
    const page = readFileSync(file, "utf8");
    if (!page.includes(GENERATOR) || (edition === "student" && page.includes(TEACHER_BADGE))) return [];
    if (isSite) return name === INDEX ? [] : earlierOnSite(file, page, { withData, warn });
    const html = articleIn(page);
    if (!html) return [];
    if (withData || !hasOwnTables(page)) return [{ name, html, parts: partsIn(page) }];
    warn(
      `${file} holds your tables, from an export with --with-data. In ${COURSE}.html it can only be read.`,
    );
    return [{ name, html }];
  });
}

/** The pages that exporting `lessons` to `folder` writes. */
export function folderPages(
  folder: string,
  edition: Edition,
  lessons: RenderedLesson[],
  options: FolderOptions,
): Files {
  const { isStatic, warn, unit } = options;
  const site: Shelf | undefined = options.isSite ? new Map() : undefined;
  const replaced = lessons.map(({ name }) => name.toLowerCase());
  const all = unit
    ? lessons
    : [...lessons, ...earlierLessons(folder, edition, replaced, options)].sort((a, b) =>
        a.name.localeCompare(b.name, "en", { numeric: true }),
      );
  const articles = all.map((lesson) => new Article(lesson, unit));
  const fileOf = (name: string): string => path.join(folder, `${name}.html`);

  const files: Files = new Map();
  for (const [index, lesson] of all.entries()) {
    const file = fileOf(lesson.name);
    const isNew = lessons.includes(lesson);
    // An earlier page gets links to the new ones, unless it would lose someone's changes or its runtime by that.
    const isOutdated = !lesson.parts && String(lesson.html).includes(`class="${MANIFEST_CLASS}"`);
    if (!isNew && (isOutdated || isChanged(file))) continue;
    const page = lessonPage(articles[index], edition, articles, site);
    if (isNew || page !== readFileSync(file, "utf8")) files.set(file, page);
  }

  const bound = isStatic ? all.map((lesson) => new Article({ ...lesson, parts: undefined }, unit)) : articles;
  const course = listNotebooks(packageRoot).map(handoutName);
  const title = unit?.title ?? (articles.some(({ name }) => course.includes(name)) ? "模型评估" : "课程材料");
  for (const [name, render] of [
    [COURSE, coursePage],
    [INDEX, indexPage],
  ] as const) {
    if (site && name === COURSE) continue;
    const file = fileOf(name);
    if (!existsSync(file) || readFileSync(file, "utf8").includes(GENERATOR)) {
      files.set(file, render(bound, edition, title, site));
    } else warn(`${file} was not made by evalbook, so it is left as it is.`);
  }
  // Parts go first, so that no page names one that is not there yet.
  const parts = [...(site ?? [])].map(([file, text]): [string, string] => [path.join(folder, file), text]);
  return new Map([...parts, ...files]);
}
