import { findColumn } from "../core/column-names";
import { checkDataset, checkNumericRows, isSparse } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { checkChoice, checkOptions } from "../core/options";
import { range } from "../core/statistics";
import type { Dataset, FittedTransformer, NumericRow, Transformer } from "../core/types";
import type { Step } from "./pipeline-types";
import { checkRows, columnsOf, type TableRow } from "./table-rows";

const WHERE = "columnTransformer";

type Column = string | number;
type Fitted = FittedTransformer<unknown, NumericRow> & { featureNames?: string[]; vocabulary?: string[] };

/**
 * A name, a transformer and its columns, by name or position. A list of columns reaches the transformer as
 * rows of values; a single column, not in a list, as bare texts, which is what `ngramFeaturizer` takes.
 */
export type ColumnPart = readonly [
  name: string,
  transformer: Step | "passthrough" | "drop",
  columns: Column | readonly Column[],
];

export interface ColumnTransformerOptions {
  /** What becomes of the columns that no part names. Default "drop". */
  remainder?: "drop" | "passthrough";
}

export interface FittedColumnTransformer extends FittedTransformer<TableRow | string, NumericRow> {
  /** Each part as it was fitted, by its name. */
  readonly namedTransformers: Record<string, unknown>;
  /** Such as "类别__城市_北京". */
  readonly featureNames: string[];
}

/** Puts rows side by side. The result is sparse if any of them is. */
function joinRows(rows: NumericRow[]): NumericRow {
  if (!rows.some(isSparse)) return (rows as number[][]).flat();
  const joined = { indices: [] as number[], values: [] as number[], size: 0 };
  for (const row of rows) {
    const dense = Array.isArray(row);
    for (let k = 0; k < (dense ? row : row.indices).length; k++) {
      const value = dense ? row[k] : (row.values?.[k] ?? 1);
      if (value === 0) continue;
      joined.indices.push(joined.size + (dense ? k : row.indices[k]));
      joined.values.push(value);
    }
    joined.size += dense ? row.length : row.size;
  }
  return joined;
}

function checkParts(parts: readonly ColumnPart[]): void {
  const example = '[["数值", standardScaler(), ["价格"]], ["文本", ngramFeaturizer(), "评论"]]';
  if (!Array.isArray(parts)) throw new InputError(WHERE, `the parts are ${describe(parts)}. Use ${example}.`);
  const taken = new Set(["remainder"]);
  parts.forEach((part: ColumnPart, i) => {
    const [name, step, columns] = Array.isArray(part) ? part : [];
    const isStep = step === "passthrough" || step === "drop" || typeof (step as Step)?.fit === "function";
    if (typeof name !== "string" || !isStep || columns === undefined) {
      const needed = `[name, transformer, columns], as in ${example}`;
      throw new InputError(WHERE, `part ${i + 1} is ${describe(part)}. Use ${needed}.`);
    }
    if (taken.has(name)) throw new InputError(WHERE, `the name "${name}" is taken. Give each part its own.`);
    taken.add(name);
  });
}

/**
 * Prepares each kind of column in its own way, and puts the results side by side: scaled numbers, one-hot
 * categories, the words of a text. Rows are sparse if any part gives sparse rows. A part with an empty list
 * of columns is skipped. Like any transformer in a `pipeline`, it is fitted on training rows alone.
 *
 * @example
 * const prepare = columnTransformer([
 *   ["数值", pipeline(simpleImputer(), standardScaler()), ["价格"]],
 *   ["类别", oneHotEncoder({ handleUnknown: "ignore" }), ["城市"]],
 *   ["文本", ngramFeaturizer(), "评论"],
 * ]);
 * const X = [{ 价格: 36, 城市: "北京", 评论: "好吃" }, { 价格: null, 城市: "上海", 评论: "太咸" }];
 * const model = await pipeline(prepare, logisticRegression()).fit({ X, y: ["好评", "差评"] });
 */
export function columnTransformer(
  parts: readonly ColumnPart[],
  options: ColumnTransformerOptions = {},
): Transformer<TableRow | string, NumericRow, FittedColumnTransformer> {
  checkParts(parts);
  checkOptions(WHERE, options, ["remainder"]);
  const { remainder = "drop" } = options;
  checkChoice(WHERE, "remainder", remainder, ["drop", "passthrough"]);

  async function fit(data: Dataset<TableRow | string>): Promise<FittedColumnTransformer> {
    checkDataset(WHERE, data);
    const { names, read } = columnsOf(WHERE, data);
    const locate = (column: Column): number =>
      typeof column === "number" && column in names
        ? column
        : names.indexOf(findColumn(WHERE, "a column", column, names, "the data"));
    const named = new Set(parts.flatMap(([, , columns]) => [columns].flat().map(locate)));
    const rest: ColumnPart = ["remainder", remainder, range(names.length).filter((j) => !named.has(j))];

    const fitted: { name: string; step: Fitted; names: string[]; run(X: unknown[]): NumericRow[] }[] = [];
    for (const [name, transformer, columns] of [...parts, rest]) {
      const chosen = [columns].flat().map(locate);
      if (transformer === "drop" || chosen.length === 0) continue;
      const bare = !Array.isArray(columns) && transformer !== "passthrough";
      const select = (X: unknown[]): unknown[] =>
        X.map((_, i) => (bare ? String(read(X, i, chosen[0]) ?? "") : chosen.map((j) => read(X, i, j))));
      const featureNames = chosen.map((j) => names[j]);
      const step = (
        transformer === "passthrough"
          ? { transform: (rows: unknown[]) => rows }
          : await transformer.fit({ ...data, X: select(data.X), featureNames } as Dataset<never, never>)
      ) as Fitted;
      if (typeof step?.transform !== "function") {
        throw new InputError(WHERE, `the part "${name}" is a learner. Put it after this step in a pipeline.`);
      }
      const run = (X: unknown[]): NumericRow[] => step.transform(select(X));
      const [sample] = run(data.X.slice(0, 1));
      if (!isSparse(sample) && !Array.isArray(sample)) checkNumericRows(`${WHERE} ("${name}")`, [sample]);
      const width = isSparse(sample) ? sample.size : sample.length;
      const given = [step.featureNames, step.vocabulary, featureNames].find((list) => list?.length === width);
      fitted.push({ name, step, run, names: given ?? range(width).map((j) => `x${j}`) });
    }
    if (fitted.length === 0)
      throw new InputError(WHERE, "every column is dropped. Give a part some columns.");

    return {
      namedTransformers: Object.fromEntries(fitted.map(({ name, step }) => [name, step])),
      featureNames: fitted.flatMap((part) => part.names.map((name) => `${part.name}__${name}`)),
      transform(X) {
        checkRows(WHERE, X);
        const blocks = fitted.map(({ run }) => run(X));
        return X.map((_, i) => joinRows(blocks.map((rows) => rows[i])));
      },
    };
  }
  return { fit };
}
