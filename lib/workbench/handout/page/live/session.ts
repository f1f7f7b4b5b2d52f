/** A lesson's runs: which cells to run, in which worker, and what comes of them. */
import { CLAIM_MIME, type Claim } from "../../../../core/host";
import type { Failure } from "../../../cell/report";
import type { Manifest } from "../../manifest";
import type { Output } from "../../../lesson/notebook";
import { setVeil } from "../dom";
import { type Runner, Stopped } from "../../worker/runner";
import type { Cell } from "./cell";
import type { Homework } from "./homework";
import { partsLoaded, startRunner, tools } from "./parts";
import type { Toolbar } from "./toolbar";

/** A cell as it stood when the run was asked for. */
export interface Step {
  cell: Cell;
  source: string;
  isKept: boolean;
  /** Its code and all above it. */
  basis: string;
}

export interface SessionHost {
  toolbar: Toolbar;
  /** The reader's own files. */
  files: Map<string, File>;
  homework?: Homework;
  beforeStart(): void;
  afterCell(): void;
  afterFailure(): void;
  /** The field that an error is about, if there is one. */
  blameField(error: Failure): { name: string; input: HTMLElement } | undefined;
  cannotStart(error: unknown): void;
}

const UNFINISHED: Output = { output_type: "stream", name: "stderr", text: "\n运行中断，以上输出不完整。\n" };

export class Session {
  private runner?: Runner;
  /** Runs that have been asked for, the first of them under way. Each ends with the cell that it is for. */
  private queue: Step[][] = [];
  /** The cells that have run in this worker. */
  private readonly ran = new Map<Cell, string>();
  private current?: { cell: Cell; hasBegun: boolean };

  constructor(
    private readonly manifest: Manifest,
    private readonly host: SessionHost,
  ) {}

  get isRunning(): boolean {
    return this.queue.length > 0;
  }

  /** Runs the last step, after those before it that have not run as they now stand. */
  request(steps: Step[]): void {
    if (this.queue.push(steps) === 1) void this.work(this.queue);
  }

  /** Ends the worker and whatever it is running. */
  end(): void {
    this.runner?.stop();
    this.runner = undefined;
    this.queue = [];
    this.ran.clear();
    const { cell, hasBegun } = this.current ?? {};
    this.current = undefined;
    if (!cell) return;
    if (hasBegun) cell.area.append({ ...UNFINISHED });
    this.leave(cell);
  }

  private async work(queue: Step[][]): Promise<void> {
    const { toolbar, homework } = this.host;
    toolbar.show("正在运行");
    toolbar.showShare(0);
    const done: Step[] = [];
    // An error in one exercise stops nothing else.
    let faulty: Cell | undefined;
    try {
      await partsLoaded;
      if (queue !== this.queue) return;
      this.host.beforeStart();
      const runner = (this.runner ??= startRunner(this.manifest));
      await runner.ready;
      for (; queue.length > 0; queue.shift()) {
        const [steps] = queue;
        const due = steps.filter(
          (step, i) => i === steps.length - 1 || this.ran.get(step.cell) !== step.basis,
        );
        for (const [i, step] of due.entries()) {
          if (queue !== this.queue) return;
          toolbar.show("正在运行", due.length > 1 ? `第 ${i + 1} 格，共 ${due.length} 格` : "");
          toolbar.showShare((i + 0.5) / due.length);
          if (homework?.holdBack(step.cell)) continue;
          if (await this.runStep(runner, step)) done.push(step);
          else if (homework?.isPartOfExercise(step.cell)) faulty ??= step.cell;
          else return this.fail(step.cell, i < due.length - 1);
        }
      }
      if (faulty) this.fail(faulty, false);
      else this.conclude(done);
    } catch (error) {
      if (error instanceof Stopped) return;
      this.end();
      this.host.cannotStart(error);
    }
  }

  /** Gives whether the cell ran to its end. */
  private async runStep(runner: Runner, { cell, source, isKept, basis }: Step): Promise<boolean> {
    // What ran below this cell saw the variables of another version of it.
    if (this.ran.get(cell) !== basis) {
      const isBelow = ({ element }: Cell) =>
        cell.element.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (source.trim()) for (const other of this.ran.keys()) if (isBelow(other)) this.ran.delete(other);
    }
    this.ran.delete(cell);
    const current = { cell, hasBegun: false };
    this.current = current;
    // The earlier outputs stay until there are new ones, so a stop need not cost the reader them.
    const begin = (): void => {
      if (current.hasBegun) return;
      current.hasBegun = true;
      cell.outputsFrom = basis;
      cell.area.restart();
    };
    cell.element.classList.add("running");
    setVeil(cell.element, { isLifted: true });
    const running = runner.run(
      { source, files: this.host.files },
      {
        output(output) {
          if (isKept && output.output_type !== "error") return;
          begin();
          cell.area.append(output);
        },
        progress: (progress) => this.host.toolbar.showProgress(progress),
      },
    );
    // The first time, this is done while the worker loads the library.
    const [{ failed, line }] = await Promise.all([running, Promise.resolve().then(tools)]);
    if (!isKept) begin();
    const { homework } = this.host;
    if (!failed || homework?.isPartOfExercise(cell)) this.ran.set(cell, basis);
    homework?.hasRun(cell, source, failed);
    cell.markLine(cell.source === source ? line : undefined);
    this.current = undefined;
    this.leave(cell);
    return !failed;
  }

  private leave(cell: Cell): void {
    cell.element.classList.remove("running");
    cell.area.settle();
    this.host.afterCell();
  }

  private fail(cell: Cell, isCutShort: boolean): void {
    this.queue = [];
    this.host.afterFailure();
    const failure = cell.area.outputs?.find((output) => output.output_type === "error");
    const field = failure && this.host.blameField(failure);
    if (field) return this.host.toolbar.show("出错", `参数 ${field.name} 填得不对。`, field.input);
    const error = cell.element.querySelector<HTMLElement>(".error");
    this.host.toolbar.show(
      "出错",
      isCutShort ? "有一格出了错，它后面的没有运行。" : "错误信息在这一格下面。",
      error,
    );
  }

  /** Says how the claims came out, since most of them are out of sight. */
  private conclude(done: Step[]): void {
    const cells = Array.from(new Set(done.filter(({ isKept }) => !isKept).map(({ cell }) => cell)));
    const { homework } = this.host;
    const claims = cells
      .filter((cell) => !homework?.isPartOfExercise(cell))
      .flatMap(({ area }) => area.outputs ?? [])
      .flatMap((output) => ("data" in output && (output.data[CLAIM_MIME] as Claim)) || []);
    const failed = claims.filter(({ holds }) => !holds).length;
    const verdict =
      failed > 0 ? `${claims.length} 条结论中有 ${failed} 条不成立。` : `${claims.length} 条结论都成立。`;
    const kept = done.filter(({ isKept }) => isKept).length;
    const detail =
      (claims.length > 0 ? verdict : "") +
      (kept > 0 ? `有 ${kept} 格保留了原来的输出。` : "") +
      (cells.some((cell) => homework?.isPartOfExercise(cell)) ? homework!.summary : "");
    const firstFailed = cells
      .map(({ element }) => element.querySelector<HTMLElement>(".evalbook-fails"))
      .find(Boolean);
    this.host.toolbar.show("运行完毕", detail, firstFailed);
  }
}
