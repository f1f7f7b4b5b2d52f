// The computation of the lecture's four leakage demos at its sizes, making the reviews included.
import { duplicatedReviews, reuseTestSets, score } from "./cases.mjs";
import { lib } from "./library.mjs";

const { createRandom, logisticRegression, makeReviews, ngramFeaturizer, pipeline, range } = lib;
const sentiment = pipeline(ngramFeaturizer({ maxN: 2 }), logisticRegression());

async function duplicates() {
  const { train, test, groupedTrain, groupedTest, fresh } = duplicatedReviews();
  const memory = pipeline(ngramFeaturizer({ maxN: 2 }), lib.kNeighbors({ nNeighbors: 1, metric: "cosine" }));
  const scores = [];
  for (const learner of [memory, sentiment]) {
    const [random, grouped] = [await learner.fit(train), await learner.fit(groupedTrain)];
    scores.push(await score(random, test), await score(grouped, groupedTest), await score(grouped, fresh));
  }
  return scores;
}

async function testSetReuse() {
  const random = createRandom(0);
  const luckiest = [100, 1000, 10_000].map((n) => {
    const y = range(n).map(() => random.randint(2));
    const guess = () => y.filter((label) => random.randint(2) === label).length / n;
    return Math.max(...range(1000).map(guess));
  });
  const train = makeReviews({ n: 300, randomState: 30 });
  return [
    ...luckiest,
    ...(await reuseTestSets({ train, unseen: makeReviews({ n: 30_000, randomState: 32 }) })),
  ];
}

async function distributionShift() {
  const [train, films] = [0, 2].map((randomState) => makeReviews({ n: 2000, randomState }));
  const restaurants = makeReviews({ n: 2000, randomState: 40, domain: "restaurant" });
  const extra = makeReviews({ n: 200, randomState: 41, domain: "restaurant" });
  const scores = [];
  for (const data of [train, { X: [...train.X, ...extra.X], y: [...train.y, ...extra.y] }]) {
    const model = await sentiment.fit(data);
    scores.push(await score(model, films), await score(model, restaurants));
  }
  return scores;
}

async function smallData() {
  const fresh = makeReviews({ n: 10_000, randomState: 99 });
  const scores = [];
  for (const randomState of range(50, 60)) {
    const data = makeReviews({ n: 100, randomState });
    const { train, test } = lib.trainTestSplit(data, { testSize: 0.2, randomState });
    const cv = lib.kFold({ nSplits: 5, shuffle: true, randomState });
    scores.push(await score(await sentiment.fit(data), fresh), await score(await sentiment.fit(train), test));
    scores.push((await lib.crossValidate(sentiment, data, { cv })).mean);
  }
  return scores;
}

/** @returns {Promise<number[]>} */
export async function leakageDemos() {
  return [await duplicates(), await testSetReuse(), await distributionShift(), await smallData()].flat();
}
