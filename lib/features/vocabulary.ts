import { describe, InputError } from "../core/errors";
import { dotProducts, rowWise } from "../core/shortcuts";
import type { FittedTransformer, SparseRow } from "../core/types";
import { currentLexicon, type Lexicon } from "./lexicon";

export const WHERE = "ngramFeaturizer";

/** The columns of the terms that a text contains. Each has the value 1. */
export interface PresenceRow extends SparseRow {
  indices: number[];
}

export interface FittedNgramFeaturizer extends FittedTransformer<string, PresenceRow> {
  /** The term that each column stands for, in alphabetical order. */
  readonly vocabulary: string[];
}

export function checkTexts(X: readonly unknown[]): void {
  if (!Array.isArray(X)) throw new InputError(WHERE, `X is ${describe(X)}. Use an array of texts.`);
  for (let i = 0; i < X.length; i++) {
    if (typeof X[i] === "string") continue;
    throw new InputError(WHERE, `row ${i} is ${describe(X[i])}, but it must be a text. Use "" for none.`);
  }
}

/** The featurizer whose columns are the terms `ids` of `lexicon`. */
export function withVocabulary(maxN: number, lexicon: Lexicon, ids: number[]): FittedNgramFeaturizer {
  const terms = ids.map((id) => lexicon.terms[id]);
  return fromTerms(maxN, terms, new WeakMap([[lexicon, Int32Array.from(ids)]]));
}

/** Holds lexicons weakly, so that a model which is kept does not keep every text that was ever read. */
function fromTerms(
  maxN: number,
  terms: string[],
  idsIn: WeakMap<Lexicon, Int32Array>,
): FittedNgramFeaturizer {
  const tables = new WeakMap<Lexicon, Int32Array>();

  /** The current lexicon, and for each of its terms the column plus 1; 0 for one outside the vocabulary. */
  function lookUp(X: unknown[]): [Lexicon, Int32Array] {
    checkTexts(X);
    const lexicon = currentLexicon(maxN, 10 * terms.length);
    if (!tables.has(lexicon)) {
      const ids = idsIn.get(lexicon) ?? Int32Array.from(terms, (term) => lexicon.idOf(term));
      const table = new Int32Array(lexicon.terms.length);
      ids.forEach((id, column) => (table[id] = column + 1));
      tables.set(lexicon, table);
    }
    return [lexicon, tables.get(lexicon)!];
  }

  function transform(X: string[]): PresenceRow[] {
    const [lexicon, table] = lookUp(X);
    return X.map((text) => {
      const ids = lexicon.termsOf(text);
      const indices: number[] = [];
      for (let t = 0; t < ids.length; t++) {
        if (ids[t] < table.length && table[ids[t]] > 0) indices.push(table[ids[t]] - 1);
      }
      return { indices: sortAscending(indices), size: terms.length };
    });
  }

  rowWise.add(transform);
  dotProducts.set(transform, async (X, weights) => {
    const [lexicon, table] = lookUp(X);
    const { starts, ids, texts } = await lexicon.corpusOf(X as string[]);
    const products = new Float64Array(texts.length * weights.length);
    const columnOf = (id: number): number => (id < table.length ? table[id] : 0);
    // For many texts it pays to look up each term's weight once; for few, each occurrence's column.
    const termCount = lexicon.terms.length;
    const columns = ids.length > 10 * termCount ? undefined : ids.map(columnOf);
    weights.forEach((vector, k) => {
      const byColumn = new Float64Array(vector.length + 1);
      byColumn.set(vector, 1);
      const lookedUp = columns
        ? byColumn
        : new Float64Array(termCount).map((_, id) => byColumn[columnOf(id)]);
      sumWeights(starts, columns ?? ids, lookedUp, products.subarray(k), weights.length);
    });
    return products;
  });
  return { vocabulary: [...terms], transform };
}

/** Writes the total of `weights` at each text's `ids` to every `stride`-th place of `totals`. */
function sumWeights(
  starts: Int32Array,
  ids: Int32Array,
  weights: Float64Array,
  totals: Float64Array,
  stride: number,
): void {
  for (let i = 0, t = 0; i < starts.length - 1; i++) {
    // Two sums at a time, so that an addition need not wait for the one before.
    let even = 0;
    let odd = 0;
    const end = starts[i + 1];
    for (; t + 1 < end; t += 2) {
      even += weights[ids[t]];
      odd += weights[ids[t + 1]];
    }
    if (t < end) even += weights[ids[t++]];
    totals[i * stride] = even + odd;
  }
}

/** Insertion sort, which for the few dozen terms of a review is several times as fast as `sort`. */
function sortAscending(values: number[]): number[] {
  if (values.length > 100) return values.sort((a, b) => a - b);
  for (let i = 1; i < values.length; i++) {
    const value = values[i];
    let j = i;
    for (; j > 0 && values[j - 1] > value; j--) values[j] = values[j - 1];
    values[j] = value;
  }
  return values;
}
