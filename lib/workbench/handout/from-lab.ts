/** What evalbook_handout.py runs: a notebook on stdin, its path as the argument, its handout on stdout. */
import { text } from "node:stream/consumers";
import { parseNotebook } from "../notebook/index";
import { fail, say } from "../setup/report.mjs";
import { Article } from "./article";
import { renderLesson } from "./lesson";
import { LiveExport } from "./live/prepare";
import { lessonPage } from "./pages";
import { reviewNotebook } from "./review";

async function main(file: string): Promise<void> {
  const source = { file, notebook: parseNotebook(await text(process.stdin), file) };
  reviewNotebook(source, say);
  const live = await new LiveExport(say, say).prepare(source, "student");
  process.stdout.write(lessonPage(new Article(await renderLesson(source, "student", say, live)), "student"));
}

main(process.argv[2]).catch(fail);
