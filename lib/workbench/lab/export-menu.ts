/**
 * What evalbook_handout.py runs: a notebook on stdin, its student edition on stdout, and warnings on stderr.
 * The arguments are the notebook's path, then `html`, `pdf` or `ipynb`, and perhaps `--with-data`.
 * `slides` gives the teacher's page instead, for the button 放映.
 */
import { text } from "node:stream/consumers";
import { parseNotebook } from "../lesson/json";
import { Lesson } from "../lesson/lesson";
import { launchBrowser } from "../system/browser";
import { fail, say } from "../system/report.mjs";
import { Article } from "../handout/export/article";
import { renderLesson } from "../handout/export/lesson-html";
import { prepareLive } from "../handout/export/live/prepare";
import { notebookText } from "../handout/export/notebook-copy";
import { lessonPage } from "../handout/export/pages";
import { printPdf } from "../handout/export/pdf";
import { reviewLesson } from "../handout/export/review";
import { LAB_SLIDES_KEY } from "./slides-key";

/** It is shown in a tab and not saved, so it has the tables that a rerun on a slide needs. */
async function slidesPage(lesson: Lesson): Promise<string> {
  const quiet = (): void => {};
  const live = await prepareLive(lesson, "teacher", { withData: true, warn: quiet, tell: quiet });
  if (live) live.manifest.key = `${LAB_SLIDES_KEY}:${live.manifest.name}`;
  return lessonPage(new Article(await renderLesson(lesson, "teacher", quiet, live)), "teacher");
}

async function convert(file: string, format: string, withData: boolean): Promise<string | Buffer> {
  const lesson = new Lesson(parseNotebook(await text(process.stdin), file), file);
  if (format === "slides") return slidesPage(lesson);
  reviewLesson(lesson, say);
  if (format === "ipynb") return notebookText(lesson, "student");
  const live =
    format === "html" ? await prepareLive(lesson, "student", { withData, warn: say, tell: say }) : undefined;
  const page = lessonPage(new Article(await renderLesson(lesson, "student", say, live)), "student");
  if (format === "html") return page;
  const browser = await launchBrowser();
  return printPdf(browser, page, say).finally(() => browser.close());
}

const [file, format, flag] = process.argv.slice(2);
convert(file, format, flag === "--with-data").then((made) => process.stdout.write(made), fail);
