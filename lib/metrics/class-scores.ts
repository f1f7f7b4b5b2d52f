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
  /** The classes that the columns stand for. With one score a row, the second is the positive one. */
  labels?: readonly Label[];
  /** The class that a single score speaks for. Default 1, where the classes are 0 and 1, or −1 and 1. */
  posLabel?: Label;
}

/** The classes of `yTrue`, ascending. Refuses `labels` that leave one out. */
export function classesOf<Label>(where: string, yTrue: readonly Label[], labels?: readonly Label[]): Label[] {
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
export function toColumns(where: string, yScore: readonly unknown[], name = "yScore"): number[][] {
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

/** Which of two classes is the positive one. It is never guessed: the wrong one turns a curve upside down. */
function positiveOf<Label>(where: string, present: Label[], posLabel: Label | undefined): Label {
  const within = (pair: unknown[]): boolean => present.every((label) => pair.includes(label));
  if (posLabel === undefined && (within([0, 1]) || within([-1, 1]))) return 1 as Label;
  const couldBeAbsent = present.length === 1 && typeof posLabel === typeof present[0];
  if (posLabel !== undefined && (present.includes(posLabel) || couldBeAbsent)) return posLabel;
  throw new InputError(
    where,
    `${posLabel === undefined ? "" : `posLabel is ${describe(posLabel)}, but `}the classes are ${describe(present)}. ` +
      `Say which of them a high score stands for, as in { posLabel: ${describe(present.at(-1))} }.`,
  );
}

/** Checks true labels and their scores. Gives each column of scores with the class that it speaks for. */
export function scoresByClass<Label>(
  where: string,
  yTrue: readonly Label[],
  yScore: Scores,
  options: ClassOptions<Label>,
  name = "yScore",
): ClassScores<Label>[] {
  checkPair(where, yTrue, yScore, name);
  const present = classesOf(where, yTrue, options.labels);
  return nameColumns(where, toColumns(where, yScore, name), present, options, name);
}

function nameColumns<Label>(
  where: string,
  columns: number[][],
  present: Label[],
  { labels, posLabel }: ClassOptions<Label>,
  name: string,
): ClassScores<Label>[] {
  const classes = labels ?? present;
  if (labels && posLabel !== undefined) {
    throw new InputError(where, "labels and posLabel both say what the scores stand for. Leave one out.");
  }
  if (columns.length === 1 && classes.length <= 2) {
    if (labels?.length === 1 && ![-1, 0, 1].includes(labels[0] as number)) {
      throw new InputError(
        where,
        `every row is of class ${describe(labels[0])}, so it can't tell which class the scores are for. ` +
          "Name both classes: { labels: [negative, positive] }.",
      );
    }
    return [{ label: labels?.[1] ?? positiveOf(where, present, posLabel), scores: columns[0] }];
  }
  if (columns.length === classes.length) return classes.map((label, j) => ({ label, scores: columns[j] }));
  throw new InputError(
    where,
    `there are ${classes.length} classes, but ${name} has ${columns.length} for each row. ` +
      "Give it the rows of predictProba, with { labels: model.classes }.",
  );
}

/** For what takes two classes only: the positive class and its scores. Of two columns it takes that class's. */
export function positiveScores<Label>(
  where: string,
  yTrue: readonly Label[],
  yScore: Scores,
  options: ClassOptions<Label>,
  name = "yScore",
): ClassScores<Label> {
  checkPair(where, yTrue, yScore, name);
  const present = classesOf(where, yTrue, options.labels);
  if (present.length > 2) {
    throw new InputError(
      where,
      `there are ${present.length} classes, but it takes two. Set one against the rest: yTrue.map((y) => (y === chosen ? 1 : 0)).`,
    );
  }
  const columns = nameColumns(where, toColumns(where, yScore, name), present, options, name);
  if (columns.length === 1) return columns[0];
  const classes = columns.map(({ label }) => label);
  const positive = options.labels?.[1] ?? positiveOf(where, classes, options.posLabel);
  return columns[classes.indexOf(positive)];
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
