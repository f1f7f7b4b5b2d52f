import { checkpoint } from "../../core/cancellation";
import { checkDataset, checkNumericRows, isSparse } from "../../core/dataset";
import { InputError } from "../../core/errors";
import { checkTwoClasses, type EncodedLabels } from "../../core/labels";
import { withProgress } from "../../core/progress";
import { packRows } from "../../core/sparse-matrix";
import type { Dataset, NumericRow, SparseRow } from "../../core/types";
import { warnOnce } from "../../core/warn-once";
import { encodeClasses } from "../encode-classes";
import { denseDesign, denseMultiplier } from "./dense-design";
import { type LogisticModel, logisticModel, WHERE } from "./model";
import type { Solution, Stopping } from "./newton";
import type { Design, Problem } from "./problem";
import { solveTogether } from "./solve-together";
import { sparseDesign } from "./sparse-design";
import { sparseMultiplier } from "./sparse-multiplier";

export interface Settings extends Stopping {
  C: number;
}

/** The most classes, and the most scores (rows × classes), that one fit takes on. */
const MAX_CLASSES = 1000;
const MAX_SCORES = 20_000_000;

export async function designOf(X: NumericRow[], C: number): Promise<Design> {
  const width = checkNumericRows(WHERE, X);
  await checkpoint();
  if (isSparse(X[0])) return sparseDesign(packRows(WHERE, X as SparseRow[], width), C);
  return denseDesign(X as number[][], C);
}

/** The problem of learning the given labels of the design's `rows`. */
export function pose<Label>(
  design: Design,
  rows: Int32Array,
  labels: EncodedLabels<Label>,
): Problem & { classes: Label[] } {
  const { classes, codes } = labels;
  checkTwoClasses(WHERE, classes);
  const outputs = classes.length === 2 ? 1 : classes.length;
  if (outputs > MAX_CLASSES || outputs * Math.max(rows.length, design.matrix.columns) > MAX_SCORES) {
    throw new InputError(
      WHERE,
      `y has ${classes.length} different labels, too many classes for data of this size. ` +
        "To predict a number, use linearRegression(); otherwise merge the rare classes.",
    );
  }
  const { columns } = design.matrix;
  const penalty =
    outputs === 1
      ? design.penalty
      : new Float64Array(outputs * columns).map((_, t) => design.penalty[t % columns]);
  return { ...design, rows, codes, penalty, outputs, classes };
}

/** Solves problems that are all dense, or all on the same sparse matrix. Warns if one has not converged. */
export async function solve(
  data: Dataset,
  problems: Problem[],
  sparse: boolean,
  settings: Settings,
): Promise<Solution[]> {
  const solutions = await withProgress("训练逻辑回归", undefined, () =>
    solveTogether(problems, sparse ? sparseMultiplier : denseMultiplier, settings),
  );
  if (solutions.some(({ weights }) => !weights.every(Number.isFinite))) {
    const advice = "Use a C nearer 1, or features of a more usual size.";
    throw new InputError(WHERE, `the weights overflowed with C = ${settings.C}. ${advice}`);
  }
  if (solutions.some(({ converged }) => !converged)) {
    const { maxIter, tol } = settings;
    warnOnce(
      data,
      "not converged",
      WHERE,
      `it has not converged to tol = ${tol} after maxIter = ${maxIter} steps, so the model may be inexact. ` +
        "Raise maxIter or tol, or lower C.",
    );
  }
  return solutions;
}

/** Fits a model to each data set: dense ones together, sparse ones in turn. */
export async function fitEach<Label>(
  datasets: Dataset<NumericRow, Label>[],
  settings: Settings,
): Promise<LogisticModel<Label>[]> {
  datasets.forEach((data) => checkDataset(WHERE, data));
  const sparse = datasets.some((data) => isSparse(data.X[0]));
  if (sparse && datasets.length > 1) {
    const models: LogisticModel<Label>[] = [];
    for (const data of datasets) models.push(...(await fitEach([data], settings)));
    return models;
  }
  const problems = [];
  for (const { X, y } of datasets) {
    const allRows = new Int32Array(X.length).map((_, i) => i);
    problems.push(pose(await designOf(X, settings.C), allRows, encodeClasses(WHERE, y, "linearRegression")));
  }
  const solutions = await solve(datasets[0], problems, sparse, settings);
  return problems.map((problem, i) => logisticModel(problem.classes, problem, solutions[i]));
}
