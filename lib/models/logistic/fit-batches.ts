import { type EncodedLabels, encodeLabels } from "../../core/labels";
import { type FittedSplit, inBatches } from "../../core/shortcuts";
import type { Dataset, SparseRow, Split } from "../../core/types";
import { encodeClasses } from "../encode-classes";
import { designOf, pose, type Settings, solve } from "./fit";
import { labelsOf, probabilitiesOf, WHERE } from "./model";
import { times } from "./products";

/** A batch holds at most this many weight vectors, and about this many numbers in each of its operands. */
const MAX_WIDTH = 100;
const MAX_CELLS = 2_000_000;

/** Fits a model for each split of sparse rows. The matrix is built once, and the models train in batches. */
export async function* fitSparseSplits<Label>(
  data: Dataset<SparseRow, Label>,
  splits: Iterable<Split>,
  settings: Settings,
): AsyncGenerator<FittedSplit<Label>> {
  const design = await designOf(data.X, settings.C);
  const { matrix } = design;
  // With real values, the wasm backend multiplies out every entry for every model.
  const cells = matrix.rows + matrix.columns + (matrix.values?.length ?? 0);
  const labels = encodeClasses(WHERE, data.y, "linearRegression");
  const classCount = labels.classes.length;
  const width = Math.min(MAX_WIDTH, MAX_CELLS / cells) / (classCount > 2 ? classCount : 1);

  for (const batch of inBatches(splits, width)) {
    const problems = batch.map(({ train }) => {
      const rows = new Int32Array(train);
      return pose(design, rows, labelsAt(labels, rows));
    });
    const solutions = await solve(data, problems, true, settings);

    for (const [position, split] of batch.entries()) {
      const { classes, outputs } = problems[position];
      const scoresOf = (rows: number[]): Float64Array => {
        const byOutput = times(matrix, rows, solutions[position].weights);
        if (outputs === 1) return byOutput;
        return byOutput.map((_, t) => byOutput[(t % outputs) * rows.length + Math.floor(t / outputs)]);
      };
      const predict = async (rows: number[]) => labelsOf(scoresOf(rows), classes);
      const predictProba = async (rows: number[]) => probabilitiesOf(scoresOf(rows), classes.length);
      yield { split, model: { classes, predict, predictProba } };
    }
  }
}

/** The labels of `rows`, numbered among the classes that those rows have, as a fit on them alone would. */
function labelsAt<Label>(all: EncodedLabels<Label>, rows: Int32Array): EncodedLabels<Label> {
  const codes = new Int32Array(rows.length);
  const present = new Uint8Array(all.classes.length);
  for (let i = 0; i < rows.length; i++) present[(codes[i] = all.codes[rows[i]])] = 1;
  if (!present.includes(0)) return { classes: all.classes, codes };
  return encodeLabels(
    WHERE,
    Array.from(codes, (code) => all.classes[code]),
  );
}
