import { checkpoint } from "../core/cancellation";
import { toHalfWidth } from "../core/column-names";
import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { standingFor } from "../core/fit-many";
import { compareLabels } from "../core/labels";
import { checkInteger, checkOptions } from "../core/options";
import { renumber } from "../core/sparse-matrix";
import type { Dataset, FittedTransformer, SparseRow, Transformer } from "../core/types";
import { areSame, fitPooled, type PooledFeaturizer } from "./pooling";

const WHERE = "ngramFeaturizer";

// 1. Tokens. Scripts are listed by code point: \p{…} and Intl.Segmenter change with Node's version.

/** Han characters and kana: written without spaces, so each character is a token. */
const CHARACTER =
  "\\u3007\\u3041-\\u3096\\u30a1-\\u30fa\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3ffff}";
/** Digits, and the Latin, Greek, Cyrillic, Hebrew, Arabic and Hangul letters. */
const LETTER =
  "0-9a-z\\u00df-\\u00f6\\u00f8-\\u02af\\u0386-\\u0481\\u048a-\\u052f\\u05d0-\\u05ea\\u0620-\\u0669" +
  "\\u1e00-\\u1eff\\uac00-\\ud7a3";
const WORD = `[${LETTER}][\\u0300-\\u036f${LETTER}]*`; // with its accents
const TOKEN = new RegExp(`[${CHARACTER}]|${WORD}(?:'${WORD})*`, "gu");
const IS_CHARACTER = new RegExp(`^[${CHARACTER}]`, "u");
const CASED = /[A-Z\u00c0-\u024f\u0386-\u052f\u1e00-\u1eff]+/g;

/** The words of a text in lower case, and its Chinese characters one by one. Punctuation is dropped. */
export function tokenize(text: string): string[] {
  const plain = toHalfWidth(text).replaceAll("\u2019", "'");
  return plain.replace(CASED, (letters) => letters.toLowerCase()).match(TOKEN) ?? [];
}

// 2. Terms.

/** Every run of 1 to `maxN` neighbouring tokens, as it is written: "not good", "不好". */
export function ngrams(tokens: string[], maxN: number): string[] {
  const isCharacter = tokens.map((token) => IS_CHARACTER.test(token));
  const terms: string[] = [];
  for (let first = 0; first < tokens.length; first++) {
    let term = tokens[first];
    terms.push(term);
    for (let last = first + 1; last < Math.min(first + maxN, tokens.length); last++) {
      term += (isCharacter[last - 1] && isCharacter[last] ? "" : " ") + tokens[last];
      terms.push(term);
    }
  }
  return terms;
}

/** Which terms some texts contain. */
interface Reading {
  /** Every term that occurs, alphabetically, and in how many texts. */
  terms: string[];
  counts: number[];
  /** For each text, the positions of its terms in `terms`, ascending. */
  rows: number[][];
}

function read(texts: string[], maxN: number): Reading {
  // An index, as at the back of a book: for each term, the texts that contain it.
  const index = new Map<string, number[]>();
  texts.forEach((text, i) => {
    for (const term of ngrams(tokenize(text), maxN)) {
      const found = index.get(term);
      if (!found) index.set(term, [i]);
      else if (found[found.length - 1] !== i) found.push(i);
    }
  });
  const terms = [...index.keys()].sort(compareLabels);
  const rows = texts.map((): number[] => []);
  terms.forEach((term, position) => index.get(term)!.forEach((i) => rows[i].push(position)));
  return { terms, counts: terms.map((term) => index.get(term)!.length), rows };
}

/** A reading lasts as long as its array does, so testing 200 models on the same texts reads them once. */
const readings = new WeakMap<string[], Reading & { texts: string[]; maxN: number }>();

function readOnce(X: string[], maxN: number): Reading {
  const known = readings.get(X);
  if (known?.maxN === maxN && areSame(known.texts, X)) return known;
  checkTexts(X);
  const reading = { ...read(X, maxN), texts: [...X], maxN };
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
    const { vocabulary, transform } = await fitPooled(fit, datasets);
    const termsIn = (columns: number[]): string[] => columns.map((column) => vocabulary[column]);
    return { transform, keepColumns: (columns) => withVocabulary(termsIn(columns), maxN) };
  });
  // With a minimum count, another data set's texts could tip a term into the vocabulary.
  return { fit, ...(minDf === 1 && { fitPooled: pooled }) };
}

function withVocabulary(vocabulary: string[], maxN: number): FittedNgramFeaturizer {
  const columnOf = new Map(vocabulary.map((term, column) => [term, column]));

  function transform(X: string[]): PresenceRow[] {
    const { terms, rows } = readOnce(X, maxN);
    const columns = new Int32Array(terms.map((term) => columnOf.get(term) ?? -1));
    return rows.map((row) => ({ indices: renumber(row, columns), size: columnOf.size }));
  }
  return { vocabulary, transform };
}

function checkTexts(X: readonly unknown[]): void {
  if (!Array.isArray(X)) throw new InputError(WHERE, `X is ${describe(X)}. Use an array of texts.`);
  const bad = X.findIndex((text) => typeof text !== "string");
  if (bad < 0) return;
  throw new InputError(WHERE, `row ${bad} is ${describe(X[bad])}, but it must be a text. Use "" for none.`);
}
