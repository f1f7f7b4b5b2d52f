import { types } from "node:util";

interface Tensor {
  kept: boolean;
  dispose(): void;
}

/** The little that we use of tfjs's engine, which it keeps in a global. */
interface Engine {
  trackTensor(tensor: Tensor, ...rest: unknown[]): void;
  disposeTensor(tensor: Tensor): void;
  state: { scopeStack: unknown[]; activeScope: unknown; gradientDepth: number; kernelDepth: number };
}

/** How many values the search for tensors in use may visit. If it runs out, nothing is released. */
const SEARCH_LIMIT = 20_000_000;

function* childrenOf(value: object): Iterable<unknown> {
  if (value instanceof Map || value instanceof Set) yield* value.values();
  for (const key of Reflect.ownKeys(value)) yield Object.getOwnPropertyDescriptor(value, key)?.value;
}

/** The tensors that the running cell has made and not disposed. */
export class Tensors {
  private engine?: Engine;
  private readonly fresh = new Set<Tensor>();
  private depth = 0;

  /** Call whenever tfjs may have been loaded. */
  watch(): void {
    const engine = (globalThis as { _tfengine?: Engine })._tfengine;
    if (!engine || engine === this.engine) return;
    this.engine = engine;
    const { trackTensor, disposeTensor } = engine;
    // A variable is tracked again at each assignment.
    const known = new WeakSet<Tensor>();
    engine.trackTensor = (tensor, ...rest) => {
      if (!known.has(tensor)) this.fresh.add(tensor);
      if ("trainable" in tensor) known.add(tensor);
      trackTensor.call(engine, tensor, ...rest);
    };
    engine.disposeTensor = (tensor) => {
      this.fresh.delete(tensor);
      disposeTensor.call(engine, tensor);
    };
  }

  startCell(): void {
    this.fresh.clear();
    this.depth = this.engine?.state.scopeStack.length ?? 0;
  }

  /** Disposes those that no variable leads to and that `tf.keep` did not mark. */
  release(variables: unknown[]): void {
    if (!this.engine) return;
    // Terminated code never left its tf.tidy.
    const { state } = this.engine;
    state.scopeStack.length = Math.min(this.depth, state.scopeStack.length);
    Object.assign(state, { activeScope: state.scopeStack.at(-1) ?? null, gradientDepth: 0, kernelDepth: 0 });

    const unused = new Set([...this.fresh].filter((tensor) => !tensor.kept));
    const found = new Set<object>([variables]);
    let visits = 0;
    for (const value of found) {
      unused.delete(value as Tensor);
      if (unused.size === 0 || visits > SEARCH_LIMIT) return;
      for (const child of Array.isArray(value) ? value : childrenOf(value)) {
        visits++;
        if (typeof child !== "object" || child === null || isPlainData(child)) continue;
        found.add(child);
      }
    }
    for (const tensor of unused) tensor.dispose();
  }
}

function isPlainData(value: object): boolean {
  if (types.isProxy(value) || ArrayBuffer.isView(value) || value === globalThis) return true;
  if (value === (globalThis as { _tfengine?: Engine })._tfengine) return true;
  return Array.isArray(value) && value.every((item) => typeof item !== "object");
}
