/** 下载笔记本: the lesson as the reader now has it. */
import type { Manifest } from "../../manifest";
import { addMarks, IDENTITY, parseIdentity, textIn } from "../../../lesson/marks";
import {
  type Cell as NotebookCell,
  type CodeCell,
  KERNELSPEC,
  type Notebook,
  type Output,
} from "../../../lesson/notebook";
import { parseNotebook } from "../../../lesson/json";
import { baseName } from "../../names";
import { add } from "../dom";
import { unpack, unpackText } from "../../worker/unpack";
import type { Cell } from "./cell";
import { addCopyBox } from "./copy-box";
import type { Edit } from "./edits";
import { packed, tools } from "./parts";
import type { Action, Toolbar } from "./toolbar";

const OUTDATED: Output = {
  output_type: "stream",
  name: "stderr",
  text: "以下输出已过期：代码或参数改过，还没有重新运行。\n",
};

export function currentNotebook(manifest: Manifest, cells: Cell[], unplaced: Edit[]): Notebook {
  const notebook = parseNotebook(unpackText(packed(manifest.notebook)), manifest.name);
  notebook.metadata.kernelspec = KERNELSPEC;
  let count = 0;
  function codeCell({ id, source, area, isOutdated, entry, earlierBase }: Cell, stored?: CodeCell): CodeCell {
    const shown = area.outputs ?? stored?.outputs ?? [];
    const execution_count = area.outputs || stored?.execution_count ? ++count : null;
    const outputs = shown.map((one) =>
      one.output_type === "execute_result" ? { ...one, execution_count } : one,
    );
    if (isOutdated) outputs.unshift(OUTDATED);
    const cell: CodeCell = {
      cell_type: "code",
      id,
      metadata: stored?.metadata ?? {},
      source,
      execution_count,
      outputs,
    };
    // By this, 载入笔记本 tells the reader's changes from those of a later export.
    if (entry && manifest.exercises.length > 0) addMarks(cell, { base: earlierBase ?? entry.source });
    return cell;
  }

  const waiting = [...cells];
  notebook.cells = notebook.cells.flatMap((stored): NotebookCell[] => {
    if (stored.cell_type !== "code") return [stored];
    const made = [codeCell(waiting.shift()!, stored)];
    while (waiting.length > 0 && !waiting[0].entry) made.push(codeCell(waiting.shift()!));
    return made;
  });
  unplaced.forEach(({ source }, i) =>
    notebook.cells.push({
      cell_type: "raw",
      id: `earlier-edit-${i}`,
      metadata: {},
      source: `// 在旧版讲义里做的修改\n${source}`,
    }),
  );
  return notebook;
}

export function save(content: BlobPart, name: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  const link = Object.assign(add(document.body, "a", ""), { href, download: name });
  link.click();
  link.remove();
  // A phone asks before it saves, and reads the address only then.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/** Such as 2026001_张三_02-k-fold, in characters that every system allows. */
function downloadName(notebook: Notebook, { name, isTeachers }: Manifest): string {
  const student = parseIdentity(textIn(notebook, IDENTITY));
  const plain = (text: string) =>
    Array.from(text.replace(/[^\p{L}\p{M}\p{N}·-]+/gu, " ").trim())
      .slice(0, 24)
      .join("");
  return [plain(student.number), plain(student.name), name, isTeachers && "教师版"].filter(Boolean).join("_");
}

/** As an .ipynb or, with `isZip`, with the lesson's files that it reads. */
function saveNotebook(notebook: Notebook, manifest: Manifest, name: string, isZip: boolean): void {
  const files = () =>
    manifest.companions.map(([path, part]): [string, Uint8Array] => [path, unpack(packed(part))]);
  save(
    tools().packNotebook(notebook, name, isZip ? files() : undefined),
    `${name}.${isZip ? "zip" : "ipynb"}`,
  );
}

export interface Download {
  notebook: Notebook;
  /** The reader's work as a text, and what to do with that. */
  inText: { text: string; advice: string };
  /** What to say first. */
  advice: string;
}

/** A page never learns whether its file was saved, so it always says what to do if none came. */
export function offerDownload(download: Download, manifest: Manifest, toolbar: Toolbar, isZip = false): void {
  const { notebook, inText, advice } = download;
  const name = downloadName(notebook, manifest);
  let outcome = `请到浏览器的下载记录里找 ${name}.${isZip ? "zip" : "ipynb"}。找不到就是没有存下来，微信、QQ 里常会这样。`;
  try {
    saveNotebook(notebook, manifest, name, isZip);
  } catch (error) {
    console.error(error);
    outcome = "这个浏览器没能保存文件。";
  }
  const remedy = inText.text ? "这时请点“复制成文字”。" : "这时请换一个浏览器打开这份讲义。";
  const needed = manifest.companions.map(([path]) => baseName(path)).join("、");
  const close = toolbar.dismissal("download");
  const showText = () => addCopyBox(toolbar.notify("download", inText.advice, close)!, inText.text);
  const offers: (Action | "")[] = [
    inText.text && ["复制成文字", showText],
    needed && ["连同文件打包下载", () => offerDownload(download, manifest, toolbar, true)],
  ];
  const text = advice + outcome + remedy + (needed && `在 JupyterLab 里运行笔记本，还要用到 ${needed}。`);
  toolbar.notify("download");
  toolbar.notify("download", text, ...offers.filter((offer) => offer !== ""), close);
}
