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
  private readonly texts = new Map<string, number[]>();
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

  /** The numbers of the distinct terms in `text`. */
  termsOf(text: string): readonly number[] {
    let ids = this.texts.get(text);
    if (ids) return ids;
    if (this.rememberedBytes > MAX_REMEMBERED_BYTES) {
      this.texts.clear();
      this.rememberedBytes = 0;
    }
    ids = this.read(text);
    this.texts.set(text, ids);
    this.rememberedBytes += 100 + 2 * text.length + 8 * ids.length;
    return ids;
  }

  /** The terms of all of `texts`. Asking again about an array that has not changed costs next to nothing. */
  async corpusOf(texts: readonly string[]): Promise<Corpus> {
    const known = this.corpora.get(texts);
    if (known && sameTexts(known.texts, texts)) return known;

    const corpus = { texts: [...texts], starts: new Int32Array(texts.length + 1), ids: new Int32Array() };
    const lists: (readonly number[])[] = [];
    for (let i = 0, characters = 0; i < corpus.texts.length; i++) {
      lists.push(this.termsOf(corpus.texts[i]));
      corpus.starts[i + 1] = corpus.starts[i] + lists[i].length;
      if ((characters += corpus.texts[i].length) < CHARACTERS_PER_CHECKPOINT) continue;
      characters = 0;
      await checkpoint();
    }
    corpus.ids = concatenate(lists, corpus.starts[lists.length]);
    this.corpora.set(texts, corpus);
    return corpus;
  }

  /** The number of a term, given as text. */
  idOf(term: string): number {
    const tokens = this.tokens.read(term);
    return tokens.reduce((id, _, last) => this.extend(id, tokens, 0, last));
  }

  private read(text: string): number[] {
    const reading = ++this.readings;
    const tokens = this.tokens.read(text);
    const ids: number[] = [];
    for (let first = 0; first < tokens.length; first++) {
      let id = tokens[first];
      for (let last = first; last < tokens.length && last < first + this.maxN; last++) {
        if (last > first) id = this.extend(id, tokens, first, last);
        if (this.lastSeen[id] !== reading) ids.push(id);
        this.lastSeen[id] = reading;
      }
    }
    return ids;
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
    return this.terms.push(term.length > 12 ? Buffer.from(term).toString() : term) - 1;
  }
}

function sameTexts(a: readonly string[], b: readonly string[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

function concatenate(lists: (readonly number[])[], length: number): Int32Array<ArrayBuffer> {
  const all = new Int32Array(length);
  let place = 0;
  for (const list of lists) for (let t = 0; t < list.length; t++) all[place++] = list[t];
  return all;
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
