import { joinTokens, tokenize } from "./tokenize";

/** Past these sizes the remembered texts are dropped, and the whole lexicon is replaced. */
const MAX_REMEMBERED_BYTES = 128e6;
const MAX_TERMS = 1_000_000;

/**
 * Numbers every term (a run of 1 to `maxN` tokens) that it meets, and remembers the terms of each text, so
 * that an experiment which fits hundreds of models on the same texts reads each text once. It learns nothing
 * that a model can see: a featurizer picks its vocabulary from the texts given to `fit` alone.
 */
export class Lexicon {
  /** Each term's text, by number. */
  readonly terms: string[] = [];
  private readonly tokenIds = new Map<string, number>();
  /** For each term, the terms that are one token longer, by the number of that token. */
  private readonly longer: (Map<number, number> | undefined)[] = [];
  private readonly texts = new Map<string, number[]>();
  private rememberedBytes = 0;
  /** The last reading in which each term was met, to list it only once. */
  private readonly lastSeen: number[] = [];
  private readings = 0;

  constructor(private readonly maxN: number) {}

  /** The numbers of the distinct terms in `text`. */
  termsOf(text: string): readonly number[] {
    let ids = this.texts.get(text);
    if (ids) return ids;
    if (this.rememberedBytes > MAX_REMEMBERED_BYTES) {
      this.texts.clear();
      this.rememberedBytes = 0;
    }
    ids = this.read(tokenize(text));
    this.texts.set(text, ids);
    this.rememberedBytes += 100 + 2 * text.length + 8 * ids.length;
    return ids;
  }

  /** The number of a term, given as text. */
  idOf(term: string): number {
    const tokens = tokenize(term);
    let id = this.tokenId(tokens[0]);
    for (let i = 1; i < tokens.length; i++) id = this.extend(id, this.tokenId(tokens[i]), tokens, 0, i);
    return id;
  }

  private read(tokens: string[]): number[] {
    const reading = ++this.readings;
    const tokenIds = tokens.map((token) => this.tokenId(token));
    const ids: number[] = [];
    for (let first = 0; first < tokens.length; first++) {
      let id = tokenIds[first];
      for (let last = first; last < tokens.length && last < first + this.maxN; last++) {
        if (last > first) id = this.extend(id, tokenIds[last], tokens, first, last);
        if (this.lastSeen[id] !== reading) ids.push(id);
        this.lastSeen[id] = reading;
      }
    }
    return ids.slice(); // without the spare room that push leaves
  }

  private tokenId(token: string): number {
    let id = this.tokenIds.get(token);
    if (id === undefined) this.tokenIds.set(token, (id = this.add(token)));
    return id;
  }

  private extend(prefix: number, tokenId: number, tokens: string[], first: number, last: number): number {
    const longer = (this.longer[prefix] ??= new Map());
    let id = longer.get(tokenId);
    if (id === undefined) longer.set(tokenId, (id = this.add(joinTokens(tokens.slice(first, last + 1)))));
    return id;
  }

  private add(term: string): number {
    this.longer.push(undefined);
    this.lastSeen.push(0);
    return this.terms.push(term) - 1;
  }
}

const lexicons = new Map<number, Lexicon>();

/** The lexicon in use for `maxN`. Term numbers mean something only within the lexicon that gave them. */
export function currentLexicon(maxN: number): Lexicon {
  let lexicon = lexicons.get(maxN);
  if (!lexicon || lexicon.terms.length > MAX_TERMS) {
    // Two are enough to compare words with word pairs; the oldest makes way.
    if (!lexicon && lexicons.size >= 2) lexicons.delete([...lexicons.keys()][0]);
    lexicons.set(maxN, (lexicon = new Lexicon(maxN)));
  }
  return lexicon;
}

/** Forgets every text, so that a benchmark starts cold. */
export function clearLexicons(): void {
  lexicons.clear();
}
