import type { Question } from "../../core/question";
import type { Task } from "../../core/types";
import type { AuditReport } from "../audit/report";

export type MetricName = "accuracy" | "balancedAccuracy" | "meanAbsoluteError";

/** The model's score on one split, with its 95% interval and the baseline's score. */
export interface VerdictStep {
  /** What was changed since the step before, in Chinese. */
  name: string;
  /** Where groups or rows take turns as the test set, the mean number of training rows. */
  trainSize: number;
  testSize: number;
  estimate: number;
  low: number;
  high: number;
  baseline: number;
  /** The score without this step's repair, but with as many training rows and as strong a leak. The first step has none. */
  control?: { trainSize: number; estimate: number };
}

/** What became of one column of the table. */
export interface ColumnUse {
  name: string;
  use: "label" | "text" | "group" | "time" | "number" | "category" | "dropped";
  /** Why it was dropped, or how it was retyped, in Chinese. Empty if it is used as it came. */
  note: string;
}

/** The paired test of the model against the baseline. */
export interface BaselineComparison {
  /** What the baseline guesses, in Chinese. */
  name: string;
  /** By how much the model is better; below 0 where it is worse. */
  gain: number;
  /** Two-sided. */
  pValue: number;
  /** What was taken as independent, in Chinese, how many of them there are, and how many each side won. */
  unit: string;
  units: number;
  wins: number;
  losses: number;
}

/** A column that looks too good, and the last step's scores without that one column. */
export interface Suspect {
  name: string;
  estimate: number;
  baseline: number;
}

export interface TableVerdict {
  kind: "verdict";
  verdict: "better" | "worse" | "undecided" | "withheld";
  /** Why, in Chinese, and what it must not be taken for. If it is withheld, each names a cause and what settles it. */
  reasons: string[];
  /** What is still to be answered. Each withholds the verdict, but for `forecastFor`, which has a default. */
  questions: Question[];
  /** What the user has answered, in Chinese. */
  answers: string[];
  /** Which question the verdict is an answer to, in Chinese. */
  purpose: string;
  /** Of the suspect columns that the model was given, the first few. */
  suspects: Suspect[];
  task: Task;
  metric: MetricName;
  /** The last step's score, interval and baseline. Undefined where no model could be scored. */
  estimate?: number;
  low?: number;
  high?: number;
  baseline?: number;
  comparison?: BaselineComparison;
  /** The split as it was given, then one repair after another. */
  steps: VerdictStep[];
  /** What the verdict assumes and what was done to the data, in Chinese. It begins with why it is withheld, if it is. */
  conditions: string[];
  columns: ColumnUse[];
  /** The last step's test rows: each one's index in its own DataFrame, its label, and the model's guess. */
  predictions: { index: number | string; truth: number | string; predicted: number | string }[];
  /** The audit of the split as it was given. */
  audit: AuditReport;
}
