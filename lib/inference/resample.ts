/** Scoring predictions that were made elsewhere, on all their rows and on bootstrap draws of them. */
import { InputError, warn } from "../core/errors";
import { withProgress } from "../core/progress";
import { createRandom } from "../core/random";
import { applyMetric, classesFor, positiveLast, type Score } from "../evaluation/score";
import { accuracy } from "../metrics/accuracy";
import { metricName, type Scoring } from "../metrics/metric";

/** Predicted labels, one score a row, or `predictProba`'s rows. */
export type Predicted<Label> = readonly Label[] | readonly number[] | readonly number[][];

/** The metric on all the rows, and a function that gives it on some. `name` is what errors call the predictions. */
export async function scoreRows(
  where: string,
  metric: Scoring<unknown>,
  yTrue: readonly unknown[],
  yPred: readonly unknown[],
  name: string,
): Promise<{ estimate: number; on(rows: number[]): Promise<Score> }> {
  let labels = classesFor(where, [metric], yTrue);
  if (labels && labels.length <= 2 && !Array.isArray(yPred[0])) labels = positiveLast(where, metric, labels);
  const estimate = await applyMetric(where, metric, yTrue, yPred, labels);
  if (estimate === undefined) {
    throw new InputError(
      where,
      `${metricName(metric)} is undefined for ${name}. Use more rows or another metric.`,
    );
  }
  if (metric.isAccuracy && Math.abs(estimate - accuracy(yTrue, yPred)) > 1e-9) {
    throw new InputError(
      where,
      `${metricName(metric)} is ${estimate}, which is not the accuracy. Leave out isAccuracy.`,
    );
  }
  const pick = (values: readonly unknown[], rows: number[]): unknown[] => rows.map((row) => values[row]);
  return { estimate, on: (rows) => applyMetric(where, metric, pick(yTrue, rows), pick(yPred, rows), labels) };
}

/** The bootstrap: draws the units again with replacement, and gives the statistic on each draw that has one. */
export async function resample(
  where: string,
  statistic: (rows: number[]) => Promise<Score>,
  units: number[][],
  nResamples: number,
  seed: number | undefined,
): Promise<number[]> {
  const random = createRandom(seed);
  const values: number[] = [];
  await withProgress("自助采样", nResamples, async (step) => {
    for (let round = 0; round < nResamples; round++) {
      const rows: number[] = [];
      for (let i = 0; i < units.length; i++) for (const row of random.choice(units)) rows.push(row);
      const value = await statistic(rows);
      if (value !== undefined) values.push(value);
      await step();
    }
  });
  const problem = `the metric is undefined on ${nResamples - values.length} of ${nResamples} resamples.`;
  if (values.length < nResamples / 10) throw new InputError(where, `${problem} Use more rows.`);
  if (values.length < nResamples) {
    warn(
      where,
      `${problem} They are left out, so the result is rough. Use more rows.`,
      `${where}: undefined`,
    );
  }
  return values;
}
