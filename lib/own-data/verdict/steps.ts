import type { Split } from "../../core/types";
import { type AuditTable, targetOf } from "../audit/audit-table";
import type { Column } from "../audit/column";
import { findPrevious, type Previous } from "../audit/previous";
import { chooseMetric, type Measure, measureOn } from "./measure";
import { fitAndGuess, guessConstant, type Problem } from "./model";
import { resize, type Stage, trainSizeOf } from "./repairs";
import type { VerdictStep } from "./result";
import { divideIntoUnits, type Units } from "./units";

/** In a series, repeating the previous value leaves less than this share of a constant's error. */
const SERIES_ERROR = 0.85;

/** A forecast that uses no feature. */
export interface Baseline {
  name: string;
  guesses: number[];
}

/** A model's guesses for the test rows of some splits, with all that is needed to judge them. */
export interface Trial {
  problem: Problem;
  splits: Split[];
  rows: number[];
  guesses: number[];
  measure: Measure;
  divisions: Units[];
  /** The one that does best on these rows comes first. */
  baselines: Baseline[];
}

function baselinesOf(problem: Problem, splits: Split[], previous?: Previous): Baseline[] {
  const constant = splits.flatMap((split) => guessConstant(problem, split));
  const [name, typical] =
    problem.metric === "meanAbsoluteError" ? ["总猜中位数", "的中位数"] : ["总猜最多的一类", "最多的一类"];
  if (!previous) return [{ name, guesses: constant }];
  const series = previous.within.length > 0 ? `同一个“${previous.within.join("、")}”的` : "";
  const repeated = splits.flatMap(({ test }) => test).map((row, i) => previous.values[row] ?? constant[i]);
  return [
    { name, guesses: constant },
    { name: `照搬${series}${previous.isPooled ? `上一个时间点${typical}` : "上一个值"}`, guesses: repeated },
  ];
}

/** The label is a series if, in the training rows, its previous value forecasts it clearly better than a constant. */
function poseProblem(table: AuditTable, splits: Split[], previous?: Previous): Problem {
  const [{ train }] = splits;
  const metric = chooseMetric(table, { train, test: splits.flatMap(({ test }) => test) });
  const problem = { metric, target: targetOf(table) };
  const following = train.filter((row) => previous && previous.values[row] !== null);
  if (following.length < train.length / 2) return problem;
  const { errorOf } = measureOn(
    metric,
    following.map((row) => problem.target[row]),
  );
  const [constant, repeated] = baselinesOf(problem, [{ train, test: following }], previous).map(
    ({ guesses }) => errorOf(guesses),
  );
  return repeated < SERIES_ERROR * constant ? { ...problem, previous: previous!.values } : problem;
}

/** The model's guesses for the test rows of each split in turn. */
export async function guessAll(problem: Problem, columns: Column[], splits: Split[]): Promise<number[]> {
  const guesses: number[][] = [];
  for (const split of splits) guesses.push(await fitAndGuess(problem, columns, split));
  return guesses.flat();
}

/** Scores the model at each stage, beside a control. `step` is told the share of the work that was done. */
export async function scoreStages(
  table: AuditTable,
  stages: (Stage & { columns: Column[] })[],
  copyOf: number[],
  seed: number,
  step: (share: number) => Promise<void>,
): Promise<{ steps: VerdictStep[]; last: Trial }> {
  const previous = findPrevious(table);
  const problem = poseProblem(table, stages[stages.length - 1].splits, previous);

  async function run(columns: Column[], splits: Split[]): Promise<Trial> {
    const rows = splits.flatMap(({ test }) => test);
    const measure = measureOn(
      problem.metric,
      rows.map((row) => problem.target[row]),
    );
    const baselines = baselinesOf(problem, splits, previous).sort(
      (a, b) => measure.errorOf(a.guesses) - measure.errorOf(b.guesses),
    );
    const guesses = await guessAll(problem, columns, splits);
    return {
      problem,
      splits,
      rows,
      guesses,
      measure,
      baselines,
      divisions: divideIntoUnits(table, copyOf, rows),
    };
  }

  const steps: VerdictStep[] = [];
  let last: Trial | undefined;
  for (const [k, { name, columns, splits }] of stages.entries()) {
    const trainSize = trainSizeOf(splits);
    const isResized = last && trainSizeOf(last.splits) !== trainSize;
    const control = isResized ? await run(stages[k - 1].columns, resize(last!.splits, splits, seed)) : last;
    last = await run(columns, splits);
    const { rows, guesses, measure, divisions, baselines } = last;
    steps.push({
      name,
      trainSize,
      testSize: rows.length,
      ...measure.intervalOf(guesses, divisions),
      baseline: measure.valueOf(baselines[0].guesses),
      ...(control && {
        control: {
          trainSize: trainSizeOf(control.splits),
          estimate: control.measure.valueOf(control.guesses),
        },
      }),
    });
    await step(1 / stages.length);
  }
  return { steps, last: last! };
}
