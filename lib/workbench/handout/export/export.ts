/** `evalbook export`. Nothing is written until every notebook has run and every page is made. */
import { existsSync } from "node:fs";
import path from "node:path";
import type { Browser } from "playwright-core";
import { executeNotebook } from "../../kernel/client/execute";
import { launchBrowser } from "../../system/browser";
import { messageOf, step } from "../../system/report.mjs";
import { type Files, SaveError, saveFiles } from "../../system/saving";
import { checkNotForStudents } from "../../system/student-folders";
import { type Edition, EDITIONS, isPrivate } from "../../lesson/editions";
import { folderPages } from "./folder";
import { type Lesson, renderLesson, type Source, type Warn } from "./lesson-html";
import { LiveExport } from "./live/prepare";
import { COURSE, handoutName } from "../names";
import { printPdf } from "./pdf";
import { reviewNotebook, reviewStudentFolder } from "./review";
import { checkTargets, readSources } from "./sources";

export interface ExportOptions {
  /** Each edition gets a folder in this one. */
  out: string;
  /** By default both. */
  edition?: Edition;
  format?: "html" | "ipynb";
  /** False keeps the stored outputs. */
  run?: boolean;
  pdf?: boolean;
  /** Leaves the runtime out, so that the pages can only be read. */
  static?: boolean;
  /** The limit for one cell, in seconds. */
  timeout?: number;
}

/** Larger files are slow to send and to open in a chat app. */
const LARGE_BYTES = 6_000_000;

async function runAfresh({ file, notebook }: Source, timeout?: number): Promise<Source> {
  try {
    const run = () => executeNotebook(notebook, { path: file, timeout });
    return { file, notebook: await step(`Running ${file}`, run) };
  } catch (cause) {
    const advice = "Nothing was exported. Fix the cell, or keep the stored outputs with --no-run.";
    throw new Error(`${messageOf(cause)}\n${advice}`, { cause });
  }
}

async function editionPages(
  sources: Source[],
  folder: string,
  edition: Edition,
  { browser, live, warn }: { browser?: Browser; live?: LiveExport; warn: Warn },
): Promise<Files> {
  const lessons: Lesson[] = [];
  for (const source of sources) {
    lessons.push(await renderLesson(source, edition, warn, await live?.prepare(source, edition)));
  }
  const files = folderPages(folder, edition, lessons, warn, !live);

  for (const [file, page] of [...files]) {
    const name = path.basename(file, ".html");
    if (name !== COURSE && !lessons.some((lesson) => lesson.name === name)) continue;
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

/** Windows lets nobody replace a PDF that is open in a viewer. The new one then gets a name of its own in `files`. */
function save(files: Files, out: string, warn: Warn): void {
  const renamed: string[] = [];
  for (;;) {
    try {
      saveFiles(files, warn, out);
      return renamed.forEach((message) => warn(message));
    } catch (error) {
      const isHeld = error instanceof SaveError && ["EBUSY", "EPERM"].includes(error.code);
      if (!isHeld || !error.file.endsWith(".pdf") || !files.has(error.file) || !existsSync(error.file))
        throw error;
      const other = error.file.replace(/pdf$/, "new.pdf");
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
  named: string[],
  options: ExportOptions,
  report: Warn,
  tell: Warn = () => {},
): Promise<string[]> {
  const { out, format = "html", run = true, pdf = false } = options;
  const editions = options.edition ? [options.edition] : EDITIONS;
  if (pdf && format !== "html") throw new Error("--pdf prints the HTML handouts. Leave out --format ipynb.");
  if (!((options.timeout ?? 1) > 0)) throw new Error("--timeout needs a number of seconds above 0.");

  const warn = onceEach(report);
  const sources = readSources(named, run);
  const targets = editions.flatMap((edition) =>
    sources.map(({ file }) =>
      path.join(out, edition, format === "html" ? `${handoutName(file)}.html` : path.basename(file)),
    ),
  );
  checkTargets(targets, sources);
  if (editions.includes("teacher") && sources.some(({ notebook }) => notebook.cells.some(isPrivate))) {
    const advice =
      "--out names the folder that gets student/ and teacher/. Choose another, or add --edition student.";
    for (const folder of [out, path.join(out, "teacher")])
      checkNotForStudents(folder, "the teacher's edition", advice);
  }

  const live = options.static ? undefined : new LiveExport(warn, onceEach(tell));
  const browser = pdf ? await launchBrowser() : undefined;
  const files: Files = new Map();
  try {
    for (const [index, source] of sources.entries()) {
      if (run) sources[index] = await runAfresh(source, options.timeout);
      reviewNotebook(sources[index], warn);
    }
    for (const edition of editions) {
      const folder = path.join(out, edition);
      const made =
        format === "html"
          ? await editionPages(sources, folder, edition, { browser, live, warn })
          : (await import("./notebook-copy.js")).notebookCopies(sources, folder, edition, warn);
      for (const [file, content] of made) files.set(file, content);
    }
  } finally {
    await browser?.close();
  }
  save(files, out, warn);
  if (editions.includes("student")) reviewStudentFolder(path.join(out, "student"), warn);
  return [...files.keys()];
}
