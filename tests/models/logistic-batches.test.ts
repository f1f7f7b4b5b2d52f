import { describe, expect, test, vi } from "vitest";
import { eachSplit } from "../../lib/evaluation/each-split";
import {
  bootstrap,
  bootstrapEstimate,
  crossValidate,
  crossValPredict,
  kFold,
  leaveOneOut,
  loadDigits,
  loadIris,
  loadSentences,
  loadTf,
  logisticRegression,
  majorityClass,
  makeReviews,
  ngramFeaturizer,
  pipeline,
  randomFeatureSubset,
  range,
  repeatedStratifiedKFold,
  shuffleSplit,
  standardScaler,
  subset,
} from "../../lib/index";
import { largestGap, toSparse } from "../support/rows";

const flowers = subset(
  loadIris(),
  range(50).map((i) => 3 * i),
);
const reviews = makeReviews({ n: 90, randomState: 0, labelNoise: 0.1 });
const sentences = subset(loadSentences({ source: "imdb" }), range(90));
const threeWay = {
  X: reviews.X,
  y: reviews.y.map((label, i) => (i < 15 ? "neutral" : ["bad", "good"][label])),
};
const text = (options) => pipeline(ngramFeaturizer(), logisticRegression(options));
const newText = (row, i) => `${reviews.X[i]} unheard-of ${"very long ".repeat(5)} ${range(80).join(" ")}`;

/** A learner, its data, and a way to change a row beyond recognition. */
const KINDS = {
  "synthetic reviews": [text, reviews, newText],
  "real sentences": [text, sentences, newText],
  "three classes of text": [text, threeWay, newText],
  "dense rows": [logisticRegression, flowers, (row) => row.map((value) => -1e6 * value)],
  "sparse rows with values": [
    logisticRegression,
    { ...flowers, X: toSparse(flowers.X) },
    () => toSparse([[0, 1e6, 0, 1]])[0],
  ],
  "a pipeline of dense steps": [
    (options) =>
      pipeline(
        standardScaler(),
        randomFeatureSubset({ fraction: 0.75, randomState: 0 }),
        logisticRegression(options),
      ),
    flowers,
    (row) => row.map((value) => -1e6 * value),
  ],
};

/** The same learner as a student would write it, which the library can only fit one model at a time. */
const plainly = (learner) => ({ task: learner.task, fit: (data) => learner.fit(data) });
async function* fitSplits(learner, data, splits) {
  for await (const { split, batched } of eachSplit(learner, data, splits)) {
    yield { split, model: batched ?? (await learner.fit(subset(data, split.train))) };
  }
}
const fitOneByOne = (learner, data, splits) => fitSplits(plainly(learner), data, splits);

/** Each split's model, as its classes and its probabilities for `rows`. */
async function modelsOf(fit, learner, data, splits, indices = range(data.X.length)) {
  const rows = subset(data, indices).X;
  const models = [];
  for await (const { model } of fit(learner, data, splits)) {
    models.push({
      classes: model.classes,
      labels: await model.predict(rows),
      p: await model.predictProba(rows),
    });
  }
  return models;
}

async function countKernels(work) {
  return (await (await loadTf()).profile(async () => void (await work()))).kernels.length;
}

describe.each(Object.entries(KINDS))("on %s", (_, [create, data, distort]) => {
  const n = data.X.length;
  // The first of three unshuffled folds holds all of one class, in the data that has three.
  const folds = [
    { train: range(18, n), test: range(18) },
    ...kFold({ nSplits: 3, shuffle: true, randomState: 0 }).split(data),
  ];
  const splits = [
    ...folds,
    ...bootstrap({ nSplits: 2, randomState: 0 }).split(data),
    ...shuffleSplit({ nSplits: 1, testSize: 0.5, randomState: 0 }).split(data),
  ];

  test.each([
    { C: 1, tol: 1e-9 },
    { C: 100, tol: 1e-9 },
  ])(
    "the batch equals one fit at a time, with repeated rows and a missing class, at C = $C",
    async (options) => {
      const batched = await modelsOf(fitSplits, create(options), data, splits);
      const plain = await modelsOf(fitOneByOne, create(options), data, splits);
      expect(batched[0].classes).toHaveLength(2);
      expect(batched.map(({ classes, labels }) => [classes, labels])).toEqual(
        plain.map(({ classes, labels }) => [classes, labels]),
      );
      expect(
        largestGap(
          batched.map(({ p }) => p),
          plain.map(({ p }) => p),
        ),
      ).toBeLessThan(1e-5);
    },
  );

  test("the batch shares its tfjs operations", async () => {
    const alike = splits.slice(1); // a batch's models have the same number of classes
    const fourfold = range(4).flatMap(() => alike);
    const count = (fit, these) => countKernels(() => modelsOf(fit, create({}), data, these));
    const batched = await count(fitSplits, fourfold);
    expect(batched).toBeLessThan((await count(fitOneByOne, fourfold)) / 3);
    expect(await count(fitSplits, [...alike, ...alike])).toBe(batched);
  });

  // At the default tol, where a fit that started from or stopped by another's state would show it.
  test.each(["labels", "rows"])("changing a fold's held-out %s leaves its model unchanged", async (what) => {
    const { train, test: heldOut } = folds[1];
    const changed = { X: [...data.X], y: [...data.y] };
    for (const i of heldOut) {
      if (what === "rows") changed.X[i] = distort(data.X[i], i);
      else changed.y[i] = data.y.find((label) => label !== data.y[i]);
    }
    const before = await modelsOf(fitSplits, create({}), data, folds.slice(1), train);
    const after = await modelsOf(fitSplits, create({}), changed, folds.slice(1), train);
    // Other words make other columns, so the same numbers are then added up in another order.
    const rounding = what === "rows" && typeof data.X[0] === "string" ? 1e-6 : 0;
    expect(largestGap(before[0].p, after[0].p)).toBeLessThanOrEqual(rounding);
    expect(largestGap(before[1].p, after[1].p)).toBeGreaterThan(0.01); // a fold that trains on them does change
  });
});

test("on text, evaluations give the plain path's answers even at the default tol", async () => {
  for (const data of [reviews, sentences]) {
    const answers = async (learner) => ({
      scores: (await crossValidate(learner, data, { cv: 5, returnTrainScore: true })).scores,
      estimate: await bootstrapEstimate(learner, data, { nSplits: 5, randomState: 0 }),
      p: await crossValPredict(learner, data, { cv: 5, method: "predictProba" }),
    });
    const [batched, plain] = [await answers(text({})), await answers(plainly(text({})))];
    expect({ ...batched, p: 0 }).toEqual({ ...plain, p: 0 });
    expect(largestGap(batched.p, plain.p)).toBeLessThan(1e-6);
  }
});

test("large dense matrices, which wasm multiplies in turn, each stay with their own model", async () => {
  const digits = subset(loadDigits(), range(150));
  const learner = pipeline(standardScaler(), logisticRegression({ tol: 1e-7 }));
  const splits = [...kFold({ nSplits: 4 }).split(digits)];
  const [batched, single] = [
    await modelsOf(fitSplits, learner, digits, splits),
    await modelsOf(fitOneByOne, learner, digits, splits),
  ];
  for (const m of range(4)) expect(largestGap(batched[m].p, single[m].p)).toBeLessThan(1e-4);
});

test.each([
  ["two classes", reviews, (row) => row],
  ["three classes", threeWay, (row) => row],
  ["values", reviews, (row, d) => (d === 1 ? { ...row, values: row.indices.map((j) => 1 + (j % 3)) } : row)],
])("data sets that share no rows share a batch, whatever their sizes: %s", async (_, data, change) => {
  // Four data sets, each with its own vocabulary, and with 3, 1, 2 and 1 training sets.
  const sets = [];
  for (const [d, [size, count]] of [
    [60, 3],
    [25, 1],
    [90, 2],
    [30, 1],
  ].entries()) {
    const { X, y } = subset(data, range(size));
    const rows = (await ngramFeaturizer().fit({ X, y })).transform(X).map((row) => change(row, d));
    for (const skip of range(count)) sets.push(subset({ X: rows, y }, range(skip, size)));
  }
  const learner = logisticRegression({ tol: 1e-7 });
  const [batched, single] = [[], []];
  const together = await countKernels(async () => {
    for await (const model of learner.fitMany(sets)) batched.push(model);
  });
  const apart = await countKernels(async () => {
    for (const set of sets) single.push(await learner.fit(set));
  });
  expect(together).toBeLessThan(apart / 3);
  for (const [m, { X }] of sets.entries()) {
    expect(largestGap(await batched[m].predictProba(X), await single[m].predictProba(X))).toBeLessThan(1e-5);
  }
});

test("a batch of 100 gives the single fits' scores, split for split", async () => {
  const cv = repeatedStratifiedKFold({ nSplits: 10, nRepeats: 10, randomState: 0 });
  const data = makeReviews({ n: 400, randomState: 0, labelNoise: 0.1 });
  const scores = async (learner) => (await crossValidate(learner, data, { cv })).scores;
  expect(await scores(text({}))).toEqual(await scores(plainly(text({}))));
});

test("a learner's fitMany is given training rows alone, and is left out once its fit is another", async () => {
  const seen = [];
  const fit = (data) => majorityClass().fit(data);
  async function* fitMany(datasets) {
    for (const data of [...datasets]) yield (seen.push(data.X), fit(data));
  }
  const learner = { task: "classification", fit, fitMany: Object.assign(fitMany, { standsFor: fit }) };
  const cv = kFold({ nSplits: 3 });
  await crossValidate(learner, reviews, { cv });
  expect(seen).toEqual([...cv.split(reviews)].map(({ train }) => subset(reviews, train).X));
  await crossValidate({ ...learner, fit: (data) => fit(data) }, reviews, { cv });
  expect(seen).toHaveLength(3);
});

test("each model of fitMany has the steps that fit gives, with no term of another data set", async () => {
  for (const data of [sentences, threeWay]) {
    const sets = [...kFold({ nSplits: 3, shuffle: true, randomState: 0 }).split(data)].map(({ train }) =>
      subset(data, train),
    );
    for await (const model of text({ tol: 1e-9 }).fitMany([...sets])) {
      const [words, linear] = model.steps;
      const alone = await text({ tol: 1e-9 }).fit(sets.shift());
      expect(words.vocabulary).toEqual(alone.steps[0].vocabulary);
      expect(largestGap(linear.coef, alone.steps[1].coef)).toBeLessThan(1e-4);
      expect(await linear.predictProba(words.transform(data.X))).toEqual(await model.predictProba(data.X));
    }
    expect(sets).toEqual([]);
  }
});

test.each(Object.entries(KINDS))(
  "on %s, a generator may reuse its arrays for fitMany",
  async (_, [create, data]) => {
    const reused = structuredClone({ X: data.X, y: data.y });
    const changes = [
      () => {},
      () => reused.y.reverse(),
      () => reused.X.reverse(),
      () => reused.X.forEach((row) => (Array.isArray(row) ? row : row.values)?.reverse()),
      () => reused.X.forEach((row) => row.indices && [row.indices.pop(), row.values.pop()]),
    ];
    const copies = [];
    function* changed() {
      for (const change of changes) {
        change();
        copies.push(structuredClone(reused));
        yield reused;
      }
    }
    const learner = create({ tol: 1e-7 });
    const models = [];
    for await (const model of learner.fitMany(changed())) models.push(model);
    for (const [m, copy] of copies.entries()) {
      const single = await learner.fit(copy);
      expect(
        largestGap(await models[m].predictProba(copy.X), await single.predictProba(copy.X)),
      ).toBeLessThan(1e-4);
    }
  },
);

test("a pool refuses what a single fit refuses, in the same words", async () => {
  const cv = kFold({ nSplits: 2 });
  for (const X of [
    ["good", "bad", "!", "?"],
    ["good", "bad", "fine", null],
    ["", "", "", ""],
  ]) {
    const failure = (learner) => crossValidate(learner, { X, y: [0, 1, 0, 1] }, { cv }).catch(String);
    expect(await failure(text({}))).toMatch(/ngramFeaturizer/);
    expect(await failure(text({}))).toBe(await failure(plainly(text({}))));
  }
});

test("a fit that gives no model is named", async () => {
  await expect(crossValidate({ task: "classification", fit() {} }, flowers)).rejects.toThrow(
    "fit() gave undefined",
  );
});

test("steps that depend on a fold's whole vocabulary are fitted fold by fold", async () => {
  const half = randomFeatureSubset({ randomState: 0 });
  for (const steps of [[ngramFeaturizer({ minDf: 3 })], [ngramFeaturizer(), half]]) {
    const learner = pipeline(...steps, logisticRegression());
    const predict = (each) => crossValPredict(each, reviews, { cv: 3, method: "predictProba" });
    expect(await predict(learner)).toEqual(await predict(plainly(learner)));
  }
});

test("a replaced fit is called for every fold", async () => {
  const learner = text({});
  const fit = vi.fn(learner.fit);
  await crossValidate({ ...learner, fit }, reviews, { cv: 3 });
  expect(fit).toHaveBeenCalledTimes(3);
});

test("a student's transformer that keeps its state in itself is not fitted ahead", async () => {
  let seen;
  const shift = {
    fit: async ({ X }) => ((seen = X[0]), shift),
    transform: (X) => X.map((row) => row.map((v, j) => v - seen[j])),
  };
  const learner = pipeline(shift, logisticRegression());
  const options = { cv: kFold({ nSplits: 5 }), method: "predictProba" };
  expect(await crossValPredict(learner, flowers, options)).toEqual(
    await crossValPredict(plainly(learner), flowers, options),
  );
});

test("leave-one-out reads its splits a batch at a time", async () => {
  const many = makeReviews({ n: 1000, randomState: 0 });
  const dense = { X: range(1000).map((i) => [i % 7]), y: many.y };
  for (const [learner, data] of [
    [text({}), many],
    [logisticRegression(), dense],
  ]) {
    let drawn = 0;
    const counted = (function* () {
      for (const split of leaveOneOut().split(data)) yield (drawn++, split);
    })();
    const models = fitSplits(learner, data, counted);
    await models.next();
    await models.return(undefined);
    expect(drawn).toBeLessThanOrEqual(100);
  }
});

test("text features are never dense: a million columns cost no more than their entries", async () => {
  const X = range(2000).map((i) => ({ indices: [i % 2, 2 + 499 * i], size: 1_000_000 }));
  const data = { X, y: range(2000).map((i) => i % 2) };
  expect((await crossValidate(logisticRegression(), data, { cv: 3 })).mean).toBe(1);
});
