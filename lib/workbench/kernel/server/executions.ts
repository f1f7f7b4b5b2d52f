import { setTimeout as sleep } from "node:timers/promises";
import type { MimeBundle } from "../../../core/host";
import { build } from "../../build/build.mjs";
import { type Failure, INTERRUPTED, red } from "../../cell/report";
import { waitingBundle } from "../../lesson/marks";
import { rolesOf } from "../../lesson/roles";
import type { Message } from "../wire";
import type { Job, Outcome, Publication, ToRuntime, ToServer } from "../channel";
import { isProgressUpdate, progressUpdate } from "../channel";
import { COURSE } from "../library";
import { Answers } from "./answers";
import type { Compiler } from "./compiler";
import { Interrupter } from "./interrupter";
import { findMentions } from "./mentions";
import { Outbox } from "./outbox";
import { OutputCap } from "./output-cap";

/** Time for requests that were sent together with a failing one to arrive, so that they are aborted too. */
const STRAGGLERS_MS = 30;
/** Most cells end within this time, and their outputs should not wait for a later cell's types. */
const AHEAD_PAUSE_MS = 10;

interface Execution {
  request: Message;
  reply(content: object): void;
  aborted?: boolean;
  /** Whether the library's build has been brought up to date since it was asked for. */
  isBuilt?: boolean;
}

const plainFailure = (ename: string, evalue: string): Failure => ({
  ename,
  evalue,
  traceback: [`${red(ename)}: ${evalue}`],
});

const STOPPED = plainFailure(INTERRUPTED.name, INTERRUPTED.message);

const notCompiled = (error: Error): Outcome => ({
  failure: plainFailure("KernelError", `The cell could not be compiled: ${error.message}`),
});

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
  /** While set, the code that runs is to show nothing, and its last value is kept here. */
  private unseen?: { value?: MimeBundle };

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
    else if (message.kind === "publish") this.pass(message, message.cost);
  }

  private pass({ type, content }: Publication, cost: number): void {
    const { cap, outbox, unseen } = this;
    if (unseen) {
      if (type === "execute_result") unseen.value = (content as { data: MimeBundle }).data;
      return outbox.release(cost);
    }
    this.hasBar ||= isProgressUpdate({ type, content });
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
    const { code, silent, store_history = true, stop_on_error = true } = execution.request.content;
    const execution_count = store_history && !silent ? ++this.count : this.count;
    const source = String(code ?? "");
    const { failure } = await (silent ? this.runUnseen(source, execution) : this.runCell(source, execution));
    if (!failure) {
      return { status: "ok", execution_count, user_expressions: await this.evaluate(execution), payload: [] };
    }

    // A client's silent request is no reason to drop the cells that the user has queued.
    if (stop_on_error && !silent) {
      await sleep(STRAGGLERS_MS);
      for (const waiting of this.queue) waiting.aborted = true;
    }
    return { status: "error", execution_count, ...failure };
  }

  /** Runs code, and publishes it with all that it shows. */
  private async runCell(code: string, execution: Execution): Promise<Outcome> {
    const { request } = execution;
    await this.interrupter.settled;
    await this.outbox.drain();
    this.outbox.startCell();
    this.cap = new OutputCap();
    this.parent = request;
    this.publish("execute_input", { code, execution_count: this.count }, request);

    const why = this.answers.holdBack(request);
    if (why) this.outbox.add("display_data", { data: waitingBundle(why), metadata: {} });
    const { failure }: Outcome = why ? {} : await this.run(code, execution).catch(notCompiled);
    this.answers.hasRun(request, failure !== undefined);
    const isRunaway = failure?.ename === INTERRUPTED.name && this.cap.isTooMuchIfStopped;
    if (isRunaway && !this.cap.isFull) this.outbox.replace(this.cap.replacement());
    await this.outbox.drain();
    this.outbox.startCell();
    const { type, content } = progressUpdate(null);
    if (this.hasBar) this.publish(type, content, request);
    this.hasBar = false;
    if (failure) this.publish("error", failure, request);
    return { failure };
  }

  /** Runs code, publishes nothing, and gives its last value. */
  private async runUnseen(code: string, execution: Execution): Promise<Outcome & { value?: MimeBundle }> {
    await this.interrupter.settled;
    this.unseen = {};
    const { failure } = await this.run(code, execution).catch(notCompiled);
    const { value } = this.unseen;
    this.unseen = undefined;
    return { failure, value };
  }

  /** The values of the request's `user_expressions`. One that fails spoils no other. */
  private async evaluate(execution: Execution): Promise<object> {
    const results = [];
    for (const [name, code] of Object.entries(execution.request.content.user_expressions ?? {})) {
      const { failure, value } = await this.runUnseen(`(${code}\n)`, execution);
      const data = value ?? { "text/plain": "undefined" };
      results.push([name, failure ? { status: "error", ...failure } : { status: "ok", data, metadata: {} }]);
    }
    return Object.fromEntries(results);
  }

  private async run(source: string, execution: Execution): Promise<Outcome> {
    const warn = (text?: string) =>
      text && this.pass({ type: "stream", content: { name: "stderr", text } }, 0);
    if (!execution.isBuilt && findMentions(source).importsLibrary) {
      for (const asked of this.queue) asked.isBuilt = true;
      const building = buildLibrary();
      while (!execution.aborted && (await Promise.race([building, sleep(100)])) === undefined);
      if (!execution.aborted) warn(await building);
    }
    if (execution.aborted) return { failure: STOPPED };

    const { tags } = rolesOf(execution.request.metadata ?? {});
    const compiled = this.compiler.compile(source, this.count, tags.has("parameters"));
    if ("failure" in compiled) return compiled;
    compiled.warnings.forEach(warn);
    const running = this.hand(compiled.job, execution);
    // Whatever goes wrong there goes wrong again, and is reported, in the cell's own turn.
    this.checkAhead(running).catch(() => {});
    const outcome = await running;
    if (!outcome) return { failure: STOPPED };
    compiled.commit(outcome);
    return outcome;
  }

  /** Checks the waiting cells' types while one runs. Between two of them, outputs and interrupts get through. */
  private async checkAhead(running: Promise<unknown>): Promise<void> {
    const isRunning = () => Promise.race([running.then(() => false), sleep(AHEAD_PAUSE_MS, true)]);
    const waiting = () => this.queue.slice(1).filter(({ aborted }) => !aborted);
    while (await isRunning()) {
      if (!this.compiler.checkAhead(waiting().map(({ request }) => String(request.content.code)))) return;
    }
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
