/** `evalbook export`. Nothing is written until every notebook has run and every page is made. */
import { existsSync } from "node:fs";
import path from "node:path";
import type { Browser } from "playwright-core";
import { executeNotebook } from "../../kernel/client/execute";
import { launchBrowser } from "../../system/browser";
import { messageOf, step } from "../../system/report.mjs";
import { type Files, SaveError, saveFiles } from "../../system/saving";
import { checkNotForStudents } from "../../system/student-folders";
import { type Edition, EDITIONS, Lesson, type Warn } from "../../lesson/lesson";
import { type FolderOptions, folderPages } from "./folder";
import { type RenderedLesson, renderLesson } from "./lesson-html";
import { type LiveOptions, prepareLive } from "./live/prepare";
import { COURSE, handoutName } from "../names";
import { reviewSlides } from "../slides/deck";
import { printPdf } from "./pdf";
import type { Camera } from "./pptx/camera";
import { reviewLesson, reviewStudentFolder } from "./review";
import { dropUnusedParts, reviewFirstScreens, SITE, siteName } from "./site";
import { checkTargets, readLessons } from "./targets";
import { isTool } from "./tool";
import { type Changes, checkOneCourse, relinked, type Unit, unitChanges } from "./unit-folder";

export interface ExportOptions {
  /** Each edition gets a folder in this one. */
  out: string;
  /** By default both. */
  edition?: Edition;
  format?: "html" | "site" | "ipynb" | "pptx";
  /** False keeps the stored outputs. */
  run?: boolean;
  pdf?: boolean;
  /** Leaves the runtime out, so that the pages can only be read. */
  static?: boolean;
  /** Packs the user's own tables, which otherwise stay out. */
  withData?: boolean;
  /** The limit for one cell, in seconds. */
  timeout?: number;
}

/** Larger files are slow to send and to open in a chat app. */
const LARGE_BYTES = 6_000_000;

async function runAfresh(
  { file, fileName, notebook }: Lesson,
  timeout?: number,
  unit?: Unit,
): Promise<Lesson> {
  try {
    const run = () => executeNotebook(notebook, { path: file, timeout });
    const lesson = new Lesson(await step(`Running ${file}`, run), file, fileName);
    for (const { stored, tags } of lesson.cells) {
      if (stored.cell_type !== "code") continue;
      if (tags.has("groundwork")) stored.outputs = [];
      else if (unit) stored.outputs = relinked(stored.outputs, unit);
    }
    return lesson;
  } catch (cause) {
    const advice = "Nothing was exported. Fix the cell, or keep the stored outputs with --no-run.";
    throw new Error(`${messageOf(cause)}\n${advice}`, { cause });
  }
}

async function editionPages(
  lessons: Lesson[],
  folder: string,
  edition: Edition,
  options: LiveOptions & FolderOptions & { browser?: Browser },
): Promise<Files> {
  const { browser, isStatic, warn } = options;
  const rendered: RenderedLesson[] = [];
  for (const lesson of lessons) {
    const live = isStatic ? undefined : await prepareLive(lesson, edition, options);
    rendered.push(await renderLesson(lesson, edition, warn, live));
  }
  if (options.isSite) for (const page of rendered) page.name = siteName(page.name);
  const files = folderPages(folder, edition, rendered, options);
  if (options.isSite) reviewFirstScreens(files, warn);

  for (const [file, page] of [...files]) {
    const name = path.basename(file, ".html");
    if (name !== COURSE && !rendered.some((lesson) => lesson.name === name)) continue;
    const size = Buffer.byteLength(page);
    if (name !== COURSE && size > LARGE_BYTES) {
      warn(
        `${file} is ${(size / 1e6).toFixed(1)} MB. Shrink its images or data files, or draw fewer points.`,
      );
    }
    const pdf = path.join(folder, `${name}.pdf`);
    if (!browser) {
      if (existsSync(pdf)) warn(`${pdf} is from an earlier export. Add --pdf to renew it.`);
    } else if (name !== COURSE || lessons.length > 1 || existsSync(pdf)) {
      const print = () => printPdf(browser, String(page), (problem) => warn(`${pdf}: ${problem}`));
      files.set(pdf, await step(`Printing ${pdf}`, print));
    }
  }
  return files;
}

async function editionDecks(
  lessons: Lesson[],
  folder: string,
  edition: Edition,
  camera: Camera,
  warn: Warn,
): Promise<Files> {
  const { lessonDeck } = await import("./pptx/pptx.js");
  const files: Files = new Map();
  for (const lesson of lessons) {
    const file = path.join(folder, `${handoutName(lesson.fileName)}.pptx`);
    files.set(file, await step(`Making ${file}`, () => lessonDeck(lesson, edition, camera, warn)));
  }
  return files;
}

/** Windows lets nobody replace a PDF or a .pptx that is open in a program. The new one then gets a name of its own in `files`. */
function save(files: Files, more: Changes, out: string, warn: Warn): void {
  const renamed: string[] = [];
  for (;;) {
    try {
      saveFiles(new Map([...more, ...files]), warn, out);
      return renamed.forEach((message) => warn(message));
    } catch (error) {
      const isHeld = error instanceof SaveError && ["EBUSY", "EPERM"].includes(error.code);
      if (!isHeld || !/\.(pdf|pptx)$/.test(error.file) || !files.has(error.file) || !existsSync(error.file))
        throw error;
      const other = error.file.replace(/\w+$/, "new.$&");
      files.set(other, files.get(error.file)!).delete(error.file);
      renamed.push(
        `${error.file} is open in another program, so it stays as it was. The new one is ${other}`,
      );
    }
  }
}

/** Both editions meet the same faults. */
function onceEach(say: Warn): Warn {
  const said = new Set<string>();
  return (text) => void (said.has(text) || (said.add(text), say(text)));
}

/** Exports notebooks, and gives the files that it wrote. `tell` hears which files the pages hold. */
export async function exportHandouts(
  given: string[] | Unit,
  options: ExportOptions,
  report: Warn,
  tell: Warn = () => {},
): Promise<string[]> {
  const { out, format = "html", run = true, pdf = false, withData = false } = options;
  const isSite = format === "site";
  if (isSite && options.edition === "teacher")
    throw new Error(
      "Anyone can open a site, so it has the student edition only. Leave out --edition teacher.",
    );
  const editions: readonly Edition[] = isSite ? ["student"] : options.edition ? [options.edition] : EDITIONS;
  const folderOf = (edition: Edition) => path.join(out, isSite ? SITE : edition);
  if (pdf && format !== "html")
    throw new Error(`--pdf prints the HTML handouts. Leave out --format ${format}.`);
  if (!((options.timeout ?? 1) > 0)) throw new Error("--timeout needs a number of seconds above 0.");

  const warn = onceEach(report);
  const [named, unit] = Array.isArray(given) ? [given] : [given.lessons, given];
  const lessons = readLessons(named, run).filter((lesson) => format !== "pptx" || !isTool(lesson));
  if (lessons.length === 0)
    throw new Error("A tool has no slides. Name a lesson, or leave out --format pptx.");
  const nameOf = ({ fileName }: Lesson) => (isSite ? siteName(handoutName(fileName)) : handoutName(fileName));
  const fileNameOf = (lesson: Lesson) =>
    format === "ipynb" ? lesson.fileName : `${nameOf(lesson)}.${isSite ? "html" : format}`;
  const targets = editions.flatMap((edition) =>
    lessons.map((lesson) => path.join(folderOf(edition), fileNameOf(lesson))),
  );
  checkTargets(targets, lessons);
  for (const remark of unit?.remarks ?? []) tell(remark);
  for (const edition of editions) checkOneCourse(folderOf(edition), unit);
  // This refuses a marked solution, before the notebooks take their time to run.
  for (const edition of editions) lessons.forEach((lesson) => lesson.cellsOf(edition));
  if (editions.includes("teacher") && lessons.some(({ hasSecrets }) => hasSecrets)) {
    const advice =
      "--out names the folder that gets student/ and teacher/. Choose another, or add --edition student.";
    for (const folder of [out, path.join(out, "teacher")])
      checkNotForStudents(folder, "the teacher's edition", advice);
  }

  const pages = { isStatic: Boolean(options.static), isSite, withData, warn, tell: onceEach(tell) };
  const browser = pdf || format === "pptx" ? await launchBrowser() : undefined;
  const files: Files = new Map();
  try {
    for (const [index, lesson] of lessons.entries()) {
      if (run) lessons[index] = await runAfresh(lesson, options.timeout, unit);
      reviewLesson(lessons[index], warn);
      if (format !== "ipynb" && !isTool(lessons[index])) reviewSlides(lessons[index], warn);
    }
    const camera = format === "pptx" && (await (await import("./pptx/camera.js")).Camera.open(browser!));
    for (const edition of editions) {
      const folder = folderOf(edition);
      const made = camera
        ? await editionDecks(lessons, folder, edition, camera, warn)
        : format !== "ipynb"
          ? await editionPages(lessons, folder, edition, { ...pages, browser, unit })
          : (await import("./notebook-copy.js")).notebookCopies(
              lessons,
              folder,
              edition,
              withData,
              warn,
              tell,
            );
      for (const [file, content] of made) files.set(file, content);
    }
  } finally {
    await browser?.close();
  }
  const changes = editions.flatMap((edition) => (unit ? unitChanges(folderOf(edition), unit, nameOf) : []));
  save(files, changes, out, warn);
  if (editions.includes("student")) reviewStudentFolder(folderOf("student"), warn);
  if (!isSite) return [...files.keys()];
  dropUnusedParts(folderOf("student"), warn);
  tell(`Upload the whole of ${folderOf("student")} to any web space, and give students its address.`);
  return [...files.keys()].filter((file) => file.endsWith(".html"));
}
