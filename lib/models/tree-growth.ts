import { checkpoint } from "../core/cancellation";
import { argsort } from "./argsort";
import { FeatureOrder } from "./tree-feature-order";

/** A node of a fitted tree. A leaf has no `split`. */
export interface TreeNode {
  /** How many training rows of each class reached the node. */
  counts: number[];
  /** A row goes left when its value of `feature` is at most `threshold`. */
  split?: { feature: number; threshold: number; left: TreeNode; right: TreeNode };
}

/** The training rows: `columns[feature][row]` is a value, and `classOf[row]` a number below `nClasses`. */
export interface Table {
  columns: Float32Array[];
  classOf: number[];
  nClasses: number;
}

/** The rows on one side of a cut: the count of each class, their total, and the sum of their squares. */
interface Side {
  counts: number[];
  total: number;
  squares: number;
}

export interface GrowthRules {
  /** How mixed some rows are. Rows of one class score 0. */
  impurity: (side: Side) => number;
  maxDepth: number;
  minSamplesSplit: number;
  minSamplesLeaf: number;
  seed: number;
}

/** The Gini index, 1 − Σ p²: the chance that two rows drawn at random differ in class. */
export function gini({ total, squares }: Side): number {
  return 1 - squares / (total * total);
}

/** The entropy in bits, −Σ p log₂ p. */
export function entropy({ counts, total }: Side): number {
  let bits = 0;
  for (const count of counts) {
    const share = count / total;
    if (share > 0) bits -= share * (Math.log(share) / Math.LN2);
  }
  return bits;
}

/** Adds rows of class c to a side or, with a negative `change`, takes them away. */
function add(side: Side, c: number, change: number): void {
  const before = side.counts[c];
  side.counts[c] = before + change;
  side.total += change;
  side.squares += (2 * before + change) * change;
}

/** A node's rows are those from `start` up to `end` in each feature's list. */
interface Waiting {
  node: TreeNode;
  start: number;
  end: number;
  depth: number;
  nConstant: number;
}

/** The first `nLeft` rows in order of `feature` go left. */
interface Cut {
  feature: number;
  nLeft: number;
  cost: number;
}

/** Looking for an interrupt costs as much as a small node, so it is done once in this many values. */
const PAUSE_EVERY = 2000;

/**
 * Grows a tree by CART: give a node the split that leaves its two sides purest, and repeat on each side.
 * The rows are listed once for each feature, in order of that feature. Only the root has to sort them: a
 * split moves the left side's rows to the front of each list, and both sides are still in order.
 */
export async function growTree(table: Table, rules: GrowthRules): Promise<TreeNode> {
  const { columns, classOf } = table;
  const featureOrder = new FeatureOrder(columns.length, rules.seed);
  const sorted: number[][] = [];
  for (const column of columns) {
    if (column.length > PAUSE_EVERY) await checkpoint();
    sorted.push(argsort(column));
  }
  const root = leafOf(table, sorted[0], 0, classOf.length);
  const spare = sorted[0].slice();
  const room = { left: root.counts.slice(), right: root.counts.slice() };
  let sincePause = 0;
  const canSplit = ({ counts }: TreeNode, size: number, depth: number): boolean =>
    depth < rules.maxDepth && size >= rules.minSamplesSplit && !counts.includes(size);

  // A stack in place of recursion: a tree can be as deep as its data is long.
  const waiting: Waiting[] = [];
  if (canSplit(root, classOf.length, 0))
    waiting.push({ node: root, start: 0, end: classOf.length, depth: 0, nConstant: 0 });
  while (waiting.length > 0) {
    const here = waiting.pop()!;
    const { node, start, end, depth, nConstant } = here;
    if ((sincePause += (end - start) * columns.length) > PAUSE_EVERY) {
      sincePause = 0;
      await checkpoint();
    }

    const isConstant = (f: number): boolean =>
      areEqual(columns[f][sorted[f][start]], columns[f][sorted[f][end - 1]]);
    const features = featureOrder.draw(nConstant, isConstant);
    const best: Cut = { feature: 0, nLeft: 0, cost: Infinity };
    for (const feature of features) {
      if (best.cost > 0) improveCut(best, table, feature, sorted[feature], here, rules, room);
    }
    if (best.cost === Infinity) continue;

    const { feature } = best;
    const column = columns[feature];
    const rows = sorted[feature];
    const middle = start + best.nLeft;
    const threshold = (column[rows[middle - 1]] + column[rows[middle]]) / 2;
    const left = leafOf(table, rows, start, middle);
    const right = leafOf(table, rows, middle, end);
    node.split = { feature, threshold, left, right };

    const nowConstant = columns.length - features.length;
    const nWaiting = waiting.length;
    if (canSplit(right, end - middle, depth + 1))
      waiting.push({ node: right, start: middle, end, depth: depth + 1, nConstant: nowConstant });
    if (canSplit(left, middle - start, depth + 1))
      waiting.push({ node: left, start, end: middle, depth: depth + 1, nConstant: nowConstant });
    if (waiting.length === nWaiting) continue;
    for (const other of sorted) if (other !== rows) partition(other, here, column, threshold, spare);
  }
  return root;
}

/**
 * Looks for a cut on one feature that beats `best`. The rows move from the right side to the left, one at a time
 * in order of that feature, and each cut costs the impurities of its two sides, weighted by their sizes.
 */
function improveCut(
  best: Cut,
  { columns, classOf }: Table,
  feature: number,
  rows: number[],
  { node, start, end }: Waiting,
  { impurity, minSamplesLeaf }: GrowthRules,
  room: Record<"left" | "right", number[]>,
): void {
  const column = columns[feature];
  const left: Side = { counts: room.left, total: 0, squares: 0 };
  const right: Side = { counts: room.right, total: 0, squares: 0 };
  for (let c = 0; c < node.counts.length; c++) {
    left.counts[c] = right.counts[c] = 0;
    add(right, c, node.counts[c]);
  }
  let value = column[rows[start]];
  for (let i = start; i < end - minSamplesLeaf; i++) {
    const c = classOf[rows[i]];
    add(left, c, 1);
    add(right, c, -1);
    const lower = value;
    value = column[rows[i + 1]];
    if (left.total < minSamplesLeaf || areEqual(lower, value)) continue;
    const cost = left.total * impurity(left) + right.total * impurity(right);
    if (cost >= best.cost) continue;
    best.cost = cost;
    best.feature = feature;
    best.nLeft = left.total;
  }
}

/** Moves a node's rows that go left before those that go right, and keeps the order within each side. */
function partition(
  rows: number[],
  { start, end }: Waiting,
  column: Float32Array,
  threshold: number,
  spare: number[],
): void {
  let nextLeft = start;
  let nRight = 0;
  for (let i = start; i < end; i++) {
    const row = rows[i];
    // Written to both sides and counted on one: a branch that can't be foreseen would take longer.
    const goesLeft = +(column[row] <= threshold);
    rows[nextLeft] = spare[nRight] = row;
    nextLeft += goesLeft;
    nRight += 1 - goesLeft;
  }
  for (let i = 0; i < nRight; i++) rows[nextLeft + i] = spare[i];
}

function leafOf({ classOf, nClasses }: Table, rows: number[], start: number, end: number): TreeNode {
  const counts = new Array<number>(nClasses);
  for (let c = 0; c < nClasses; c++) counts[c] = 0;
  for (let i = start; i < end; i++) counts[classOf[rows[i]]]++;
  return { counts, split: undefined };
}

/** As in scikit-learn, no threshold falls between values within 1e-7 of each other in single precision. */
function areEqual(lower: number, upper: number): boolean {
  return upper <= Math.fround(lower + Math.fround(1e-7));
}
