import { checkpoint } from "../core/cancellation";
import { areDistinct, SortedColumns } from "./tree-columns";
import { FeatureOrder } from "./tree-feature-order";
import type { Impurity } from "./tree-impurity";

/** A node of a fitted tree. A leaf has no `split`. */
export interface TreeNode {
  /** How many training rows of each class reached the node. */
  counts: number[];
  /** A row goes left when its value of `feature` is at most `threshold`. */
  split?: { feature: number; threshold: number; left: TreeNode; right: TreeNode };
}

export interface GrowthRules {
  impurity: Impurity;
  maxDepth: number;
  minSamplesSplit: number;
  minSamplesLeaf: number;
  seed: number;
}

/** A node that may yet be split. Its rows are at positions `start` to `end` of the sorted columns. */
interface Bud {
  node: TreeNode;
  start: number;
  end: number;
  depth: number;
  nConstant: number;
}

/** A way to split a node: the rows before `position`, in the order of `feature`, go left. */
interface Cut {
  feature: number;
  position: number;
  /** The impurities of the two sides, weighted by their sizes. */
  cost: number;
}

/** Values to handle between two looks at the clock. */
const WORK_BETWEEN_CHECKPOINTS = 20_000;

/** Grows a tree by CART: give each node the split that leaves its two sides purest, and repeat on both. */
export async function growTree(
  X: number[][],
  classOf: Int32Array,
  nClasses: number,
  rules: GrowthRules,
): Promise<TreeNode> {
  const columns = new SortedColumns(X.length, X[0].length);
  const { nRows, nFeatures } = columns;
  const featureOrder = new FeatureOrder(nFeatures, rules.seed);
  const sides = { left: new Int32Array(nClasses), right: new Int32Array(nClasses) };
  let work = WORK_BETWEEN_CHECKPOINTS;
  const isTimeToPause = (values: number): boolean => {
    if ((work += values) < WORK_BETWEEN_CHECKPOINTS) return false;
    work = 0;
    return true;
  };

  function nodeOf(start: number, end: number): TreeNode {
    const counts = new Array<number>(nClasses).fill(0);
    for (let i = start; i < end; i++) counts[classOf[columns.order[i]]]++;
    return { counts, split: undefined };
  }

  for (let feature = 0; feature < nFeatures; feature++) {
    if (isTimeToPause(nRows)) await checkpoint();
    columns.load(X, feature);
  }

  // A stack in place of recursion: a tree can be as deep as its data is long.
  const root = nodeOf(0, nRows);
  const buds: Bud[] = [{ node: root, start: 0, end: nRows, depth: 0, nConstant: 0 }];
  for (let bud = buds.pop(); bud; bud = buds.pop()) {
    const { node, start, end, depth } = bud;
    const size = end - start;
    const isPure = node.counts.includes(size);
    if (isPure || depth >= rules.maxDepth || size < rules.minSamplesSplit) continue;

    const features = featureOrder.draw(
      bud.nConstant,
      (feature) => !areDistinct(columns.valueAt(feature, start), columns.valueAt(feature, end - 1)),
    );
    const best: Cut = { feature: -1, position: -1, cost: Infinity };
    for (const feature of features) {
      if (isTimeToPause(size * nClasses)) await checkpoint();
      improveCut(best, feature, bud, columns, classOf, rules, sides);
    }
    if (best.feature < 0) continue;

    const { feature, position } = best;
    const threshold = (columns.valueAt(feature, position - 1) + columns.valueAt(feature, position)) / 2;
    columns.partition(start, end, feature, threshold);
    const [left, right] = [nodeOf(start, position), nodeOf(position, end)];
    node.split = { feature, threshold, left, right };
    const nConstant = nFeatures - features.length;
    buds.push({ node: right, start: position, end, depth: depth + 1, nConstant });
    buds.push({ node: left, start, end: position, depth: depth + 1, nConstant });
  }
  columns.release();
  return root;
}

/** Moves the node's rows from right to left in the order of `feature`, and keeps any cut that beats `best`. */
function improveCut(
  best: Cut,
  feature: number,
  { node, start, end }: Bud,
  { nRows, values, order }: SortedColumns,
  classOf: Int32Array,
  { impurity, minSamplesLeaf }: GrowthRules,
  { left, right }: { left: Int32Array; right: Int32Array },
): void {
  for (let c = 0; c < left.length; c++) {
    left[c] = 0;
    right[c] = node.counts[c];
  }
  const offset = feature * nRows;
  for (let position = start + 1; position <= end - minSamplesLeaf; position++) {
    const row = order[offset + position - 1];
    left[classOf[row]]++;
    right[classOf[row]]--;
    const nLeft = position - start;
    const nRight = end - position;
    if (nLeft < minSamplesLeaf) continue;
    if (!areDistinct(values[offset + row], values[offset + order[offset + position]])) continue;
    const cost = nLeft * impurity(left, nLeft) + nRight * impurity(right, nRight);
    if (cost >= best.cost) continue;
    best.feature = feature;
    best.position = position;
    best.cost = cost;
  }
}
