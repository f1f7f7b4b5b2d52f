import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { type Cell, failedClaims } from "../../lib/workbench/lesson/notebook";
import { executeNotebook } from "../../lib/workbench/kernel/client/execute";
import { readNotebook } from "../../lib/workbench/lesson/files";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";
import { hasTag } from "../support/notebooks";
import { assignmentsOf, changesOf, withChange } from "./changes";
import { lessons } from "./check-lesson";
import { outputText } from "./text";

const NONSENSE = /\bNaN\b|\bundefined\b|\bInfinity\b|\[object |(?:高|低|领先|落后|上升|下降)了? ?[-−]\d/g;

/** Writes the lesson's prose and outputs for its author to read, if EVALBOOK_TRANSCRIPTS names a folder. */
function writeTranscript(name: string, change: string, cells: Cell[], stored: Cell[]): void {
  const folder = process.env.EVALBOOK_TRANSCRIPTS;
  if (!folder) return;
  const parts = cells.flatMap((cell, i) => {
    if (cell.cell_type !== "code")
      return hasTag(cell, "teacher") || hasTag(cell, "python") ? [] : cell.source;
    const text = outputText(cell);
    return text
      ? `[cell ${i + 1}, ${text === outputText(stored[i]) ? "as before" : "CHANGED"}]\n${text}`
      : [];
  });
  const file = path.join(folder, `${name}.txt`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, `${change}\n\n${parts.join("\n\n")}\n`);
  console.log(`${change}: ${file}`);
}

for (const name of lessons) {
  const file = path.join(packageRoot, name);
  const lesson = readNotebook(file);
  const changes = changesOf(lesson);
  if (changes.length === 0) continue;

  test.concurrent(`${name} shows what its teacher note says`, { timeout: 600_000 }, async ({ expect }) => {
    // One kernel runs the lesson again after each change, as in class.
    const cells = changes.flatMap((change) => withChange(lesson, change).cells);
    const run = await executeNotebook({ ...lesson, cells }, { path: file, allowErrors: true });
    const before = lesson.cells.map(outputText).join("\n");

    for (const [i, change] of changes.entries()) {
      const label = assignmentsOf(change).join(", ");
      const cells = run.cells.slice(i * lesson.cells.length, (i + 1) * lesson.cells.length);
      writeTranscript(`${path.basename(name, ".ipynb")}-${i + 1}`, label, cells, lesson.cells);
      const text = cells.map(outputText).join("\n");
      const failed = failedClaims({ ...lesson, cells });
      const errors = cells.filter((cell) => "outputs" in cell && cell.outputs.some((one) => "ename" in one));
      const problems = [
        ...errors.slice(0, 1).map((cell) => `an error: ${outputText(cell)}`),
        ...change.shows.filter((piece) => !text.includes(piece)).map((piece) => `not shown: ${piece}`),
        ...change.fails
          .filter((piece) => !failed.some((claim) => claim.text.includes(piece)))
          .map((piece) => `no ✗ on: ${piece}`),
        ...failed
          .filter((claim) => !change.fails.some((piece) => claim.text.includes(piece)))
          .map((claim) => `a ✗ that is not listed: ${claim.text}`),
        ...failed
          .filter((claim) => !claim.otherwise)
          .map((claim) => `a ✗ with no "otherwise": ${claim.text}`),
        ...(text.match(NONSENSE) ?? [])
          .filter((word) => !before.includes(word))
          .map((word) => `it says ${word}`),
      ];
      expect.soft(problems, label).toEqual([]);
    }
  });
}

test("some lesson suggests changes", () => {
  expect(lessons.flatMap((name) => changesOf(readNotebook(path.join(packageRoot, name))))).not.toEqual([]);
});
