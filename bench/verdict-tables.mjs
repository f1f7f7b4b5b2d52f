// Synthetic tables whose right verdict is known. With `signal` 0 no feature says anything about the label y.
// The benchmark and tests/own-data/verdict/verdict-rates.slow.test.ts both draw from them.

/** @typedef {import("../lib/index.js").Random} Random */
/** @typedef {Record<string, number | string>} Row */
/** @typedef {(random: Random, signal: number) => Row[]} Draw */
/** @typedef {{ name: string, draw: Draw, roles?: Roles, mayAsk?: boolean }} Kind */
/** @typedef {{ group?: string, time?: string, forecastFor?: "known" }} Roles */

/**
 * @template T
 * @param {number} n
 * @param {(i: number) => T} make
 */
const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));

/** @type {(random: Random, shares: number[]) => number} */
function drawClass(random, shares) {
  let left = random.random();
  return Math.max(
    0,
    shares.findIndex((share) => (left -= share) < 0),
  );
}

/** @type {(n: number, shares: number[]) => Draw} Class 1 is shifted along a, and class 2 along b. */
const classes = (n, shares) => (random, signal) =>
  times(n, () => {
    const k = drawClass(random, shares);
    const [a, b] = [1, 2].map((own) => random.normal(k === own ? 1.5 * signal : 0));
    return { a, b, c: random.normal(), y: `class ${k}` };
  });

/** @type {(n: number, noise?: (z: number) => number) => Draw} */
const quantity =
  (n, noise = (z) => z) =>
  (random, signal) =>
    times(n, () => {
      const [a, b, c] = times(3, () => random.normal());
      return { a, b, c, y: signal * a + noise(random.normal()) };
    });

/** @type {(draw: Draw) => Draw} The same table, with the label's sign as a class. */
const signs = (draw) => (random, signal) =>
  draw(random, 1.5 * signal).map((row) => ({ ...row, y: Number(row.y) > 0 ? "up" : "down" }));

/** @type {(count: number, size: number) => Draw} Each group has its own level, and b and c tell which it is. */
const groups = (count, size) => (random, signal) =>
  times(count, (group) => {
    const [level, b, c] = times(3, () => random.normal());
    return times(size, () => {
      const a = random.normal();
      return {
        group,
        a,
        b: random.normal(b, 0.1),
        c: random.normal(c, 0.1),
        y: random.normal(level + 2 * signal * a, 0.5),
      };
    });
  }).flat();

/** @type {(n: number, memory: number, drift?: number) => Draw} With memory 1, y, b and c are random walks. */
const series =
  (n, memory, drift = 0) =>
  (random, signal) => {
    let [b, c, y] = [0, 0, 0];
    return times(n, (time) => {
      const a = random.normal();
      [b, c, y] = [b, c, y].map((value) => memory * value + random.normal(drift));
      y += signal * a;
      return { time, a, b, c, y };
    });
  };

/** @type {(count: number, length: number) => Draw} A walk for each group, with shocks that all share. */
const panel = (count, length) => (random, signal) => {
  const common = series(length, 1)(random, 0);
  return times(count, (group) =>
    series(length, 1)(random, 2 * signal).map((row, t) => ({
      ...row,
      group,
      c: common[t].c,
      y: Number(row.y) + Number(common[t].y),
    })),
  ).flat();
};

/** @type {(count: number, size: number) => Draw} Many rows in each of a few years, each with its own level. */
const years = (count, size) => (random, signal) =>
  groups(count, size)(random, signal).map(({ group, ...row }) => ({ ...row, time: group }));

/** @type {(draw: Draw) => Draw} The same table, in the same order, with no column of time. */
const untimed = (draw) => (random, signal) =>
  draw(random, signal).map((row) =>
    Object.fromEntries(Object.entries(row).filter(([name]) => name !== "time")),
  );

/** @type {(n: number, count: number) => Draw} So many walks that some blend of them follows any other. */
const manyWalks = (n, count) => (random, signal) => {
  let values = times(count, () => 0);
  return series(n, 1)(random, signal).map(({ a, y }) => {
    values = values.map((value) => value + random.normal());
    return { ...Object.fromEntries(values.map((value, j) => [`w${j}`, value])), a, y };
  });
};

/** @type {(n: number) => Draw} A yearbook: three figures that each grow by about 8% a year. */
const yearbook = (n) => (random, signal) =>
  series(
    n,
    1,
    1.6,
  )(random, signal).map(({ time, a, b, c, y }) => {
    const [grownB, grownC, grownY] = [b, c, y].map((value) => Math.exp(0.05 * Number(value)));
    return { year: 1990 + Number(time), a, b: grownB, c: grownC, y: grownY };
  });

/** @type {(draw: Draw, spread: number) => Draw} The same table, measured with noise. */
const blurred = (draw, spread) => (random, signal) =>
  draw(random, signal).map(({ b, c, y, ...row }) => {
    const [nearB, nearC, nearY] = [b, c, y].map((value) => random.normal(Number(value), spread));
    return { ...row, b: nearB, c: nearC, y: nearY };
  });

/** @type {(draw: Draw) => Draw} The same table, sorted by its label and then numbered. */
const sorted = (draw) => (random, signal) =>
  draw(random, signal)
    .sort((first, second) => (first.y < second.y ? -1 : Number(first.y > second.y)))
    .map((row, id) => ({ id, ...row }));

const [group, time] = ["group", "time"];

/** @type {Kind[]} */
export const KINDS = [
  { name: "Two classes, 30 rows", draw: classes(30, [0.5, 0.5]) },
  { name: "Two classes, 60 rows", draw: classes(60, [0.5, 0.5]) },
  { name: "Two classes, 300 rows", draw: classes(300, [0.5, 0.5]) },
  { name: "Two classes, 2,000 rows", draw: classes(2000, [0.5, 0.5]) },
  { name: "70% and 30%, 600 rows", draw: classes(600, [0.7, 0.3]) },
  { name: "80% and 20%, 90 rows", draw: classes(90, [0.8, 0.2]) },
  { name: "90% and 10%, 600 rows", draw: classes(600, [0.9, 0.1]) },
  { name: "97% and 3%, 2,000 rows", draw: classes(2000, [0.97, 0.03]) },
  { name: "90%, 6% and 4%, 1,500 rows", draw: classes(1500, [0.9, 0.06, 0.04]) },
  { name: "A quantity, 30 rows", draw: quantity(30) },
  { name: "A quantity, 60 rows", draw: quantity(60) },
  { name: "A quantity, 500 rows", draw: quantity(500) },
  { name: "A skewed quantity, 500 rows", draw: quantity(500, (z) => Math.exp(1.5 * z)) },
  { name: "4 groups of 50", draw: groups(4, 50), roles: { group } },
  { name: "8 groups of 30", draw: groups(8, 30), roles: { group } },
  { name: "20 groups of 15", draw: groups(20, 15), roles: { group } },
  { name: "100 groups of 5", draw: groups(100, 5), roles: { group } },
  { name: "12 groups of 30, classes", draw: signs(groups(12, 30)), roles: { group } },
  { name: "60 groups of 10, classes", draw: signs(groups(60, 10)), roles: { group } },
  { name: "Random walk, 400 steps", draw: series(400, 1), roles: { time } },
  { name: "Random walk with drift", draw: series(400, 1, 0.5), roles: { time } },
  { name: "Autocorrelation 0.5", draw: series(400, 0.5), roles: { time } },
  { name: "Autocorrelation 0.8", draw: series(400, 0.8), roles: { time } },
  { name: "Autocorrelation 0.8, classes", draw: signs(series(600, 0.8)), roles: { time } },
  { name: "8 years of 60 rows", draw: years(8, 60), roles: { time } },
  { name: "Panel, 10 walks of 60 steps", draw: panel(10, 60), roles: { group, time } },
  { name: "Panel, 40 walks of 30 steps", draw: panel(40, 30), roles: { group, time } },
  { name: "Panel, 10 known walks", draw: panel(10, 60), roles: { group, time, forecastFor: "known" } },
  { name: "Sorted by class, with an ID", draw: sorted(classes(300, [0.5, 0.5])) },
  { name: "Sorted by quantity, with an ID", draw: sorted(quantity(300)) },
  { name: "No time: walk, 40 steps", draw: untimed(series(40, 1)), mayAsk: true },
  { name: "No time: walk, 300 steps", draw: untimed(series(300, 1)), mayAsk: true },
  { name: "No time: walk, steep drift", draw: untimed(series(200, 1, 3)), mayAsk: true },
  { name: "No time: walk, blurred", draw: untimed(blurred(series(300, 1), 4)), mayAsk: true },
  { name: "No time: walk, classes", draw: untimed(signs(series(300, 1))), mayAsk: true },
  { name: "No time: 30 walks, 120 steps", draw: manyWalks(120, 30), mayAsk: true },
  { name: "No time: autocorrelation 0.8", draw: untimed(series(200, 0.8)), mayAsk: true },
  { name: "No time: panel", draw: untimed(panel(10, 40)), mayAsk: true },
  { name: "No time: yearbook, 25 years", draw: yearbook(25), mayAsk: true },
  { name: "No group: 40 groups of 8", draw: untimed(years(40, 8)), mayAsk: true },
];

/**
 * How often each verdict is given on `runs` tables of one kind.
 * @param {typeof import("../lib/index.js")} lib
 * @param {Kind} kind
 * @param {number} signal
 * @param {number} runs
 */
export async function countVerdicts(lib, { draw, roles }, signal, runs) {
  const counts = { better: 0, worse: 0, undecided: 0, withheld: 0 };
  for (let seed = 0; seed < runs; seed++) {
    const data = new lib.DataFrame(draw(lib.createRandom(1000 + seed), signal));
    counts[(await lib.evaluateTable({ data, label: "y", ...roles, randomState: seed })).verdict]++;
  }
  return counts;
}
