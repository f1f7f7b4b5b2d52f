/**
 * The folds of a cross-validation hold the same texts again and again. One featurizer can serve them all and
 * read each text once, because a term that a fold's training texts lack is only a column of zeros there. A
 * pipeline asks for this just before a learner that ignores such columns, so no prediction changes, and it
 * takes those columns out of the steps that it shows.
 */
import { checkDataset } from "../core/dataset";
import type { Many } from "../core/fit-many";
import type { Dataset, FittedTransformer, SparseRow } from "../core/types";

type Featurizer = FittedTransformer<string, SparseRow>;

export interface PooledFeaturizer extends Featurizer {
  /** The rows of the pool's data set with this number. */
  rowsOf(dataset: number): SparseRow[];
  /** The featurizer of the terms in these columns alone. */
  keepColumns(columns: number[]): Featurizer;
}

/** A pool's training sets wait in memory, so it closes at this many of them, or this many rows in all. */
const POOL_SETS = 100;
const POOL_ROWS = 5_000_000;

/** The data sets in order, a pool at a time. They are copies, since a generator may reuse its arrays. */
export async function* inPools(datasets: Many<Dataset>): AsyncGenerator<Dataset[]> {
  let pool: Dataset[] = [];
  for await (const data of datasets) {
    checkDataset("pipeline", data);
    pool.push({ ...data, X: data.X.slice(), y: data.y.slice() });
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
): Promise<Fitted & Pick<PooledFeaturizer, "rowsOf">> {
  const distinct = new Map<string, number>();
  const placeOf = (text: string): number => distinct.get(text) ?? distinct.set(text, distinct.size).size - 1;
  const places = datasets.map(({ X }) => {
    const found = new Int32Array(X.length);
    for (let i = 0; i < X.length; i++) found[i] = placeOf(X[i]);
    return found;
  });
  const texts = [...distinct.keys()];
  // What `fit` refuses in one data set is refused here too, and in the same words.
  if (texts.some((text) => typeof text !== "string")) for (const data of datasets) await fit(data);
  const featurizer = await fit({ X: texts, y: texts });
  const rows = featurizer.transform(texts);
  for (const [d, data] of datasets.entries())
    if (!places[d].some((place) => rows[place].indices.length > 0)) await fit(data);
  const rowsOf = (d: number): SparseRow[] => datasets[d].X.map((_, i) => rows[places[d][i]]);

  // The pool's models are often all tested on the same new texts, so the last of those are kept.
  let last = { X: [] as string[], rows: [] as SparseRow[] };
  function transform(X: string[]): SparseRow[] {
    if (!Array.isArray(X)) return featurizer.transform(X);
    if (X.every((text) => distinct.has(text))) return X.map((text) => rows[distinct.get(text)!]);
    if (!areSame(X, last.X)) last = { rows: featurizer.transform(X) as SparseRow[], X: [...X] };
    return [...last.rows];
  }
  return { ...featurizer, transform, rowsOf };
}
