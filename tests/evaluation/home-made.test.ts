import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drawOnce } from "../../lib/evaluation/splits";
import * as lib from "../../lib/index";
import { collectWarnings } from "./helpers";

const { bootstrapEstimate, compareModels, crossValidate, crossValPredict, gridSearch, mean, range } = lib;
const iris = lib.loadIris();
const cars = lib.loadCars();
const tree = lib.decisionTree({ randomState: 0 });

const withoutTask = (learner) => ({ fit: (data) => learner.fit(data) });

/** What every evaluation makes of a learner. */
async function everyResult(learner, data, { task, ...options } = {}) {
  const search = gridSearch(() => learner, { paramGrid: { unused: [1] }, task, ...options });
  const { metric, cvResults } = await search.fit(data);
  return [
    await crossValidate(learner, data, { task, ...options }),
    await crossValPredict(learner, data, { task }),
    await compareModels(learner, learner, data, { task, ...options }),
    await bootstrapEstimate(learner, data, { task, nSplits: 3, randomState: 0 }),
    await crossValidate(search, data, { cv: 2, ...options }),
    await crossValidate(lib.pipeline(lib.standardScaler(), learner), data, { task, ...options }),
    { metric, cvResults },
  ];
}

describe("a learner with no task", () => {
  const median = { fit: ({ y }) => ({ predict: (X) => X.map(() => lib.quantile(y, 0.5)) }) };
  const ratings = { X: range(20), y: range(20).map((i) => [1, 2, 2, 5][i % 4]) };
  const cv = lib.kFold();

  test.each([
    () => crossValidate(median, ratings),
    () => crossValidate(median, cars),
    () => crossValidate(median, ratings, { cv }),
    () => crossValidate(median, ratings, { scoring: lib.r2 }),
    () => crossValPredict(median, ratings),
    () => bootstrapEstimate(median, ratings),
    () => compareModels(median, median, ratings, { method: "5x2cv" }),
    () => gridSearch(() => median, { paramGrid: { i: [1] } }).fit(ratings),
  ])("is asked for it where the answer matters (%#)", async (run) => {
    await expect(run()).rejects.toThrow('Add task: "classification" or task: "regression"');
  });

  test("is not asked where the labels are words, or the splitter and the metric are given", async () => {
    const words = { X: iris.X, y: iris.y.map((label) => "abc"[label]) };
    expect(await everyResult(withoutTask(tree), words)).toEqual(await everyResult(tree, words));
    expect((await crossValidate(median, ratings, { cv, scoring: lib.meanAbsoluteError })).mean).toBe(1);
    expect(await crossValPredict(median, ratings, { cv })).toEqual(ratings.y.map(() => 2));
  });

  test("the median of whole-number ratings is scored by R² once it is called a regression", async () => {
    const result = await crossValidate(median, ratings, { task: "regression" });
    expect(result.metric).toBe("r2");
    expect(result.mean).toBeCloseTo(1 - 2.5 / 2.25, 12); // −0.11
  });

  test.each([
    [tree, iris],
    [lib.linearRegression(), cars],
  ])("is the one that it wraps, once the call states the task (%#)", async (learner, data) => {
    const { task } = learner;
    expect(await everyResult(withoutTask(learner), data, { task })).toEqual(await everyResult(learner, data));
  });
});

describe("a splitter that draws anew on each call", () => {
  const fickle = () => {
    let seed = 0;
    return { split: (data) => lib.kFold({ shuffle: true, randomState: seed++ }).split(data) };
  };

  test("does not make a learner differ from itself", async () => {
    const { differences } = await compareModels(tree, tree, iris, { cv: fickle() });
    expect(differences).toEqual([0, 0, 0, 0, 0]);
  });

  test("gives every candidate the same rows", async () => {
    const { cvResults } = await gridSearch(() => tree, { paramGrid: { i: [1, 2, 3] }, cv: fickle() }).fit(
      iris,
    );
    for (const { scores } of cvResults) expect(scores).toEqual(cvResults[0].scores);
  });
});

test("kept splits come back as they were drawn, in order and with repeats, on every pass", async () => {
  const rows = fc.array(fc.nat(5), { minLength: 1, maxLength: 30 });
  const drawn = fc.array(fc.record({ train: rows, test: rows }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(drawn, async (splits) => {
      const kept = await drawOnce("test", { split: () => splits }, { X: range(6), y: range(6) });
      expect([[...kept], [...kept]]).toEqual([splits, splits]);
    }),
    { seed: 1 },
  );
});

test("keeping leave-one-out's splits takes memory in proportion to the rows, not to their square", async () => {
  const rows = range(3000);
  const before = process.memoryUsage().arrayBuffers;
  const kept = await drawOnce("test", lib.leaveOneOut(), { X: rows, y: rows });
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(rows.length ** 2 / 2); // In full, 4n² bytes.
  expect(kept.count).toBe(rows.length);
});

describe("a splitter may be written in any style", () => {
  const cv = lib.kFold({ nSplits: 3, shuffle: true, randomState: 0 });
  const small = lib.subset(
    iris,
    range(30).map((i) => 5 * i),
  );
  class Folds {
    #cv = cv;
    *split(data) {
      yield* this.#cv.split(data);
    }
    async getNSplits(data) {
      return this.#cv.getNSplits(data);
    }
  }
  const resultsWith = async (cv, learner) => [
    await crossValidate(learner, small, { cv }),
    await crossValPredict(learner, small, { cv }),
    await compareModels(learner, lib.majorityClass(), small, { cv }),
    (await gridSearch(() => learner, { paramGrid: { i: [1, 2] }, cv }).fit(small)).cvResults,
  ];

  test.each(
    Object.entries({
      "an array": { split: (data) => [...cv.split(data)] },
      "a promise": { split: async (data) => [...cv.split(data)] },
      "a class with a generator": new Folds(),
      "an async generator": {
        async *split(data) {
          yield* cv.split(data);
        },
      },
      "a generator that reuses its arrays": {
        *split(data) {
          const reused = { train: [], test: [] };
          for (const split of cv.split(data)) {
            for (const side of ["train", "test"]) reused[side].splice(0, Infinity, ...split[side]);
            yield reused;
          }
        },
      },
    }),
  )("%s", async (_, own) => {
    for (const learner of [tree, lib.logisticRegression()]) {
      expect(await resultsWith(own, learner)).toEqual(await resultsWith(cv, learner));
    }
  });
});

describe("a learner may be written in any style", () => {
  const plain = {
    task: "regression",
    fit: async ({ y }) => ({ predict: async (X) => X.map(() => mean(y)) }),
  };
  class Constant {
    #value;
    constructor(value) {
      this.#value = value;
    }
    predict(X) {
      return new Float64Array(X.length).fill(this.#value);
    }
  }
  class Average {
    #average = mean;
    fit({ y }) {
      return new Constant(this.#average(y));
    }
  }
  class LikePython {
    fit({ y }) {
      this.value = mean(y);
      return this;
    }
    predict(X) {
      return X.map(() => this.value);
    }
  }

  test.each([new Average(), new LikePython()])("%o", async (learner) => {
    const options = { task: "regression", scoring: lib.meanSquaredError };
    expect(await everyResult(learner, cars, options)).toEqual(await everyResult(plain, cars, options));
  });
});

test("a transformer may be a class, with methods that are async or not", async () => {
  class Halving {
    #by = 2;
    fit() {
      return this;
    }
    async transform(X) {
      return X.map((row) => [row[0] / this.#by]);
    }
  }
  const plain = { fit: async () => ({ transform: (X) => X.map((row) => [row[0] / 2]) }) };
  const [own, expected] = [new Halving(), plain].map((step) => lib.pipeline(step, tree));
  expect(await everyResult(own, iris)).toEqual(await everyResult(expected, iris));
});

test("labels with fractions are taken or refused as the API page says", async () => {
  const halves = { X: range(6).map((i) => [i]), y: [0.5, 0.5, 0.5, 0.5, 1.5, 1.5] };
  for (const learner of [tree, lib.majorityClass()]) {
    expect((await learner.fit(halves)).classes).toEqual([0.5, 1.5]);
    await expect(crossValidate(learner, halves, { cv: 2 })).rejects.toThrow("must be a whole number");
  }
  for (const learner of [lib.kNeighbors(), lib.logisticRegression()]) {
    await expect(learner.fit(halves)).rejects.toThrow("must be a whole number");
  }
  const spread = (n) => ({ X: range(n).map((i) => [i]), y: range(n).map((i) => i + 0.5) });
  expect((await tree.fit(spread(20))).classes).toHaveLength(20);
  await expect(tree.fit(spread(21))).rejects.toThrow("at most 20");
});

const modelOf = (model) => ({ task: "classification", fit: () => model });
test.each([
  [{ ...tree, task: "regressor" }, {}, '"classification" or "regression"'],
  [tree, { task: "regression" }, "a learner states the other"],
  [modelOf({ predict: () => [0] }), {}, "one label for each"],
  [
    modelOf({ classes: [0, 1, 2], predict: (X) => X, predictProba: (X) => X.map(() => 0.5) }),
    { scoring: lib.rocAuc },
    "a probability for each of the classes",
  ],
  [tree, { cv: { split() {} } }, "cv.split() gave undefined"],
  [tree, { cv: { split: () => ({ train: [0], test: [1] }) } }, "an array of { train, test }"],
])("a slip in a home-made part gets a clear error (%#)", async (learner, options, message) => {
  await expect(crossValidate(learner, iris, options)).rejects.toThrow(message);
});

test("a fit that is written as scikit-learn's is told what it gets", async () => {
  const warnings = collectWarnings();
  const learner = { task: "regression", fit: (X, y) => ({ predict: (rows) => rows.map(() => mean(y)) }) };
  await expect(crossValidate(learner, cars)).rejects.toThrow();
  expect(warnings).toEqual([expect.stringContaining("write fit({ X, y })")]);
});
