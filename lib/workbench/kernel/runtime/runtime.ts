import { existsSync } from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { type Host, setHost } from "../../../core/host";
import { lastValueBundles } from "../../cell/last-value";
import type { Failure } from "../../cell/report";
import { Scope } from "../../cell/scope";
import { HELPERS } from "../../cell/script";
import { BEFORE_TERMINATION, Flag, type Job, progressUpdate, type ToServer } from "../channel";
import { DIST } from "../library";
import { Background, Interrupted } from "./background";
import { Modules } from "./modules";
import { captureOutput, type Publish } from "./output";
import { Tensors } from "./tensors";
import { Tracebacks } from "./traceback";

/** Time for interrupted code to run its `finally` blocks. */
const WIND_DOWN_MS = 30;

interface RunningCell {
  transaction?: ReturnType<Scope["begin"]>;
  /** Whether its code has run to the end. */
  completed?: boolean;
  failure?: Failure;
}

/** Runs cells on the main thread. */
export class Runtime {
  private readonly tensors = new Tensors();
  private readonly tracebacks = new Tracebacks();
  private readonly background: Background;
  private readonly modules: Modules;
  private readonly scope: Scope;
  private readonly host: Host;
  private readonly publish: Publish;
  private controller = new AbortController();
  private cell?: RunningCell;
  /** The wind-down that is under way. A newer one takes over from it. */
  private stopping?: object;

  constructor(
    private readonly flags: Int32Array,
    private readonly send: (message: ToServer) => void,
  ) {
    const publish = (this.publish = captureOutput(flags, send));
    this.background = new Background(flags);
    this.modules = new Modules(flags, publish, () => this.tensors.watch());
    this.scope = new Scope({
      [HELPERS]: { ...this.background.guards, ...this.modules.helpers },
      ...this.background.timers,
      require: this.modules.require,
    });

    const currentSignal = () => {
      // Synchronous code learns of an interrupt here, before the event loop can deliver it.
      if (flags[Flag.interrupted]) this.controller.abort(new Interrupted());
      return this.controller.signal;
    };
    this.host = {
      send: (data) => publish("display_data", { data, metadata: {} }),
      progress: (progress) => {
        const { type, content } = progressUpdate(progress ?? null);
        if (this.cell) publish(type, content);
      },
      get signal() {
        return currentSignal();
      },
    };
    setHost(this.host);

    Error.stackTraceLimit = 100;
    process.on("uncaughtException", (error) => this.onUncaught(error, "Nothing caught this error."));
    process.on("unhandledRejection", (reason) =>
      this.onUncaught(reason, "Nothing waited for the Promise that failed. Is an `await` missing?"),
    );
    Reflect.set(globalThis, Symbol.for(BEFORE_TERMINATION), () => this.beforeTermination());
  }

  /** Loads the package behind every table, while the server thread is starting and this one has nothing to do. */
  prepare(): void {
    const danfo = path.join(DIST, "vendor/danfo/index.js");
    // A working copy may not have been built yet.
    if (existsSync(danfo)) this.modules.require(danfo);
  }

  async run({ count, script, hasImports, modules }: Job): Promise<void> {
    if (this.flags[Flag.interrupted]) return this.send({ kind: "declined" });
    const cell: RunningCell = (this.cell = {});
    this.controller = new AbortController();
    this.background.lastFailure = undefined;
    this.tensors.startCell();
    try {
      cell.transaction = this.scope.begin(script.variables);
      this.tracebacks.add(script, count);
      for (const module of modules) this.tracebacks.add(module);
      if (hasImports) this.modules.refresh(modules);
      this.host.signal.throwIfAborted();
      const body = this.scope.evaluate(script.code) as (flags: Int32Array) => Promise<unknown[] | undefined>;
      const result = await body(this.flags);
      if (this.flags[Flag.interrupted] || this.cell !== cell) return;
      cell.completed = true;
      const bundles = lastValueBundles(result?.[0], this.host, inspect);
      for (const data of bundles.slice(0, -1)) this.host.send(data);
      const data = bundles.at(-1);
      if (data) this.publish("execute_result", { data, metadata: {}, execution_count: count });
    } catch (thrown) {
      cell.failure ??= this.describe(thrown);
    }
    // Node reports an unhandled rejection only once the microtasks have run.
    await nextTurn();
    if (this.cell === cell && !this.flags[Flag.interrupted]) this.finish();
  }

  /** The server's request, which it repeats until it hears that we have stopped. */
  interrupt(): void {
    Atomics.store(this.flags, Flag.unanswered, 0);
    if (this.flags[Flag.interrupted] && !this.stopping) void this.windDown();
  }

  private async windDown(): Promise<void> {
    const attempt = (this.stopping = {});
    this.controller.abort(new Interrupted());
    for (const pause of [0, WIND_DOWN_MS, 0]) {
      this.background.cancel();
      await sleep(pause);
    }
    if (this.stopping !== attempt) return;
    this.background.cancel();
    if (this.cell) {
      if (!this.cell.completed) this.cell.failure ??= this.describe(new Interrupted());
      this.finish(() => this.tensors.release(this.scope.values()));
    }
    this.stopping = undefined;
    Atomics.store(this.flags, Flag.interrupted, 0);
    this.send({ kind: "stopped" });
  }

  private finish(cleanUp?: () => void): void {
    const { transaction, completed, failure } = this.cell!;
    this.cell = undefined;
    const { unchanged = [], restored = [] } =
      (completed ? transaction?.commit() : transaction?.rollBack()) ?? {};
    if (restored.length > 0)
      failure?.traceback.push("", `Back at their earlier values: ${restored.join(", ")}.`);
    cleanUp?.();
    this.send({ kind: "done", outcome: { failure, unchanged } });
  }

  private describe(thrown: unknown): Failure {
    const last = this.background.lastFailure;
    const isSame =
      last?.reason === thrown || (last?.reason instanceof Interrupted && thrown instanceof Interrupted);
    return this.tracebacks.describe(thrown, isSame ? last?.place : undefined);
  }

  /** An error that nothing catches would end a program. Here it ends the cell and all in the background. */
  private onUncaught(thrown: unknown, explanation: string): void {
    if (thrown instanceof Interrupted || this.flags[Flag.interrupted]) return;
    const failure = this.describe(thrown);
    failure.traceback.splice(1, 0, explanation);
    if (this.cell) this.cell.failure ??= failure;
    else this.publish("error", failure);
    Atomics.store(this.flags, Flag.interrupted, 1);
    this.send({ kind: "halt" });
  }

  /** Called through the inspector, on top of the stack of the code that is about to be terminated. */
  private beforeTermination(): void {
    const interrupted = new Interrupted();
    if (this.cell) this.cell.failure ??= this.describe(interrupted);
    this.stopping = undefined;
    this.modules.distrust();
    // Node's handler for uncaught errors resets its record of open callbacks. Without that it aborts.
    Reflect.get(process, "_fatalException")(interrupted);
  }
}
