import { describeCell, failedClaims, listOutputs } from "../notebook/index";
import { doubtfulTag } from "./editions";
import type { Source, Warn } from "./lesson";

/** Warns of what an instructor would not want to hand out unawares. */
export function reviewNotebook({ file, notebook }: Source, warn: Warn): void {
  const at = (index: number): string => `${file}, ${describeCell(notebook, index)}`;
  for (const { cell, text } of failedClaims(notebook)) {
    warn(`${at(cell)}: this claim does not hold, and is shown with ✗: ${text}`);
  }
  for (const { cell, output } of listOutputs(notebook)) {
    if (output.output_type === "error") warn(`${at(cell)}: its output is an error (${output.ename}).`);
  }
  notebook.cells.forEach((cell, index) => {
    const tag = doubtfulTag(cell);
    if (tag)
      warn(
        `${at(index)}: students will see this cell. To hide it, tag it "solution" or "teacher", not "${tag}".`,
      );
  });
  const unrun = notebook.cells.findIndex(
    (cell) =>
      cell.cell_type === "code" && cell.source.trim() && !cell.execution_count && cell.outputs.length === 0,
  );
  if (unrun >= 0) warn(`${at(unrun)}: this cell has not been run, so the handout has no output for it.`);
}
