import { checkpoint } from "../core/cancellation";
import { checkDataset, checkNumericRows, isSparse } from "../core/dataset";
import { InputError } from "../core/errors";
import { checkChoice, checkInteger, checkOptions } from "../core/options";
import { firstIdenticalRows, packRows, type SparseMatrix } from "../core/sparse-matrix";
import { argmax, mean, range } from "../core/statistics";
import type { Classifier, Dataset, Learner, Model, NumericRow, SparseRow } from "../core/types";
import { checkQuantities } from "./check-quantities";
import { type DistanceMetric, distancesTo } from "./distances";
import { encodeClasses, warnOfOneClass } from "./encode-classes";

export interface KNeighborsOptions {
  /** How many of the nearest training rows have a say. Default 5. */
  nNeighbors?: number;
  /** "euclidean" (the default) is the straight-line distance; "cosine" is 1 minus the cosine of the angle. */
  metric?: DistanceMetric;
}

export interface NeighborFinder {
  /** For each row of `X`, the positions of its nearest training rows and their distances, nearest first. */
  kNeighbors(X: NumericRow[]): Promise<{ indices: number[][]; distances: number[][] }>;
}

export interface KNeighborsClassifier {
  fit<Label>(data: Dataset<NumericRow, Label>): Promise<Classifier<NumericRow, Label> & NeighborFinder>;
  readonly task: "classification";
}

/**
 * Predicts the most common label among the nearest training rows. With `nNeighbors: 1` it is pure memory: it
 * copies the label of the most similar row. Of equally near rows the earlier one is taken, and a tied vote
 * goes to the smallest label. Each prediction costs one pass over the training rows.
 *
 * @example
 * const model = await kNeighbors({ nNeighbors: 1 }).fit({ X: [[0], [10]], y: ["low", "high"] });
 * await model.predict([[2], [7]]); // ["low", "high"]
 */
export function kNeighbors(options: KNeighborsOptions = {}): KNeighborsClassifier {
  const { k, remember } = memoriser("kNeighbors", options);
  return {
    task: "classification",
    async fit(data) {
      const finder = remember(data);
      const { classes, codes } = encodeClasses("kNeighbors", data.y, "kNeighborsRegressor");
      warnOfOneClass("kNeighbors", classes);

      async function votes(X: NumericRow[]): Promise<number[][]> {
        const { indices } = await finder.kNeighbors(X);
        return indices.map((neighbors) => {
          const counts = classes.map(() => 0);
          for (const i of neighbors) counts[codes[i]]++;
          return counts;
        });
      }

      return {
        classes,
        predict: async (X) => (await votes(X)).map((counts) => classes[argmax(counts)]),
        predictProba: async (X) => (await votes(X)).map((counts) => counts.map((count) => count / k)),
        ...finder,
      };
    },
  };
}

/**
 * Predicts the mean of the nearest training rows' values. Of equally near rows the earlier one is taken.
 *
 * @example
 * const model = await kNeighborsRegressor({ nNeighbors: 2 }).fit({ X: [[0], [1], [9]], y: [10, 20, 90] });
 * await model.predict([[0.4]]); // [15]
 */
export function kNeighborsRegressor(
  options: KNeighborsOptions = {},
): Learner<NumericRow, number, Model<NumericRow, number> & NeighborFinder> {
  const { remember } = memoriser("kNeighborsRegressor", options);
  return {
    task: "regression",
    async fit(data) {
      const finder = remember(data);
      const y = [...data.y];
      checkQuantities("kNeighborsRegressor", y, "kNeighbors");

      async function predict(X: NumericRow[]): Promise<number[]> {
        const { indices } = await finder.kNeighbors(X);
        return indices.map((neighbors) => mean(neighbors.map((i) => y[i])));
      }

      return { predict, ...finder };
    },
  };
}

/** Checks the options, and gives the part of `fit` that both learners share: storing the rows. */
function memoriser(where: string, options: KNeighborsOptions) {
  checkOptions(where, options, ["nNeighbors", "metric"]);
  const { nNeighbors: k = 5, metric = "euclidean" } = options;
  checkInteger(where, "nNeighbors", k, 1);
  checkChoice(where, "metric", metric, ["euclidean", "cosine"]);

  function remember(data: Dataset<NumericRow>): NeighborFinder {
    checkDataset(where, data);
    const n = data.X.length;
    if (k > n) {
      throw new InputError(
        where,
        `nNeighbors is ${k}, but there are only ${n} training rows. Use ${n} or fewer.`,
      );
    }
    const width = checkNumericRows(where, data.X);
    const sparse = isSparse(data.X[0]);
    const kept = sparse ? withoutSpareCopies(packRows(where, data.X as SparseRow[], width), k) : range(n);
    const { score, toDistance } = distancesTo(
      where,
      kept.map((i) => data.X[i]),
      width,
      metric,
    );

    return {
      async kNeighbors(X) {
        checkQueries(where, X, width, sparse);
        const indices: number[][] = [];
        const distances: number[][] = [];
        const scores = new Float64Array(kept.length);
        // Looking for an interrupt costs as much as comparing a few dozen rows.
        const stride = Math.ceil(100_000 / (n * (width + 1)));
        for (const query of X) {
          if (indices.length % stride === 0) await checkpoint();
          score(query, scores);
          const nearest = smallest(scores, k);
          indices.push(nearest.map((i) => kept[i]));
          distances.push(nearest.map((i) => toDistance(scores[i], query)));
        }
        return { indices, distances };
      },
    };
  }
  return { k, remember };
}

/** The rows that can be among the `k` nearest. Copies of a row tie with it, so only the first `k` of them can. */
function withoutSpareCopies(X: SparseMatrix, k: number): number[] {
  const original = firstIdenticalRows(X);
  const copies = new Int32Array(X.rows);
  return range(X.rows).filter((i) => ++copies[original[i]] <= k);
}

/** The positions of the `k` smallest scores, in order. Of equal ones the earlier comes first. */
function smallest(scores: Float64Array, k: number): number[] {
  const nearest = new Array<number>(k);
  let farthest = Infinity;
  for (let i = 0; i < scores.length; i++) {
    if (i >= k && scores[i] >= farthest) continue;
    // Farther ones move back a place, and the last of k drops out.
    let place = Math.min(i, k - 1);
    for (; place > 0 && scores[nearest[place - 1]] > scores[i]; place--) nearest[place] = nearest[place - 1];
    nearest[place] = i;
    farthest = scores[nearest[Math.min(i, k - 1)]];
  }
  return nearest;
}

function checkQueries(where: string, X: NumericRow[], width: number, sparse: boolean): void {
  checkNumericRows(where, X, width);
  if (X.length > 0 && isSparse(X[0]) !== sparse) {
    const kind = sparse ? "sparse rows" : "arrays of numbers";
    throw new InputError(where, `it was fitted on ${kind}. Give it ${kind} to predict, too.`);
  }
  // Packing refuses indices that are out of range or out of order.
  if (sparse) packRows(where, X as SparseRow[], width);
}
