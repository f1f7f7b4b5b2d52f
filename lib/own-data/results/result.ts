import type { Question } from "../../core/question";
import type { Ends } from "../../inference/interval";

/** The metrics that a verdict can go by. */
// prettier-ignore
export const DECIDING = [
  "accuracy", "balancedAccuracy", "f1", "macroF1", "rocAuc", "averagePrecision", "brierScore", "logLoss",
  "meanAbsoluteError", "rootMeanSquaredError", "meanAbsolutePercentageError", "mean",
] as const;
export type DecidingMetric = (typeof DECIDING)[number];
export type ResultMetric =
  DecidingMetric | "precision" | "recall" | "specificity" | "r2" | "medianAbsoluteError";

/** False for a metric that is a mean over rows only by the delta method. */
export function isMean(metric: DecidingMetric): boolean {
  return !["balancedAccuracy", "f1", "macroF1", "rocAuc", "averagePrecision"].includes(metric);
}

export const METRIC_NAMES: Record<ResultMetric, string> = {
  accuracy: "准确率",
  balancedAccuracy: "平衡准确率",
  precision: "查准率",
  recall: "查全率",
  specificity: "特异度",
  f1: "F1",
  macroF1: "宏 F1",
  rocAuc: "AUC",
  averagePrecision: "平均查准率",
  brierScore: "Brier 分数",
  logLoss: "对数损失",
  meanAbsoluteError: "平均绝对误差",
  rootMeanSquaredError: "均方根误差",
  medianAbsoluteError: "绝对误差的中位数",
  meanAbsolutePercentageError: "平均绝对百分比误差",
  r2: "R²",
  mean: "平均分",
};

/** What the models' columns hold. `answers` are matched as classes are, but are too various to be classes. */
export type ResultKind = "classes" | "answers" | "quantities" | "marks" | "ratings";

export interface ResultComparison extends Ends {
  a: string;
  b: string;
  /** a's metric minus b's. `low` and `high` are its own 95% interval, which is not corrected. */
  difference: number;
  /** Two-sided, and corrected by Holm's method for the number of comparisons. */
  pValue: number;
  uncorrectedPValue: number;
  /** Of `a` against `b`. */
  verdict: "better" | "worse" | "undecided" | "withheld";
}

/** A model's value of the deciding metric, with its 95% interval. */
export interface ModelEstimate extends Ends {
  name: string;
  estimate: number;
}

export interface ModelResult extends ModelEstimate {
  /** Every metric that applies and is defined, and the 95% interval of each. */
  metrics: Partial<Record<ResultMetric, number>>;
  intervals: Partial<Record<ResultMetric, Ends>>;
  /** Marks and ratings have no baseline. */
  againstBaseline?: ResultComparison;
  /** A row for each of the result's `classes` and a column for each, then one for any other prediction. */
  confusion?: number[][];
  /** Thinned to a few hundred points. */
  roc?: { fpr: number[]; tpr: number[] };
  precisionRecall?: { precision: number[]; recall: number[] };
  calibration?: { probTrue: number[]; probPred: number[]; counts: number[] };
}

/** The rows with one value in one column. The comparisons of all slices are corrected together. */
export interface SliceResult {
  column: string;
  value: string;
  rows: number;
  /** Without those whose metric is undefined here. */
  models: ModelEstimate[];
  comparisons: ResultComparison[];
}

/** It holds none of the table's rows, but for the `examples` of its questions. */
export interface PredictionsEvaluation {
  kind: "evaluation";
  input: ResultKind;
  /** What the verdicts go by. */
  metric: DecidingMetric;
  greaterIsBetter: boolean;
  /** What the best guess that ignores the input scores, and what that guess is, in Chinese. */
  baseline?: number;
  baselineName?: string;
  /** The same for each metric that has one. */
  baselines: Partial<Record<ResultMetric, number>>;
  models: ModelResult[];
  /** Each pair of models, in the order given. */
  comparisons: ResultComparison[];
  slices: SliceResult[];
  test: "mcnemar" | "signFlip" | "pairedT" | "delong" | "delta";
  /** How many rows were scored, and how many independent observations they are. */
  rows: number;
  units: number;
  /** The column whose groups were the units. */
  group?: string;
  classes?: string[];
  posLabel?: string;
  /** What was done to the data, in Chinese. */
  handling: string[];
  /** The open questions, then `handling`, then what the verdicts assume. */
  conditions: string[];
  /** What only the user knows. Each answer goes into the option that its question names. */
  questions: Question[];
}
