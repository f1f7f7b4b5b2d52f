/** Small notebooks and temporary folders for the handout tests. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import { PLOTLY_MIME } from "../../../lib/core/host";
import { exportHandouts, type ExportOptions } from "../../../lib/workbench/handout/export/export";
import { type Cell, type Notebook, type Output } from "../../../lib/workbench/lesson/notebook";
import { writeNotebook } from "../../../lib/workbench/lesson/files";

export const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

export function text(source: string, ...tags: string[]): Cell {
  return { cell_type: "markdown", source, metadata: { tags } };
}

export function code(source: string, outputs: Output[] = [], ...tags: string[]): Cell {
  return { cell_type: "code", source, outputs, execution_count: 1, metadata: { tags } };
}

export function shown(data: Record<string, unknown>): Output {
  return { output_type: "display_data", data, metadata: {} };
}

export function chart(title: string): Output {
  const figure = { data: [{ type: "bar", x: ["甲", "乙"], y: [1, 2] }], layout: { title: { text: title } } };
  return shown({ [PLOTLY_MIME]: figure, "text/plain": `${title}。条形图。` });
}

export function notebookOf(cells: Cell[], kernel = { name: "evalbook", language: "typescript" }): Notebook {
  return {
    cells: cells.map((cell, index) => ({ ...cell, id: `id${index}` })),
    metadata: { kernelspec: { ...kernel, display_name: kernel.name } },
    nbformat: 4,
    nbformat_minor: 5,
  };
}

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A temporary folder to write notebooks in and export them from. */
export class Desk {
  readonly folder = mkdtempSync(path.join(os.tmpdir(), "evalbook 讲义-"));
  readonly warnings: string[] = [];

  constructor() {
    folders.push(this.folder);
  }

  path(name: string): string {
    return path.resolve(this.folder, name);
  }

  write(name: string, ...cells: Cell[]): string {
    writeNotebook(this.path(name), notebookOf(cells));
    return this.path(name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  /** Exports the stored outputs to out/, unless the options say otherwise. */
  export(names: string[], options: Partial<ExportOptions> = {}): Promise<string[]> {
    const files = names.map((name) => this.path(name));
    const warn = (problem: string) => void this.warnings.push(problem);
    return exportHandouts(files, { out: this.path("out"), run: false, ...options }, warn);
  }
}
