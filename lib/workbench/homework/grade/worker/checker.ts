/** The scope of the checks. Only its `claim` and `checkAnswer` earn points, and no answer has a name for them. */
import type { Claim } from "../../../../core/host";
import { createHelpers } from "../../../cell/helpers";
import { Scope } from "../../../cell/scope";
import { HELPERS } from "../../../cell/script";

interface Library {
  claim: unknown;
  checkAnswer(...given: unknown[]): Promise<Claim>;
}

export class Checker {
  readonly scope: Scope;
  /** Checks that are under way, for a cell that does not await them. */
  private readonly pending: Promise<unknown>[] = [];
  /** For the library, its `claim` and its `checkAnswer`: what the checks get in their place. */
  private readonly counting = new Map<unknown, unknown>();

  constructor(load: (id: string) => unknown, record: (claim: Claim) => void) {
    const library = load("evalbook") as Library;
    const { checkAnswer } = library;
    const own = {
      claim(text: unknown, holds: unknown, { otherwise }: { otherwise?: unknown } = {}): void {
        const reason = holds !== true && otherwise ? String(otherwise) : undefined;
        record({ text: String(text), holds: holds === true, otherwise: reason });
      },
      checkAnswer: (...given: unknown[]): Promise<Claim> => {
        const judged = checkAnswer(...given).then((claim) => (record(claim), claim));
        this.pending.push(judged);
        return judged;
      },
    };
    this.counting
      .set(library, { __esModule: true, ...library, ...own })
      .set(library.claim, own.claim)
      .set(checkAnswer, own.checkAnswer);
    this.scope = new Scope({ [HELPERS]: createHelpers((id) => this.counting.get(load(id)) ?? load(id)) });
  }

  /** Takes the present values of some variables of the lesson's scope. */
  take(names: string[], from: Scope, { isTrusted }: { isTrusted: boolean }): void {
    for (const name of names.filter((one) => from.has(one))) {
      const value = from.get(name);
      this.scope.set(name, isTrusted ? this.counterpartOf(value) : value);
    }
  }

  async settle(): Promise<void> {
    await Promise.allSettled(this.pending.splice(0));
  }

  private counterpartOf(value: unknown): unknown {
    if (this.counting.has(value) && value !== undefined) return this.counting.get(value);
    // A lesson's own function that makes claims is made again here, where `claim` counts.
    const makesClaims = typeof value === "function" && /\b(claim|checkAnswer)\(/.test(String(value));
    return makesClaims ? this.scope.evaluate(`(${value})`) : value;
  }
}
