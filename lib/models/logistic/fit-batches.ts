import { type FittedSplit, inBatches } from "../../core/shortcuts";
import type { Dataset, SparseRow, Split } from "../../core/types";
import { designOf, pose, type Settings, solve } from "./fit";
import { Decider } from "./model";
import { times } from "./vectors";

/** A batch holds at most this many weight vectors, and about this many numbers in each of its operands. */
const MAX_WIDTH = 100;
const MAX_CELLS = 2_000_000;

/** Fits a model for each split of sparse rows. The matrix is built once, and the models train in batches. */
export async function* fitSparseSplits<Label>(
  data: Dataset<SparseRow, Label>,
  splits: Iterable<Split>,
  settings: Settings,
): AsyncGenerator<FittedSplit<Label>> {
  const design = designOf(data.X, settings.C);
  const { matrix } = design;
  // With real values, the wasm backend multiplies out every entry for every model.
  const cells = matrix.rows + matrix.columns + (matrix.values?.length ?? 0);
  const classCount = new Set(data.y).size;
  const width = Math.min(MAX_WIDTH, MAX_CELLS / cells) / (classCount > 2 ? classCount : 1);

  for (const batch of inBatches(splits, width)) {
    const problems = batch.map(({ train }) => {
      const y = train.map((i) => data.y[i]);
      return pose(design, new Int32Array(train), y);
    });
    const solutions = await solve(problems, true, settings);

    for (const [position, split] of batch.entries()) {
      const { classes } = problems[position];
      const decider = new Decider(classes);
      const scoreOf = (rows: number[]) => {
        const scores = times(matrix, rows, solutions[position].weights);
        return (i: number, k: number) => scores[k * rows.length + i];
      };
      const predict = async (rows: number[]) => decider.labels(rows.length, scoreOf(rows));
      const predictProba = async (rows: number[]) => decider.probabilities(rows.length, scoreOf(rows));
      yield { split, model: { classes, predict, predictProba } };
    }
  }
}
