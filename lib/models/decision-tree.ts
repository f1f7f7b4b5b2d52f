import { mapWithPauses } from "../core/cancellation";
import { checkDataset, checkDenseRows } from "../core/dataset";
import { describe, formatCount, InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { checkChoice, checkInteger, checkOptions, checkSeed } from "../core/options";
import { argmax, range, sum } from "../core/statistics";
import type { Classifier, Dataset } from "../core/types";
import { warnOfOneClass } from "./encode-classes";
import { featureSeed } from "./tree-feature-order";
import { entropy, gini, growTree, type TreeNode } from "./tree-growth";

const WHERE = "decisionTree";
const MOST_CLASSES = { whole: 1000, fractional: 20 };

export interface DecisionTreeOptions {
  /** How a node's impurity is measured. Default "gini". */
  criterion?: "gini" | "entropy";
  /** The most questions on a path from the root to a leaf. By default there is no limit. */
  maxDepth?: number;
  /** The fewest rows that a node needs to be split; below 1, a share of the training rows. Default 2. */
  minSamplesSplit?: number;
  /** The fewest rows that a leaf may have; below 1, a share of the training rows. Default 1. */
  minSamplesLeaf?: number;
  /** Decides between equally good splits. Without a seed, two fits on the same rows can differ. */
  randomState?: number;
}

export interface TreeModel<Label> extends Classifier<number[], Label> {
  /** The first question; follow `split.left` and `split.right` to read the rest. */
  readonly root: TreeNode;
}

export interface TreeLearner {
  readonly task: "classification";
  fit<Label>(data: Dataset<number[], Label>): Promise<TreeModel<Label>>;
}

/**
 * A classification tree (CART). Each node asks whether one feature is at most a threshold, chosen to
 * separate the classes best; a leaf predicts the commonest class of the training rows that reached it. Left
 * unlimited, it grows until it has learnt the training rows by heart. The same seed gives the same tree as
 * scikit-learn's `DecisionTreeClassifier`.
 *
 * @example
 * const model = await decisionTree({ maxDepth: 2, randomState: 0 }).fit(loadIris());
 * await model.predict([[5.1, 3.5, 1.4, 0.2]]); // [0]
 */
export function decisionTree(options: DecisionTreeOptions = {}): TreeLearner {
  checkOptions(WHERE, options, ["maxDepth", "criterion", "minSamplesSplit", "minSamplesLeaf", "randomState"]);
  const {
    criterion = "gini",
    maxDepth = Infinity,
    minSamplesSplit = 2,
    minSamplesLeaf = 1,
    randomState,
  } = options;
  checkChoice(WHERE, "criterion", criterion, ["gini", "entropy"]);
  if (maxDepth !== Infinity) checkInteger(WHERE, "maxDepth", maxDepth, 1);
  checkRowCount("minSamplesSplit", minSamplesSplit, 2);
  checkRowCount("minSamplesLeaf", minSamplesLeaf, 1);
  checkSeed(WHERE, randomState);
  const seed = randomState === undefined ? undefined : featureSeed(randomState);

  return {
    task: "classification",
    async fit(data) {
      checkDataset(WHERE, data);
      if (typeof data.X[0] === "string") {
        const advice = "For texts, use pipeline(ngramFeaturizer(), logisticRegression()).";
        throw new InputError(
          WHERE,
          `row 0 is ${describe(data.X[0])}, but it needs arrays of numbers. ${advice}`,
        );
      }
      const width = checkDenseRows(WHERE, data.X);
      if (width === 0) throw new InputError(WHERE, "the rows have no columns. Give it at least one feature.");
      const { classes, codes } = encodeLabels(WHERE, data.y);
      warnOfOneClass(WHERE, classes);
      checkClasses(classes);
      const rows = (size: number): number => (size < 1 ? Math.ceil(size * data.X.length) : size);
      const root = await growTree(
        { columns: columnsOf(data.X, width), classOf: codes, nClasses: classes.length },
        {
          impurity: criterion === "gini" ? gini : entropy,
          maxDepth,
          minSamplesSplit: Math.max(rows(minSamplesSplit), 2 * rows(minSamplesLeaf)),
          minSamplesLeaf: rows(minSamplesLeaf),
          seed: seed ?? featureSeed(undefined),
        },
      );
      return {
        classes,
        root,
        predict: (X) => readLeaves(root, X, width, (counts) => classes[argmax(counts)]),
        predictProba: (X) => readLeaves(root, X, width, toShares),
      };
    },
  };
}

/** Each feature of every row, in single precision as in scikit-learn. */
function columnsOf(X: number[][], width: number): Float32Array[] {
  const n = X.length;
  const values = new Float32Array(width * n);
  for (let i = 0; i < n; i++) {
    const row = X[i];
    for (let j = 0; j < width; j++) {
      const value = (values[j * n + i] = Math.fround(row[j]));
      if (Number.isFinite(value)) continue;
      const problem = `row ${i}, column ${j} is ${X[i][j]}, but the limit is ±3.4e+38. Rescale the column.`;
      throw new InputError(WHERE, problem);
    }
  }
  const { buffer } = values;
  return range(width).map((j) => new Float32Array(buffer, 4 * j * n, n));
}

/** Sends each row down the tree, and gives what `read` makes of the class counts in its leaf. */
async function readLeaves<T>(
  root: TreeNode,
  X: number[][],
  width: number,
  read: (counts: number[]) => T,
): Promise<T[]> {
  checkDenseRows(WHERE, X, width);
  return mapWithPauses(X, (row) => {
    let node = root;
    while (node.split) {
      const { feature, threshold, left, right } = node.split;
      node = Math.fround(row[feature]) <= threshold ? left : right;
    }
    return read(node.counts);
  });
}

function toShares(counts: number[]): number[] {
  const total = sum(counts);
  return counts.map((count) => count / total);
}

function checkRowCount(name: string, size: number, min: number): void {
  if (Number.isInteger(size) ? size >= min : typeof size === "number" && size > 0 && size < 1) return;
  throw new InputError(
    WHERE,
    `${name} is ${describe(size)}. Use a whole number of at least ${min}, or a share between 0 and 1.`,
  );
}

function checkClasses(classes: unknown[]): void {
  const fraction = classes.find((label) => typeof label === "number" && !Number.isInteger(label));
  const limit = fraction === undefined ? MOST_CLASSES.whole : MOST_CLASSES.fractional;
  if (classes.length <= limit) return;
  throw new InputError(
    WHERE,
    `y has ${formatCount(classes.length)} distinct values, such as ${describe(fraction ?? classes[0])}, but it ` +
      `takes at most ${formatCount(limit)} such classes. For a quantity, use linearRegression() or kNeighborsRegressor().`,
  );
}
