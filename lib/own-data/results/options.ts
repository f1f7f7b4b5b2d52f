import type { DataFrame } from "../../core/danfo";
import { describe, InputError } from "../../core/errors";
import { checkChoice, checkOptions, checkSeed } from "../../core/options";
import { DataError, quote } from "../../core/question";
import type { Task } from "../../core/types";
import { checkFrame } from "../read/frame-columns";
import { DECIDING, type DecidingMetric } from "./result";
import { checkRecord, Sheet, tableOf, type Where } from "./sheet";

export const WHERE = "evaluatePredictions";
/** With more, the corrected test of groups could never be significant. */
const MOST_MODELS = 20;

type Columns = string | readonly string[];

/** Null is the same as leaving a column out. From `where` on, each option is the answer to a question. */
export interface EvaluatePredictionsOptions {
  /** A row for each test case: from `readTable` or `readResults`. */
  data: DataFrame;
  /** A column for each model: its predictions or, with no `truth`, its marks or ratings. */
  models?: Columns;
  /** The column of right answers. */
  truth?: string | null;
  /** With two classes, the columns of scores or probabilities: in the order of `models`, or by model. */
  scores?: Columns | Record<string, string> | null;
  /** The class that a high score stands for. Default 1, where the classes are 0 and 1, or −1 and 1. */
  posLabel?: string | number | boolean | null;
  /** Whether numbers are answers to be matched or quantities to be neared. It is asked where that is unclear. */
  task?: Task | null;
  /** The column that says which rows hang together: a patient, a passage. A group is one observation. */
  group?: string | null;
  /** Columns, such as a subject, for each value of which the result is given too. */
  slices?: Columns | null;
  /** What the verdicts go by. By default accuracy; for scores alone AUC; for quantities the mean absolute error. */
  metric?: DecidingMetric | null;
  /** False where the ratings are losses, times or ranks. Default true. */
  greaterIsBetter?: boolean;
  /** The column that names each case. By default, any column that looks like one is checked for repeats. */
  id?: string | null;
  /** The seed of the test of groups. Default 0. */
  randomState?: number;
  /** Picks rows: `{ filter: "strict-match" }`. */
  where?: Where;
  /** Rows with one id are a group, are separate cases, or only the first or last counts. */
  repeats?: "group" | "separate" | "first" | "last";
  /** A row on which a model has no result is left out for all, or counts as wrong (the lowest rating). */
  blanks?: "drop" | "wrong";
  /** Numbers that stand for a failed run or judgment, such as `[-1]`. */
  failed?: readonly number[];
  /** How answers are matched: as written, without case and punctuation, by a part, or against a list. */
  match?: "exact" | "loose" | "option" | "number" | "contains" | "anyOf";
  /** By model, the class that each prediction stands for: `{ 甲: { 0: "良性", 1: "恶性" } }`. */
  relabel?: Record<string, Record<string, string | number>>;
  /** By column of scores, true where a high score stands for the other class. */
  reversed?: Record<string, boolean>;
  /** By model, the ends of its scale of ratings: `{ 甲: [1, 5], 乙: [0, 100] }`. `{}` says that all share one. */
  scales?: Record<string, readonly [low: number, high: number]>;
}

/** The real names of the columns. A model with scores alone has no `column`. */
export interface Roles {
  truth?: string;
  models: { name: string; column?: string; scores?: string }[];
  group?: string;
  id?: string;
  slices: string[];
}

const CHOICES = {
  task: ["classification", "regression"],
  metric: DECIDING,
  greaterIsBetter: [true, false],
  repeats: ["group", "separate", "first", "last"],
  blanks: ["drop", "wrong"],
  match: ["exact", "loose", "option", "number", "contains", "anyOf"],
} as const;

function checkValues(options: EvaluatePredictionsOptions): void {
  const chosen = Object.keys(CHOICES) as (keyof typeof CHOICES)[];
  // prettier-ignore
  checkOptions(WHERE, options, [
    "data", "models", "truth", "scores", "posLabel", "group", "slices", "id", "randomState", "where", "failed",
    "relabel", "reversed", "scales", ...chosen,
  ]);
  checkFrame(WHERE, "data", options.data);
  checkSeed(WHERE, options.randomState);
  for (const name of chosen) checkChoice(WHERE, name, options[name] ?? CHOICES[name][0], CHOICES[name]);
  checkRecord(WHERE, "where", options.where, '{ filter: "strict-match" }');
  checkRecord(WHERE, "relabel", options.relabel, "{ 甲: { 0: 1, 1: 0 } }");
  checkRecord(WHERE, "reversed", options.reversed, "{ score: true }");
  checkRecord(WHERE, "scales", options.scales, "{ 甲: [1, 5], 乙: [0, 100] }");
  const { failed = [] } = options;
  if (!Array.isArray(failed) || !failed.every(Number.isFinite)) {
    throw new InputError(WHERE, `failed is ${describe(failed)}. Use an array of numbers, such as [-1].`);
  }
}

function findModels(sheet: Sheet, { models, scores }: EvaluatePredictionsOptions): Roles["models"] {
  const names = [models ?? []].flat().map((name) => sheet.find("a name in models", name));
  const isByModel = typeof scores === "object" && scores !== null && !Array.isArray(scores);
  const given = isByModel ? Object.values(scores) : [scores ?? []].flat();
  const columns = given.map((name) => sheet.find("a name in scores", name));
  if (names.length === 0) {
    return columns.map((column, k) => ({
      name: isByModel ? Object.keys(scores)[k] : column,
      scores: column,
    }));
  }
  if (!isByModel && columns.length > 0 && columns.length !== names.length) {
    throw new DataError(
      WHERE,
      `there are ${names.length} models, but ${columns.length} columns of scores. Say whose they are: { scores: { "${names[0]}": "${columns[0]}" } }.`,
      `选了 ${names.length} 个模型，却有 ${columns.length} 列得分。请按相同的顺序，给每个模型各选一列得分，或者都不选。`,
    );
  }
  const owners = isByModel ? Object.keys(scores).map((name) => sheet.find("a key of scores", name)) : names;
  const stranger = owners.find((name) => !names.includes(name));
  if (stranger) throw new InputError(WHERE, `scores names "${stranger}", but models does not. Add it there.`);
  return names.map((name) => {
    const own: string | undefined = columns[owners.indexOf(name)];
    return { name, column: own === name ? undefined : name, scores: own };
  });
}

/** Checks the options, and finds the columns that they name. */
export function findRoles(options: EvaluatePredictionsOptions): { sheet: Sheet; roles: Roles } {
  checkValues(options);
  const sheet = new Sheet(WHERE, tableOf(options.data));
  const [truth, group, id] = (["truth", "group", "id"] as const).map((role) =>
    options[role] === undefined || options[role] === null ? undefined : sheet.find(role, options[role]),
  );
  const slices = [
    ...new Set([options.slices ?? []].flat().map((name) => sheet.find("a name in slices", name))),
  ];
  const roles = { truth, group, id, slices, models: findModels(sheet, options) };
  const { length } = roles.models;
  if (length === 0 || length > MOST_MODELS) {
    throw new DataError(
      WHERE,
      `models names ${length} columns. Name 1 to ${MOST_MODELS}, one for each model.`,
      `请选 1 至 ${MOST_MODELS} 列模型的结果，每个模型一列；现在选了 ${length} 列。`,
    );
  }
  const twice = [truth, ...roles.models.map(({ name }) => name)].find(
    (name, k, all) => all.indexOf(name) < k,
  );
  if (twice !== undefined) {
    throw new DataError(
      WHERE,
      `"${twice}" is named twice among truth and models. Give each a column of its own.`,
      `${quote(twice)}列选了两次。真实值和每个模型的结果，应当各是一列。`,
    );
  }
  return { sheet, roles };
}

/** The columns that are scored. */
export function scoredColumns({ truth, models }: Roles): string[] {
  return [truth, ...models.flatMap(({ column, scores }) => [column, scores])].filter(
    (name) => name !== undefined,
  );
}
