/** 下载笔记本: the lesson as the reader now has it. */
import type { Manifest } from "../../manifest";
import { addMarks } from "../../../lesson/marks";
import {
  type Cell as NotebookCell,
  type CodeCell,
  KERNELSPEC,
  type Notebook,
  type Output,
} from "../../../lesson/notebook";
import { parseNotebook } from "../../../lesson/json";
import { add } from "../dom";
import { unpack, unpackText } from "../../worker/unpack";
import type { Cell } from "./cell";
import type { Edit } from "./edits";
import { packed, tools } from "./parts";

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

function save(content: BlobPart, name: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  const link = Object.assign(add(document.body, "a", ""), { href, download: name });
  link.click();
  link.remove();
  // A phone asks before it saves, and reads the address only then.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

export function saveNotebook(notebook: Notebook, { name }: Manifest): void {
  save(tools().packNotebook(notebook, name), `${name}.ipynb`);
}

/** The notebook in a zip, with the lesson's files that it reads. */
export function saveWithCompanions(notebook: Notebook, { name, companions }: Manifest): void {
  const files = companions.map(([path, part]): [string, Uint8Array] => [path, unpack(packed(part))]);
  save(tools().packNotebook(notebook, name, files), `${name}.zip`);
}
