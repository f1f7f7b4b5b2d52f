import { encodeLabels } from "../core/labels";
import type { Dataset, Model } from "../core/types";
import { warnOnce } from "../core/warn-once";
import { type Outcome, scoreOrCause } from "../metrics/call-metric";
import type { Scoring } from "../metrics/metric";
import { predictLabels, predictProbabilities } from "./predictions";

/** Scores a model on the rows at `indices`, by each metric in turn. */
export type Scorer<Label> = (model: Model<number, Label>, indices: number[]) => Promise<Outcome[]>;

/** What a metric of probabilities is given: with two classes those of the larger, with more the whole rows. */
export function asScores(probabilities: number[][]): unknown[] {
  return probabilities.map((row) => (row.length <= 2 ? row.at(-1) : row.slice()));
}

/** Makes a scorer that asks a model for labels, for probabilities, or for both: once, however many metrics. */
export function makeScorer<Label>(
  where: string,
  metrics: Scoring<Label>[],
  data: Dataset<unknown, Label>,
): Scorer<Label> {
  const needProbabilities = metrics.some(({ needs }) => needs === "probabilities");
  const classes = needProbabilities ? encodeLabels(where, data.y).classes : [];

  return async (model, indices) => {
    const yTrue = indices.map((i) => data.y[i]);
    let yPred: Label[] | undefined;
    let probabilities: number[][] | undefined;
    const outcomes: Outcome[] = [];
    for (const metric of metrics) {
      if (metric.needs === "probabilities") {
        probabilities ??= await predictProbabilities(where, model, indices, classes);
        const yScore = asScores(probabilities);
        outcomes.push(await scoreOrCause(where, metric, yTrue, yScore, { labels: classes }));
      } else {
        yPred ??= await predictLabels<Label>(where, model, indices);
        const couldHaveProbabilities = model.predictProba && metric.needs === undefined;
        const onWantingScores = couldHaveProbabilities ? warnOfLabels : undefined;
        outcomes.push(await scoreOrCause(where, metric, yTrue, yPred, { onWantingScores }));
      }
    }
    return outcomes;
  };

  function warnOfLabels(inner: string): void {
    warnOnce(
      data,
      `labels given to ${inner}`,
      where,
      `the scoring function calls ${inner}, which scores probabilities, but it is given predicted labels, ` +
        `so the score is not the model's ${inner}. Write scoring: ${inner}, or ` +
        'defineMetric(yourFunction, { needs: "probabilities" }). If you do mean labels, say needs: "labels".',
    );
  }
}

/** A metric's name, for results and messages. A function written in place is called "score". */
export function metricName(scoring: { name: string }): string {
  return scoring.name && scoring.name !== "scoring" ? scoring.name : "score";
}
