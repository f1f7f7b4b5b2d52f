/** A lesson's runs: which cells to run, in which worker, and what comes of them. */
import { CLAIM_MIME, type Claim } from "../../../../core/host";
import type { Failure } from "../../../cell/report";
import type { ExerciseEntry, Manifest } from "../../manifest";
import { type Runner, Stopped } from "../../worker/runner";
import { PAGE_SECONDS, remark, runAttempt, UNFINISHED } from "./attempt";
import type { Cell } from "./cell";
import type { Attempt, Homework } from "./homework";
import { hasPartsFor, partsFor, startRunner, tools } from "./parts";
import type { Action, Toolbar } from "./toolbar";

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

interface Run {
  /** The last is the cell that it is for. */
  steps: Step[];
  /** The limit for a cell of an exercise. */
  seconds: number;
}

export class Session {
  private runner?: Runner;
  /** Runs that have been asked for, the first of them under way. */
  private queue: Run[] = [];
  /** The cells that have run in this worker. */
  private readonly ran = new Map<Cell, string>();
  private current?: { cell: Cell; hasBegun: boolean };
  /** The exercises that have run since the last end, and the one that is running. */
  private readonly attempted = new Map<ExerciseEntry, { basis: string; isEndless: boolean }>();
  private attempt?: Attempt;
  private stopper = new AbortController();

  constructor(
    private readonly manifest: Manifest,
    private readonly host: SessionHost,
  ) {}

  get isRunning(): boolean {
    return this.queue.length > 0;
  }

  /** Runs the last step, after those before it that have not run as they now stand. */
  request(steps: Step[], seconds = PAGE_SECONDS): void {
    if (this.queue.push({ steps, seconds }) === 1) void this.work(this.queue);
  }

  /** Ends the worker and whatever it is running. */
  end(): void {
    this.runner?.stop();
    this.runner = undefined;
    this.queue = [];
    this.ran.clear();
    this.attempted.clear();
    this.attempt = undefined;
    this.stopper.abort();
    this.stopper = new AbortController();
    const { cell, hasBegun } = this.current ?? {};
    this.current = undefined;
    if (!cell) return;
    if (hasBegun) cell.area.append(remark(UNFINISHED));
    this.leave(cell);
  }

  /** Ends the run, and points at the cell that it had come to. */
  stop(): void {
    const { attempt } = this;
    const cell = attempt?.answer ?? this.current?.cell;
    this.end();
    const detail = attempt ? `停在了${attempt.exercise.name}。` : "下次运行会从第一格重新算起。";
    this.host.toolbar.show("已停止", detail, cell?.element);
  }

  private async work(queue: Run[]): Promise<void> {
    const { toolbar, homework } = this.host;
    toolbar.show("正在运行", hasPartsFor(this.manifest, "run") ? "" : "还在等计算程序载入，之后会自动开始。");
    toolbar.showShare(0);
    toolbar.notify("endless");
    const done: Step[] = [];
    // An error in one exercise stops nothing else.
    let faulty: Cell | undefined;
    try {
      await partsFor(this.manifest, "run");
      if (queue !== this.queue) return;
      this.host.beforeStart();
      for (; queue.length > 0; queue.shift()) {
        const [{ steps, seconds }] = queue;
        const target = steps[steps.length - 1];
        // The exercises need nothing of the lesson's worker, and go first so that no cell can hold them up.
        for (const exercise of new Set(steps.flatMap(({ cell }) => homework?.afreshAt(cell) ?? []))) {
          // The reader may have taken an answer back since.
          const step = steps.find(({ cell }) => homework!.afreshAt(cell) === exercise);
          if (!step) continue;
          const attempt = homework!.plan(exercise);
          const isDue = homework!.afreshAt(target.cell) === exercise;
          if (!isDue && this.attempted.get(exercise)?.basis === attempt.basis) continue;
          const failed = await this.runAfresh(attempt, step, seconds);
          faulty ??= failed;
          done.push(...[attempt.answer, ...attempt.checks].map((cell) => ({ ...step, cell, isKept: false })));
        }

        const needed = [...steps];
        while (needed.length > 0 && homework?.afreshAt(needed[needed.length - 1].cell)) needed.pop();
        const due = needed.filter((step) => step === target || this.ran.get(step.cell) !== step.basis);
        for (const [i, step] of due.entries()) {
          if (queue !== this.queue) return;
          toolbar.show("正在运行", due.length > 1 ? `第 ${i + 1} 格，共 ${due.length} 格` : "");
          toolbar.showShare((i + 0.5) / due.length);
          const runner = (this.runner ??= startRunner(this.manifest));
          await runner.ready;
          if (homework?.afreshAt(step.cell)) await this.declare(runner, step);
          else if (homework?.isCheck(step.cell)) continue;
          else if (await this.runStep(runner, step)) done.push(step);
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

  /** Gives the cell that failed, if one did. */
  private async runAfresh(attempt: Attempt, step: Step, seconds: number): Promise<Cell | undefined> {
    const { toolbar, files, homework } = this.host;
    const { exercise, answer, checks, basis } = attempt;
    const { signal } = this.stopper;
    this.attempt = attempt;
    toolbar.show("正在运行", exercise.name);
    const verdict = await runAttempt(attempt, { manifest: this.manifest, toolbar, files, seconds, signal });
    this.attempt = undefined;
    this.attempted.set(exercise, { basis, isEndless: verdict.isEndless });
    homework!.hasChecked(attempt, verdict);
    if (verdict.cut === "time") {
      const text = `${exercise.name} 运行超时，可能有死循环。如果只是这台设备慢，可以多等一会儿；批改时仍有时限。`;
      const again: Action = ["不限时运行", () => this.request([step], Infinity)];
      toolbar.notify("endless", text, again, toolbar.dismissal("endless"));
    }
    return verdict.error || verdict.cut ? answer : checks.find((_, i) => verdict.checks[i].error);
  }

  /** Gives the cells below an exercise its answer's variables and its checks' imports. It shows nothing. */
  private async declare(runner: Runner, { cell, source, basis }: Step): Promise<void> {
    const { homework, files } = this.host;
    const exercise = homework!.afreshAt(cell)!;
    const fixed = tools()
      .statementsIn(source)
      .filter(({ isFixed }) => isFixed);
    const isWhole = !homework!.isCheck(cell) && !this.attempted.get(exercise)?.isEndless;
    this.forgetBelow(cell, source, basis);
    this.current = { cell, hasBegun: false };
    const code = isWhole ? source : fixed.map((statement) => statement.code).join("\n");
    await runner.run({ source: code, files }, { output() {}, progress() {} });
    this.current = undefined;
    this.ran.set(cell, basis);
  }

  /** What ran below a cell saw the variables of another version of it. */
  private forgetBelow(cell: Cell, source: string, basis: string): void {
    if (this.ran.get(cell) === basis || !source.trim()) return;
    const isBelow = ({ element }: Cell) =>
      cell.element.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
    for (const other of this.ran.keys()) if (isBelow(other)) this.ran.delete(other);
  }

  /** Gives whether the cell ran to its end. */
  private async runStep(runner: Runner, { cell, source, isKept, basis }: Step): Promise<boolean> {
    this.forgetBelow(cell, source, basis);
    this.ran.delete(cell);
    const current = { cell, hasBegun: false };
    this.current = current;
    // The earlier outputs stay until there are new ones, so a stop need not cost the reader them.
    const begin = (): void => {
      if (current.hasBegun) return;
      current.hasBegun = true;
      cell.outputsFrom = basis;
      cell.isUnfinished = true;
      cell.area.restart();
    };
    cell.element.classList.add("running");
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
    cell.isUnfinished = failed;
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
    const exercise = this.host.homework?.afreshAt(cell);
    if (exercise) {
      const place = cell.element.querySelector<HTMLElement>(".error") ?? cell.element;
      return this.host.toolbar.show("出错", `${exercise.name} 没有运行完。`, place);
    }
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
