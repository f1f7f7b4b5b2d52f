// Simulated pairs of predictions whose true difference is known, for comparePredictions' benchmark and its tests.

/** @typedef {typeof import("../lib/index.js")} Lib */
/** @typedef {import("../lib/index.js").Random} Random */
/** @typedef {{ y: number[], a: number[], b: number[], groups?: number[] }} Sample */
/**
 * @typedef {object} Case
 * @property {string} name
 * @property {"accuracy" | "f1" | "rocAuc" | "meanSquaredError"} metric
 * @property {number[]} sizes The size of each group.
 * @property {boolean} [grouped] Whether the groups are passed.
 */

const repeat = (/** @type {number} */ count, /** @type {number} */ size) => Array(count).fill(size);
const UNEQUAL = [1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 10, 12, 15, 30, 60];

/** @type {Case[]} */
export const CASES = [
  { name: "10 rows", metric: "accuracy", sizes: repeat(10, 1) },
  { name: "30 rows", metric: "accuracy", sizes: repeat(30, 1) },
  { name: "500 rows", metric: "accuracy", sizes: repeat(500, 1) },
  { name: "40 groups of 10, not passed", metric: "accuracy", sizes: repeat(40, 10) },
  { name: "40 groups of 10", metric: "accuracy", sizes: repeat(40, 10), grouped: true },
  { name: "8 groups of 10", metric: "accuracy", sizes: repeat(8, 10), grouped: true },
  { name: "4 groups of 10", metric: "accuracy", sizes: repeat(4, 10), grouped: true },
  { name: "15 groups of 1 to 60", metric: "accuracy", sizes: UNEQUAL, grouped: true },
  { name: "20 rows", metric: "f1", sizes: repeat(20, 1) },
  { name: "100 rows", metric: "f1", sizes: repeat(100, 1) },
  { name: "20 rows", metric: "rocAuc", sizes: repeat(20, 1) },
  { name: "12 groups of 8", metric: "rocAuc", sizes: repeat(12, 8), grouped: true },
  { name: "10 rows", metric: "meanSquaredError", sizes: repeat(10, 1) },
  { name: "100 rows", metric: "meanSquaredError", sizes: repeat(100, 1) },
];

/**
 * Each model sees the label through noise: some that both share, some of its own, and a skill that varies by
 * group. `gap` makes A the better one.
 * @param {Case["metric"]} metric @param {number[]} sizes @param {number} gap @param {Random} random
 * @returns {Sample}
 */
function draw(metric, sizes, gap, random) {
  const rows = sizes.flatMap((size, group) => {
    const skills = [1 + gap, 1].map((skill) => random.normal(skill, 0.6));
    return repeat(size, group).map(() => {
      const [y, shared] = [random.randint(2), random.normal(0, 0.7)];
      const signals = skills.map((skill) => (2 * y - 1) * skill + shared + random.normal(0, 0.7));
      if (metric === "meanSquaredError")
        return [y, ...signals.map((s, i) => y + (s - y) / (i ? 1 : 1 + gap)), group];
      return [y, ...signals.map((signal) => (metric === "rocAuc" ? signal : +(signal > 0))), group];
    });
  });
  const [y, a, b, groups] = [0, 1, 2, 3].map((j) => rows.map((row) => row[j]));
  return { y, a, b, groups };
}

/**
 * The share of `runs` samples with p < 0.05, and the share whose 95% interval holds the true difference.
 * @param {Lib} lib @param {Case} which @param {number} gap @param {number} runs
 */
export async function measureRates(lib, { metric, sizes, grouped }, gap, runs) {
  const random = lib.createRandom(0);
  const scoring = /** @type {(y: number[], predicted: number[]) => number} */ (lib[metric]);
  const all = gap === 0 ? undefined : draw(metric, repeat(200_000, 1), gap, random);
  const truth = all ? scoring(all.y, all.a) - scoring(all.y, all.b) : 0;
  let [significant, covered] = [0, 0];
  for (let run = 0; run < runs; run++) {
    const { y, a, b, groups } = draw(metric, sizes, gap, random);
    const options = { scoring, groups: grouped ? groups : undefined, nResamples: 200, randomState: run };
    const { low, high, pValue } = await lib.comparePredictions(y, a, b, options);
    significant += +(pValue < 0.05);
    covered += +(low <= truth && truth <= high);
  }
  return { significant: significant / runs, covered: covered / runs };
}
