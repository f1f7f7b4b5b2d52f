import { encodeLabels } from "../core/labels";
import type { Model } from "../core/types";
import { scoreOrCause, type Scoring } from "./metrics/metric";
import { predictLabels, predictProbabilities } from "./run-splits";

/** Scores a model on the rows at `indices`, or gives the cause where the metric has no value. */
export type Scorer<Label> = (
  model: Model<number, Label>,
  indices: number[],
) => Promise<{ score?: number; cause?: string }>;

/** Makes a scorer that asks each model for what the metric needs: labels, or probabilities. */
export function makeScorer<Label>(where: string, scoring: Scoring<Label>, y: Label[]): Scorer<Label> {
  if (scoring.needs !== "probabilities") {
    return async (model, indices) => {
      const yPred = await predictLabels(where, model, indices);
      const yTrue = indices.map((i) => y[i]);
      return scoreOrCause(where, scoring, yTrue, yPred);
    };
  }
  const labels = encodeLabels(where, y).classes;
  return async (model, indices) => {
    const rows = await predictProbabilities(where, model, indices, labels);
    const yScore = labels.length <= 2 ? rows.map((row) => row.at(-1)) : rows;
    const yTrue = indices.map((i) => y[i]);
    return scoreOrCause(where, scoring, yTrue, yScore, labels);
  };
}

/** A metric's name, for results and messages. A function written in place is called "score". */
export function metricName(scoring: { name: string }): string {
  return scoring.name && scoring.name !== "scoring" ? scoring.name : "score";
}
