// Synthetic test sets on which the truth is known: how often evaluatePredictions is wrong about them.

/**
 * @typedef {typeof import("../lib/index.js")} Lib
 * @typedef {object} Case
 * @property {string} name
 * @property {"marks" | "ratings" | "classes" | "quantities"} input
 * @property {number} rows
 * @property {number} [models] Default 2. All are equally good.
 * @property {number} [groups] Of unequal sizes. Each model suits some groups better than others.
 * @property {number} [positive] The share of the positive class. Default 0.4.
 * @property {number} [slices]
 * @property {boolean} [blunders] The second model's errors are as large by the metric, but are mostly smaller and now and then huge.
 * @property {any} [metric]
 */

/** @type {Case[]} */
export const CASES = [
  { name: "Marks, 100 rows", input: "marks", rows: 100 },
  { name: "Marks, 300 rows, 6 models, 5 slices", input: "marks", rows: 300, models: 6, slices: 5 },
  { name: "Marks, 12 groups", input: "marks", rows: 300, groups: 12 },
  { name: "Marks, 50 groups, 4 models", input: "marks", rows: 400, groups: 50, models: 4 },
  { name: "Ratings, 40 rows, 3 models", input: "ratings", rows: 40, models: 3 },
  { name: "Ratings, 20 groups", input: "ratings", rows: 200, groups: 20 },
  { name: "AUC, 200 rows", input: "classes", rows: 200, metric: "rocAuc" },
  { name: "AUC, 30 groups", input: "classes", rows: 300, groups: 30, metric: "rocAuc" },
  { name: "F1, 300 rows, 7% positive", input: "classes", rows: 300, positive: 0.07, metric: "f1" },
  {
    name: "Average precision, the same",
    input: "classes",
    rows: 300,
    positive: 0.07,
    metric: "averagePrecision",
  },
  {
    name: "Balanced accuracy, the same",
    input: "classes",
    rows: 300,
    positive: 0.07,
    metric: "balancedAccuracy",
  },
  { name: "Mean absolute error, 100 rows", input: "quantities", rows: 100 },
  { name: "The same, one model with rare huge errors", input: "quantities", rows: 100, blunders: true },
  {
    name: "The same, by RMSE",
    input: "quantities",
    rows: 100,
    blunders: true,
    metric: "rootMeanSquaredError",
  },
  { name: "RMSE, 30 groups", input: "quantities", rows: 300, groups: 30, metric: "rootMeanSquaredError" },
];

/**
 * One test set, as the options of evaluatePredictions.
 * @param {Lib} lib
 * @param {Case} which
 * @param {number} seed
 * @param {number} [skill] With 0, predictions say nothing of the truth.
 */
export function makeCase(lib, which, seed, skill = 1) {
  const { input, rows, groups, slices, metric, positive = 0.4 } = which;
  const random = lib.createRandom(seed);
  const models = lib.range(which.models ?? 2).map((k) => `m${k}`);
  const leanings = lib
    .range(groups ?? 1)
    .map(() => [0, ...models].map(() => (groups ? random.normal(0, 0.5) : 0)));
  const records = lib.range(rows).map((i) => {
    const group = Math.floor(leanings.length * random.random() ** 1.5);
    const [shared, ...own] = leanings[group];
    const ease = shared + random.normal(0, 0.7);
    const y = input === "classes" ? Number(random.random() < positive) : 20 + random.normal(0, 3);
    /** @type {Record<string, number>} */
    const record = { y, ...(groups && { group }), ...(slices && { slice: i % slices }) };
    models.forEach((name, k) => {
      const luck = ease + own[k] + random.normal(0, 0.7);
      const logit = (2 * y - 1) * skill * (1 + own[k]) + luck + (positive - 0.5);
      if (input === "classes") record[`${name} score`] = 1 / (1 + Math.exp(-logit));
      const [centre, spread] = which.blunders && k === 1 ? [(0.3 ** 2 - 1) / (metric ? 1 : 2), 1] : [0, 0.3];
      record[name] = {
        marks: Number(luck > -0.8),
        ratings: Math.max(1, Math.min(10, Math.round(8 + 2 * luck))),
        classes: Number(logit > 0),
        quantities: 20 + skill * (y - 20) + luck * Math.exp(random.normal(centre, spread)),
      }[input];
    });
    return record;
  });
  return {
    data: new lib.DataFrame(records),
    models,
    metric,
    ...((input === "classes" || input === "quantities") && { truth: "y" }),
    ...(input === "classes" && { scores: models.map((name) => `${name} score`) }),
    ...(groups && { group: "group" }),
    ...(slices && { slices: "slice" }),
  };
}

/**
 * Over `runs` test sets: the share with any false "better" or "worse" between models, the same among slices, the
 * share in which a model of pure noise beats the baseline, and how often each interval holds the truth.
 * @param {Lib} lib
 * @param {Case} which
 * @param {number} runs
 * @param {number} [population] The rows of the one large test set that stands for the truth.
 */
export async function measureRates(lib, which, runs, population = 200_000) {
  const large = { ...which, rows: population, models: 2, slices: 0, groups: which.groups && population / 2 };
  const truths = (
    await lib.evaluatePredictions({
      ...makeCase(lib, large, runs),
      group: null,
      id: null,
      repeats: "separate",
    })
  ).models;
  const isDecided = (/** @type {{ verdict: string }} */ { verdict }) =>
    verdict === "better" || verdict === "worse";
  const rates = { falseVerdict: 0, inSlices: 0, noiseWins: 0, difference: 0 };
  /** @type {Record<string, number>} */
  const covered = {};
  for (let seed = 0; seed < runs; seed++) {
    const { models, comparisons, slices, baseline } = await lib.evaluatePredictions(
      makeCase(lib, which, seed),
    );
    rates.falseVerdict += Number(comparisons.some(isDecided)) / runs;
    rates.inSlices += Number(slices.some((slice) => slice.comparisons.some(isDecided))) / runs;
    rates.difference += Number(comparisons[0].low <= 0 && comparisons[0].high >= 0) / runs;
    for (const [metric, { low, high }] of Object.entries(models[which.blunders ? 1 : 0].intervals)) {
      const truth = lib.mean(
        truths.slice(which.blunders ? 1 : 0).map(({ metrics }) => /** @type {any} */ (metrics)[metric]),
      );
      covered[metric] = (covered[metric] ?? 0) + Number(low <= truth && truth <= high) / runs;
    }
    if (baseline === undefined) continue;
    const noise = await lib.evaluatePredictions(makeCase(lib, which, seed, 0));
    rates.noiseWins +=
      Number(noise.models.some((model) => model.againstBaseline?.verdict === "better")) / runs;
  }
  return { ...rates, covered };
}
