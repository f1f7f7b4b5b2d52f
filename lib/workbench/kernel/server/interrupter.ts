import { setTimeout as sleep } from "node:timers/promises";
import { BEFORE_TERMINATION, Flag, type ToRuntime } from "../channel";

const PATIENCE_MS = 250;

/** Sends commands to the main thread's inspector, which takes them even in the middle of a busy loop. */
async function inspectMainThread(...commands: [method: string, parameters?: object][]): Promise<void> {
  const { Session } = await import("node:inspector");
  const session = new Session();
  session.connectToMainThread();
  const answers = commands.map(
    ([method, parameters]) => new Promise((answered) => session.post(method, parameters, answered)),
  );
  await Promise.all(answers);
  session.disconnect();
}

/**
 * Stops the main thread. First it asks: the flag makes the cell's loops and the library's checkpoints throw,
 * so that `finally` blocks run. Code that checks nothing is terminated half a second later.
 */
export class Interrupter {
  /** Resolves when no interrupt is under way. */
  settled: Promise<void> = Promise.resolve();
  private onStopped?: () => void;

  constructor(
    private readonly flags: Int32Array,
    private readonly send: (message: ToRuntime) => void,
  ) {}

  interrupt(): void {
    if (this.onStopped) return;
    this.settled = new Promise((resolve) => (this.onStopped = resolve));
    Atomics.store(this.flags, Flag.interrupted, 1);
    Atomics.notify(this.flags, Flag.backlog);
    this.insist(this.onStopped).catch((error) => console.error(error));
  }

  /** The main thread has wound down. */
  stopped(): void {
    this.onStopped?.();
    this.onStopped = undefined;
  }

  private async insist(attempt: unknown): Promise<void> {
    const { flags } = this;
    const isStuck = () =>
      this.onStopped === attempt &&
      Atomics.load(flags, Flag.unanswered) &&
      !Atomics.load(flags, Flag.loading);
    while (this.onStopped === attempt) {
      if (Atomics.exchange(flags, Flag.unanswered, 1) === 0) this.send({ kind: "interrupt" });
      await sleep(PATIENCE_MS);
      if (!isStuck()) continue;
      // This returns once a long native operation has, after which the code may well stop by itself.
      await inspectMainThread(["Runtime.evaluate", { expression: "0" }]);
      await sleep(PATIENCE_MS);
      if (!isStuck()) continue;
      const expression = `globalThis[Symbol.for("${BEFORE_TERMINATION}")]()`;
      await inspectMainThread(["Runtime.evaluate", { expression }], ["Runtime.terminateExecution"]);
      // The termination may have hit the handling of our request itself.
      Atomics.store(flags, Flag.unanswered, 0);
    }
  }
}
