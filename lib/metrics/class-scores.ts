/** What the metrics and curves of scores share: which class a score, or a column of scores, speaks for. */
import { describe, InputError } from "../core/errors";
import { compareLabels } from "../core/labels";
import { range } from "../core/statistics";
import { checkLabelList } from "./confusion-matrix";
import { checkClassLabels, checkFinite, checkPair } from "./metric";

/** One score a row, or `predictProba`'s rows. */
export type Scores = readonly number[] | readonly number[][];

/** The scores that speak for one class. */
export interface ClassScores<Label> {
  label: Label;
  scores: number[];
}

export interface ClassOptions<Label> {
  /** The classes that the columns stand for; by default those of `yTrue`, ascending. A single score is of the second. */
  labels?: readonly Label[];
  /** The class that a high score stands for. Default 1, where the classes are 0 and 1, or −1 and 1. */
  posLabel?: Label;
}

/** A metric of scores was called on no rows. By this an evaluation learns that a function wraps one. */
export class NoScores extends InputError {
  constructor(
    readonly metric: string,
    readonly posLabel: unknown,
  ) {
    super(metric, "there are no rows to score. Give it at least one.");
  }
}

/** Checks the labels against their scores, and gives their classes, ascending. */
export function classesOf<Label>(
  where: string,
  yTrue: readonly Label[],
  yScore: Scores,
  { labels, posLabel }: ClassOptions<Label>,
  name = "yScore",
): Label[] {
  if (yTrue?.length === 0 && yScore?.length === 0) throw new NoScores(where, posLabel ?? labels?.[1]);
  checkPair(where, yTrue, yScore, name);
  checkClassLabels(where, "yTrue", yTrue, yTrue[0]);
  const present = [...new Set(yTrue)].sort(compareLabels);
  if (labels === undefined) return present;
  checkLabelList(where, labels, yTrue[0]);
  const unlisted = present.find((label) => !labels.includes(label));
  if (unlisted === undefined) return present;
  throw new InputError(
    where,
    `yTrue has the class ${describe(unlisted)}, but labels does not. List every class.`,
  );
}

/** The scores as columns: one if each row has a single score, otherwise one for each class. */
function toColumns(where: string, yScore: readonly unknown[], name: string): number[][] {
  if (!Array.isArray(yScore[0])) {
    checkFinite(where, name, yScore);
    return [yScore as number[]];
  }
  const rows = yScore as number[][];
  rows.forEach((row, i) => {
    if (Array.isArray(row) && row.length === rows[0].length) return checkFinite(where, `${name}[${i}]`, row);
    throw new InputError(
      where,
      `${name}[${i}] is ${describe(row)}. Give every row ${rows[0].length} scores.`,
    );
  });
  return range(rows[0].length).map((j) => rows.map((row) => row[j]));
}

/**
 * Which of two classes is the positive one: `posLabel`, or 1 beside 0 or −1. It is never guessed, since the
 * wrong one turns a curve upside down. `write` shows where the answer goes.
 */
export function positiveOf<Label>(
  where: string,
  classes: readonly Label[],
  posLabel: unknown,
  write = (option: string) => option,
): Label {
  const within = (pair: unknown[]): boolean => classes.every((label) => pair.includes(label));
  if (posLabel === undefined && (within([0, 1]) || within([-1, 1]))) return 1 as Label;
  const couldBeAbsent = classes.length === 1 && typeof posLabel === typeof classes[0];
  if (classes.includes(posLabel as Label) || couldBeAbsent) return posLabel as Label;
  const answers = classes.map((label) => write(`{ posLabel: ${describe(label)} }`));
  throw new InputError(
    where,
    `${posLabel === undefined ? "" : `posLabel is ${describe(posLabel)}, but `}the classes are ${describe(classes)}. ` +
      `Say which is the positive one, that a high score stands for: ${answers.join(" or ")}.`,
  );
}

/** Checks true labels and their scores. Gives each column of scores with the class that it speaks for. */
export function scoresByClass<Label>(
  where: string,
  yTrue: readonly Label[],
  yScore: Scores,
  { labels, posLabel }: ClassOptions<Label>,
  name = "yScore",
  present = classesOf(where, yTrue, yScore, { labels, posLabel }, name),
): ClassScores<Label>[] {
  const classes = labels ?? present;
  const columns = toColumns(where, yScore, name);
  if (columns.length === 1 && classes.length <= 2) {
    return [{ label: positiveOf(where, classes, posLabel ?? labels?.[1]), scores: columns[0] }];
  }
  if (columns.length !== classes.length) {
    throw new InputError(
      where,
      `there are ${classes.length} classes, but ${name} has ${columns.length} for each row. ` +
        "Give it the rows of predictProba, with { labels: model.classes }.",
    );
  }
  if (posLabel !== undefined) positiveOf(where, classes, posLabel); // Refuses a misspelt one.
  return classes.map((label, j) => ({ label, scores: columns[j] }));
}

/** For what takes two classes only: the positive class and its scores. Of two columns it takes that class's. */
export function positiveScores<Label>(
  where: string,
  yTrue: readonly Label[],
  yScore: Scores,
  options: ClassOptions<Label>,
  name = "yScore",
): ClassScores<Label> {
  const present = classesOf(where, yTrue, yScore, options, name);
  if (present.length > 2) {
    throw new InputError(
      where,
      `there are ${present.length} classes, but it takes two. Set one against the rest: yTrue.map((y) => (y === chosen ? 1 : 0)).`,
    );
  }
  const columns = scoresByClass(where, yTrue, yScore, options, name, present);
  if (columns.length === 1) return columns[0];
  const classes = columns.map(({ label }) => label);
  return columns[classes.indexOf(positiveOf(where, classes, options.posLabel))];
}

/** Refuses columns that are not probabilities. A row's total may be off by what rounding to 0.01 explains. */
export function checkProbabilities(where: string, columns: readonly { scores: number[] }[]): void {
  for (let i = 0; i < columns[0].scores.length; i++) {
    let total = 0;
    for (const { scores } of columns) {
      total += scores[i];
      if (scores[i] >= 0 && scores[i] <= 1) continue;
      throw new InputError(where, `row ${i} has the probability ${scores[i]}. Use numbers from 0 to 1.`);
    }
    if (columns.length > 1 && Math.abs(total - 1) > 0.005 * columns.length + 1e-9) {
      throw new InputError(where, `the probabilities of row ${i} add up to ${total}. They must add up to 1.`);
    }
  }
}
