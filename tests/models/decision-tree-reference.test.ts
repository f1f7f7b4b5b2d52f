import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import type { Dataset } from "../../lib/core/types";
import { decisionTree, type DecisionTreeOptions } from "../../lib/models/decision-tree";
import type { TreeNode } from "../../lib/models/tree-growth";
import expected from "../reference/expected/tree.json";

const digest = (numbers: number[]): string =>
  createHash("sha256").update(Float64Array.from(numbers)).digest("hex").slice(0, 12);

const questions = ({ split }: TreeNode): number[] =>
  split ? [split.feature, split.threshold, ...questions(split.left), ...questions(split.right)] : [];

async function grow({ X, y }: Dataset<number[]>, options: DecisionTreeOptions): Promise<string> {
  const cut = Math.floor((y.length * 2) / 3);
  const model = await decisionTree(options).fit({ X: X.slice(0, cut), y: y.slice(0, cut) });
  const predicted = (await model.predict(X)).map((label) => model.classes.indexOf(label));
  return [questions(model.root), (await model.predictProba(X)).flat(), predicted].map(digest).join(" ");
}

test.each(Object.entries(expected.datasets))(
  "on %s, every seed gives scikit-learn's splits, probabilities and predictions, bit for bit",
  async (_, data) => {
    for (const [i, options] of (expected.options as DecisionTreeOptions[]).entries()) {
      const grown = await Promise.all(
        data.digests[i].map((_, seed) => grow(data, { ...options, randomState: seed })),
      );
      expect.soft(grown, JSON.stringify(options)).toEqual(data.digests[i]);
    }
  },
);
