import { setTimeout as sleep } from "node:timers/promises";
import { PROGRESS_MESSAGE } from "../../../core/host";
import { build } from "../../build/build.mjs";
import { type Failure, INTERRUPTED, red } from "../../cell/report";
import { waitingBundle } from "../../homework/marks";
import type { Message } from "../../notebook/wire";
import type { Job, Outcome, Publication, ToRuntime, ToServer } from "../channel";
import { COURSE } from "../library";
import { Answers } from "./answers";
import type { Compiler } from "./compiler";
import { Interrupter } from "./interrupter";
import { findMentions } from "./mentions";
import { Outbox } from "./outbox";
import { OutputCap } from "./output-cap";

/** Time for requests that were sent together with a failing one to arrive, so that they are aborted too. */
const STRAGGLERS_MS = 30;

interface Execution {
  request: Message;
  reply(content: object): void;
  aborted?: boolean;
}

const plainFailure = (ename: string, evalue: string): Failure => ({
  ename,
  evalue,
  traceback: [`${red(ename)}: ${evalue}`],
});

const STOPPED = plainFailure(INTERRUPTED.name, INTERRUPTED.message);

/** Brings the library's build up to date. Gives a warning, or "" if all is well. */
async function buildLibrary(): Promise<string> {
  const { errors } = await build(COURSE, { quiet: true }).catch((error: Error) => ({
    errors: error.message,
  }));
  return errors ? `Warning: lib/ does not compile, so this is its last good build.\n${errors}\n` : "";
}

/** Runs execute requests one after another. */
export class Executions {
  private readonly queue: Execution[] = [];
  private readonly outbox: Outbox;
  private readonly interrupter: Interrupter;
  private readonly answers = new Answers();
  private count = 0;
  private onDone?: (outcome?: Outcome) => void;
  private hasBar = false;
  private cap = new OutputCap();
  /** As in the Python kernel, late output goes to the cell that ran last. */
  private parent?: Message;

  constructor(
    private readonly compiler: Compiler,
    flags: Int32Array,
    private readonly send: (message: ToRuntime) => void,
    private readonly publish: (type: string, content: object, parent?: Message) => void,
  ) {
    const isUnderJupyterServer = process.env.JPY_SESSION_NAME !== undefined;
    this.outbox = new Outbox(
      (type, content) => publish(type, content, this.parent),
      flags,
      isUnderJupyterServer,
    );
    this.interrupter = new Interrupter(flags, send);
  }

  get running(): Message | undefined {
    return this.queue[0]?.request;
  }

  add(execution: Execution): void {
    if (this.queue.push(execution) === 1) void this.work();
  }

  interrupt(): void {
    for (const execution of this.queue) execution.aborted = true;
    this.interrupter.interrupt();
    if (this.running) this.outbox.hurry();
  }

  receive(message: ToServer): void {
    if (message.kind === "done") this.onDone?.(message.outcome);
    else if (message.kind === "declined") this.onDone?.();
    else if (message.kind === "stopped") this.interrupter.stopped();
    else if (message.kind === "signal") this.interrupt();
    else if (message.kind === "halt") this.interrupter.interrupt();
    else if (message.kind === "publish") {
      this.hasBar ||= message.type === PROGRESS_MESSAGE;
      this.pass(message, message.cost);
    }
  }

  private pass({ type, content }: Publication, cost: number): void {
    const { cap, outbox } = this;
    if (!OutputCap.covers(type)) return outbox.add(type, content, cost);
    if (cap.isFull) return outbox.release(cost);
    cap.count({ type, content }, cost);
    outbox.add(type, content, cost);
    if (cap.isFull) outbox.replace(cap.replacement());
  }

  private async work(): Promise<void> {
    for (; this.queue.length > 0; this.queue.shift()) {
      const execution = this.queue[0];
      this.publish("status", { execution_state: "busy" }, execution.request);
      execution.reply(execution.aborted ? { status: "aborted" } : await this.execute(execution));
      this.publish("status", { execution_state: "idle" }, execution.request);
    }
  }

  private async execute(execution: Execution): Promise<object> {
    const { request } = execution;
    const { code, silent, store_history = true, stop_on_error = true } = request.content;
    await this.interrupter.settled;
    await this.outbox.drain();
    this.outbox.startCell();
    this.cap = new OutputCap();
    this.parent = request;
    const execution_count = store_history && !silent ? ++this.count : this.count;
    if (!silent) this.publish("execute_input", { code, execution_count }, request);

    const { failure } = await this.run(String(code ?? ""), execution).catch((error: Error) => ({
      failure: plainFailure("KernelError", `The cell could not be compiled: ${error.message}`),
    }));
    this.answers.hasRun(request, failure !== undefined);
    const isRunaway = failure?.ename === INTERRUPTED.name && this.cap.isTooMuchIfStopped;
    if (isRunaway && !this.cap.isFull) this.outbox.replace(this.cap.replacement());
    await this.outbox.drain();
    this.outbox.startCell();
    if (this.hasBar) this.publish(PROGRESS_MESSAGE, { progress: null }, request);
    this.hasBar = false;
    if (!failure) return { status: "ok", execution_count, user_expressions: {}, payload: [] };

    this.publish("error", failure, request);
    if (stop_on_error) {
      await sleep(STRAGGLERS_MS);
      for (const waiting of this.queue) waiting.aborted = true;
    }
    return { status: "error", execution_count, ...failure };
  }

  private async run(source: string, execution: Execution): Promise<Outcome> {
    const why = this.answers.holdBack(execution.request);
    if (why) return (this.outbox.add("display_data", { data: waitingBundle(why), metadata: {} }), {});
    const warn = (text?: string) => text && this.outbox.add("stream", { name: "stderr", text });
    if (findMentions(source).importsLibrary) {
      const building = buildLibrary();
      while (!execution.aborted && (await Promise.race([building, sleep(100)])) === undefined);
      if (!execution.aborted) warn(await building);
    }
    if (execution.aborted) return { failure: STOPPED };

    const compiled = this.compiler.compile(source, this.count);
    if ("failure" in compiled) return compiled;
    compiled.warnings.forEach(warn);
    const outcome = await this.hand(compiled.job, execution);
    if (!outcome) return { failure: STOPPED };
    compiled.commit(outcome);
    return outcome;
  }

  /** An earlier cell's uncaught error stops all that is running. A job that it overtakes is sent again. */
  private async hand(job: Job, execution: Execution): Promise<Outcome | undefined> {
    while (!execution.aborted) {
      this.send({ kind: "run", job });
      const outcome = await new Promise<Outcome | undefined>((resolve) => (this.onDone = resolve));
      if (outcome) return outcome;
      await this.interrupter.settled;
    }
    return undefined;
  }
}
