/** A text's terms are its tokens and the runs of neighbouring tokens, which are called n-grams. */
import { compareLabels } from "../core/labels";
import { type SparseMatrix, transpose } from "../core/sparse-matrix";

/** Han characters and kana: written without spaces, so each character is a token. */
export const CHARACTER =
  "\\u3007\\u3041-\\u3096\\u30a1-\\u30fa\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3ffff}";
const ENDS_IN_CHARACTER = new RegExp(`[${CHARACTER}]$`, "u");

/** A run and the token after it, as they are written: "not good", "不好". */
function write(run: string, token: string): string {
  return ENDS_IN_CHARACTER.test(token) && ENDS_IN_CHARACTER.test(run) ? run + token : `${run} ${token}`;
}

/** Every run of 1 to `maxN` neighbouring tokens. `extend` makes a run one token longer. */
function runsOf<T>(tokens: T[], maxN: number, extend: (run: T, token: T) => T): T[] {
  const runs: T[] = [];
  for (let first = 0; first < tokens.length; first++) {
    let run = tokens[first];
    runs.push(run);
    for (let last = first + 1; last < Math.min(first + maxN, tokens.length); last++) {
      run = extend(run, tokens[last]);
      runs.push(run);
    }
  }
  return runs;
}

/** The terms of one text. */
export function ngrams(tokens: string[], maxN: number): string[] {
  return runsOf(tokens, maxN, write);
}

/** Which terms some texts contain. */
export interface Reading {
  /** Every term that occurs, alphabetically, and in how many texts. */
  terms: string[];
  counts: number[];
  /** A row for each text, with the positions of its terms in `terms`. */
  byText: SparseMatrix;
}

interface Term {
  text: string;
  /** Terms are numbered as they are first met. */
  number: number;
  /** Of a single token: the longer terms that end in it, by the run that comes before. */
  endings: Map<Term, Term> | undefined;
  /** The last text that had it, since a text counts once. */
  lastSeen: number;
}

/** The terms of many texts. A run is written out only the first time, and after that it is looked up. */
export function readTerms(texts: string[], tokenize: (text: string) => string[], maxN: number): Reading {
  const known = new Map<string, Term>();
  function termOf(text: string): Term {
    let term = known.get(text);
    if (!term) known.set(text, (term = { text, number: known.size, endings: undefined, lastSeen: -1 }));
    return term;
  }
  function extend(run: Term, token: Term): Term {
    token.endings ??= new Map();
    let term = token.endings.get(run);
    if (!term) token.endings.set(run, (term = termOf(write(run.text, token.text))));
    return term;
  }

  const found: number[] = [];
  const starts = new Int32Array(texts.length + 1);
  texts.forEach((text, i) => {
    for (const term of runsOf(tokenize(text).map(termOf), maxN, extend)) {
      if (term.lastSeen !== i) found.push(term.number);
      term.lastSeen = i;
    }
    starts[i + 1] = found.length;
  });

  // The built-in order is the quicker, and differs only on rare characters, so the second sort has little left to do.
  const terms = [...known.keys()].sort().sort(compareLabels);
  const positions = new Int32Array(terms.length);
  terms.forEach((text, position) => (positions[known.get(text)!.number] = position));
  const indices = new Int32Array(found.length);
  for (let t = 0; t < found.length; t++) indices[t] = positions[found[t]];
  // An index, as at the back of a book. Turned round again, it has each text's terms in ascending order.
  const byTerm = transpose({ rows: texts.length, columns: terms.length, starts, indices });
  return {
    terms,
    counts: terms.map((_, position) => byTerm.starts[position + 1] - byTerm.starts[position]),
    byText: transpose(byTerm),
  };
}
