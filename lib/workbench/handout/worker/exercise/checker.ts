/** The scope of the checks. Only its `claim` and `checkAnswer` earn points, and no answer has a name for them. */
import type { Claim } from "../../../../core/host";
import type { Scope } from "../../../cell/scope";
import type { Runtime } from "../runtime";

interface Library {
  claim(...given: unknown[]): void;
  checkAnswer(...given: unknown[]): Promise<Claim>;
}

export class Checker {
  readonly scope: Scope;
  /** Checks that are under way, for a cell that does not await them. */
  private readonly pending: Promise<unknown>[] = [];
  /** For the library, its `claim` and its `checkAnswer`: what the checks get in their place. */
  private readonly counting = new Map<unknown, unknown>();

  constructor(runtime: Runtime, record: (claim: Claim) => void) {
    const { load } = runtime.modules;
    // A statement of the lesson's may import from it after an answer has run.
    const library = Object.freeze(load("evalbook") as Library);
    const { claim, checkAnswer } = library;
    const own = {
      claim(text: unknown, holds: unknown, options: { otherwise?: unknown } = {}): void {
        const reason = holds !== true && options.otherwise ? String(options.otherwise) : undefined;
        record({ text: String(text), holds: holds === true, otherwise: reason });
        claim(text, holds, options);
      },
      checkAnswer: (...given: unknown[]): Promise<Claim> => {
        const judged = checkAnswer(...given).then((claim) => (record(claim), claim));
        this.pending.push(judged);
        return judged;
      },
    };
    this.counting
      .set(library, { __esModule: true, ...library, ...own })
      .set(claim, own.claim)
      .set(checkAnswer, own.checkAnswer);
    this.scope = runtime.newScope((id) => this.counting.get(load(id)) ?? load(id));
  }

  async settle(): Promise<void> {
    await Promise.allSettled(this.pending.splice(0));
  }

  /** What the checks get for a value of the lesson's own. */
  counterpartOf(value: unknown): unknown {
    if (this.counting.has(value) && value !== undefined) return this.counting.get(value);
    // A lesson's own function that makes claims is made again here, where `claim` counts.
    const makesClaims = typeof value === "function" && /\b(claim|checkAnswer)\(/.test(String(value));
    return makesClaims ? this.scope.evaluate(`(${value})`) : value;
  }
}
