// Synthetic tables of a feature x and an amount y, for which the fitted model's true error can be worked out.

/** @typedef {(random: import("../lib/index.js").Random, z: number) => { x: number, y: number }} Draw */

const POPULATION = 40_000;

/** @type {Record<string, Draw>} Each draws one row, given a standard normal z. */
export const AMOUNTS = {
  Normal: (random, z) => ({ x: z, y: random.normal(0.7 * z) }),
  "Log-normal": (random, z) => ({ x: z, y: Math.exp(random.normal(z, 1.1)) }),
  "2% huge outliers": (random, z) => ({ x: z, y: random.normal(z) + (random.random() < 0.02 ? 30 : 0) }),
  "Half zeros": (random, z) => ({ x: z, y: random.normal(z) > 0 ? Math.exp(random.normal(z / 2)) : 0 }),
  "Normal, with a log-normal feature": (random, z) => ({ x: Math.exp(2 * z), y: random.normal(z, 0.5) }),
  "Normal, with 2% of a feature mistyped": (random, z) => ({
    x: random.random() < 0.02 ? 100 * z : z,
    y: random.normal(z, 0.5),
  }),
  "Skewed like its feature": (random, z) => ({ x: Math.exp(z), y: 10 * random.normal(Math.exp(z), 0.5) }),
};

/**
 * How often the interval holds the model's error on the whole population, and how often the verdict is a false
 * one or a true "better".
 * @param {typeof import("../lib/index.js")} lib
 * @param {Draw} draw
 * @param {number} size
 * @param {number} runs
 */
export async function rateAmount(lib, draw, size, runs) {
  const random = lib.createRandom(size);
  const population = lib.range(POPULATION).map(() => draw(random, random.normal()));
  const sample = (/** @type {number} */ n) => lib.range(n).map(() => population[random.randint(POPULATION)]);
  const errorOf = (/** @type {(x: number) => number} */ guess) =>
    population.reduce((total, { x, y }) => total + Math.abs(y - guess(x)), 0) / POPULATION;
  let [covered, wrong, found, scored] = [0, 0, 0, 0];
  for (let run = 0; run < runs; run++) {
    const [train, test] = [0.7, 0.3].map((share) => sample(Math.round(share * size)));
    const { verdict, low, high, predictions } = await lib.evaluateTable({
      train: new lib.DataFrame(train),
      test: new lib.DataFrame(test),
      label: "y",
      task: "regression",
      trusted: ["x"],
      inTimeOrder: false,
    });
    if (predictions.length === 0) continue;
    scored++;
    // The model is a line, held within half the labels' range beyond it. Two middle guesses give the line away.
    const points = predictions
      .map(({ index, predicted }) => [test[Number(index)].x, Number(predicted)])
      .sort(([a], [b]) => a - b);
    const [[x0, y0], [x1, y1]] = [0.4, 0.6].map((share) => points[Math.floor(share * points.length)]);
    const labels = train.map(({ y }) => y);
    const [least, median, most] = [0, 0.5, 1].map((share) => lib.quantile(labels, share));
    const [floor, ceiling] = [least - (most - least) / 2, most + (most - least) / 2];
    const error = errorOf((x) => Math.max(floor, Math.min(ceiling, y0 + ((y1 - y0) * (x - x0)) / (x1 - x0))));
    const truth = error < errorOf(() => median) ? "better" : "worse";
    covered += Number(Number(low) <= error && error <= Number(high));
    wrong += Number(["better", "worse"].includes(verdict) && verdict !== truth);
    found += Number(verdict === "better" && verdict === truth);
  }
  return { covered: covered / scored, wrong: wrong / runs, found: found / runs, unscored: runs - scored };
}
