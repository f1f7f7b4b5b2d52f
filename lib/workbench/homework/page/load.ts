/** 载入笔记本: a notebook that was downloaded, handed out or copied as text, as edits of this page. */
import type { Manifest } from "../../handout/manifest";
import { notebookInText, UnreadableText } from "../../lesson/as-text";
import { hasNewerMarks, IDENTITY, marksOf, parseWritten, textIn } from "../../lesson/marks";
import type { Notebook } from "../../lesson/notebook";
import { parseNotebook } from "../../lesson/json";
import { type Edits, EDITS_VERSION, isEmpty } from "../../handout/page/live/edits";
import type { HomeworkHost } from "../../handout/page/live/homework";

const LARGEST_MB = 50;

/** Its message is for the reader. */
class NotLoaded extends Error {}

async function textOfFile(file: File): Promise<string> {
  if (file.size > LARGEST_MB * 1e6) throw new NotLoaded(`它超过了 ${LARGEST_MB} MB，不像是这一课的笔记本。`);
  if (/\.zip$/i.test(file.name)) throw new NotLoaded("它是压缩包。请先解压，再选里面的 .ipynb 文件。");
  return new Response(file).text().catch(() => "");
}

function notebookIn(text: string): Notebook {
  try {
    return parseNotebook(text, "");
  } catch {
    const notebook = notebookInText(text);
    if (notebook) return notebook;
    throw new NotLoaded(
      "它不是作业，或者已经损坏。请用“下载笔记本”得到的 .ipynb 文件，或“复制成文字”得到的整段文字。",
    );
  }
}

/** An exported notebook has its own paths to the library and to files, which are no edits of the student's. */
const withoutPaths = (code: string) => code.replace(/(["'`])(evalbook|(\.\.|(\.\/)?files)\/.*?)\1/g, "");

export function editsIn(notebook: Notebook, { cells, exercises }: Manifest): Edits {
  if (hasNewerMarks(notebook)) throw new NotLoaded("它来自更新版本的讲义。请用那份讲义载入。");
  const marked = notebook.cells.map(({ metadata }) => marksOf(metadata));
  const isOurs = exercises.some(({ id, answer }) =>
    marked.some((one) => one.text === id || (answer && one.answer === answer)),
  );
  if (!isOurs) throw new NotLoaded("它不是这一课的作业。");

  const edits: Edits = { version: EDITS_VERSION, changed: [], added: [], texts: {} };
  let after = cells[0].id;
  const seen = new Set<string>();
  notebook.cells.forEach(({ cell_type, id: own = "", source }, i) => {
    const { answer, base, isCheck, text } = marked[i];
    if (text)
      edits.texts![text] = text === IDENTITY ? textIn(notebook, text) : parseWritten(textIn(notebook, text));
    // Code that had no place in the page that saved it, below a line that says so.
    if (cell_type === "raw" && own.startsWith("earlier-edit-"))
      edits.changed.push({ id: "", base: "", source: source.replace(/^.*\n/, "") });
    if (cell_type !== "code") return;
    const id = answer && !isCheck ? answer : own;
    if (base !== undefined && !seen.has(id)) {
      if (source !== base) edits.changed.push({ id, base, source });
      if (cells.some((entry) => entry.id === id)) after = id;
      seen.add(id);
    } else if (/^cell-\d/.test(own)) {
      // An exported notebook numbers the lesson's other cells, and does not say what they were.
      const rest = cells.slice(seen.size > 0 ? cells.findIndex((entry) => entry.id === after) + 1 : 0);
      const same = rest.find((entry) => withoutPaths(entry.source) === withoutPaths(source));
      const entry = same ?? (exercises.some(({ answer }) => answer === rest[0]?.id) ? undefined : rest[0]);
      if (!entry) return void edits.added.push({ id: `added-${i}`, after, source });
      if (!same) edits.changed.push({ id: entry.id, base: entry.source, source });
      seen.add((after = entry.id));
    } else if (source.trim()) edits.added.push({ id: `added-${i}`, after, source });
  });
  return edits;
}

export async function loadWork(work: File | string, host: HomeworkHost): Promise<void> {
  const tell = (text: string) => host.toolbar.notify("load", text, host.toolbar.dismissal("load"));
  const name = typeof work === "string" ? "这段文字" : ` ${work.name}`;
  try {
    const edits = editsIn(
      notebookIn(typeof work === "string" ? work : await textOfFile(work)),
      host.manifest,
    );
    const question = `载入${name}，会换掉你在这一页上的修改和回答。要留底，请先点“下载笔记本”。\n\n确定载入吗？`;
    if (!isEmpty(host.edits) && !confirm(question)) return;
    host.toolbar.notify("whose");
    host.replaceEdits(edits);
    tell(`已载入${name}。`);
  } catch (error) {
    if (!(error instanceof NotLoaded || error instanceof UnreadableText)) throw error;
    tell(`没有载入${name}：${error.message.replace(/。?$/, "。")}`);
  }
}
