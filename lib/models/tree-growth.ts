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
  columns: number[][];
  classOf: Int32Array;
  nClasses: number;
}

export interface GrowthRules {
  /** How mixed a node is, from its count of each class and their total. A pure node scores 0. */
  impurity: (counts: number[], total: number) => number;
  maxDepth: number;
  minSamplesSplit: number;
  minSamplesLeaf: number;
  seed: number;
}

/** The Gini index, 1 − Σ p²: the chance that two rows drawn from the node differ in class. */
export function gini(counts: number[], total: number): number {
  let squares = 0;
  for (let c = 0; c < counts.length; c++) squares += counts[c] * counts[c];
  return 1 - squares / (total * total);
}

/** The entropy in bits, −Σ p log₂ p. */
export function entropy(counts: number[], total: number): number {
  let bits = 0;
  for (const count of counts) {
    const share = count / total;
    if (share > 0) bits -= share * (Math.log(share) / Math.LN2);
  }
  return bits;
}

/**
 * Grows a tree by CART: give a node the split that leaves its two sides purest, and repeat on each side.
 * A node lists its rows once for each feature, in order of that feature. Only the root has to sort them:
 * the rows that go to one side are still in order.
 */
export async function growTree(table: Table, rules: GrowthRules): Promise<TreeNode> {
  const { columns } = table;
  const featureOrder = new FeatureOrder(columns.length, rules.seed);
  const sorted: number[][] = [];
  for (const column of columns) {
    await checkpoint();
    sorted.push(argsort(column));
  }
  const root = leafOf(table, sorted[0]);

  // A stack in place of recursion: a tree can be as deep as its data is long.
  const waiting = [{ node: root, sorted, depth: 0, nConstant: 0 }];
  while (waiting.length > 0) {
    const { node, sorted, depth, nConstant } = waiting.pop()!;
    const size = sorted[0].length;
    const isPure = node.counts.includes(size);
    if (isPure || depth >= rules.maxDepth || size < rules.minSamplesSplit) continue;
    await checkpoint();

    const isConstant = (f: number): boolean =>
      areEqual(columns[f][sorted[f][0]], columns[f][sorted[f][size - 1]]);
    const features = featureOrder.draw(nConstant, isConstant);
    let best = { feature: 0, threshold: 0, cost: Infinity };
    for (const feature of features) {
      const cut = bestCut(table, feature, sorted[feature], node.counts, rules);
      if (cut.cost < best.cost) best = cut;
    }
    if (best.cost === Infinity) continue;

    const { feature, threshold } = best;
    const column = columns[feature];
    const left = sorted.map((rows) => rows.filter((row) => column[row] <= threshold));
    const right = sorted.map((rows) => rows.filter((row) => column[row] > threshold));
    node.split = { feature, threshold, left: leafOf(table, left[0]), right: leafOf(table, right[0]) };
    const below = { depth: depth + 1, nConstant: columns.length - features.length };
    waiting.push({ node: node.split.right, sorted: right, ...below });
    waiting.push({ node: node.split.left, sorted: left, ...below });
  }
  return root;
}

/**
 * The best threshold on one feature. The rows move from the right side to the left, one at a time in order
 * of that feature, and each cut costs the impurities of its two sides, weighted by their sizes.
 */
function bestCut(
  { columns, classOf }: Table,
  feature: number,
  rows: number[],
  counts: number[],
  { impurity, minSamplesLeaf }: GrowthRules,
): { feature: number; threshold: number; cost: number } {
  const column = columns[feature];
  const [left, right] = [counts.map(() => 0), [...counts]];
  const best = { feature, threshold: 0, cost: Infinity };
  for (let nLeft = 1; nLeft <= rows.length - minSamplesLeaf; nLeft++) {
    const row = rows[nLeft - 1];
    left[classOf[row]]++;
    right[classOf[row]]--;
    const next = column[rows[nLeft]];
    if (nLeft < minSamplesLeaf || areEqual(column[row], next)) continue;
    const nRight = rows.length - nLeft;
    const cost = nLeft * impurity(left, nLeft) + nRight * impurity(right, nRight);
    if (cost >= best.cost) continue;
    best.cost = cost;
    best.threshold = (column[row] + next) / 2;
  }
  return best;
}

function leafOf({ classOf, nClasses }: Table, rows: number[]): TreeNode {
  const counts = new Array<number>(nClasses).fill(0);
  for (const row of rows) counts[classOf[row]]++;
  return { counts, split: undefined };
}

/** As in scikit-learn, no threshold falls between values within 1e-7 of each other in single precision. */
function areEqual(lower: number, upper: number): boolean {
  return upper <= Math.fround(lower + Math.fround(1e-7));
}
