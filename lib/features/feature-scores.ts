import { isSparse } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { checkTwoClasses, encodeLabels } from "../core/labels";
import { mean, range, sum } from "../core/statistics";
import type { NumericRow } from "../core/types";

/** Scores each column by how closely it goes with the labels. A constant column gets NaN. */
export type FeatureScore = (where: string, X: NumericRow[], y: unknown[], width: number) => number[];

/**
 * Adds `weight` times a row to `totals`, and its squares to `squares`. A dense row is first shifted by
 * `origin`, which changes no F statistic and spares the sums of squares from rounding.
 */
function accumulate(
  row: NumericRow,
  origin: NumericRow,
  weight: number,
  totals: Float64Array,
  squares: Float64Array,
): void {
  if (isSparse(row)) {
    for (let k = 0; k < row.indices.length; k++) {
      const value = row.values?.[k] ?? 1;
      totals[row.indices[k]] += weight * value;
      squares[row.indices[k]] += value * value;
    }
    return;
  }
  const shift = origin as number[];
  for (let j = 0; j < row.length; j++) {
    const value = row[j] - shift[j];
    totals[j] += weight * value;
    squares[j] += value * value;
  }
}

/** Explained over unexplained variance, each divided by its degrees of freedom. */
function fStatistic(explained: number, total: number, degrees: number, rows: number): number {
  if (!(total > 0)) return NaN;
  return Math.max(0, explained) / degrees / (Math.max(0, total - explained) / (rows - degrees - 1));
}

/** One-way ANOVA: how far apart the classes' means lie, against the spread within the classes. */
export const fClassif: FeatureScore = (where, X, y, width) => {
  const { classes, codes } = encodeLabels(where, y);
  checkTwoClasses(where, classes);
  if (classes.length === X.length || classes.some((label) => typeof label === "number" && label % 1 !== 0)) {
    throw new InputError(
      where,
      'the labels look like quantities, not classes of several rows. Use { scoreFunc: "fRegression" }.',
    );
  }
  const members = classes.map((): NumericRow[] => []);
  X.forEach((row, i) => members[codes[i]].push(row));

  const [totals, squares, between] = range(3).map(() => new Float64Array(width));
  for (const rows of members) {
    const classTotals = new Float64Array(width);
    for (const row of rows) accumulate(row, X[0], 1, classTotals, squares);
    for (let j = 0; j < width; j++) {
      totals[j] += classTotals[j];
      between[j] += classTotals[j] ** 2 / rows.length;
    }
  }
  return range(width).map((j) => {
    const centring = totals[j] ** 2 / X.length;
    return fStatistic(between[j] - centring, squares[j] - centring, classes.length - 1, X.length);
  });
};

/** The F statistic of a straight line through each column and the labels; it grows with |correlation|. */
export const fRegression: FeatureScore = (where, X, labels, width) => {
  const bad = labels.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0) {
    throw new InputError(
      where,
      `y[${bad}] is ${describe(labels[bad])}, but "fRegression" needs finite numbers.`,
    );
  }
  if (X.length < 3)
    throw new InputError(where, `"fRegression" needs at least 3 rows, but there are ${X.length}.`);
  const middle = mean(labels as number[]);
  const y = (labels as number[]).map((value) => value - middle);
  const spread = sum(y.map((value) => value ** 2));

  const [totals, squares, products, unused] = range(4).map(() => new Float64Array(width));
  X.forEach((row, i) => {
    accumulate(row, X[0], 1, totals, squares);
    accumulate(row, X[0], y[i], products, unused);
  });
  return range(width).map((j) =>
    fStatistic(products[j] ** 2 / spread, squares[j] - totals[j] ** 2 / X.length, 1, X.length),
  );
};
