import { findColumn, tidyName } from "../../core/column-names";
import type { DataFrame } from "../../core/danfo";
import { describe, InputError } from "../../core/errors";
import { checkChoice, checkOptions, checkSeed } from "../../core/options";
import { checkFrame } from "../read/frame-columns";
import type { ColumnRoles } from "../read/roles";

export const WHERE = "evaluateTable";

export interface EvaluateTableOptions extends Omit<ColumnRoles, "features" | "time"> {
  /** One table, to be divided here. Give either this, or `train` and `test`. */
  data?: DataFrame | null;
  /** The rows to fit on. */
  train?: DataFrame | null;
  /** The rows to score on, with their labels. */
  test?: DataFrame | null;
  /** The column of dates, or of numbers that grow with time. `false` says that the model is not to forecast. */
  time?: string | false | null;
  /** Whether the rows are in time order, for a table with no column of time. */
  inTimeOrder?: boolean | null;
  /** For a column, whether its value is known at the time of prediction. The model gets only those that are. */
  known?: Record<string, boolean>;
  /** Columns that are known at the time of prediction, although they look like a leak, an ID or a date. */
  trusted?: string[];
  /** Whether the model is for groups that it has not seen, the default, or for those in the table. */
  forecastFor?: "new" | "known" | null;
  /** What an empty label means: that it is not known, a class of its own, or the quantity 0. */
  blankLabel?: "unknown" | "class" | "zero" | null;
  /** Whether columns that look like a model's predictions of the label are that. */
  holdsPredictions?: boolean | null;
  /** By default a label of text, or of at most 20 whole numbers that repeat, means classification. */
  task?: "classification" | "regression" | null;
  /** The share of `data` to test on. Default 0.3. */
  testSize?: number;
  /** The seed of every draw. Default 0, so that the same tables give the same verdict. */
  randomState?: number;
}

const CHOICES = {
  task: ["classification", "regression"],
  inTimeOrder: [true, false],
  forecastFor: ["new", "known"],
  blankLabel: ["unknown", "class", "zero"],
  holdsPredictions: [true, false],
};

/** Refuses bad options, and gives the one frame or the two. */
export function checkedFrames(options: EvaluateTableOptions): DataFrame[] {
  // prettier-ignore
  checkOptions(WHERE, options, [
    "data", "train", "test", "label", "text", "group", "time", "ignore", "trusted", "known", "testSize", "randomState",
    "task", "inTimeOrder", "forecastFor", "blankLabel", "holdsPredictions",
  ]);
  const { testSize = 0.3, randomState } = options;
  const given = (["data", "train", "test"] as const).filter((name) => (options[name] ?? null) !== null);
  if (!["data", "train,test"].includes(given.join())) {
    const got = given.length > 0 ? given.join(" and ") : "no table";
    throw new InputError(WHERE, `it was given ${got}. Give either data, or both train and test.`);
  }
  for (const name of given) checkFrame(WHERE, name, options[name]);
  for (const [name, choices] of Object.entries(CHOICES)) {
    checkChoice(WHERE, name, options[name as keyof typeof CHOICES] ?? choices[0], choices);
  }
  if (!(typeof testSize === "number" && testSize > 0 && testSize < 1)) {
    throw new InputError(
      WHERE,
      `testSize is ${describe(testSize)}. Use a share between 0 and 1, such as 0.3.`,
    );
  }
  checkSeed(WHERE, randomState);
  if (options.test) {
    const label = findColumn(WHERE, "label", options.label, options.train!.columns, "train");
    findColumn(WHERE, "label", label, options.test.columns, "test");
  }
  return given.map((name) => options[name]!);
}

/** The columns of either frame, and what the user has said of them, by their real names. */
export interface ColumnAnswers {
  names: string[];
  trusted: string[];
  ignored: string[];
  /** Those that are not known at the time of prediction. They are audited, and then left out. */
  late: string[];
}

export function columnAnswers(options: EvaluateTableOptions, [first, second]: DataFrame[]): ColumnAnswers {
  const inFirst = new Set(first.columns.map(tidyName));
  const names = [...first.columns, ...(second?.columns.filter((name) => !inFirst.has(tidyName(name))) ?? [])];
  function find(option: string, listed: unknown): string[] {
    if (Array.isArray(listed))
      return listed.map((name) => findColumn(WHERE, `a name in ${option}`, name, names));
    throw new InputError(WHERE, `${option} is ${describe(listed)}. Use an array of column names.`);
  }
  const known = options.known ?? {};
  if (typeof known !== "object" || Object.values(known).some((answer) => typeof answer !== "boolean"))
    throw new InputError(WHERE, `known is ${describe(known)}. Give true or false for each column's name.`);
  const [early, late] = [true, false].map((answer) =>
    find(
      "known",
      Object.keys(known).filter((name) => known[name] === answer),
    ),
  );
  const ignored = find("ignore", options.ignore ?? []);
  const trusted = [...new Set([...find("trusted", options.trusted ?? []), ...early])];
  return { names, ignored, late, trusted: trusted.filter((name) => ![...late, ...ignored].includes(name)) };
}
