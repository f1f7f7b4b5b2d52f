import { mean } from "../../core/statistics";
import type { Split } from "../../core/types";
import { type AuditTable, targetOf } from "../audit/audit-table";
import type { Column } from "../audit/column";
import type { Previous } from "../audit/previous";
import { unitsOf } from "../audit/sampling";
import { chooseMetric, type Measure, measureOn } from "./measure";
import { fitAndGuess, guessConstant, type Guessed, type Problem } from "./model";
import { resize, type Stage, trainSizeOf } from "./repairs";
import type { VerdictStep } from "./result";
import { divideIntoUnits, type Units } from "./units";

/** In a series, repeating the previous value leaves less than this share of a constant's error. */
const SERIES_ERROR = 0.85;

/** A guess that needs no model. */
export interface Baseline {
  name: string;
  guesses: number[];
}

/** A model's guesses for the test rows of some splits, with all that is needed to judge them. */
export interface Trial extends Guessed {
  problem: Problem;
  splits: Split[];
  rows: number[];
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

/**
 * The guess that copies a column which holds the label's own quantity, such as last year's figure, if there is
 * one. It is named like the label but for a number, or leaves under half of a constant's error in an amount,
 * or under a quarter where the label has both signs.
 */
function copyOfColumn(label: Column, problem: Problem, columns: Column[], splits: Split[]): Baseline[] {
  if (problem.metric !== "meanAbsoluteError") return [];
  const [{ train }] = splits;
  const [median] = guessConstant(problem, splits[0]);
  const errorOf = (numbers: Column["numbers"]): number =>
    mean(train.map((row) => Math.abs(problem.target[row] - (numbers?.[row] ?? median))));
  const [constant, isAmount] = [errorOf([]), problem.target.every((value) => value >= 0)];
  const stem = (name: string): string => name.replace(/[\d一二三四五六七八九十]+/g, "#");
  const [best] = columns
    .map(({ name, numbers }) => ({ name, numbers, error: errorOf(numbers) }))
    .filter(
      ({ name, error }) => error < constant * (stem(name) === stem(label.name) ? 1 : isAmount ? 0.5 : 0.25),
    )
    .sort((a, b) => a.error - b.error);
  if (!best) return [];
  const guesses = splits.flatMap(({ test }) => test).map((row) => best.numbers![row] ?? median);
  return [{ name: `照搬“${best.name}”`, guesses }];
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

/** The model's guesses for the test rows of each split in turn. With several, the tests show any huge miss. */
export async function guessAll(problem: Problem, columns: Column[], splits: Split[]): Promise<Guessed> {
  const turns: Guessed[] = [];
  for (const split of splits) turns.push(await fitAndGuess(problem, columns, split));
  return turns.length === 1 ? turns[0] : { guesses: turns.flatMap(({ guesses }) => guesses) };
}

/** Scores the model at each stage, beside a control. `retry` scores other columns on the last stage's splits. */
export async function scoreStages(
  table: AuditTable,
  stages: (Stage & { columns: Column[] })[],
  { copyOf, previous, seed }: { copyOf: number[]; previous?: Previous; seed: number },
  step: (share: number) => Promise<void>,
): Promise<{ steps: VerdictStep[]; trial: Trial; retry(columns: Column[]): Promise<Trial> }> {
  const problem = poseProblem(table, stages[stages.length - 1].splits, previous);

  async function run(columns: Column[], splits: Split[]): Promise<Trial> {
    const rows = splits.flatMap(({ test }) => test);
    const measure = measureOn(
      problem.metric,
      rows.map((row) => problem.target[row]),
    );
    const baselines = [
      ...baselinesOf(problem, splits, previous),
      ...copyOfColumn(table.label, problem, columns, splits),
    ].sort((a, b) => measure.errorOf(a.guesses) - measure.errorOf(b.guesses));
    return {
      problem,
      splits,
      rows,
      ...(await guessAll(problem, columns, splits)),
      measure,
      baselines,
      divisions: divideIntoUnits(table, copyOf, rows),
    };
  }

  const steps: VerdictStep[] = [];
  let last: Trial | undefined;
  for (const [k, { name, columns, splits, ids = unitsOf(table, copyOf) }] of stages.entries()) {
    const trainSize = trainSizeOf(splits);
    const isResized = last && trainSizeOf(last.splits) !== trainSize;
    const control = isResized
      ? await run(stages[k - 1].columns, resize(last!.splits, splits, ids, seed))
      : last;
    last = await run(columns, splits);
    const { rows, guesses, hugeMiss, measure, divisions, baselines } = last;
    steps.push({
      name,
      trainSize,
      testSize: rows.length,
      ...measure.intervalOf(guesses, divisions, hugeMiss),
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
  return { steps, trial: last!, retry: (columns) => run(columns, last!.splits) };
}
