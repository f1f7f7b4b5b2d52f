import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import type { Cell, CodeCell, Notebook } from "../../lib/workbench/lesson/notebook";
import { rolesOf, type Tag } from "../../lib/workbench/lesson/roles";

export const hasTag = ({ metadata }: Cell, tag: Tag) => rolesOf(metadata).tags.has(tag);

export function codeCell(source: string, more: Partial<CodeCell> = {}): CodeCell {
  return { cell_type: "code", source, metadata: {}, execution_count: null, outputs: [], ...more };
}

/** A notebook for our kernel. A string stands for a code cell. */
export function notebookOf(...cells: (string | Cell)[]): Notebook {
  const kernelspec = { display_name: "TypeScript (evalbook)", language: "typescript", name: "evalbook" };
  return {
    cells: cells.map((cell, i) => ({
      id: `cell-${i}`,
      ...(typeof cell === "string" ? codeCell(cell) : cell),
    })),
    metadata: { kernelspec },
    nbformat: 4,
    nbformat_minor: 5,
  };
}

/** A folder outside the course, with a space and Chinese in its name, that lasts as long as the test file. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), "evalbook 笔记-")));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
