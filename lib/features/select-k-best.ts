import { checkDataset, checkNumericRows, isSparse } from "../core/dataset";
import { formatCount, warn } from "../core/errors";
import { checkChoice, checkInteger, checkOptions } from "../core/options";
import { stateless } from "../core/fit-many";
import { range } from "../core/statistics";
import type { FittedTransformer, NumericRow, SparseRow, Transformer } from "../core/types";
import { fClassif, fRegression } from "./feature-scores";

const WHERE = "selectKBest";
const SCORES = { fClassif, fRegression };

export interface SelectKBestOptions {
  /** How many columns to keep. Default 10. */
  k?: number | "all";
  /** The F statistic for classes, or for quantities. Default "fClassif". */
  scoreFunc?: "fClassif" | "fRegression";
}

export interface FittedSelection<Row> extends FittedTransformer<Row, Row> {
  /** Each column's score; NaN for a constant column, which ranks last. */
  readonly scores: number[];
  /** The columns kept, ascending. */
  readonly indices: number[];
  /** Their names, if the data had names. */
  readonly featureNames?: string[];
}

/** The columns of the `k` highest scores, ascending. As in scikit-learn, a tie goes to the later column. */
function highest(scores: number[], k: number): number[] {
  const ranked = new Float64Array(scores.map((score) => (Number.isNaN(score) ? -1 : score)));
  const cutoff = ranked.slice().sort()[Math.max(0, scores.length - k)];
  const above = range(scores.length).filter((j) => ranked[j] > cutoff);
  const tied = range(scores.length).filter((j) => ranked[j] === cutoff);
  return [...above, ...tied.slice(above.length - k)].sort((a, b) => a - b);
}

function keepSparse(row: SparseRow, position: Map<number, number>): SparseRow {
  const kept = range(row.indices.length).filter((k) => position.has(row.indices[k]));
  const { values } = row;
  return {
    indices: kept.map((k) => position.get(row.indices[k])!),
    ...(values && { values: kept.map((k) => values[k]) }),
    size: position.size,
  };
}

/**
 * Keeps the `k` columns that go most closely with the labels, from dense or sparse rows. It reads the
 * labels, so it belongs inside a `pipeline`: selecting before the split can make pure noise look perfect.
 *
 * @example
 * const { indices } = await selectKBest({ k: 2 }).fit(loadIris()); // [2, 3], the petal's length and width
 */
export function selectKBest<Row extends NumericRow = number[]>(
  options: SelectKBestOptions = {},
): Transformer<Row, Row, FittedSelection<Row>> {
  checkOptions(WHERE, options, ["k", "scoreFunc"]);
  const { k = 10, scoreFunc = "fClassif" } = options;
  if (k !== "all") checkInteger(WHERE, "k", k, 1);
  checkChoice(WHERE, "scoreFunc", scoreFunc, Object.keys(SCORES));
  return stateless<Transformer<Row, Row, FittedSelection<Row>>>({
    async fit(data) {
      checkDataset(WHERE, data);
      const width = checkNumericRows(WHERE, data.X);
      if (k !== "all" && k > width) {
        const problem = `k is ${formatCount(k)}, but there are only ${formatCount(width)} columns, so all are kept.`;
        warn(WHERE, problem, `k of ${k} above the width`);
      }
      const scores = SCORES[scoreFunc](WHERE, data.X, data.y, width);
      const indices = highest(scores, k === "all" ? width : Math.min(k, width));
      const position = new Map(indices.map((column, j) => [column, j]));
      const keep = (row: NumericRow): NumericRow =>
        isSparse(row) ? keepSparse(row, position) : indices.map((j) => row[j]);
      return {
        scores,
        indices,
        ...(data.featureNames && { featureNames: indices.map((j) => data.featureNames![j]) }),
        transform(rows) {
          checkNumericRows(WHERE, rows, width);
          return rows.map(keep) as Row[];
        },
      };
    },
  });
}
