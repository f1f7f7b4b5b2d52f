/**
 * The folds of a cross-validation hold the same texts again and again. One featurizer can serve them all and
 * read each text once, because a term that a fold's training texts lack is only a column of zeros there. A
 * pipeline asks for this just before a learner that ignores such columns, so no prediction changes, and it
 * takes those columns out of the steps that it shows.
 */
import type { Many } from "../core/fit-many";
import type { Dataset, FittedTransformer, SparseRow } from "../core/types";

type Featurizer = FittedTransformer<string, SparseRow>;

export interface PooledFeaturizer extends Featurizer {
  /** The featurizer of the terms in these columns alone. */
  keepColumns(columns: number[]): Featurizer;
}

/** A pool's training sets wait in memory, so it closes at this many of them, or this many rows in all. */
const POOL_SETS = 100;
const POOL_ROWS = 5_000_000;

/** The data sets in order, a pool at a time. */
export async function* inPools(datasets: Many<Dataset>): AsyncGenerator<Dataset[]> {
  let pool: Dataset[] = [];
  for await (const data of datasets) {
    pool.push(data);
    if (pool.length < POOL_SETS && pool.length * data.X.length < POOL_ROWS) continue;
    yield pool;
    pool = [];
  }
  if (pool.length > 0) yield pool;
}

/** The columns that some row has, ascending. */
export function columnsUsed(X: SparseRow[]): number[] {
  return [...new Set(X.flatMap(({ indices }) => Array.from(indices)))].sort((a, b) => a - b);
}

export function areSame(texts: string[], others: string[]): boolean {
  return texts.length === others.length && texts.every((text, i) => text === others[i]);
}

/** The featurizer fitted on the texts of all `datasets`. For each of those texts it always gives the same row. */
export async function fitPooled<Fitted extends Featurizer>(
  fit: (data: Dataset<string>) => Promise<Fitted>,
  datasets: Dataset<string>[],
): Promise<Fitted> {
  const distinct = new Set<string>();
  for (const { X } of datasets) for (const text of X) distinct.add(text);
  const texts = [...distinct];
  // What `fit` refuses in one data set is refused here too, and in the same words.
  if (texts.some((text) => typeof text !== "string")) for (const data of datasets) await fit(data);
  const featurizer = await fit({ X: texts, y: texts });
  const rowOf = new Map(featurizer.transform(texts).map((row, i) => [texts[i], row]));
  for (const data of datasets)
    if (!data.X.some((text) => rowOf.get(text)!.indices.length > 0)) await fit(data);

  // The pool's models are often all tested on the same new texts, so the last of those are kept.
  let last = { X: [] as string[], rows: [] as SparseRow[] };
  function transform(X: string[]): SparseRow[] {
    if (!Array.isArray(X)) return featurizer.transform(X);
    const rows = rowOf.has(X[0]) ? X.map((text) => rowOf.get(text)) : [undefined];
    if (!rows.includes(undefined)) return rows as SparseRow[];
    if (!areSame(X, last.X)) last = { rows: featurizer.transform(X) as SparseRow[], X: [...X] };
    return [...last.rows];
  }
  return { ...featurizer, transform };
}
