import { describe, InputError } from "../core/errors";
import { dotProducts, rowWise } from "../core/shortcuts";
import type { FittedTransformer, SparseRow } from "../core/types";
import { currentLexicon, type Lexicon } from "./lexicon";
import { type Numbering, sumWeights } from "./sum-weights";

export const WHERE = "ngramFeaturizer";

/** This many texts to predict are a population, which comes again as the same array if it comes again. */
const POPULATION = 10_000;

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
  const numberings = new WeakMap<Lexicon, Numbering>();

  /** The current lexicon, and how its terms and the columns correspond. */
  function lookUp(): [Lexicon, Numbering] {
    const lexicon = currentLexicon(maxN, 10 * terms.length);
    if (!numberings.has(lexicon)) {
      const ids = idsIn.get(lexicon) ?? Int32Array.from(terms, (term) => lexicon.idOf(term));
      const table = new Int32Array(lexicon.terms.length);
      ids.forEach((id, column) => (table[id] = column + 1));
      numberings.set(lexicon, { ids, table });
    }
    return [lexicon, numberings.get(lexicon)!];
  }

  function transform(X: string[]): PresenceRow[] {
    checkTexts(X);
    const [lexicon, { table }] = lookUp();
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
    const [lexicon, numbering] = lookUp();
    let corpus = lexicon.recall(X as string[]);
    if (!corpus) {
      checkTexts(X);
      corpus = await lexicon.corpusOf(X as string[], X.length < POPULATION);
    }
    return sumWeights(corpus, lexicon.terms.length, numbering, weights);
  });
  return { vocabulary: [...terms], transform };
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
