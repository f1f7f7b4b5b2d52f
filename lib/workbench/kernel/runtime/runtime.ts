import { createRequire } from "node:module";
import path from "node:path";
import { inspect } from "node:util";
import { type Host, PROGRESS_MESSAGE, setHost } from "../../../core/host";
import { DIST, FLAGS, HELPERS, type Job, type ToServer } from "../channel";
import { Scope } from "./scope";

export class Runtime {
  private readonly scope: Scope;
  private readonly host: Host & { signal: AbortSignal };

  constructor(
    flags: Int32Array,
    private readonly send: (message: ToServer) => void,
  ) {
    const requireHere = createRequire(path.resolve("cell.js"));
    const load = (id: string) => requireHere(id === "evalbook" ? DIST : id);
    const same = (value: unknown) => value;
    const named = (fn: object, value: string) => Object.defineProperty(fn, "name", { value });
    const helpers = { load, import: async (id: string) => load(id), wait: same, each: same, named };
    this.scope = new Scope({ [HELPERS]: helpers, [FLAGS]: flags, require: load });
    this.host = {
      send: (data) => this.publish("display_data", { data, metadata: {} }),
      progress: (progress) => this.publish(PROGRESS_MESSAGE, { progress: progress ?? null }),
      signal: new AbortController().signal,
    };
    setHost(this.host);
    for (const name of ["stdout", "stderr"] as const) {
      process[name].write = (text) => (this.publish("stream", { name, text: String(text) }), true);
    }
  }

  private publish(type: string, content: object): void {
    this.send({ kind: "publish", type, content: JSON.parse(JSON.stringify(content)), cost: 0 });
  }

  interrupt(): void {}

  async run({ script, count }: Job): Promise<void> {
    try {
      this.host.signal = new AbortController().signal;
      this.scope.declare(script.names);
      const cell = this.scope.evaluate(`${script.code}\n//# sourceURL=cell-${count}`);
      const [value] = (await (cell as () => Promise<unknown[] | undefined>)()) ?? [];
      const bundles =
        value === undefined ? [] : (this.host.presenter?.(value) ?? [{ "text/plain": inspect(value) }]);
      bundles.forEach((data, i) => {
        if (i < bundles.length - 1) this.host.send(data);
        else this.publish("execute_result", { data, metadata: {}, execution_count: count });
      });
      this.send({ kind: "done", outcome: {} });
    } catch (thrown) {
      const { name = "Error", message = inspect(thrown), stack = message } = Object(thrown) as Partial<Error>;
      this.send({
        kind: "done",
        outcome: { failure: { ename: name, evalue: message, traceback: stack.split("\n") } },
      });
    }
  }
}
