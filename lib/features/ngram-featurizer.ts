import { checkpoint } from "../core/cancellation";
import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { compareLabels } from "../core/labels";
import { checkInteger, checkOptions } from "../core/options";
import { dotProducts, encoders, rowWise } from "../core/shortcuts";
import type { Dataset, FittedTransformer, SparseRow, Transformer } from "../core/types";
import { currentLexicon, type Lexicon } from "./lexicon";
import { transformInBlocks } from "./transform-in-blocks";

const WHERE = "ngramFeaturizer";
const TEXTS_PER_CHECKPOINT = 256;

export interface NgramFeaturizerOptions {
  /** The longest run of words that counts as a term: 1 for words alone, 2 (the default) adds word pairs. */
  maxN?: number;
  /** A term must occur in at least this many training texts. Default 1. */
  minDf?: number;
}

/** The columns of the terms that a text contains. Each has the value 1. */
export interface PresenceRow extends SparseRow {
  indices: number[];
}

export interface FittedNgramFeaturizer extends FittedTransformer<string, PresenceRow> {
  /** The term that each column stands for, in alphabetical order. */
  readonly vocabulary: string[];
}

/**
 * Turns a text into a sparse row that says which words and word pairs it contains. The vocabulary comes from
 * the training texts alone, and any other term is ignored. Case, punctuation and full-width forms make no
 * difference. Chinese needs no spaces: each character counts as a word, so 不好 gives 不, 好 and 不好.
 *
 * @example
 * const featurizer = await ngramFeaturizer({ maxN: 2 }).fit({ X: ["not good", "good"], y: [0, 1] });
 * featurizer.vocabulary; // ["good", "not", "not good"]
 * featurizer.transform(["Not bad!"]); // [{ indices: [1], size: 3 }]
 */
export function ngramFeaturizer(
  options: NgramFeaturizerOptions = {},
): Transformer<string, PresenceRow, FittedNgramFeaturizer> {
  checkOptions(WHERE, options, ["maxN", "minDf"]);
  const { maxN = 2, minDf = 1 } = options;
  checkInteger(WHERE, "maxN", maxN, 1, 10);
  checkInteger(WHERE, "minDf", minDf, 1);

  async function fit(data: Dataset<string>): Promise<FittedNgramFeaturizer> {
    checkDataset(WHERE, data);
    checkTexts(data.X);
    const lexicon = currentLexicon(maxN);
    const counts = new Map<number, number>();
    for (let i = 0; i < data.X.length; i++) {
      if (i % TEXTS_PER_CHECKPOINT === 0) await checkpoint();
      for (const id of lexicon.termsOf(data.X[i])) counts.set(id, (counts.get(id) ?? 0) + 1);
    }
    const ids = [...counts.keys()].filter((id) => counts.get(id)! >= minDf);
    if (ids.length === 0) {
      const problem =
        counts.size === 0
          ? `no training text has a word in it (row 0 is ${describe(data.X[0])}). Check that X holds the texts.`
          : `minDf is ${minDf}, but no term occurs in that many training texts. Use a smaller minDf.`;
      throw new InputError(WHERE, problem);
    }
    ids.sort((a, b) => compareLabels(lexicon.terms[a], lexicon.terms[b]));
    return withVocabulary(maxN, lexicon, ids);
  }

  // With a minimum count, a held-out text could tip a term into the vocabulary.
  if (minDf === 1) {
    encoders.set(fit, async (data) =>
      transformInBlocks(await fit(data as Dataset<string>), data.X as string[]),
    );
  }
  return { fit };
}

function checkTexts(X: readonly unknown[]): void {
  if (!Array.isArray(X)) throw new InputError(WHERE, `X is ${describe(X)}. Use an array of texts.`);
  for (let i = 0; i < X.length; i++) {
    if (typeof X[i] === "string") continue;
    throw new InputError(WHERE, `row ${i} is ${describe(X[i])}, but it must be a text. Use "" for none.`);
  }
}

/** For each term number, its column plus 1; 0 for a term outside the vocabulary. */
function columnTable(ids: number[]): Int32Array {
  const table = new Int32Array(ids.reduce((a, b) => Math.max(a, b)) + 1);
  ids.forEach((id, column) => (table[id] = column + 1));
  return table;
}

function withVocabulary(maxN: number, fittedWith: Lexicon, ids: number[]): FittedNgramFeaturizer {
  const terms = ids.map((id) => fittedWith.terms[id]);
  return fromTerms(maxN, terms, new WeakMap([[fittedWith, columnTable(ids)]]));
}

/** Holds lexicons weakly, so that a model which is kept does not keep every text that was ever read. */
function fromTerms(
  maxN: number,
  terms: string[],
  tables: WeakMap<Lexicon, Int32Array>,
): FittedNgramFeaturizer {
  function lookUp(X: unknown[]): [Lexicon, Int32Array] {
    checkTexts(X);
    const lexicon = currentLexicon(maxN);
    if (!tables.has(lexicon)) tables.set(lexicon, columnTable(terms.map((term) => lexicon.idOf(term))));
    return [lexicon, tables.get(lexicon)!];
  }

  function transform(X: string[]): PresenceRow[] {
    const [lexicon, table] = lookUp(X);
    return X.map((text) => {
      const indices: number[] = [];
      for (const id of lexicon.termsOf(text)) {
        if (id < table.length && table[id] > 0) indices.push(table[id] - 1);
      }
      return { indices: sortAscending(indices), size: terms.length };
    });
  }

  rowWise.add(transform);
  dotProducts.set(transform, async (X, weights) => {
    const [lexicon, table] = lookUp(X);
    const padded = weights.map((vector) => Float64Array.from([0].concat(vector)));
    const products = new Float64Array(X.length * weights.length);
    for (let i = 0; i < X.length; i++) {
      if (i % TEXTS_PER_CHECKPOINT === 0) await checkpoint();
      const ids = lexicon.termsOf(X[i] as string);
      for (let k = 0; k < padded.length; k++) products[i * padded.length + k] = total(ids, table, padded[k]);
    }
    return products;
  });
  return { vocabulary: [...terms], transform };
}

function total(ids: readonly number[], table: Int32Array, weights: Float64Array): number {
  let sum = 0;
  for (let t = 0; t < ids.length; t++) if (ids[t] < table.length) sum += weights[table[ids[t]]];
  return sum;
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
