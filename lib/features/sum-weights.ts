import { type SparseMatrix, transpose } from "../core/sparse-matrix";
import type { Corpus } from "./lexicon";

/** How a vocabulary's columns and a lexicon's terms correspond. */
export interface Numbering {
  /** Each column's term. */
  ids: Int32Array;
  /** Each term's column plus 1; 0, or no entry, for a term outside the vocabulary. */
  table: Int32Array;
}

/** From this many texts on, it pays to list the texts of each term. */
const MANY_TEXTS = 2000;

const listsOf = new WeakMap<Corpus, SparseMatrix>();

/** Each text's total of its terms' weights, for each weight vector. The totals of a text lie together. */
export function sumWeights(
  corpus: Corpus,
  termCount: number,
  numbering: Numbering,
  weights: number[][],
): Float64Array {
  const { texts, starts, ids } = corpus;
  const totals = new Float64Array(texts.length * weights.length);
  if (texts.length >= MANY_TEXTS && !listsOf.has(corpus)) {
    listsOf.set(corpus, transpose({ rows: texts.length, columns: termCount, starts, indices: ids }));
  }
  const lists = listsOf.get(corpus);
  weights.forEach((vector, k) => {
    const sums = weights.length === 1 ? totals : new Float64Array(texts.length);
    if (lists) termByTerm(lists, numbering.ids, vector, sums);
    else textByText(corpus, numbering.table, vector, sums);
    if (sums !== totals) sums.forEach((sum, i) => (totals[i * weights.length + k] = sum));
  });
  return totals;
}

function textByText({ starts, ids }: Corpus, table: Int32Array, weights: number[], sums: Float64Array): void {
  for (let i = 0, t = 0; i < sums.length; i++) {
    let sum = 0;
    for (const end = starts[i + 1]; t < end; t++) {
      if (ids[t] < table.length && table[ids[t]] > 0) sum += weights[table[ids[t]] - 1];
    }
    sums[i] = sum;
  }
}

/** Spends no time on terms that are outside the vocabulary or have no weight. */
function termByTerm(lists: SparseMatrix, ids: Int32Array, weights: number[], sums: Float64Array): void {
  for (let column = 0; column < ids.length; column++) {
    const id = ids[column];
    if (weights[column] === 0 || id >= lists.rows) continue;
    addAt(sums, lists.indices, lists.starts[id], lists.starts[id + 1], weights[column]);
  }
}

/** Four at a time, which V8 runs about twice as fast. No place occurs twice. */
function addAt(sums: Float64Array, places: Int32Array, start: number, end: number, weight: number): void {
  let t = start;
  for (; t + 3 < end; t += 4) {
    const a = places[t];
    const b = places[t + 1];
    const c = places[t + 2];
    const d = places[t + 3];
    sums[a] += weight;
    sums[b] += weight;
    sums[c] += weight;
    sums[d] += weight;
  }
  for (; t < end; t++) sums[places[t]] += weight;
}
