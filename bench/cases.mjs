// The work that is timed beside scikit-learn. peer.py has the other half of each case, under the same `work`.
import { lib } from "./library.mjs";

/**
 * @typedef {import("../lib/index.js").Dataset<any, number>} Data
 * @typedef {object} Case
 * @property {string} title
 * @property {number} target How many times as fast as scikit-learn it should be.
 * @property {string} work The function of peer.py that does the same.
 * @property {number} agreement How far the two sides' mean scores may differ. With 0, every score must match.
 * @property {() => Record<string, Data>} data
 * @property {(data: Record<string, Data>) => Promise<number[]>} run Gives the scores.
 * @property {(data: Record<string, Data>) => object} [forPeer] The splits or columns that `run` draws.
 */

const sentiment = () => lib.pipeline(lib.ngramFeaturizer({ maxN: 2 }), lib.logisticRegression({ C: 1 }));
const tenByTen = () => lib.repeatedStratifiedKFold({ nSplits: 10, nRepeats: 10, randomState: 0 });
const reviews = (/** @type {number} */ n, randomState = 0) => lib.makeReviews({ n, randomState });

/** liblinear penalises the intercept, and the solvers stop at different points, so a few predictions differ. */
const LOGISTIC_AGREEMENT = 0.005;

/**
 * @param {string} title
 * @param {() => Data} load
 * @param {() => import("../lib/index.js").Splitter} splitter
 * @returns {Case}
 */
function textEvaluation(title, load, splitter, target = 12) {
  return {
    title,
    target,
    work: "text_pipeline",
    agreement: LOGISTIC_AGREEMENT,
    data: () => ({ all: load() }),
    run: async ({ all }) => (await lib.crossValidate(sentiment(), all, { cv: splitter() })).scores,
    forPeer: ({ all }) => ({ splits: [...splitter().split(all)] }),
  };
}

/**
 * A text evaluation, and the same against a scikit-learn that is given the features ready made.
 * @param {string} name
 * @param {Case} raw
 * @returns {Record<string, Case>}
 */
function withAndWithoutFeatures(name, raw) {
  const title = "The same, scikit-learn given features made once";
  return {
    [name]: raw,
    [`${name}-features`]: { ...raw, title, target: 3, work: "text_features" },
  };
}

function sentences() {
  const [imdb, yelp] = [lib.loadSentences({ source: "imdb" }), lib.loadSentences({ source: "yelp" })];
  return { X: [...imdb.X, ...yelp.X], y: [...imdb.y, ...yelp.y] };
}

const treeSplitters = () => [lib.leaveOneOut(), lib.bootstrap({ nSplits: 1000, randomState: 0 })];
const subsetFor = (/** @type {number} */ seed) =>
  lib.randomFeatureSubset({ fraction: 0.3, randomState: seed });

/** Lesson 05's data: 800 reviews with 1 to 5 copies each, split 7:3 at random and by review. */
export function duplicatedReviews() {
  const random = lib.createRandom(0);
  const distinct = lib.makeReviews({ n: 800, randomState: 20, labelNoise: 0.15 });
  const groups = lib.range(800).flatMap((i) => lib.range(random.randint(1, 6)).map(() => i));
  const all = lib.subset(distinct, groups);
  const { train, test } = lib.trainTestSplit(all, { testSize: 0.3, randomState: 0 });
  const [byReview] = lib.groupShuffleSplit({ testSize: 0.3, randomState: 0 }).split({ ...all, groups });
  const [groupedTrain, groupedTest] = [lib.subset(all, byReview.train), lib.subset(all, byReview.test)];
  return { train, test, groupedTrain, groupedTest, fresh: reviews(5000, 21) };
}

/**
 * Lesson 06(b): each model's accuracy on the first 10,000 of `unseen`, then on each following 200.
 * @type {Case["run"]}
 */
export async function reuseTestSets({ train, unseen }) {
  const scores = [];
  const featurizer = await lib.ngramFeaturizer({ maxN: 2 }).fit(train);
  const [trainRows, unseenRows] = [featurizer.transform(train.X), featurizer.transform(unseen.X)];
  for (const seed of lib.range(50)) {
    const model = await lib
      .pipeline(subsetFor(seed), lib.logisticRegression())
      .fit({ X: trainRows, y: train.y });
    const predicted = await model.predict(unseenRows);
    for (let start = 0, end = 10_000; end <= predicted.length; start = end, end += 200) {
      scores.push(lib.accuracy(unseen.y.slice(start, end), predicted.slice(start, end)));
    }
  }
  return scores;
}

/**
 * @param {import("../lib/index.js").Model<string, number>} model
 * @param {Data} data
 */
export const score = async (model, data) => lib.accuracy(data.y, await model.predict(data.X));

/** @type {Record<string, Case>} */
export const CASES = {
  ...withAndWithoutFeatures(
    "k-fold",
    textEvaluation("Text pipeline, 10 × 10-fold, 2,000 synthetic reviews", () => reviews(2000), tenByTen),
  ),
  ...withAndWithoutFeatures(
    "leave-one-out",
    textEvaluation(
      "Text pipeline, leave-one-out, 1,000 synthetic reviews",
      () => reviews(1000),
      lib.leaveOneOut,
      10,
    ),
  ),
  ...withAndWithoutFeatures(
    "sentences",
    textEvaluation("Text pipeline, 10 × 10-fold, 2,000 IMDb and Yelp sentences", sentences, tenByTen),
  ),
  "test-set-reuse": {
    title: "Lesson 06(b): 50 models, 10,000 reviews and 100 test sets of 200",
    target: 2,
    work: "test_set_reuse",
    agreement: LOGISTIC_AGREEMENT,
    data: () => ({ train: reviews(300, 30), unseen: reviews(30_000, 32) }),
    run: reuseTestSets,
  },
  tree: {
    title: "Decision tree on iris, leave-one-out and 1,000 bootstrap rounds",
    target: 1,
    work: "tree",
    agreement: 0,
    data: () => ({ all: lib.loadIris() }),
    async run({ all }) {
      const scores = [];
      for (const cv of treeSplitters()) {
        scores.push(...(await lib.crossValidate(lib.decisionTree({ randomState: 2 }), all, { cv })).scores);
      }
      return scores;
    },
    forPeer: ({ all }) => ({ splits: treeSplitters().flatMap((cv) => [...cv.split(all)]) }),
  },
  neighbors: {
    title: "Cosine 1-NN at lesson 05's sizes",
    target: 2,
    work: "neighbors",
    agreement: 0.01, // many neighbours tie, and scikit-learn's choice among them follows its rounding
    data: duplicatedReviews,
    async run({ train, test, groupedTrain, groupedTest, fresh }) {
      const nearest = lib.kNeighbors({ nNeighbors: 1, metric: "cosine" });
      const learner = lib.pipeline(lib.ngramFeaturizer({ maxN: 2 }), nearest);
      const [random, grouped] = [await learner.fit(train), await learner.fit(groupedTrain)];
      return [await score(random, test), await score(grouped, groupedTest), await score(grouped, fresh)];
    },
  },
  "one-fit": {
    title: "One logistic fit from raw text, 20,000 synthetic reviews",
    target: 1,
    work: "one_fit",
    agreement: LOGISTIC_AGREEMENT,
    data: () => ({ train: reviews(20_000), test: reviews(1000, 1) }),
    run: async ({ train, test }) => [await score(await sentiment().fit(train), test)],
  },
};
