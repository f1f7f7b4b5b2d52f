import { inspect } from "node-inspect-extracted";
import { type Host, setHost } from "../../../core/host";
import { createHelpers } from "../../cell/helpers";
import { lastValueBundles } from "../../cell/last-value";
import { Scope } from "../../cell/scope";
import { HELPERS, type Script } from "../../cell/script";
import { compile } from "./compile";
import { type Circumstances, describeFailure, hintOn, SCRIPT_PREFIX } from "./failure";
import { Modules } from "./modules";
import { captureConsole, Outlet } from "./output";
import type { FromWorker, Job, Outcome, Setup } from "./protocol";

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Runs cells in a worker. */
export class Runtime {
  private readonly outlet = new Outlet((output) => this.post({ kind: "output", output }));
  private readonly scripts = new Map<string, Script>();
  readonly modules: Modules;
  /** A cell notes the line of each statement here as it comes to it. */
  private line?: number;
  readonly scope: Scope;
  private readonly host: Host & { signal: AbortSignal };
  private runs = 0;
  private cell = { name: "", source: "" };
  /** Fails the running cell. */
  private fail?: (thrown: unknown) => void;

  constructor(
    setup: Setup,
    private readonly post: (message: FromWorker) => void,
  ) {
    this.host = {
      send: (data) => this.outlet.display({ output_type: "display_data", data, metadata: {} }),
      progress: (progress) => this.fail && post({ kind: "progress", progress }),
      signal: new AbortController().signal,
      hintOn: (thrown) => hintOn(thrown, this.circumstances),
    };
    setHost(this.host);
    captureConsole(this.outlet);
    this.modules = new Modules(setup);
    this.scope = this.newScope();
    Object.assign(Error, { stackTraceLimit: 100 });
    addEventListener("error", (event) => this.onUncaught(event, event.error ?? event.message));
    addEventListener("unhandledrejection", (event) => this.onUncaught(event, event.reason));
  }

  /** Its cells import by `load`. */
  newScope(load = this.modules.load): Scope {
    const helpers = Object.defineProperty(createHelpers(load), "line", { set: (line) => (this.line = line) });
    return new Scope({ [HELPERS]: helpers });
  }

  async run({ source, part = source, files }: Job, scope = this.scope): Promise<Outcome> {
    const { name } = (this.cell = { name: SCRIPT_PREFIX + ++this.runs, source });
    for (const [path, file] of files) this.modules.files.set(path, file);
    const controller = new AbortController();
    this.host.signal = controller.signal;
    this.line = undefined;
    this.outlet.startCell();
    const uncaught = new Promise<never>((_, reject) => (this.fail = reject));
    let transaction: ReturnType<Scope["begin"]> | undefined;
    try {
      const script = { ...compile(part, name), source };
      this.scripts.set(name, script);
      transaction = scope.begin(script.variables);
      const body = scope.evaluate(script.code) as () => Promise<unknown[] | undefined>;
      this.show((await Promise.race([body(), uncaught]))?.[0]);
      transaction.commit();
      transaction = undefined;
      // A browser reports an unhandled rejection in a task of its own.
      await Promise.race([nextTask().then(nextTask), uncaught]);
      return { failed: false };
    } catch (thrown) {
      controller.abort(thrown);
      return { failed: true, line: this.report(thrown, transaction?.rollBack().restored) };
    } finally {
      this.fail = undefined;
    }
  }

  private show(value: unknown): void {
    const bundles = lastValueBundles(value, this.host, inspect);
    for (const data of bundles.slice(0, -1)) this.host.send(data);
    const data = bundles.at(-1);
    if (data)
      this.outlet.display({ output_type: "execute_result", data, metadata: {}, execution_count: null });
  }

  private get circumstances(): Circumstances {
    return {
      ...this.cell,
      line: this.line,
      scripts: this.scripts,
      libraryNames: this.modules.libraryNames(),
    };
  }

  /** Shows an error, even after too much output, and gives its line. */
  private report(thrown: unknown, restored: string[] = []): number | undefined {
    const { line, ...failure } = describeFailure(thrown, this.circumstances);
    if (restored.length > 0) failure.traceback.push("", `${restored.join("、")} 仍是这次运行之前的值。`);
    this.post({ kind: "output", output: { output_type: "error", ...failure } });
    return line;
  }

  private onUncaught(event: Event, thrown: unknown): void {
    event.preventDefault();
    this.line = undefined;
    if (this.fail) this.fail(thrown);
    // An interval may throw for ever, so this goes by the cell's allowance.
    else console.error(String(thrown));
  }
}
