/** From training sets to the tensors of a batch. */
import type { Tensor } from "@tensorflow/tfjs";
import { checkpoint } from "../../core/cancellation";
import { checkDataset, checkNumericRows, isSparse } from "../../core/dataset";
import { InputError } from "../../core/errors";
import type { Many } from "../../core/fit-many";
import { checkTwoClasses } from "../../core/labels";
import type { Tf } from "../../core/tf";
import type { Dataset, NumericRow, SparseRow } from "../../core/types";
import { encodeClasses } from "../encode-classes";
import { type ClassWeight, weighClasses } from "./class-weight";
import { denseDesign } from "./dense-design";
import type { Design } from "./design";
import { type TrainingSet, WHERE } from "./fitted-model";
import { sparseDesign } from "./sparse-design";
import { summing } from "./sparse-product";
import type { Layout } from "./tensors";

/** The most classes, and the most scores (rows × classes), that one fit takes on. */
const MAX_CLASSES = 1000;
const MAX_SCORES = 20_000_000;

/** A batch closes at this many columns of weights, or this many numbers in a tensor. More is no quicker. */
const MAX_COLUMNS = 100;
const MAX_NUMBERS = 2_500_000;
/** Every model scores every sparse row of its batch, so it also closes at this many times one model's own. */
const MAX_ROWS_PER_OWN = 10;

export interface Batch extends Layout, Pick<Design, "X" | "restore" | "dispose"> {
  /** For each row of X and each column of the weights: the row's label as 0 or 1, and how often it counts. */
  y: Tensor;
  counts: Tensor;
  /** For each row of the weights: 1 / C. For the intercept it is as good as 0, but safe to divide by. */
  penalty: Tensor;
  /** For each row of the weights: 1 over the number of equal features that it stands for. */
  shares: Tensor;
  isIntercept: Tensor;
}

function trainingSet<Label>(data: Dataset<NumericRow, Label>): TrainingSet<Label> {
  checkDataset(WHERE, data);
  const width = checkNumericRows(WHERE, data.X);
  const { classes, codes } = encodeClasses(WHERE, data.y, "linearRegression");
  checkTwoClasses(WHERE, classes);
  const outputs = classes.length === 2 ? 1 : classes.length;
  if (outputs > MAX_CLASSES || outputs * Math.max(codes.length, width) > MAX_SCORES) {
    throw new InputError(
      WHERE,
      `y has ${classes.length} different labels, too many classes for data of this size. ` +
        "To predict a number, use linearRegression(); otherwise merge the rare classes.",
    );
  }
  return {
    data,
    classes,
    codes,
    outputs,
    width,
    sparse: isSparse(data.X[0]),
    places: new Int32Array(codes.length),
  };
}

/** The data sets in order, checked, in runs that have one shape and fit in memory together. */
export async function* inBatches<Label>(
  datasets: Many<Dataset<NumericRow, Label>>,
): AsyncGenerator<TrainingSet<Label>[]> {
  let sets: TrainingSet<Label>[] = [];
  // Sparse rows that several sets share are stored once, and every model has a score for each.
  const shared = new Map<SparseRow, number>();
  let values = 0;
  function placeOf(row: SparseRow): number {
    const known = shared.get(row);
    if (known !== undefined) return known;
    values += row.values?.length ?? 0;
    return shared.set(row, shared.size).size - 1;
  }
  function close(): TrainingSet<Label>[] {
    const closed = sets;
    [sets, values] = [[], 0];
    shared.clear();
    return closed;
  }

  for await (const data of datasets) {
    await checkpoint();
    const set = trainingSet(data);
    const { outputs, width, sparse, places } = set;
    const [first = set] = sets;
    if (outputs !== first.outputs || width !== first.width || sparse !== first.sparse) yield close();
    sets.push(set);
    for (let i = 0; i < places.length; i++) places[i] = sparse ? placeOf(data.X[i] as SparseRow) : i;
    const numbers = sparse ? outputs * (shared.size + values + width) : data.X.length * (width + outputs);
    const isFull = sets.length * outputs >= MAX_COLUMNS || sets.length * numbers >= MAX_NUMBERS;
    if (isFull || shared.size >= MAX_ROWS_PER_OWN * data.X.length) yield close();
  }
  if (sets.length > 0) yield close();
}

export function toTensors(tf: Tf, sets: TrainingSet<unknown>[], C: number, classWeight: ClassWeight): Batch {
  const [{ outputs, sparse }] = sets;
  const { X, height, copies, restore, dispose } = (sparse ? sparseDesign : denseDesign)(tf, sets);

  const columns = sets.length * outputs;
  const counts = new Float32Array(height * columns);
  const y = new Float32Array(height * columns);
  const rows = sets.map(() => 0);
  sets.forEach((set, m) => {
    const { codes, places } = set;
    const weights = weighClasses(classWeight, set);
    for (let i = 0; i < codes.length; i++) {
      const weight = weights[codes[i]];
      rows[m] += weight;
      for (let k = 0; k < outputs; k++) {
        const at = places[i] * columns + m * outputs + k;
        counts[at] += weight;
        y[at] += weight * Number(codes[i] === (outputs === 1 ? 1 : k));
      }
    }
    // Or a class of great weight would loosen the tolerance until the others are hardly fitted.
    rows[m] = Math.min(rows[m], 10 * codes.length * Math.min(...weights));
  });
  // Copies of a row may disagree about its label.
  for (let at = 0; at < y.length; at++) if (counts[at] > 0) y[at] /= counts[at];

  const column = (feature: (count: number) => number, intercept: number): Tensor =>
    tf.tensor2d(Float32Array.from([...copies.map(feature), intercept]), [copies.length + 1, 1]);
  const tensors = {
    y: tf.tensor2d(y, [height, columns]),
    counts: tf.tensor2d(counts, [height, columns]),
    // A weight w that c equal columns share costs c · (w / c)² / C.
    penalty: column((count) => 1 / (C * count), 1e-20),
    shares: column((count) => 1 / count, 1),
    isIntercept: column(() => 0, 1),
  };
  const columnSums = summing(tf, copies.length + 1);
  return {
    ...tensors,
    columnSums,
    X,
    restore,
    features: copies.length + 1,
    outputs,
    rows,
    dispose: () => (dispose(), tf.dispose([tensors, columnSums.parts])),
  };
}
