import { findColumn, tidyName } from "../../core/column-names";
import type { DataFrame } from "../../core/danfo";
import { describe, InputError } from "../../core/errors";
import { checkChoice, checkOptions, checkSeed } from "../../core/options";
import { checkFrame } from "../read/frame-columns";
import type { ColumnRoles } from "../read/roles";

export const WHERE = "evaluateTable";

export interface EvaluateTableOptions extends Omit<ColumnRoles, "features"> {
  /** One table, to be divided here. Give either this, or `train` and `test`. */
  data?: DataFrame | null;
  /** The rows to fit on. */
  train?: DataFrame | null;
  /** The rows to score on, with their labels. */
  test?: DataFrame | null;
  /** Columns to keep as features although they look like a leak, an ID or a date. */
  trusted?: string[];
  /** By default a label of text, or of at most 20 whole numbers that repeat, means classification. */
  task?: "classification" | "regression" | null;
  /** The share of `data` to test on. Default 0.3. */
  testSize?: number;
  /** The seed of every draw. Default 0, so that the same tables give the same verdict. */
  randomState?: number;
}

/** Refuses bad options, and gives the one frame or the two. */
export function checkedFrames(options: EvaluateTableOptions): DataFrame[] {
  // prettier-ignore
  checkOptions(WHERE, options, [
    "data", "train", "test", "label", "text", "group", "time", "ignore", "trusted", "task", "testSize", "randomState",
  ]);
  const { task, testSize = 0.3, randomState } = options;
  const given = (["data", "train", "test"] as const).filter((name) => (options[name] ?? null) !== null);
  if (!["data", "train,test"].includes(given.join())) {
    const got = given.length > 0 ? given.join(" and ") : "no table";
    throw new InputError(WHERE, `it was given ${got}. Give either data, or both train and test.`);
  }
  for (const name of given) checkFrame(WHERE, name, options[name]);
  if (task !== undefined && task !== null) checkChoice(WHERE, "task", task, ["classification", "regression"]);
  if (!(typeof testSize === "number" && testSize > 0 && testSize < 1)) {
    throw new InputError(
      WHERE,
      `testSize is ${describe(testSize)}. Use a share between 0 and 1, such as 0.3.`,
    );
  }
  checkSeed(WHERE, randomState);
  if (options.test)
    findColumn(
      WHERE,
      "label",
      findColumn(WHERE, "label", options.label, options.train!.columns, "train"),
      options.test.columns,
      "test",
    );
  return given.map((name) => options[name]!);
}

/** Every column of either frame, once. */
export function columnsOf([first, second]: DataFrame[]): string[] {
  const known = new Set(first.columns.map(tidyName));
  return [...first.columns, ...(second?.columns.filter((name) => !known.has(tidyName(name))) ?? [])];
}

/** The real names of the columns that an option lists. */
export function namesIn(
  option: "ignore" | "trusted",
  options: EvaluateTableOptions,
  columns: string[],
): string[] {
  const names = options[option] ?? [];
  if (!Array.isArray(names))
    throw new InputError(WHERE, `${option} is ${describe(names)}. Use an array of column names.`);
  return names.map((name) => findColumn(WHERE, `a name in ${option}`, name, columns));
}
