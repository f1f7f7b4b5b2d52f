/** A text's terms are its tokens and the runs of neighbouring tokens, which are called n-grams. */
import { compareLabels } from "../core/labels";

/** Han characters and kana: written without spaces, so each character is a token. */
export const CHARACTER =
  "\\u3007\\u3041-\\u3096\\u30a1-\\u30fa\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3ffff}";
const ENDS_IN_CHARACTER = new RegExp(`[${CHARACTER}]$`, "u");

/** A run and the token after it, as they are written: "not good", "不好". */
function write(run: string, token: string): string {
  return ENDS_IN_CHARACTER.test(token) && ENDS_IN_CHARACTER.test(run) ? run + token : `${run} ${token}`;
}

/** The terms of one text: every run of 1 to `maxN` neighbouring tokens. */
export function ngrams(tokens: string[], maxN: number): string[] {
  const runs: string[] = [];
  for (let first = 0; first < tokens.length; first++) {
    for (let last = first; last < Math.min(first + maxN, tokens.length); last++) {
      runs.push(last === first ? tokens[last] : write(runs[runs.length - 1], tokens[last]));
    }
  }
  return runs;
}

/** Which terms some texts contain. */
export interface Reading {
  /** Every term that occurs, alphabetically, and in how many texts. */
  terms: string[];
  counts: number[];
  /** The terms of text i, as positions in `terms`, ascend in `found` from `starts[i]` up to `ends[i]`. */
  found: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
}

/** The number of the empty token, which ends each text. */
const END = 0;

/**
 * The terms of many texts, without writing out every run of every text. The places in the texts are sorted by the
 * tokens that begin there, as in a concordance. Equal runs are then neighbours, and come in alphabetical order.
 */
export function readTerms(texts: string[], tokenize: (text: string) => string[], maxN: number): Reading {
  const { tokens, tokenAt, textAt, firstPlaces } = lineUp(texts, tokenize, maxN);
  let places: Int32Array = textAt.map((_, place) => place);
  for (let n = maxN - 1; n >= 0; n--) places = sortBy(places, tokenAt.subarray(n), tokens.length);

  const [terms, counts]: [string[], number[]] = [[], []];
  const found = new Int32Array(maxN * places.length);
  const starts = firstPlaces.map((place) => maxN * place);
  const ends = starts.slice();
  const lastTerm = new Int32Array(texts.length).fill(-1);

  /** Lists the terms that add a token to `run`, which has n tokens and begins at these places. */
  function extend(run: string, n: number, from: number, to: number): void {
    for (let i = from; i < to; from = i) {
      const token = tokenAt[places[i] + n];
      let count = 0;
      for (; i < to && tokenAt[places[i] + n] === token; i++) {
        const text = textAt[places[i]];
        if (token === END || lastTerm[text] === terms.length) continue; // a text counts once
        found[ends[text]++] = lastTerm[text] = terms.length;
        count++;
      }
      if (token === END) continue;
      const term = n === 0 ? tokens[token] : write(run, tokens[token]);
      terms.push(term);
      counts.push(count);
      if (n + 1 < maxN) extend(term, n + 1, from, i);
    }
  }
  extend("", 0, 0, places.length);
  return { terms, counts, found, starts, ends };
}

/** All the texts in one line. Each place has a token, as its number in alphabetical order, and belongs to a text. */
function lineUp(texts: string[], tokenize: (text: string) => string[], padding: number) {
  const met = new Map([["", END]]);
  const numberOf = (token: string): number => met.get(token) ?? met.set(token, met.size).size - 1;
  const line: number[] = [];
  const firstPlaces = new Int32Array(texts.length);
  texts.forEach((text, i) => {
    firstPlaces[i] = line.length;
    for (const token of tokenize(text)) line.push(numberOf(token));
    line.push(END);
  });
  // The built-in order is the quicker, and differs only on rare characters, so the second sort has little left to do.
  const tokens = [...met.keys()].sort().sort(compareLabels);
  const ranks = new Int32Array(tokens.length);
  tokens.forEach((token, rank) => (ranks[numberOf(token)] = rank));

  const [tokenAt, textAt] = [new Int32Array(line.length + padding), new Int32Array(line.length)];
  for (let place = 0, text = 0; place < line.length; place++) {
    tokenAt[place] = ranks[line[place]];
    textAt[place] = line[place] === END ? text++ : text;
  }
  return { tokens, tokenAt, textAt, firstPlaces };
}

/** Counting sort, by keys below `limit`. Places with equal keys stay in their order. */
function sortBy(places: Int32Array, keys: Int32Array, limit: number): Int32Array {
  const next = new Int32Array(limit + 1);
  for (let place = 0; place < places.length; place++) next[keys[place] + 1]++;
  for (let key = 0; key < limit; key++) next[key + 1] += next[key];
  const sorted = new Int32Array(places.length);
  for (let i = 0; i < places.length; i++) sorted[next[keys[places[i]]]++] = places[i];
  return sorted;
}
