import { expect, test, vi } from "vitest";
import { crossValidate, decisionTree, kFold, kNeighbors, logisticRegression } from "../../lib/index";

const learners = { decisionTree: decisionTree(), kNeighbors: kNeighbors({ nNeighbors: 1 }) };
const sorted = { X: [[1], [2], [3], [4]], y: ["猫", "猫", "狗", "狗"] };

test.each(Object.entries({ ...learners, logisticRegression: logisticRegression() }))(
  "%s refuses data of one class",
  async (name, learner) => {
    const cats = { ...sorted, y: ["猫", "猫", "猫", "猫"] };
    await expect(learner.fit(cats)).rejects.toThrow(`${name}: every training row has the label "猫"`);
    await expect(crossValidate(learner, cats, { cv: kFold({ nSplits: 2 }) })).rejects.toThrow(
      "at least 2 classes",
    );
  },
);

test.each(Object.entries(learners))("%s warns once of splits that train on one class", async (_, learner) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { scores } = await crossValidate(learner, sorted, { cv: kFold({ nSplits: 2 }) });
  expect(scores).toEqual([0, 0]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('every training row has the label "狗"')]]);
  warn.mockRestore();
});
