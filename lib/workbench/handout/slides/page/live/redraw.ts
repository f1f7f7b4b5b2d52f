/** Runs what one slide needs. Each run has a new worker, so nothing is left of the last; the next one waits ready. */
import type { Progress } from "../../../../../core/host";
import type { Failure } from "../../../../cell/report";
import { appendOutput, type Output } from "../../../../lesson/notebook";
import type { Manifest } from "../../../manifest";
import { startRunner } from "../../../page/live/parts";
import type { Runner } from "../../../worker/runner";

const DEAF = { output() {}, progress() {} };

export class Redrawer {
  private spare?: { runner: Runner; ready: Promise<unknown> };
  private running?: Runner;

  constructor(
    private readonly manifest: Manifest,
    private readonly files: Map<string, File>,
  ) {}

  /** Loading the library takes a good part of a redraw, so it is done while the lecturer talks. */
  warmUp(): void {
    if (this.spare) return;
    const runner = startRunner(this.manifest);
    const ready = runner.ready.then(() =>
      runner.run({ source: 'import "evalbook";', files: this.files }, DEAF),
    );
    ready.catch(() => {});
    this.spare = { runner, ready };
  }

  /** Gives each source's outputs, or the error of the first that fails. Rejects with `Stopped` after `stop`. */
  async run(
    sources: string[],
    progress: (progress: Progress | undefined) => void,
  ): Promise<Output[][] | Failure> {
    this.stop();
    this.warmUp();
    const { runner, ready } = this.spare!;
    [this.running, this.spare] = [runner, undefined];
    try {
      await ready;
      const all: Output[][] = [];
      for (const source of sources) {
        const outputs: Output[] = [];
        const output = (one: Output) => appendOutput(outputs, one);
        const { failed } = await runner.run({ source, files: this.files }, { output, progress });
        if (failed) return outputs.find((one) => one.output_type === "error")!;
        all.push(outputs);
      }
      return all;
    } finally {
      runner.stop();
    }
  }

  stop(): void {
    this.running?.stop();
  }

  /** Frees the waiting worker too. */
  end(): void {
    this.stop();
    this.spare?.runner.stop();
    this.spare = undefined;
  }
}
