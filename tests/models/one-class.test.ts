import { expect, test } from "vitest";
import * as lib from "../../lib/index";
import { collectWarnings } from "../evaluation/helpers";

const sorted = { X: [[1], [2], [3], [4]], y: ["猫", "猫", "狗", "狗"] };
const cats = lib.subset(sorted, [0, 1]);
const cv = lib.kFold({ nSplits: 2 });
const learners = [lib.decisionTree(), lib.kNeighbors({ nNeighbors: 1 }), lib.gaussianNB(), lib.bernoulliNB()];

test.each(learners)("one class is fitted with a warning, alone (%#)", async (learner) => {
  const warnings = collectWarnings();
  expect(await (await learner.fit(cats)).predict([[4]])).toEqual(["猫"]);
  expect(warnings).toEqual([expect.stringContaining("can predict nothing else")]);
});

test.each(learners)("and likewise in an evaluation (%#)", async (learner) => {
  const warnings = collectWarnings();
  expect((await lib.crossValidate(learner, sorted, { cv })).scores).toEqual([0, 0]);
  expect(warnings).toEqual([expect.stringContaining("can predict nothing else")]);
  await expect(lib.crossValidate(learner, cats, { cv })).rejects.toThrow("would look perfect");
});

test("logistic regression has no optimum on one class, and refuses it in both", async () => {
  const learner = lib.logisticRegression();
  await expect(learner.fit(cats)).rejects.toThrow("at least 2 classes");
  await expect(lib.crossValidate(learner, sorted, { cv })).rejects.toThrow("at least 2 classes");
});
