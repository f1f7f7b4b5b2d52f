/** The rules of docs/lessons.md that can be checked without running a lesson. */
import { namesIn } from "../../lib/workbench/cell/code";
import { type Cell, describeCell, type Notebook } from "../../lib/workbench/lesson/notebook";
import { Lesson } from "../../lib/workbench/lesson/lesson";
import { isProject } from "../../lib/workbench/lesson/project/term";
import { hasTag } from "../support/notebooks";
import { assignmentsOf, changesOf, findNote, withChange } from "./changes";
import { homeworkProblems, rubricProblems } from "./homework";
import { quizProblems } from "./quizzes";
import { referenceProblems } from "./references";
import { openingProblems, slideProblems } from "./slides";
import { asks, fencedBlock, numbersIn, outputText } from "./text";

const MAX_LINES = 180;
const MAX_CELL_LINES = 25;
const OUT_OF_SIGHT = ["figure", "solution", "teacher", "check"];
/** A figure that was measured, as against a count of folds or the number of a section. */
const MEASURED = /\d+\.\d+|\d+(?=%| 个百分点| 倍)/g;

const isInSight = (cell: Cell) => cell.cell_type === "code" && !OUT_OF_SIGHT.some((tag) => hasTag(cell, tag));
const linesOf = (cell: Cell) => cell.source.split("\n").filter((line) => line.trim()).length;

function* noteProblems(lesson: Notebook): Iterable<string> {
  const [note, changes] = [findNote(lesson), changesOf(lesson)];
  if (!note || changes.length < 2) return yield "Its teacher note stores fewer than two changes.";
  if (!hasTag(note, "teacher")) yield "The cell that stores the changes is not tagged teacher.";
  const rows = note.source.split("\n").filter((line) => /^\| *`\w+ = /.test(line));
  if (rows.length !== changes.length) yield `The note has ${rows.length} rows for ${changes.length} changes.`;
  for (const [i, change] of changes.entries()) {
    withChange(lesson, change);
    const [row = "", assignments] = [rows[i], assignmentsOf(change)];
    const at = `Row ${i + 1} of the note`;
    if (!assignments.every((one) => row.includes(`\`${one}\``))) yield `${at} does not name ${assignments}.`;
    if (change.shows.length === 0) yield `${at} has nothing under "shows".`;
    if (row.includes("✗") !== change.fails.length > 0)
      yield `${at} and "fails" disagree on whether a ✗ appears.`;
    const known = numbersIn([...assignments, ...change.shows, ...change.fails].join(" "));
    const stored = numbersIn(lesson.cells.map(outputText).join("\n"));
    // "从 3.7" quotes the lesson as it is stored; any other figure is one that the change shows.
    for (const { 0: figure, index } of row.matchAll(MEASURED)) {
      const source = /(从|原来是) [-−+]?$/.test(row.slice(0, index)) ? stored : known;
      if (!source.some((one) => one.replace("-", "") === figure))
        yield `${at} has ${figure}, which nothing checks.`;
    }
  }
}

function* cellProblems(cells: Cell[], index: number): Iterable<string> {
  const cell = cells[index];
  if (isInSight(cell) && !hasTag(cell, "exercise")) {
    if (linesOf(cell) > MAX_CELL_LINES) yield `has more than ${MAX_CELL_LINES} lines.`;
    if (/\b(claim|plot)\(|\bmarkdown[`(]/.test(cell.source))
      yield "draws or states a result outside a figure cell.";
  }
  if (hasTag(cell, "figure") && cell.cell_type !== "code") yield "is tagged figure, but is not code.";
  if (hasTag(cell, "python") && !(fencedBlock(cell, "python") && fencedBlock(cell, "text"))) {
    yield "needs a python block, and a text block with what it prints.";
  }
  if (hasTag(cell, "veiled") && !cells.slice(0, index).some(asks))
    yield "is veiled, but follows no 先猜一猜.";
  if (asks(cell) && !hasTag(cell, "exercise")) {
    if (!cell.source.trimEnd().split("\n").at(-1)!.startsWith(">")) yield "goes on after its 先猜一猜.";
    if (hasTag(cell, "veiled")) yield "veils its own question.";
    // The opening's guess is settled further on, and a slide may ask again what the prose beside it asks.
    if (cells.slice(0, index).every(({ cell_type }) => cell_type !== "code")) return;
    const asksAnother = (next: Cell) => asks(next) && hasTag(next, "projected") === hasTag(cell, "projected");
    const answer = cells
      .slice(index + 1)
      .find((next) => hasTag(next, "veiled") || outputText(next) || asksAnother(next));
    if (!answer || !hasTag(answer, "veiled")) yield "asks for a guess, but the next result is not veiled.";
  }
}

/** The names that a cell would miss if the sections marked （选讲） were skipped. */
function* skipProblems({ sections }: Lesson): Iterable<string> {
  const declaredIn = new Map<string, string | undefined>();
  for (const { title, cells } of sections) {
    const optional = title.endsWith("（选讲）") ? title : undefined;
    for (const { source, where } of cells.filter(({ type }) => type === "code")) {
      const { declared, free } = namesIn(source);
      for (const name of free) {
        const home = declaredIn.get(name);
        if (home && home !== optional) yield `${where} needs ${name} from "${home}".`;
      }
      for (const name of declared) if (!optional || !declaredIn.has(name)) declaredIn.set(name, optional);
    }
  }
}

function* readerProblems(lesson: Lesson): Iterable<string> {
  const cells = lesson.cellsOf("student");
  for (const { source, stored, where } of cells) {
    if (`${source}${outputText(stored)}`.includes("讲义"))
      yield `${where} names a 讲义 that students do not have.`;
  }
  if (!cells.some(({ tags }) => tags.has("python"))) yield "It has no Python cell.";
}

export function findShapeProblems(lesson: Notebook): string[] {
  const { cells } = lesson;
  const parsed = new Lesson(lesson, "The lesson");
  const rules = [skipProblems, slideProblems, rubricProblems, referenceProblems];
  // The project is an assignment with no lecture: it has no guess, no changes to show and no quizzes.
  if (!isProject(parsed))
    rules.push(() => noteProblems(lesson), homeworkProblems, openingProblems, quizProblems, readerProblems);
  const problems = rules.flatMap((rule) => [...rule(parsed)]);
  const lines = cells.filter(isInSight).reduce((total, cell) => total + linesOf(cell), 0);
  if (lines > MAX_LINES) problems.push(`It has ${lines} lines of code in sight; the limit is ${MAX_LINES}.`);

  const at = cells.findIndex((cell) => hasTag(cell, "parameters"));
  const code = cells[at].source.split("\n").filter((line) => line.trim() && !line.startsWith("//"));
  for (const line of code.filter(
    (line) => !/^const [A-Z][A-Z\d_]*(: [^=]+)? = [^()]*?;( *\/\/.*)?$/.test(line),
  )) {
    problems.push(`The parameters cell has more than a plain constant: ${line}`);
  }
  const next = cells.slice(at + 1).find((cell) => cell.cell_type === "code");
  if (!next?.source.includes("checkParameter(")) problems.push("No checkParameter follows the parameters.");

  for (const index of cells.keys()) {
    for (const problem of cellProblems(cells, index))
      problems.push(`${describeCell(lesson, index)} ${problem}`);
  }
  return problems;
}
