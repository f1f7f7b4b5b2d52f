import { DataError, quote } from "../../core/question";
import { range } from "../../core/statistics";
import type { Task } from "../../core/types";
import { shuffleSplit } from "../../splitters/shuffle-split";
import { stratifiedShuffleSplit } from "../../splitters/stratified-shuffle-split";
import { checkQuantity, gather, guessTask, makeColumn, MIN_CLASS } from "../audit/column";
import type { JoinedFrames } from "../audit/join-frames";
import { rowNamed } from "../audit/report";
import { type EvaluateTableOptions, WHERE } from "./options";
import { retype } from "./retype";

/** Up to this share of the rows may be in classes that are too small, and be left out. */
const MAX_LONE = 0.2;

export interface Prepared {
  /** The rows that can be scored, training rows first. */
  joined: JoinedFrames;
  task: Task;
  /** How a column was retyped, by its name. */
  retyped: Map<string, string>;
  /** Which rows were left out, and why. */
  leftOut: string[];
  /** The words in a label that is mostly numbers. */
  labelWords: string[];
  /** How many rows were left out for an empty label. */
  blanks: number;
}

const ROW_ORDER = "各行的先后";
const BLANK = { class: "（空白）", zero: 0 };

/** Makes the order of the rows a column of time. */
function timedByRow(joined: JoinedFrames): JoinedFrames {
  const { roles, cells, positions } = joined;
  const withOrder = new Map([...cells, [ROW_ORDER, positions]]);
  return { ...joined, roles: { ...roles, time: ROW_ORDER }, cells: withOrder, times: positions };
}

function pickRows(joined: JoinedFrames, rows: number[], nTrain: number): JoinedFrames {
  const pick = <T>(values: T[]): T[] => rows.map((row) => values[row]);
  const cells = new Map([...joined.cells].map(([name, values]) => [name, pick(values)]));
  return {
    ...joined,
    cells,
    nTrain,
    index: pick(joined.index),
    positions: rows,
    times: joined.times && pick(joined.times),
  };
}

/** Holds out rows at random, giving each class its share wherever every class can have one. */
function holdOut(rows: number[], classOf: (row: number) => number, share: number, seed: number): number[][] {
  const testSize = Math.min(rows.length - 1, Math.ceil(share * rows.length));
  const sizes = [...gather(rows, classOf).values()].map((same) => same.length);
  const canStratify = sizes.length > 1 && sizes.every((size) => size * Math.min(share, 1 - share) >= 1);
  const splitter = (canStratify ? stratifiedShuffleSplit : shuffleSplit)({
    nSplits: 1,
    testSize,
    randomState: seed,
  });
  const [{ train, test }] = splitter.split({ X: rows, y: rows.map(classOf) });
  return [train, test].map((side) => side.map((k) => rows[k]));
}

/** Retypes the columns, settles the task, leaves out the rows that cannot be scored, and divides one table. */
export function prepare(given: JoinedFrames, options: EvaluateTableOptions, asText: string[]): Prepared {
  const { data, inTimeOrder, blankLabel, testSize = 0.3, randomState = 0 } = options;
  const { cells, notes: retyped, labelWords } = retype(given, options.task ?? undefined, asText);
  const joined = inTimeOrder && !given.times ? timedByRow({ ...given, cells }) : { ...given, cells };
  const { roles, times, index, nTrain } = joined;
  const isBlank = (row: number): boolean => given.cells.get(roles.label)![row] === null;
  if (blankLabel && blankLabel !== "unknown") {
    const filled = cells.get(roles.label)!.map((cell, row) => (isBlank(row) ? BLANK[blankLabel] : cell));
    joined.cells.set(roles.label, filled);
  }
  const label = makeColumn(roles.label, "label", joined.cells.get(roles.label)!);
  const task = options.task ?? guessTask(label);
  if (task === "regression") checkQuantity(WHERE, label);

  const leftOut: string[] = [];
  let rows = range(index.length);
  function keep(isKept: (row: number) => boolean, why: string): void {
    const kept = rows.filter(isKept);
    if (kept.length < rows.length) leftOut.push(`有 ${rows.length - kept.length} 行${why}，没有参加评估。`);
    rows = kept;
  }
  keep((row) => label.cells[row] !== null, `缺少“${label.name}”`);
  if (times?.some((time) => time !== null))
    keep((row) => times[row] !== null, `缺少“${roles.time}”，排不出先后`);
  if (task === "classification") {
    const classes = [...gather(rows, (row) => label.codes[row]).values()];
    const lone = classes.filter((same) => same.length < MIN_CLASS);
    const loneRows = new Set(lone.flat());
    if (classes.length - lone.length >= 2 && loneRows.size <= MAX_LONE * rows.length) {
      const first = rowNamed(index[lone[0]?.[0]]);
      keep((row) => !loneRows.has(row), `的类别不足 ${MIN_CLASS} 行（如${first}），既学不会也测不准`);
    }
  }

  const classOf = (row: number): number => (task === "classification" ? label.codes[row] : 0);
  const [train, test] =
    data && rows.length > 1
      ? holdOut(rows, classOf, testSize, randomState)
      : [rows.filter((row) => row < nTrain), rows.filter((row) => row >= nTrain)];
  if (train.length === 0 || test.length === 0) {
    const [side, sideInChinese] = data
      ? ["data has fewer than 2 rows", "表格里不到 2 行"]
      : train.length === 0
        ? ["train has no row", "训练集里没有一行"]
        : ["test has no row", "测试集里没有一行"];
    const needed = [label.name, ...(given.times ? [roles.time] : [])];
    throw new DataError(
      WHERE,
      `${side} with a value in "${needed.join('" and "')}", so nothing can be scored. Give it labelled rows.`,
      `${sideInChinese}填了${needed.map(quote).join("和")}，没法评估。请检查是不是选错了列，或者补上这些值。`,
    );
  }
  const blanks = range(index.length).filter((row) => isBlank(row) && label.cells[row] === null).length;
  const picked = pickRows(joined, [...train, ...test], train.length);
  return { joined: picked, task, retyped, leftOut, labelWords, blanks };
}
