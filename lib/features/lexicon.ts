import { checkpoint } from "../core/cancellation";
import { PairTable } from "./pair-table";
import { TokenReader } from "./token-reader";
import { joinTokens } from "./tokenize";

/** Past the first limit the remembered texts are dropped; past the second the whole lexicon is replaced. */
const MAX_REMEMBERED_BYTES = 128e6;
const MAX_ENTRIES = 1_000_000;

const CHARACTERS_PER_CHECKPOINT = 50_000;

/** The terms of several texts, end to end: those of text i run from `starts[i]` up to `starts[i + 1]`. */
export interface Corpus {
  texts: string[];
  starts: Int32Array;
  ids: Int32Array;
}

/**
 * Numbers every term (a run of 1 to `maxN` tokens) that it meets, and remembers the terms of each text, so
 * that an experiment which fits hundreds of models on the same texts reads each text once. It learns nothing
 * that a model can see: a featurizer picks its vocabulary from the texts given to `fit` alone.
 */
export class Lexicon {
  /** Each term's text, by number. */
  readonly terms: string[] = [];
  private readonly tokens = new TokenReader((token) => this.add(token));
  /** From a term and a token to the term that is one token longer. */
  private readonly longer = new PairTable();
  /** Where each remembered text is in `store`, which has the count of its terms and then their numbers. */
  private readonly texts = new Map<string, number>();
  private store: Int32Array = new Int32Array(1024);
  private stored = 0;
  private rememberedBytes = 0;
  /** Each lives as long as the caller's array does. */
  private readonly corpora = new WeakMap<readonly string[], Corpus>();
  /** The last reading in which each term was met, to list it only once. */
  private readonly lastSeen: number[] = [];
  private readings = 0;

  constructor(private readonly maxN: number) {}

  get size(): number {
    return this.terms.length + this.tokens.size;
  }

  /** The numbers of the distinct terms in `text`. Use them before asking about another text. */
  termsOf(text: string): Int32Array {
    const place = this.texts.get(text) ?? this.remember(text);
    return this.store.subarray(place + 1, place + 1 + this.store[place]);
  }

  /** The corpus of an array that has been read and has not changed since. */
  recall(texts: readonly string[]): Corpus | undefined {
    const known = this.corpora.get(texts);
    return known && sameTexts(known.texts, texts) ? known : undefined;
  }

  /** Reads the terms of all of `texts`. Without `eachText` it remembers only the array as a whole. */
  async corpusOf(texts: readonly string[], eachText = true): Promise<Corpus> {
    const copy = [...texts];
    const starts = new Int32Array(copy.length + 1);
    let ids: Int32Array = new Int32Array(32 * copy.length);
    for (let i = 0, characters = 0; i < copy.length; i++) {
      if (eachText) {
        const terms = this.termsOf(copy[i]);
        ids = withRoom(ids, (starts[i + 1] = starts[i] + terms.length));
        ids.set(terms, starts[i]);
      } else {
        const tokens = this.tokens.read(copy[i]);
        ids = withRoom(ids, starts[i] + this.maxN * tokens.length);
        starts[i + 1] = this.listTerms(tokens, ids, starts[i]);
      }
      if ((characters += copy[i].length) < CHARACTERS_PER_CHECKPOINT) continue;
      characters = 0;
      await checkpoint();
    }
    const corpus = { texts: copy, starts, ids: ids.subarray(0, starts[copy.length]) };
    this.corpora.set(texts, corpus);
    return corpus;
  }

  /** The number of a term, given as text. */
  idOf(term: string): number {
    const tokens = this.tokens.read(term);
    return tokens.reduce((id, _, last) => this.extend(id, tokens, 0, last));
  }

  /** Reads a text's terms into the store, and gives their place. */
  private remember(text: string): number {
    if (this.rememberedBytes > MAX_REMEMBERED_BYTES) {
      this.texts.clear();
      this.stored = this.rememberedBytes = 0;
    }
    const place = this.stored;
    const tokens = this.tokens.read(text);
    this.store = withRoom(this.store, place + 1 + this.maxN * tokens.length);
    this.stored = this.listTerms(tokens, this.store, place + 1);
    this.store[place] = this.stored - place - 1;
    this.texts.set(text, place);
    this.rememberedBytes += 100 + 2 * text.length + 8 * this.store[place];
    return place;
  }

  /** Writes the distinct terms of some tokens to `list` from `place` on, and gives the place after them. */
  private listTerms(tokens: number[], list: Int32Array, place: number): number {
    const { maxN, lastSeen } = this;
    const reading = ++this.readings;
    for (let first = 0; first < tokens.length; first++) {
      let id = tokens[first];
      for (let last = first; last < tokens.length && last < first + maxN; last++) {
        if (last > first) id = this.extend(id, tokens, first, last);
        if (lastSeen[id] !== reading) list[place++] = id;
        lastSeen[id] = reading;
      }
    }
    return place;
  }

  /** The term from token `first` to token `last`, given the one that stops a token short. */
  private extend(prefix: number, tokens: number[], first: number, last: number): number {
    const id = this.longer.get(prefix, tokens[last]);
    if (id >= 0) return id;
    const words = tokens.slice(first, last + 1).map((token) => this.terms[token]);
    return this.longer.add(prefix, tokens[last], this.add(joinTokens(words)));
  }

  private add(term: string): number {
    this.lastSeen.push(0);
    // A copy: a slice of a text would keep the whole text in memory.
    return this.terms.push(term.length > 12 ? structuredClone(term) : term) - 1;
  }
}

function sameTexts(a: readonly string[], b: readonly string[]): boolean {
  if (a.length !== b.length) return false;
  // Object.is, unlike ===, is quick on a string and itself.
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

/** The array, or a longer copy of it if it is shorter than `length`. */
function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const longer = new Int32Array(Math.max(length, 2 * array.length));
  longer.set(array);
  return longer;
}

const lexicons = new Map<number, Lexicon>();

/**
 * The lexicon in use for `maxN`. Term numbers mean something only within the lexicon that gave them. A large
 * vocabulary asks for `room`, or it would overfill each new lexicon at once.
 */
export function currentLexicon(maxN: number, room = 0): Lexicon {
  let lexicon = lexicons.get(maxN);
  if (!lexicon || lexicon.size > MAX_ENTRIES + room) {
    // Three are enough to compare words with pairs and triples; the oldest makes way.
    if (!lexicon && lexicons.size >= 3) lexicons.delete([...lexicons.keys()][0]);
    lexicons.set(maxN, (lexicon = new Lexicon(maxN)));
  }
  return lexicon;
}

/** Forgets every text, so that a benchmark starts cold. */
export function clearLexicons(): void {
  lexicons.clear();
}
