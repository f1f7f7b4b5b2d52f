/** The parts of nbformat 4 that we use. Fields that we do not know are kept as they are. */
import { CLAIM_MIME, type Claim, type MimeBundle } from "../../core/host";
import { COURSE_MARK } from "./course-mark";

/** Jupyter stores a text either whole or as an array of lines. `readNotebook` gives it whole. */
export type Text = string | string[];

export type Output =
  | { output_type: "stream"; name: string; text: string }
  | { output_type: "display_data"; data: MimeBundle; metadata: object }
  | { output_type: "execute_result"; data: MimeBundle; metadata: object; execution_count: number | null }
  | { output_type: "error"; ename: string; evalue: string; traceback: string[] };

interface BaseCell {
  id?: string;
  source: string;
  metadata: { tags?: string[]; [key: string]: unknown };
}

export interface CodeCell extends BaseCell {
  cell_type: "code";
  execution_count: number | null;
  outputs: Output[];
}

export interface TextCell extends BaseCell {
  cell_type: "markdown" | "raw";
  attachments?: Record<string, MimeBundle>;
}

export type Cell = CodeCell | TextCell;

export interface Notebook {
  cells: Cell[];
  metadata: Record<string, unknown>;
  nbformat: number;
  nbformat_minor: number;
}

/** What a notebook names to be run on our kernel. */
export const KERNELSPEC = { display_name: "TypeScript (evalbook)", language: "typescript", name: "evalbook" };

/** Names a cell for a message: its place among all cells, from 1, and its first line. */
export function describeCell(notebook: Notebook, index: number): string {
  const firstLine = [...notebook.cells[index].source.trim().split("\n")[0]];
  // What a course file made of a notebook has other places than the file that the message names.
  const place = COURSE_MARK in notebook.metadata ? "" : `${index + 1} `;
  return `cell ${place}(${firstLine.slice(0, 50).join("")}${firstLine.length > 50 ? "…" : ""})`;
}

/** Adds an output to a cell's. Text that continues a stream is joined to it. */
export function appendOutput(outputs: Output[], output: Output): void {
  const last = outputs.at(-1);
  if (output.output_type === "stream" && last?.output_type === "stream" && last.name === output.name) {
    last.text += output.text;
  } else outputs.push(output);
}

/** Every output, with the index of its cell. */
export function listOutputs(notebook: Notebook): { cell: number; output: Output }[] {
  return notebook.cells.flatMap((cell, index) =>
    cell.cell_type === "code" ? cell.outputs.map((output) => ({ cell: index, output })) : [],
  );
}

/** Every claim in the outputs, with the index of its cell. */
export function listClaims(notebook: Notebook): (Claim & { cell: number })[] {
  return listOutputs(notebook).flatMap(({ cell, output }) =>
    "data" in output && CLAIM_MIME in output.data ? [{ ...(output.data[CLAIM_MIME] as Claim), cell }] : [],
  );
}

/** The claims that do not hold. */
export function failedClaims(notebook: Notebook): (Claim & { cell: number })[] {
  return listClaims(notebook).filter((claim) => !claim.holds);
}
