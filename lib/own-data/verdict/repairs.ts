import { createRandom } from "../../core/random";
import { mean, quantile, range } from "../../core/statistics";
import type { Split } from "../../core/types";
import type { AuditTable } from "../audit/audit-table";
import { gather } from "../audit/column";
import { dealFolds } from "../audit/sampling";

/** With fewer groups than this, one test set would hold too few, so each group takes a turn in it. */
const FEW_GROUPS = 30;
/** So does each row, if the test set has fewer rows than this. */
const FEW_ROWS = 30;

/** A way to divide the rows: one split, or several whose test sets do not overlap. */
export interface Stage {
  name: string;
  splits: Split[];
  /** The groups or families that it keeps on one side. */
  ids?: Ids;
}

export interface Repairs {
  stages: Stage[];
  /** The repairs that were needed, but would have left too few rows. */
  abandoned: ("time" | "group" | "copies")[];
  cutByTime: boolean;
}

type Ids = ArrayLike<number>;

const testShare = ({ train, test }: Split): number => test.length / (train.length + test.length);
const turnsFor = (split: Split): number => Math.min(5, Math.max(2, Math.round(1 / testShare(split))));

function seesFuture({ train, test }: Split, times: Ids): boolean {
  const firstTest = test.reduce((earliest, row) => Math.min(earliest, times[row]), Infinity);
  return train.some((row) => times[row] > firstTest);
}

/** Earlier rows train and later rows test, in the same proportion. Rows of one time stay together. */
function cutByTime(split: Split, times: Ids): Split {
  const rows = [...split.train, ...split.test];
  const cut = quantile(
    rows.map((row) => times[row]),
    1 - testShare(split),
  );
  const hasEarlier = rows.some((row) => times[row] < cut);
  const isLate = (row: number): boolean => (hasEarlier ? times[row] >= cut : times[row] > cut);
  return { train: rows.filter((row) => !isLate(row)), test: rows.filter(isLate) };
}

function onBothSides({ train, test }: Split, ids: Ids): number[] {
  const trained = new Set(train.map((row) => ids[row]));
  return [...new Set(test.map((row) => ids[row]))].filter((id) => trained.has(id));
}

/** Draws a side for each ID that is on both. Its rows on the other side move over, or else are left out. */
function separate(split: Split, ids: Ids, canMove: boolean, seed: number): Split {
  const shared = createRandom(seed).shuffle(onBothSides(split, ids));
  const count = Math.round(shared.length * (canMove ? testShare(split) : 0.5));
  const [toTest, toTrain] = [new Set(shared.slice(0, count)), new Set(shared.slice(count))];
  const stay = (rows: number[], away: Set<number>): number[] => rows.filter((row) => !away.has(ids[row]));
  const move = (rows: number[], here: Set<number>): number[] =>
    rows.filter((row) => canMove && here.has(ids[row]));
  return {
    train: [...stay(split.train, toTest), ...move(split.test, toTrain)],
    test: [...stay(split.test, toTrain), ...move(split.train, toTest)],
  };
}

/** The split without the training rows whose ID is among the test rows. */
function clearTraining({ train, test }: Split, ids: Ids): Split {
  const tested = new Set(test.map((row) => ids[row]));
  return { train: train.filter((row) => !tested.has(ids[row])), test };
}

/** Tests each group once, with a model that was trained on other groups. */
function takeTurns(split: Split, ids: Ids, canMove: boolean, seed: number): Split[] {
  const all = [...split.train, ...split.test];
  const [train, test] = canMove ? [all, all] : [split.train, split.test];
  const folds = dealFolds(createRandom(seed).shuffle([...test]), (row) => ids[row], turnsFor(split));
  return folds.filter((fold) => fold.length > 0).map((fold) => clearTraining({ train, test: fold }, ids));
}

/** Tests each row once: 3-fold cross-validation, say, with each class spread evenly and copies together. */
function crossValidation(split: Split, { task, label }: AuditTable, copyOf: Ids, seed: number): Split[] {
  const all = createRandom(seed).shuffle([...split.train, ...split.test]);
  if (task === "classification") all.sort((a, b) => label.codes[a] - label.codes[b]);
  const folds = dealFolds(all, (row) => copyOf[row], turnsFor(split));
  return folds.map((test) => clearTraining({ train: all, test }, copyOf));
}

/**
 * Cuts by time, then keeps each group on one side, then each family of copies, as far as each is needed.
 * Rows change sides only where that undoes no earlier repair, and does not mix a user's two files.
 */
export function repairSplit(table: AuditTable, copyOf: number[], isOneTable: boolean, seed: number): Repairs {
  const { nTrain, size, label, group, time } = table;
  const stages: Stage[] = [
    {
      name: isOneTable ? "随机划分" : "你的划分",
      splits: [{ train: range(nTrain), test: range(nTrain, size) }],
    },
  ];
  const abandoned: Repairs["abandoned"] = [];
  const isUsable = ({ train, test }: Split): boolean =>
    test.length > 0 && train.some((row) => label.codes[row] !== label.codes[train[0]]);
  function repair(
    kind: (typeof abandoned)[number],
    name: string,
    needed: (split: Split) => boolean,
    apply: (split: Split) => Split[],
    ids?: Ids,
  ): boolean {
    const { splits } = stages[stages.length - 1];
    if (!splits.some(needed)) return false;
    const repaired = splits.flatMap(apply);
    if (repaired.every(isUsable)) stages.push({ name, splits: repaired, ids });
    else abandoned.push(kind);
    return !abandoned.includes(kind);
  }
  const straddles = (ids: Ids) => (split: Split) => onBothSides(split, ids).length > 0;

  const times = time?.numbers as number[] | undefined;
  const wasCut =
    !!times &&
    repair(
      "time",
      "按时间划分",
      (split) => seesFuture(split, times),
      (split) => [cutByTime(split, times)],
    );
  const canMove = isOneTable && !time;
  if (group) {
    const ids = range(size).map((row) => (group.cells[row] === null ? -1 - row : group.codes[row]));
    const inTurns = isOneTable && new Set(ids).size < FEW_GROUPS;
    repair(
      "group",
      inTurns ? "各组轮流测试" : "按组划分",
      straddles(ids),
      (split) => (inTurns ? takeTurns(split, ids, canMove, seed) : [separate(split, ids, canMove, seed)]),
      ids,
    );
  }
  repair(
    "copies",
    "隔开副本",
    straddles(copyOf),
    (split) => [canMove && !group ? separate(split, copyOf, true, seed) : clearTraining(split, copyOf)],
    copyOf,
  );
  const [last] = stages[stages.length - 1].splits;
  if (canMove && !group && last.test.length < FEW_ROWS) {
    const splits = crossValidation(last, table, copyOf, seed);
    if (splits.every(isUsable)) stages.push({ name: "轮流测试", splits });
  }
  return { stages, abandoned, cutByTime: wasCut };
}

export const trainSizeOf = (splits: Split[]): number =>
  Math.round(mean(splits.map(({ train }) => train.length)));

/**
 * The control of a repair: the splits before it, with as many training rows as the splits after it. To leave
 * out single rows would take away the test rows' relatives, and some of the leak with them. So whole groups or
 * families leave, from both sides. Where the repair gained rows, they are taken from the test set.
 */
export function resize(before: Split[], after: Split[], ids: Ids, seed: number): Split[] {
  const random = createRandom(seed);
  return before.map(({ train, test }, k) => {
    const wanted = before.length === after.length ? after[k].train.length : trainSizeOf(after);
    if (wanted >= train.length) {
      const rows = [...train, ...random.shuffle([...test])];
      return { train: rows.slice(0, wanted), test: rows.slice(wanted) };
    }
    const kept = random
      .shuffle([...gather(train, (row) => ids[row]).values()])
      .flat()
      .slice(0, wanted);
    const [had, has] = [train, kept].map((rows) => new Set(rows.map((row) => ids[row])));
    // Test rows that never had a relative leave at the same rate, so that their share stays as it was.
    const tested = test.filter((row) =>
      had.has(ids[row]) ? has.has(ids[row]) : random.random() < wanted / train.length,
    );
    return { train: kept, test: tested.length > 0 ? tested : test };
  });
}
