import { Flag, type Publication } from "../channel";

const BATCH_MS = 40;
const BATCH_LENGTH = 100_000;

// Jupyter's server drops output beyond 3,000 messages or 3 MB of text in three seconds. Counting each
// message as 1,000 bytes, a burst and three seconds at the steady rate stay below both.
const MESSAGE_COST = 1000;
const BURST = 1_500_000;
const RATE_PER_MS = 400;

const DROPPED = "\n… The output still on its way when the cell was stopped is left out.\n";

interface Stream {
  name: string;
  text: string;
}

interface Entry extends Publication {
  /** What the main thread added to the backlog for it. */
  cost: number;
}

/** Publishes output in order, joining small writes and, under a Jupyter server, keeping below its rate limit. */
export class Outbox {
  private queue: Entry[] = [];
  private timer?: NodeJS.Timeout;
  private allowance = BURST;
  private refilled = performance.now();
  private onEmpty = () => {};
  /** While set, what cannot be published at once is dropped, so that a stop does not wait for it. */
  private hurried = false;

  constructor(
    private readonly publish: (type: string, content: object) => void,
    private readonly flags: Int32Array,
    private readonly isRateLimited: boolean,
  ) {}

  /** The limit starts afresh with each cell. */
  startCell(): void {
    this.allowance = BURST;
    this.hurried = false;
  }

  add(type: string, content: object, cost = 0): void {
    const last = this.queue.at(-1);
    const [before, next] = [last?.content, content] as Stream[];
    if (
      type === "stream" &&
      last?.type === type &&
      before.name === next.name &&
      before.text.length < BATCH_LENGTH
    ) {
      before.text += next.text;
      last.cost += cost;
    } else {
      this.queue.push({ type, content, cost });
    }
    if (type === "stream" && (this.queue.at(-1)?.cost ?? 0) < BATCH_LENGTH) this.schedule();
    else this.pump();
  }

  /** Publishes these at once, in place of all that is waiting. */
  replace(publications: Publication[]): void {
    for (const { cost } of this.queue.splice(0)) this.release(cost);
    for (const { type, content } of publications) this.publish(type, content);
    this.pump();
  }

  /** Takes a message that will never be published off the main thread's backlog. */
  release(cost: number): void {
    Atomics.sub(this.flags, Flag.backlog, cost);
    Atomics.notify(this.flags, Flag.backlog);
  }

  hurry(): void {
    this.hurried = true;
    this.pump();
  }

  /** Resolves when all is published. */
  drain(): Promise<void> {
    return new Promise((resolve) => {
      this.onEmpty = resolve;
      this.pump();
    });
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.pump();
    }, BATCH_MS);
  }

  private pump(): void {
    const now = performance.now();
    this.allowance = Math.min(BURST, this.allowance + (now - this.refilled) * RATE_PER_MS);
    this.refilled = now;

    let taken = 0;
    for (const { type, content, cost } of this.queue) {
      const size = MESSAGE_COST + (type === "stream" ? Buffer.byteLength(JSON.stringify(content)) : 0);
      if (!this.isRateLimited || size <= this.allowance) {
        this.allowance -= size;
        this.publish(type, content);
      } else if (this.hurried) {
        if (this.allowance !== -Infinity) this.publish("stream", { name: "stderr", text: DROPPED });
        this.allowance = -Infinity;
      } else {
        break;
      }
      taken++;
      Atomics.sub(this.flags, Flag.backlog, cost);
    }
    if (taken > 0) this.queue = this.queue.slice(taken);
    Atomics.notify(this.flags, Flag.backlog);
    if (this.queue.length > 0) this.schedule();
    else this.onEmpty();
  }
}
