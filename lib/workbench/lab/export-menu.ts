/**
 * What evalbook_handout.py runs: a notebook on stdin, its student edition on stdout, and warnings on stderr.
 * The arguments are the notebook's path and `html`, `pdf` or `ipynb`.
 */
import { text } from "node:stream/consumers";
import { formatNotebook, parseNotebook } from "../lesson/json";
import { launchBrowser } from "../system/browser";
import { fail, say } from "../system/report.mjs";
import { Article } from "../handout/export/article";
import { renderLesson } from "../handout/export/lesson-html";
import { LiveExport } from "../handout/export/live/prepare";
import { editionOf } from "../handout/export/notebook-copy";
import { lessonPage } from "../handout/export/pages";
import { printPdf } from "../handout/export/pdf";
import { reviewNotebook } from "../handout/export/review";

async function studentEdition(file: string, format = "html"): Promise<string | Buffer> {
  const source = { file, notebook: parseNotebook(await text(process.stdin), file) };
  reviewNotebook(source, say);
  if (format === "ipynb") return formatNotebook(editionOf(source.notebook, "student"));
  const live = format === "html" ? await new LiveExport(say, say).prepare(source, "student") : undefined;
  const page = lessonPage(new Article(await renderLesson(source, "student", say, live)), "student");
  if (format === "html") return page;
  const browser = await launchBrowser();
  return printPdf(browser, page, say).finally(() => browser.close());
}

studentEdition(process.argv[2], process.argv[3]).then((made) => process.stdout.write(made), fail);
