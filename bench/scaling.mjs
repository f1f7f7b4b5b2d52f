// Work at a lesson's size and far beyond it, to see how time and memory grow.
import { score } from "./cases.mjs";
import { lib } from "./library.mjs";

const sentiment = lib.pipeline(lib.ngramFeaturizer({ maxN: 2 }), lib.logisticRegression());

/**
 * Synthetic reviews have a few hundred words. Three more a review, from a long-tailed stock, give them a
 * vocabulary that keeps growing, as real text's does.
 * @param {number} n
 */
function withRareWords(n) {
  const random = lib.createRandom(0);
  const { X, y } = lib.makeReviews({ n, randomState: 0 });
  const rareWord = () => `w${Math.floor(100_000 ** random.random())}`;
  return { X: X.map((text) => [text, rareWord(), rareWord(), rareWord()].join(" ")), y };
}

/** @param {import("../lib/index.js").Dataset<string, number>} data */
const fitAndPredict = (data) => async () => [await score(await sentiment.fit(data), data)];

/**
 * @param {import("../lib/index.js").Dataset<string, number>} data
 * @param {import("../lib/index.js").Splitter} cv
 */
const evaluate = (data, cv) => async () => [(await lib.crossValidate(sentiment, data, { cv })).mean];

/** @type {Record<string, { title: string, sizes: number[], prepare(n: number): () => Promise<number[]> }>} */
export const SCALING = {
  fit: {
    title: "Fit and predict, synthetic reviews",
    sizes: [20_000, 200_000],
    prepare: (n) => fitAndPredict(lib.makeReviews({ n, randomState: 0 })),
  },
  vocabulary: {
    title: "The same with three rare words added to each",
    sizes: [20_000, 200_000],
    prepare: (n) => fitAndPredict(withRareWords(n)),
  },
  folds: {
    title: "10-fold cross-validation",
    sizes: [2000, 20_000],
    prepare: (n) => evaluate(lib.makeReviews({ n, randomState: 0 }), lib.kFold({ nSplits: 10 })),
  },
  "leave-one-out": {
    title: "Leave-one-out (the work grows as the square)",
    sizes: [1000, 3000],
    prepare: (n) => evaluate(lib.makeReviews({ n, randomState: 0 }), lib.leaveOneOut()),
  },
};
