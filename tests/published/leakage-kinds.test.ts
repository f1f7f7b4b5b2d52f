import { expect, test } from "vitest";
import {
  accuracy,
  createRandom,
  crossValidate,
  groupKFold,
  kFold,
  kNeighbors,
  kNeighborsRegressor,
  loadCo2,
  loadGapminder,
  majorityClass,
  mean,
  meanAbsoluteError,
  pipeline,
  range,
  selectKBest,
  standardScaler,
  stratifiedKFold,
  timeSeriesSplit,
} from "../../lib/index";
import { expectClose } from "../evaluation/helpers";
import reference from "../reference/expected/leaks.json";

const nearest = kNeighbors({ nNeighbors: 1 });
const shuffled = { nSplits: 5, shuffle: true, randomState: 0 };

test("selecting 100 of 5,000 noise features before the split gives under 5% error against a true 50% (ESL §7.10.2)", async () => {
  const random = createRandom(0);
  const cv = stratifiedKFold(shuffled);
  const [wrong, right] = [[], []];
  for (let i = 0; i < reference.selection.wrong.length; i++) {
    const data = {
      X: range(50).map(() => range(5000).map(() => random.normal())),
      y: range(50).map((row) => row % 2),
    };
    const selected = (await selectKBest({ k: 100 }).fit(data)).transform(data.X);
    wrong.push((await crossValidate(nearest, { X: selected, y: data.y }, { cv })).mean);
    right.push((await crossValidate(pipeline(selectKBest({ k: 100 }), nearest), data, { cv })).mean);
  }
  expectClose([wrong, right], [reference.selection.wrong, reference.selection.right]);
  expect(1 - mean(wrong)).toBeLessThan(0.05);
  expectClose(mean(right), 0.5, 0.05);
});

test("Gapminder's regions score about 67% by row and 39% by country, beside a 32% baseline", async () => {
  const { X: raw, y, groups } = loadGapminder();
  const X = raw.map(([population, ...rest]) => [Math.log(population), ...rest]);
  const learner = pipeline(standardScaler(), nearest);
  const byRow = await crossValidate(learner, { X, y }, { cv: kFold(shuffled) });
  const byCountry = await crossValidate(learner, { X, y, groups }, { cv: groupKFold(shuffled) });
  const baseline = accuracy(y, await (await majorityClass().fit({ X, y })).predict(X));
  expectClose([byRow.scores, byCountry.scores], [reference.gapminder.byRow, reference.gapminder.byCountry]);
  expectClose([byRow.mean, byCountry.mean, baseline], [0.67, 0.39, 0.32], 0.01);
});

test("5-NN on CO₂ is off by about 1.3 ppm on shuffled folds and 9.5 on forward splits", async () => {
  const errors = (cv) => crossValidate(kNeighborsRegressor(), loadCo2(), { cv, scoring: meanAbsoluteError });
  expect((await errors(kFold(shuffled))).mean).toBeCloseTo(1.3, 1);
  const forward = await errors(timeSeriesSplit());
  expect(forward.mean).toBeCloseTo(9.5, 1);
  expectClose(forward.scores, reference.co2Forward);
});
