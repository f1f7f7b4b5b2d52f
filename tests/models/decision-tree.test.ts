import fc from "fast-check";
import { expect, test } from "vitest";
import { createRandom } from "../../lib/core/random";
import { range, sum } from "../../lib/core/statistics";
import { loadCars, loadIris } from "../../lib/datasets/loaders";
import { argsort } from "../../lib/models/argsort";
import { decisionTree } from "../../lib/models/decision-tree";
import { hurryClock, useFakeHost } from "../support/fake-host";

const kernel = useFakeHost();

/** Small tables of few distinct values, so full of ties, with at least two classes. */
const tables = fc
  .array(fc.tuple(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 }), fc.nat(2)), {
    minLength: 8,
    maxLength: 60,
  })
  .map((rows) => ({ X: rows.map(([row]) => row), y: rows.map(([, label], i) => (i < 2 ? i : label)) }));

function leavesOf(root) {
  const leaves = [];
  const stack = [{ node: root, depth: 0 }];
  while (stack.length > 0) {
    const { node, depth } = stack.pop();
    if (!node.split) leaves.push({ size: sum(node.counts), depth });
    else
      for (const child of [node.split.left, node.split.right]) stack.push({ node: child, depth: depth + 1 });
  }
  return leaves;
}

test("an unlimited tree gives each training row the class shares of the rows equal to it", async () => {
  const property = fc.asyncProperty(tables, fc.nat(), async ({ X, y }, randomState) => {
    const model = await decisionTree({ randomState }).fit({ X, y });
    const shares = X.map((row) => {
      const twins = y.filter((_, i) => `${X[i]}` === `${row}`);
      return model.classes.map((label) => twins.filter((twin) => twin === label).length / twins.length);
    });
    expect(await model.predictProba(X)).toEqual(shares);
  });
  await fc.assert(property, { seed: 0, numRuns: 60 });
});

test("no leaf is deeper than maxDepth or smaller than minSamplesLeaf, and every row is in one", async () => {
  const limit = fc.integer({ min: 1, max: 4 });
  const property = fc.asyncProperty(tables, limit, limit, async (data, maxDepth, minSamplesLeaf) => {
    const leaves = leavesOf(
      (await decisionTree({ maxDepth, minSamplesLeaf, randomState: 0 }).fit(data)).root,
    );
    expect(leaves.filter(({ size, depth }) => size < minSamplesLeaf || depth > maxDepth)).toEqual([]);
    expect(sum(leaves.map(({ size }) => size))).toBe(data.y.length);
  });
  await fc.assert(property, { seed: 0, numRuns: 60 });
});

test("the order of the rows makes no difference, and the data is left as it was", async () => {
  const property = fc.asyncProperty(tables, async (data) => {
    const before = structuredClone(data);
    const tree = decisionTree({ randomState: 1 });
    const reversed = await tree.fit({ X: data.X.toReversed(), y: data.y.toReversed() });
    expect((await tree.fit(data)).root).toEqual(reversed.root);
    expect(data).toEqual(before);
  });
  await fc.assert(property, { seed: 0, numRuns: 40 });
});

test("argsort gives the order of the built-in stable sort", () => {
  const value = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.float({ noNaN: true, noDefaultInfinity: true }));
  const property = fc.property(fc.array(value, { maxLength: 300, size: "max" }), (values) => {
    const expected = range(values.length).sort((a, b) => values[a] - values[b]);
    expect(argsort(Float32Array.from(values))).toEqual(expected);
  });
  fc.assert(property, { seed: 0, examples: [[range(5000).map((i) => (i * 7919) % 1201)]] });
});

test("without a seed, ties fall differently from fit to fit", async () => {
  const [tree, iris] = [decisionTree({ maxDepth: 1 }), loadIris()];
  const models = await Promise.all(range(60).map(() => tree.fit(iris)));
  expect(new Set(models.map(({ root }) => root.split.feature))).toEqual(new Set([2, 3]));
});

test("a tree as deep as its data is long does not overflow the stack", async () => {
  const n = 12_000;
  const data = { X: range(n).map((i) => [i]), y: range(n).map((i) => i % 2) };
  const model = await decisionTree({ randomState: 0 }).fit(data);
  expect(Math.max(...leavesOf(model.root).map(({ depth }) => depth))).toBe(n - 1);
  expect(await model.predict(data.X.slice(-100))).toEqual(data.y.slice(-100));
});

test("an interrupt stops a fit, and a large prediction", async () => {
  const random = createRandom(0);
  const X = range(5000).map(() => [random.random(), random.random()]);
  const y = X.map(() => random.randint(2));
  const small = await decisionTree().fit({ X: X.slice(0, 100), y: y.slice(0, 100) });

  // With 5 ms for each look at the clock, the fit pauses often. The interrupt needs five turns of the event loop.
  hurryClock(5);
  const interruptAfter = (turns) =>
    turns > 0 ? setImmediate(interruptAfter, turns - 1) : kernel.cell.abort(new Error("interrupted"));
  interruptAfter(5);
  await expect(decisionTree().fit({ X, y })).rejects.toThrow("interrupted");
  await expect(small.predict(X)).rejects.toThrow("interrupted");
});

test("bad input is explained", async () => {
  const fit = (X, y = [0, 1]) => decisionTree().fit({ X, y });
  const model = await fit([[1], [2]]);
  const calls = [
    () => decisionTree({ max_depth: 2 }),
    () => decisionTree({ maxDepth: 0 }),
    () => decisionTree({ criterion: "gain" }),
    () => decisionTree({ minSamplesSplit: 1 }),
    () => decisionTree({ minSamplesLeaf: 1.5 }),
    () => decisionTree({ randomState: -1 }),
    () => fit([], []),
    () => fit([[1]]),
    () => fit([[], []]),
    () => fit([[1], [2, 3]]),
    () => fit([[1], [NaN]]),
    () => fit([[1], [null]]),
    () => fit([[1], [1e39]]),
    () => fit(["good", "bad"]),
    () => fit([{ indices: [0], size: 1 }], [0]),
    () => fit([[1], [2]], [0, NaN]),
    () => decisionTree().fit(loadCars()),
    () => fit(Array(1001).fill([0]), range(1001)),
    () => model.predict([[1, 2]]),
    () => model.predict([1]),
    () => model.predictProba([[Infinity]]),
  ];
  const outcomes = await Promise.allSettled(calls.map(async (call) => call()));
  expect(outcomes.map(({ reason }) => reason.message).join("\n")).toMatchSnapshot();
});
