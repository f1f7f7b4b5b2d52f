import { PairTable } from "./pair-table";
import { tokenize } from "./tokenize";

const APOSTROPHE = 39;

/** Each ASCII letter or digit in lower case; 0 for anything else. */
const FOLDED = Uint8Array.from({ length: 128 }, (_, code) =>
  /[a-z0-9]/i.test(String.fromCharCode(code)) ? code | 32 : 0,
);

/**
 * `tokenize`, tuned: it gives each token's number in place of its text. Tokens are found by walking a tree of
 * their characters, so ASCII text is read without making a single string.
 */
export class TokenReader {
  /** From a node and a character to the next node. The root is node 0. */
  private readonly edges = new PairTable();
  /** The number of the token that ends at each node; −1 if none does. */
  private readonly tokenAt = [-1];

  /** `numberOf` is called once for each new token. */
  constructor(private readonly numberOf: (token: string) => number) {}

  get size(): number {
    return this.edges.size;
  }

  read(text: string): number[] {
    const tokens: number[] = [];
    let node = 0;
    let start = 0;
    for (let i = 0; i <= text.length; i++) {
      const code = i < text.length ? text.charCodeAt(i) : 0;
      if (code > 127) return tokenize(text).map((token) => this.readToken(token));
      const inside = code === APOSTROPHE && node > 0 && FOLDED[text.charCodeAt(i + 1) & 127] > 0;
      if (FOLDED[code] > 0 || inside) {
        node = this.follow(node, inside ? code : FOLDED[code]);
        continue;
      }
      if (node > 0) {
        if (this.tokenAt[node] < 0) this.tokenAt[node] = this.numberOf(text.slice(start, i).toLowerCase());
        tokens.push(this.tokenAt[node]);
      }
      node = 0;
      start = i + 1;
    }
    return tokens;
  }

  private readToken(token: string): number {
    let node = 0;
    for (let i = 0; i < token.length; i++) node = this.follow(node, token.charCodeAt(i));
    if (this.tokenAt[node] < 0) this.tokenAt[node] = this.numberOf(token);
    return this.tokenAt[node];
  }

  private follow(node: number, code: number): number {
    const next = this.edges.get(node, code);
    return next >= 0 ? next : this.edges.add(node, code, this.tokenAt.push(-1) - 1);
  }
}
