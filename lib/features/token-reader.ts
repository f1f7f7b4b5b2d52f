import { PairTable } from "./pair-table";
import { tokenize } from "./tokenize";

const APOSTROPHE = 39;
const ALPHABET = "'0123456789abcdefghijklmnopqrstuvwxyz";

/** Each ASCII letter or digit's place in the alphabet, from 2, whatever its case; 0 for anything else. */
const PLACES = Uint8Array.from({ length: 128 }, (_, code) =>
  code === APOSTROPHE ? 0 : ALPHABET.indexOf(String.fromCharCode(code).toLowerCase()) + 1,
);

/** Places are packed into chunks, six bits each. A chunk of this size or more holds five, and is full. */
const FULL = 1 << 24;

/** V8 reads a text faster from an array that is a constant. A longer text takes the slow way. */
const MAX_LENGTH = 50_000;
const BYTES = new Uint8Array(2 * MAX_LENGTH);
const encoder = new TextEncoder();

/**
 * `tokenize`, tuned: it gives each token's number in place of its text. Tokens are found by walking a tree of
 * their characters, five at a time, so ASCII text is read without making a single string.
 */
export class TokenReader {
  /** From a node and a chunk (outside ASCII, a negated character code) to the next node. The root is 0. */
  private readonly edges = new PairTable();
  /** The number of the token that ends at each node; −1 if none does. */
  private readonly tokenAt = [-1];

  /** `numberOf` is called once for each new token. */
  constructor(private readonly numberOf: (token: string) => number) {}

  get size(): number {
    return this.edges.size;
  }

  read(text: string): number[] {
    const { length } = text;
    if (length >= MAX_LENGTH || encoder.encodeInto(text, BYTES).written !== length) {
      return tokenize(text).map((token) => this.readToken(token));
    }
    BYTES[length] = 0;
    const tokens: number[] = [];
    let node = 0;
    let chunk = 0;
    let start = 0;
    for (let i = 0; i <= length; i++) {
      const code = BYTES[i];
      const place = PLACES[code];
      if (place > 0 || (code === APOSTROPHE && chunk > 0 && PLACES[BYTES[i + 1]] > 0)) {
        if (chunk >= FULL) {
          node = this.follow(node, chunk);
          chunk = 0;
        }
        chunk = (chunk << 6) | (place || 1);
        continue;
      }
      if (chunk > 0) {
        node = this.follow(node, chunk);
        if (this.tokenAt[node] < 0) this.tokenAt[node] = this.numberOf(text.slice(start, i).toLowerCase());
        tokens.push(this.tokenAt[node]);
      }
      node = chunk = 0;
      start = i + 1;
    }
    return tokens;
  }

  private readToken(token: string): number {
    if (token.length < MAX_LENGTH && /^[ -~]+$/.test(token)) return this.read(token)[0];
    let node = 0;
    for (let i = 0; i < token.length; i++) node = this.follow(node, -token.charCodeAt(i));
    if (this.tokenAt[node] < 0) this.tokenAt[node] = this.numberOf(token);
    return this.tokenAt[node];
  }

  private follow(node: number, code: number): number {
    const next = this.edges.get(node, code);
    return next >= 0 ? next : this.edges.add(node, code, this.tokenAt.push(-1) - 1);
  }
}
