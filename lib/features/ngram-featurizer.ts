import { checkpoint } from "../core/cancellation";
import { toHalfWidth } from "../core/column-names";
import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { standingFor } from "../core/fit-many";
import { checkInteger, checkOptions } from "../core/options";
import { renumber } from "../core/sparse-matrix";
import type { Dataset, FittedTransformer, SparseRow, Transformer } from "../core/types";
import { areSame, fitPooled, type PooledFeaturizer } from "./pooling";
import { CHARACTER, type Reading, readTerms } from "./terms";

const WHERE = "ngramFeaturizer";

// 1. Tokens. Scripts are listed by code point: \p{…} and Intl.Segmenter change with Node's version.

/** Digits, and the Latin, Greek, Cyrillic, Hebrew, Arabic and Hangul letters. */
const LETTER =
  "0-9a-z\\u00df-\\u00f6\\u00f8-\\u02af\\u0386-\\u0481\\u048a-\\u052f\\u05d0-\\u05ea\\u0620-\\u0669" +
  "\\u1e00-\\u1eff\\uac00-\\ud7a3";
const WORD = `[${LETTER}][\\u0300-\\u036f${LETTER}]*`; // with its accents
const TOKEN = new RegExp(`[${CHARACTER}]|${WORD}(?:'${WORD})*`, "gu");
const CASED = /[A-Z\u00c0-\u024f\u0386-\u052f\u1e00-\u1eff]+/g;
const IS_ASCII = /^[ -~]*$/;

/** The words of a text in lower case, and its Chinese characters one by one. Punctuation is dropped. */
export function tokenize(text: string): string[] {
  const plain = toHalfWidth(text).replaceAll("\u2019", "'");
  const lower = IS_ASCII.test(plain) ? plain.toLowerCase() : plain.replace(CASED, (run) => run.toLowerCase());
  return lower.match(TOKEN) ?? [];
}

// 2. Terms: see terms.ts.

/** A reading lasts as long as its array does, so testing 200 models on the same texts reads them once. */
const readings = new WeakMap<string[], Reading & { texts: string[]; maxN: number }>();

function readOnce(X: string[], maxN: number): Reading {
  const known = readings.get(X);
  if (known?.maxN === maxN && areSame(known.texts, X)) return known;
  checkTexts(X);
  const reading = { ...readTerms(X, tokenize, maxN), texts: [...X], maxN };
  readings.set(X, reading);
  return reading;
}

// 3. The vocabulary.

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
    await checkpoint();
    const { terms, counts } = readOnce(data.X, maxN);
    const vocabulary = terms.filter((_, position) => counts[position] >= minDf);
    if (vocabulary.length === 0) {
      const problem =
        terms.length === 0
          ? `no training text has a word in it (row 0 is ${describe(data.X[0])}). Check that X holds the texts.`
          : `minDf is ${minDf}, but no term occurs in that many training texts. Use a smaller minDf.`;
      throw new InputError(WHERE, problem);
    }
    return withVocabulary(vocabulary, maxN);
  }

  const pooled = standingFor(fit, async (datasets: Dataset<string>[]): Promise<PooledFeaturizer> => {
    const { vocabulary, transform, rowsOf } = await fitPooled(fit, datasets);
    const termsIn = (columns: number[]): string[] => columns.map((column) => vocabulary[column]);
    return { transform, rowsOf, keepColumns: (columns) => withVocabulary(termsIn(columns), maxN) };
  });
  // With a minimum count, another data set's texts could tip a term into the vocabulary.
  return { fit, ...(minDf === 1 && { fitPooled: pooled }) };
}

function withVocabulary(vocabulary: string[], maxN: number): FittedNgramFeaturizer {
  const columnOf = new Map(vocabulary.map((term, column) => [term, column]));

  function transform(X: string[]): PresenceRow[] {
    const { terms, found, starts, ends } = readOnce(X, maxN);
    const columns = new Int32Array(terms.map((term) => columnOf.get(term) ?? -1));
    return X.map((_, i) => ({
      indices: renumber(found, columns, starts[i], ends[i]),
      size: columnOf.size,
    }));
  }
  return { vocabulary, transform };
}

function checkTexts(X: readonly unknown[]): void {
  if (!Array.isArray(X)) throw new InputError(WHERE, `X is ${describe(X)}. Use an array of texts.`);
  const bad = X.findIndex((text) => typeof text !== "string");
  if (bad < 0) return;
  throw new InputError(WHERE, `row ${bad} is ${describe(X[bad])}, but it must be a text. Use "" for none.`);
}
