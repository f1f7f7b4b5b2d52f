import { INTERRUPTED } from "../../cell/report";
import { Flag } from "../channel";

export class Interrupted extends Error {
  override name = INTERRUPTED.name;
  constructor() {
    super(INTERRUPTED.message);
  }
}

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === "function";

/** All that the cells' code is waiting for, so that an interrupt can end it. */
export class Background {
  private readonly cancels = new Set<() => void>();
  /** The last value thrown or rejected in a cell's code, and where: not every one has a stack. */
  lastFailure?: { reason: unknown; place: string };

  constructor(private readonly flags: Int32Array) {}

  /** Clears every timer and rejects every `await`. */
  cancel(): void {
    for (const cancel of this.cancels) cancel();
    this.cancels.clear();
  }

  /** What the guards in a compiled cell call; see server/guards.ts. */
  readonly guards = {
    stop: (): never => {
      throw new Interrupted();
    },
    thrown: (reason: unknown, place: string): unknown => {
      if (!this.lastFailure || this.lastFailure.reason !== reason || typeof reason !== "object") {
        this.lastFailure = { reason, place };
      }
      return reason;
    },
    wait: (value: unknown, place: string): unknown => (isThenable(value) ? this.race(value, place) : value),
    chain: (value: unknown, place: string): unknown =>
      value instanceof Promise && value.constructor === Promise ? this.race(value, place) : value,
    each: (iterable: AsyncIterable<unknown>, place: string): unknown => {
      const iterator = iterable?.[Symbol.asyncIterator]?.() ?? fromSync(iterable);
      const next = () => this.race(iterator.next(), place);
      return { [Symbol.asyncIterator]: () => ({ next, return: iterator.return?.bind(iterator) }) };
    },
  };

  /** The timer functions that cells see in place of the global ones. */
  readonly timers = {
    ...this.track("Timeout", setTimeout, clearTimeout),
    ...this.track("Interval", setInterval, clearInterval),
    ...this.track("Immediate", setImmediate, clearImmediate),
  };

  private race(awaited: PromiseLike<unknown>, place: string): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const fail = (reason: unknown) => reject(this.guards.thrown(reason, place));
      const cancel = () => fail(new Interrupted());
      if (this.flags[Flag.interrupted]) cancel();
      this.cancels.add(cancel);
      // V8 traces async stacks through a promise only where `resolve` itself is its one handler.
      void Promise.resolve(awaited)
        .then(resolve, fail)
        .then(() => this.cancels.delete(cancel));
    });
  }

  private track<Timer>(kind: string, set: (callback: () => void) => Timer, clear: (timer: Timer) => void) {
    const cancelOf = new WeakMap<object, () => void>();
    const forget = (timer: Timer) => this.cancels.delete(cancelOf.get(timer as object)!);
    const start = (callback: unknown, ...rest: unknown[]) => {
      const run = (...given: unknown[]) => {
        if (kind !== "Interval") forget(timer);
        if (!this.flags[Flag.interrupted]) Reflect.apply(callback as () => void, timer, given);
      };
      const timer: Timer = Reflect.apply(set, undefined, [
        typeof callback === "function" ? run : callback,
        ...rest,
      ]);
      const cancel = () => clear(timer);
      cancelOf.set(timer as object, cancel);
      this.cancels.add(cancel);
      return timer;
    };
    // util.promisify finds its form of a timer function on the original.
    Object.setPrototypeOf(start, set);
    return { [`set${kind}`]: start, [`clear${kind}`]: (timer: Timer) => void (forget(timer), clear(timer)) };
  }
}

async function* fromSync(iterable: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  yield* iterable;
}
