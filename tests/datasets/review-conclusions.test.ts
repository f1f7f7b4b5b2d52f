import { describe, expect, test } from "vitest";
import {
  accuracy,
  argmax,
  createRandom,
  crossValidate,
  type Dataset,
  groupShuffleSplit,
  kFold,
  kNeighbors,
  loadSentences,
  logisticRegression,
  makeReviews,
  mean,
  type Model,
  ngramFeaturizer,
  pipeline,
  randomFeatureSubset,
  range,
  restaurantAdjectives,
  shuffleSplit,
  stratifiedKFold,
  subset,
} from "../../lib/index";

type Reviews = Dataset<string, number>;

const learner = pipeline(ngramFeaturizer({ maxN: 2 }), logisticRegression());

async function score(model: Model<string, number>, { X, y }: Reviews): Promise<number> {
  return accuracy(y, await model.predict(X));
}

/** `data` cut into consecutive pieces of `size` rows. */
function pieces(data: Reviews, size: number): Reviews[] {
  return range(data.X.length / size).map((k) => subset(data, range(k * size, (k + 1) * size)));
}

describe.each(["en", "zh"] as const)("synthetic reviews in %s", { timeout: 60_000 }, (language) => {
  const fresh = makeReviews({ n: 5000, randomState: 0, language });
  const others = { language, exclude: fresh.X };
  const movies = makeReviews({ ...others, n: 2000, randomState: 1 });

  test("accuracy is near 90%, and word pairs help", async () => {
    const withPairs = await score(await learner.fit(movies), fresh);
    const wordsAlone = pipeline(ngramFeaturizer({ maxN: 1 }), logisticRegression());
    expect(Math.abs(withPairs - 0.9)).toBeLessThan(0.03);
    expect(withPairs).toBeGreaterThan((await score(await wordsAlone.fit(movies), fresh)) + 0.015);
  });

  test("duplicates make 1-NN win a random split, and a grouped split reverses that", async () => {
    const random = createRandom(2);
    const groups = range(800).flatMap((id) => range(random.randint(1, 6)).map(() => id));
    const data = subset(makeReviews({ language, n: 800, randomState: 3, labelNoise: 0.15 }), groups);
    const nearest = pipeline(ngramFeaturizer(), kNeighbors({ nNeighbors: 1, metric: "cosine" }));
    const linear = pipeline(ngramFeaturizer(), logisticRegression({ C: 0.1 }));
    const lead = async (rows: Reviews, splitter: typeof shuffleSplit): Promise<number> => {
      const cv = splitter({ nSplits: 2, testSize: 0.3, randomState: 4 });
      const [a, b] = [await crossValidate(nearest, rows, { cv }), await crossValidate(linear, rows, { cv })];
      return a.mean - b.mean;
    };
    expect(await lead(data, shuffleSplit)).toBeGreaterThan(0.04);
    expect(await lead({ ...data, groups }, groupShuffleSplit)).toBeLessThan(-0.04);
  });

  test("the winner on a small test set is better than average and worse than reported", async () => {
    const train = subset(movies, range(300));
    const testSets = pieces(makeReviews({ ...others, n: 6000, randomState: 5 }), 200);
    const candidates: { truth: number; scores: number[] }[] = [];
    for (const randomState of range(25)) {
      const some = randomFeatureSubset({ fraction: 0.3, randomState });
      const model = await pipeline(ngramFeaturizer(), some, logisticRegression()).fit(train);
      const scores = await Promise.all(testSets.map((testSet) => score(model, testSet)));
      candidates.push({ truth: await score(model, fresh), scores });
    }
    const winners = testSets.map((_, t) => candidates[argmax(candidates.map(({ scores }) => scores[t]))]);
    const actual = mean(winners.map(({ truth }) => truth));
    expect(mean(winners.map(({ scores }, t) => scores[t]))).toBeGreaterThan(actual + 0.015);
    expect(actual).toBeGreaterThan(mean(candidates.map(({ truth }) => truth)));
  });

  test("a film model fails on restaurant adjectives, and 200 restaurant reviews mend half the loss", async () => {
    const food = makeReviews({ language, domain: "restaurant", n: 2200, randomState: 6 });
    const [added, foodTest] = [subset(food, range(200)), subset(food, range(200, 2200))];
    const special = restaurantAdjectives({ language });
    const holding = (wanted: boolean): Reviews =>
      subset(
        foodTest,
        range(2000).filter((i) => special.some((word) => foodTest.X[i].includes(word)) === wanted),
      );
    const model = await learner.fit(movies);
    const [onMovies, onFood] = [await score(model, fresh), await score(model, foodTest)];
    expect(onMovies - onFood).toBeGreaterThan(0.1);
    expect((await score(model, holding(false))) - (await score(model, holding(true)))).toBeGreaterThan(0.15);

    const mended = await learner.fit({ X: [...movies.X, ...added.X], y: [...movies.y, ...added.y] });
    expect(await score(mended, foodTest)).toBeGreaterThan((onMovies + onFood) / 2);
  });

  test("on 100 reviews, 5-fold comes closer to the truth than a hold-out of 20", async () => {
    const errors = { holdOut: [] as number[], kFold: [] as number[] };
    for (const data of pieces(makeReviews({ ...others, n: 5000, randomState: 7 }), 100)) {
      const truth = await score(await learner.fit(data), fresh);
      const result = await crossValidate(learner, data, { cv: kFold({ nSplits: 5 }) });
      // Each fold on its own is a hold-out of 20.
      errors.holdOut.push(...result.scores.map((value) => Math.abs(value - truth)));
      errors.kFold.push(Math.abs(result.mean - truth));
    }
    expect(mean(errors.kFold)).toBeLessThan(0.8 * mean(errors.holdOut));
  });
});

test("on real sentences, accuracy is about 77% within IMDb and 70% from IMDb to Yelp", async () => {
  const imdb = loadSentences({ source: "imdb" });
  const cv = stratifiedKFold({ nSplits: 10, shuffle: true, randomState: 0 });
  const within = (await crossValidate(learner, imdb, { cv })).mean;
  const across = await score(await learner.fit(imdb), loadSentences({ source: "yelp" }));
  expect(Math.abs(within - 0.77)).toBeLessThan(0.015);
  expect(Math.abs(across - 0.7)).toBeLessThan(0.015);
});
