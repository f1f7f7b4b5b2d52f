import { checkpoint } from "../../core/cancellation";
import { type AuditTable, errorOf, targetOf } from "./audit-table";
import type { Column } from "./column";
import { fitLine, fitLookup, type Predict, typical } from "./one-column-model";
import type { Previous } from "./previous";
import { dealFolds } from "./sampling";

const MIN_ROWS = 20;
/** A perfect column proves little unless the baseline makes at least this many mistakes. */
const MIN_MISTAKES = 8;
const FOLDS = 5;

/** How well one column alone predicts. `skill` is the share of the baseline's error that it removes. */
export interface Score {
  name: string;
  error: number;
  skill: number;
  /** The skill less two standard errors. */
  atLeast: number;
}

export interface ColumnScores {
  scores: Score[];
  /** The baseline's mean error. */
  baseline: number;
  /** True where the baseline is the label's previous value, since that beats any constant. */
  isSeries: boolean;
}

/** Cross-validates a model of each column alone, best first. Undefined if `rows` are too few to tell. */
export async function scoreColumns(
  table: AuditTable,
  columns: Column[],
  rows: number[],
  units: number[],
  previous?: Previous,
): Promise<ColumnScores | undefined> {
  const classify = table.task === "classification";
  const target = targetOf(table);
  const grouped = new Set(rows.map((row) => units[row])).size >= 4 * FOLDS;
  const folds = dealFolds(rows, (row) => (grouped ? units[row] : row), FOLDS);
  const loss = (row: number, guess: number): number => errorOf(table, target[row], guess);
  const crossValidate = (fit: (train: number[]) => Predict): number[] =>
    folds.flatMap((test, k) => {
      const predict = fit(folds.filter((_, other) => other !== k).flat());
      return test.map((row) => loss(row, predict(row)));
    });
  const total = (losses: number[]): number => losses.reduce((a, b) => a + b, 0);

  const constant = typical(
    rows.map((row) => target[row]),
    classify,
  );
  const mistakes = rows.map((row) => loss(row, constant)).filter((value) => value > 0);
  if (rows.length < MIN_ROWS || mistakes.length < MIN_MISTAKES) return undefined;
  // Yesterday's price is close to today's, and no leak: a column must be far better than that.
  const repeating = total(rows.map((row) => loss(row, previous?.values[row] ?? constant)));
  const isSeries = repeating > 0 && repeating < total(mistakes);
  const baseline = isSeries ? repeating : total(mistakes);
  const scores: Score[] = [];
  for (const column of columns) {
    await checkpoint();
    let losses = crossValidate((train) => fitLookup(column, target, train, classify));
    if (!classify && column.numbers) {
      const straight = crossValidate((train) => fitLine(column, target, train));
      if (total(straight) < total(losses)) losses = straight;
    }
    const spread = Math.sqrt(total(losses.map((value) => value ** 2)) + (classify ? 1 : 0));
    const skill = 1 - total(losses) / baseline;
    scores.push({
      name: column.name,
      error: total(losses) / rows.length,
      skill,
      atLeast: skill - (2 * spread) / baseline,
    });
  }
  return { scores: scores.sort((a, b) => b.skill - a.skill), baseline: baseline / rows.length, isSeries };
}
