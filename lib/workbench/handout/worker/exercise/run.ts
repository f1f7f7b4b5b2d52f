/** Runs an exercise afresh, for a student's page and for the marker's. It keeps the time, since a busy worker cannot. */
import type { FromWorker, Job, Setup } from "../protocol";
import { type Listener, Stopped } from "../runner";
import { tick } from "./clock";
import type { Step, StepResult, Trial, TrialResult } from "./protocol";

/** For loading the library, and for the instructor's own code. */
const LESSON_SECONDS = 120;
const MOST_LEFT_OUT = 3;

export interface TrialOptions {
  /** That of the bundle of ../main.ts. */
  url: string;
  setup: Setup;
  files?: Job["files"];
  /** The limit for a step that runs the student's code. */
  seconds: number;
  cpuSeconds?(): Promise<number>;
  /** Ends the run, which rejects with `Stopped`. */
  signal?: AbortSignal;
  /** Hears that a step begins, and gives what hears its outputs. */
  onStep?(step: Step): Listener | undefined;
}

function runOnce(trial: Trial, options: TrialOptions): Promise<TrialResult> {
  const { url, setup, files = [], seconds, cpuSeconds, signal, onStep } = options;
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw new Stopped();
    const worker = new Worker(url);
    const { port1, port2 } = new MessageChannel();
    const steps: StepResult[] = [];
    let listener: Listener | undefined;
    let [left, isOver] = [LESSON_SECONDS, false];
    function end(settle: () => void): void {
      isOver = true;
      port1.close();
      worker.terminate();
      settle();
    }
    async function keepTime(): Promise<void> {
      while (!isOver && left > 0) {
        const begun = steps.length;
        const had = await tick(cpuSeconds);
        if (steps.length === begun) left -= had;
      }
      end(() => resolve({ steps, cut: steps.length > 0 ? "time" : "crash" }));
    }
    port1.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      const current = steps[steps.length - 1];
      if (data.kind === "step") {
        const step = trial.steps[steps.length];
        left = step.isInstructors ? Math.max(seconds, LESSON_SECONDS) : seconds;
        steps.push({ claims: [] });
        listener = onStep?.(step);
      } else if (data.kind === "claim") current.claims.push(data.claim);
      else if (data.kind === "idle") left -= cpuSeconds ? data.seconds : 0;
      else if (data.kind === "progress") listener?.progress(data.progress);
      else if (data.kind === "done") current.line = data.outcome.line;
      else if (data.kind === "end") end(() => resolve({ steps, cut: data.cut }));
      else if (data.kind === "output") {
        if (data.output.output_type === "error") current.error ??= data.output;
        listener?.output(data.output);
      }
    };
    worker.onerror = () => end(() => resolve({ steps, cut: "crash" }));
    signal?.addEventListener("abort", () => end(() => reject(new Stopped())));
    worker.postMessage({ ...setup, exercise: { trial, files } }, [port2]);
    keepTime().catch((error) => end(() => reject(error)));
  });
}

/** Another cell's statement costs nothing by failing. One that does not end is left out, and the rest run again. */
export async function runTrial(trial: Trial, options: TrialOptions): Promise<TrialResult> {
  const leftOut: number[] = [];
  for (;;) {
    const steps = trial.steps.map((step, i) => (leftOut.includes(i) ? { ...step, part: "" } : step));
    const result = await runOnce({ ...trial, steps }, options);
    const last = result.steps.length - 1;
    if (result.cut === "time" && steps[last].part && leftOut.length < MOST_LEFT_OUT) leftOut.push(last);
    else {
      result.steps.forEach((step, i) => leftOut.includes(i) && (step.isLeftOut = true));
      return result;
    }
  }
}
