// `evalbook grade` on a synthetic class that did lesson 02.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { writeWhole } from "../lib/workbench/system/files.mjs";
import { packageRoot } from "../lib/workbench/system/paths.mjs";
import { run } from "../lib/workbench/system/programs.mjs";
import { say } from "../lib/workbench/system/report.mjs";
import { formatSeconds, printTable } from "./measure.mjs";

const STUDENTS = 120;
const LESSON = path.join(packageRoot, "notebooks/02-k-fold.ipynb");
const EVALBOOK = [process.execPath, path.join(packageRoot, "lib/workbench/cli/bootstrap.mjs")];

/** @param {string} file @returns {{ cells: any[] }} */
const read = (file) => JSON.parse(readFileSync(file, "utf8"));

/** For each answer cell's id, the solution and the two flawed answers that its cell stores. */
function knownAnswers() {
  const code = read(LESSON).cells.filter(({ cell_type }) => cell_type === "code");
  const pairs = code.slice(1).map((cell, i) => [code[i], cell]);
  return new Map(
    pairs
      .filter(([, { metadata }]) => metadata.evalbook?.wrong)
      .map(([{ id }, { source, metadata }]) => [
        id,
        { right: [source].flat().join(""), ...metadata.evalbook },
      ]),
  );
}

/** Seven students in ten are right, two wrong and one hard-codes. @param {number} student */
const kindOf = (student) => (student % 10 < 7 ? "right" : student % 10 < 9 ? "wrong" : "hardCoded");

/**
 * Writes the submissions. No two answers are the same text, so each has to be run.
 * @param {string} copy The students' notebook.
 * @param {string} folder
 * @param {number} loopers How many students leave an endless loop in their first answer.
 */
function handIn(copy, folder, loopers) {
  const known = knownAnswers();
  for (let student = 0; student < STUDENTS; student++) {
    const notebook = read(copy);
    const answers = notebook.cells.filter(({ id }) => known.has(id));
    for (const cell of answers) cell.source = `${known.get(cell.id)[kindOf(student)]}\nvoid ${student};`;
    if (student < loopers) answers[0].source += "\nwhile (true) {}";
    notebook.cells.find(({ id }) => id === "student").source = `姓名：合成${student}\n学号：${student}`;
    writeWhole(path.join(folder, `${student}.ipynb`), JSON.stringify(notebook));
  }
}

/** Throws unless the right answers, and they alone, got full marks. @param {string} csv @param {number} loopers */
function checkMarks(csv, loopers) {
  /** @type {Record<string, string>[]} */
  const rows = parse(readFileSync(csv), { bom: true, columns: true });
  const best = Math.max(...rows.map((row) => Number(row.总分)));
  const isRight = (/** @type {number} */ student) => student >= loopers && kindOf(student) === "right";
  const amiss = rows.find((row) => (Number(row.总分) === best) !== isRight(Number(row.学号)));
  if (amiss || rows.length !== STUDENTS) throw new Error(`The marks are wrong: ${JSON.stringify(amiss)}`);
}

export async function marking() {
  const folder = mkdtempSync(path.join(os.tmpdir(), "evalbook-marking-"));
  try {
    await run([...EVALBOOK, "export", LESSON, "--edition", "student", "--format", "ipynb", "--out", folder]);
    const rows = [["Class", "Time", "Target"]];
    for (const loopers of [0, 5]) {
      const title = `${STUDENTS} submissions${loopers ? `, ${loopers} with an endless loop` : ""}`;
      say(`${title} …`);
      const submissions = path.join(folder, `class-${loopers}`);
      handIn(path.join(folder, "student", path.basename(LESSON)), submissions, loopers);
      const start = performance.now();
      await run([...EVALBOOK, "grade", LESSON, submissions]);
      rows.push([title, formatSeconds((performance.now() - start) / 1000), "180 s"]);
      checkMarks(`${submissions}-成绩.csv`, loopers);
    }
    printTable("Marking lesson 02, the whole command", rows);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
