import path from "node:path";
import { executeNotebook, readNotebook } from "../notebook/index";
import { type Edition, EDITIONS } from "./editions";
import { folderPages } from "./folder";
import { renderLesson, type Source } from "./lesson";
import { writeFiles } from "./output-files";

export async function exportHandouts(
  files: string[],
  options: { out: string; edition?: Edition; run: boolean },
): Promise<void> {
  const sources: Source[] = files.map((file) => ({ file, notebook: readNotebook(file) }));
  if (options.run)
    for (const source of sources)
      source.notebook = await executeNotebook(source.notebook, { path: source.file });
  for (const edition of options.edition ? [options.edition] : EDITIONS) {
    const lessons = await Promise.all(sources.map((source) => renderLesson(source, edition, console.warn)));
    writeFiles(folderPages(path.join(options.out, edition), edition, lessons, console.warn));
  }
}
