import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { checkChoice, checkInteger, checkOptions } from "../core/options";
import { argmax } from "../core/statistics";
import type { Classifier, ClassLabel, Dataset, Learner, Model, NumericRow } from "../core/types";
import { checkOneClass, encodeClasses } from "./encode-classes";
import { searchAmongCopies } from "./neighbor-copies";
import type { DistanceMetric } from "./neighbor-search";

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
  fit<Label extends ClassLabel>(
    data: Dataset<NumericRow, Label>,
  ): Promise<Classifier<NumericRow, Label> & NeighborFinder>;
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
  const remember = memoriser("kNeighbors", options);
  return {
    task: "classification",
    async fit(data) {
      const { k, nearest, finder } = remember(data);
      const { classes, codes } = encodeClasses("kNeighbors", data.y, "kNeighborsRegressor");
      checkOneClass("kNeighbors", data, classes);

      async function votes(X: NumericRow[]): Promise<number[][]> {
        const indices = await nearest(X);
        return X.map((_, q) => {
          const counts = new Array<number>(classes.length).fill(0);
          for (let t = q * k; t < (q + 1) * k; t++) counts[codes[indices[t]]]++;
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
  const remember = memoriser("kNeighborsRegressor", options);
  return {
    task: "regression",
    async fit(data) {
      const { k, nearest, finder } = remember(data);
      const y = [...data.y];
      const bad = y.findIndex((value) => !Number.isFinite(value));
      if (bad >= 0) {
        const advice = "Use a finite number, or kNeighbors() to predict classes.";
        throw new InputError("kNeighborsRegressor", `y[${bad}] is ${describe(y[bad])}. ${advice}`);
      }

      async function predict(X: NumericRow[]): Promise<number[]> {
        const indices = await nearest(X);
        return X.map((_, q) => {
          let total = 0;
          for (let t = q * k; t < (q + 1) * k; t++) total += y[indices[t]];
          return total / k;
        });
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

  return (data: Dataset<NumericRow>) => {
    checkDataset(where, data);
    const n = data.X.length;
    if (k > n) {
      throw new InputError(
        where,
        `nNeighbors is ${k}, but there are only ${n} training rows. Use ${n} or fewer.`,
      );
    }
    const search = searchAmongCopies(where, data.X, metric, k);
    const finder: NeighborFinder = {
      async kNeighbors(X) {
        const { indices, distances } = await search(X);
        const byRow = (flat: Int32Array | Float64Array) =>
          X.map((_, q) => [...flat.subarray(q * k, (q + 1) * k)]);
        return { indices: byRow(indices), distances: byRow(distances) };
      },
    };
    return { k, finder, nearest: async (X: NumericRow[]) => (await search(X)).indices };
  };
}
