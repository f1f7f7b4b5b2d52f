import { checkpoint } from "../core/cancellation";
import { checkDataset } from "../core/dataset";
import { describe, formatCount, InputError } from "../core/errors";
import { checkChoice, checkOptions } from "../core/options";
import type { FittedTransformer, NumericRow, SparseRow, Transformer } from "../core/types";
import { checkRows, columnsOf, compareValues, type TableRow, type TableValue } from "./table-rows";

const WHERE = "oneHotEncoder";
const MAX_DENSE_CELLS = 1e8;

export interface OneHotEncoderOptions<Sparse extends boolean = boolean> {
  /** For a category that training did not have: "error" (the default), or "ignore" for all zeros. */
  handleUnknown?: "error" | "ignore";
  /** False gives arrays, which a decision tree needs. Default true. */
  sparseOutput?: Sparse;
}

export interface FittedOneHotEncoder<Row> extends FittedTransformer<TableRow, Row> {
  /** Each input column's categories, ascending. Missing is a category too, and comes last. */
  readonly categories: TableValue[][];
  readonly featureNames: string[];
}

type Encoded<Sparse> = Sparse extends false ? number[] : SparseRow;

/** One file may hold 105 where the other, which also has 007, holds "105". */
const keyOf = (value: TableValue): string | null => (value === null ? null : String(value));

/**
 * Turns each category of each column into a 0/1 column of its own, so that no order is implied among them.
 * The list of categories is learned, so put it in a `pipeline`, where it sees training rows alone.
 *
 * @example
 * const encoder = await oneHotEncoder({ sparseOutput: false }).fit({ X: [["北京"], ["上海"]], y: [0, 1] });
 * encoder.transform([["北京"]]); // [[0, 1]]
 */
export function oneHotEncoder<Sparse extends boolean = true>(
  options: OneHotEncoderOptions<Sparse> = {},
): Transformer<TableRow, Encoded<Sparse>, FittedOneHotEncoder<Encoded<Sparse>>> {
  checkOptions(WHERE, options, ["handleUnknown", "sparseOutput"]);
  const { handleUnknown = "error", sparseOutput = true } = options;
  checkChoice(WHERE, "handleUnknown", handleUnknown, ["error", "ignore"]);
  checkChoice(WHERE, "sparseOutput", sparseOutput, [true, false]);
  return {
    async fit(data) {
      checkDataset(WHERE, data);
      const { names, read } = columnsOf(WHERE, data);
      const categories: TableValue[][] = [];
      const positions: Map<string | null, number>[] = [];
      let size = 0;
      for (let j = 0; j < names.length; j++) {
        await checkpoint();
        const values = data.X.map((_, i) => read(data.X, i, j));
        categories[j] = [...new Map(values.map((value) => [keyOf(value), value])).values()].sort(
          compareValues,
        );
        positions[j] = new Map(categories[j].map((value) => [keyOf(value), size++]));
      }
      if (!sparseOutput && size * data.X.length > MAX_DENSE_CELLS) {
        throw new InputError(
          WHERE,
          `${formatCount(size)} categories in ${formatCount(data.X.length)} rows are more than ` +
            `${formatCount(MAX_DENSE_CELLS)} numbers. Leave out ID columns, or use sparseOutput: true.`,
        );
      }

      function encode(X: TableRow[], i: number): NumericRow {
        const indices = names.flatMap((name, j) => {
          const value = read(X, i, j);
          const position = positions[j].get(keyOf(value));
          if (position !== undefined || handleUnknown === "ignore") return position ?? [];
          throw new InputError(
            WHERE,
            `"${name}" is ${describe(value)}, which no training row has. Pass { handleUnknown: "ignore" } ` +
              "to encode a new category as all zeros.",
          );
        });
        if (sparseOutput) return { indices, size };
        const row = new Array<number>(size).fill(0);
        for (const index of indices) row[index] = 1;
        return row;
      }
      return {
        categories,
        featureNames: names.flatMap((name, j) => categories[j].map((value) => `${name}_${value}`)),
        transform(X) {
          checkRows(WHERE, X);
          return X.map((_, i) => encode(X, i) as Encoded<Sparse>);
        },
      };
    },
  };
}
