import { InputError } from "../../core/errors";
import { range } from "../../core/statistics";
import { shuffleSplit } from "../../splitters/shuffle-split";
import { stratifiedShuffleSplit } from "../../splitters/stratified-shuffle-split";
import { gather, guessTask, makeColumn, type Task } from "../audit/column";
import type { JoinedFrames } from "../audit/join-frames";
import { quoted } from "../audit/report";
import { retype } from "./retype";

/** A class with fewer rows than this can be neither learned nor tested. */
export const MIN_CLASS = 5;
/** Up to this share of the rows may be in such classes, and be left out. */
const MAX_LONE = 0.2;

export interface Prepared {
  /** The rows that can be scored, training rows first. */
  joined: JoinedFrames;
  /** Where each of them stood in the table as it was given. */
  positions: number[];
  task: Task;
  /** How a column was retyped, by its name. */
  retyped: Map<string, string>;
  /** Which rows were left out, and why. */
  leftOut: string[];
  /** Why no model can be scored. */
  obstacles: string[];
}

export interface PrepareOptions {
  task?: Task;
  /** Given for one table, which is then divided. */
  testSize?: number;
  seed: number;
  /** The columns that were read as text on purpose. */
  asText: string[];
}

function pickRows(joined: JoinedFrames, rows: number[], nTrain: number): JoinedFrames {
  const pick = <T>(values: T[]): T[] => rows.map((row) => values[row]);
  const cells = new Map([...joined.cells].map(([name, values]) => [name, pick(values)]));
  return { ...joined, cells, nTrain, index: pick(joined.index), times: joined.times && pick(joined.times) };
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
export function prepare(where: string, given: JoinedFrames, options: PrepareOptions): Prepared {
  const { cells, notes: retyped, labelWords: words } = retype(given, options.task, options.asText);
  const joined = { ...given, cells };
  const { roles, times, index, nTrain } = joined;
  const [leftOut, obstacles]: string[][] = [[], []];
  const label = makeColumn(roles.label, "label", joined.cells.get(roles.label)!);
  const task = label.numbers ? (options.task ?? guessTask(label)) : "classification";
  if (words.length > 0) {
    obstacles.push(
      `“${label.name}”大多是数字，却有 ${words.length} 个值不是（${quoted([...new Set(words)])}），这样每个数都会变成一个类别。请改正或清空这些值；如果确实是类别，把 task 设为 "classification"。`,
    );
  } else if (options.task === "regression" && !label.numbers) {
    throw new InputError(
      where,
      `task is "regression", but "${label.name}" holds text. Use "classification", or another label.`,
    );
  }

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
      const names = quoted(lone.map(([row]) => String(label.cells[row])));
      keep((row) => !loneRows.has(row), `的类别（${names}）不足 ${MIN_CLASS} 行，既学不会也测不准`);
    }
  }

  const [train, test] =
    options.testSize !== undefined && rows.length > 1
      ? holdOut(
          rows,
          (row) => (task === "classification" ? label.codes[row] : 0),
          options.testSize,
          options.seed,
        )
      : [rows.filter((row) => row < nTrain), rows.filter((row) => row >= nTrain)];
  if (train.length === 0 || test.length === 0) {
    const side =
      options.testSize !== undefined
        ? "data has fewer than 2 rows"
        : `${train.length === 0 ? "train" : "test"} has no row`;
    const needed = `"${label.name}"${times ? ` and "${roles.time}"` : ""}`;
    throw new InputError(
      where,
      `${side} with a value in ${needed}, so nothing can be scored. Give it labelled rows.`,
    );
  }
  const positions = [...train, ...test];
  return { joined: pickRows(joined, positions, train.length), positions, task, retyped, leftOut, obstacles };
}
