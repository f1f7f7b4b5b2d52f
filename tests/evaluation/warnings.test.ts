import { describe, expect, test } from "vitest";
import * as lib from "../../lib";
import { useFakeHost } from "../support/fake-host";
import { collectWarnings } from "./helpers";

const { crossValidate, decisionTree, gridSearch, kFold, range } = lib;

const grouped = { X: range(12).map((i) => [i]), y: range(12).map((i) => i % 2), groups: range(12) };
const search = gridSearch(decisionTree, { paramGrid: { maxDepth: [1, 2] }, cv: 2 });
const twoSearches = () => Promise.all([0, 1].map(() => crossValidate(search, grouped, { cv: kFold() })));

test("a script hears a warning once", async () => {
  const warnings = collectWarnings();
  await twoSearches();
  expect(warnings).toEqual([expect.stringContaining("has groups")]);
});

describe("in a notebook", () => {
  const kernel = useFakeHost();

  test("each cell hears a warning once, even after an evaluation that never ended", async () => {
    const warnings = collectWarnings();
    void crossValidate(
      { task: "regression", fit: () => new Promise(() => {}) },
      { X: range(9), y: range(9) },
    );
    for (const cell of [1, 2]) {
      kernel.cell = new AbortController();
      await twoSearches();
      expect(warnings).toHaveLength(cell);
    }
  });
});

test("a learner and a metric are given plain arrays, and the caller's may be frozen", async () => {
  const given = [];
  const learner = { fit: (data) => (given.push(data.X, data.y), decisionTree().fit(data)) };
  const scoring = (...arrays) => given.push(...arrays);
  await crossValidate(learner, { X: Object.freeze([...grouped.X]), y: grouped.y }, { cv: kFold(), scoring });
  expect(given.length).toBeGreaterThanOrEqual(20);
  expect(given.flatMap(Object.getOwnPropertySymbols)).toEqual([]);
});
