import { afterEach, expect, test, vi } from "vitest";
import { argmax, createRandom, logisticRegression, range, sum } from "../../lib/index";
import { toSparse } from "../support/rows";

afterEach(() => vi.restoreAllMocks());

const dot = (a, b) => sum(a.map((value, j) => value * b[j]));

/** 400 synthetic rows of three features, of which row 7 has `value` in `column`. */
function rowsWith(seed, classes, column, value) {
  const random = createRandom(seed);
  const draw = (count) => range(count).map(() => range(3).map(() => random.normal()));
  const [truth, X] = [draw(classes), draw(400)];
  const y = X.map((row) => argmax(truth.map((w) => dot(w, row) + 1.5 * random.normal())));
  X[7][column] = value;
  return { X, y };
}

/** `w` has four numbers for each score: three weights and the intercept. Of two classes the first scores 0. */
function logProbabilities(w, row) {
  const scores = range(w.length / 4).map((k) => dot([...row, 1], w.slice(4 * k)));
  if (scores.length === 1) scores.unshift(0);
  const shifted = scores.map((score) => score - Math.max(...scores));
  return shifted.map((score) => score - Math.log(sum(shifted.map(Math.exp))));
}

const penalised = (w) => w.map((value, a) => (a % 4 < 3 ? value : 0));
const lossAt = (w, { X, y }, weights) =>
  dot(w, penalised(w)) / 2 - sum(X.map((row, i) => (weights[y[i]] ?? 1) * logProbabilities(w, row)[y[i]]));

/** Newton's method in float64. It keeps the Hessian as RᵀR, by Givens rotations, since 1e10 squared would swamp it. */
function leastLoss(data, classes, weights) {
  const skipped = classes === 2 ? 1 : 0;
  const all = range(4 * (classes - skipped));
  let w = all.map(() => 0);
  for (let steps = 0; steps < 70; steps++) {
    const gradient = penalised(w);
    const R = all.map((a) => all.map((b) => (a !== b ? 0 : a % 4 < 3 ? 1 : 1e-5)));
    data.X.forEach((row, i) => {
      const [p, weight] = [logProbabilities(w, row).map(Math.exp), weights[data.y[i]] ?? 1];
      p.forEach((share, label) => {
        const residuals = p.with(label, -sum(p.with(label, 0)));
        const v = all.map((a) => residuals[skipped + (a >> 2)] * (row[a % 4] ?? 1));
        if (label === data.y[i]) for (const a of all) gradient[a] += weight * v[a];
        for (const a of all) v[a] *= Math.sqrt(weight * share);
        for (const a of all) {
          const length = Math.sqrt(R[a][a] ** 2 + v[a] ** 2);
          const [cos, sin] = [R[a][a] / length, v[a] / length];
          for (let b = a; b < all.length; b++) {
            const upper = R[a][b];
            R[a][b] = cos * upper + sin * v[b];
            v[b] = cos * v[b] - sin * upper;
          }
        }
      });
    });
    const step = gradient.map((value) => -value);
    for (const a of all) step[a] = (step[a] - sum(range(a).map((b) => R[b][a] * step[b]))) / R[a][a];
    for (const a of all.toReversed())
      step[a] = (step[a] - dot(R[a].slice(a + 1), step.slice(a + 1))) / R[a][a];
    const limit = lossAt(w, data, weights) + 1e-9;
    const moved = (halvings) => w.map((value, a) => value + step[a] / 2 ** halvings);
    w = moved(range(50).find((halvings) => lossAt(moved(halvings), data, weights) <= limit) ?? Infinity);
  }
  return lossAt(w, data, weights);
}

const HEAVY = { 1: 1000 };

test.each([
  // The classes, the far-out value's column, that value, the class weights, the seed, and whether float32 can do it.
  [4, 0, 1e10, {}, 0, false],
  [4, 0, 99999999, HEAVY, 0, false],
  [4, 1, -1e13, HEAVY, 1, false],
  [4, 0, 1e4, HEAVY, 0, true],
  [2, 1, -1e13, {}, 0, true],
  [2, 1, -1e13, HEAVY, 1, false],
  [2, 0, 99999999, {}, 0, true],
  [2, 0, 1, HEAVY, 1, true],
])(
  "%i classes, column %i holding %d, weights %j: the optimum, or not converged",
  async (classes, column, value, classWeight, seed, isInReach) => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const data = rowsWith(seed, classes, column, value);
    const least = leastLoss(data, classes, classWeight);
    const learner = logisticRegression({ classWeight, maxIter: 40 });
    const models = [await learner.fit(data)];
    expect(warn.mock.calls).toEqual(
      models[0].converged ? [] : [[expect.stringMatching(/not converged.*far-out/)]],
    );

    // Sparse, and in a batch with a model that has no such value.
    const sparse = [data, rowsWith(seed, classes, 0, 0)].map(({ X, y }) => ({ X: toSparse(X), y }));
    for await (const model of learner.fitMany(sparse)) models.push(model);
    expect(models.pop().converged).toBe(true);

    for (const { coef, intercept, converged } of models) {
      const excess =
        lossAt(
          coef.flatMap((row, k) => [...row, intercept[k]]),
          data,
          classWeight,
        ) /
          least -
        1;
      expect(converged || !isInReach).toBe(true);
      expect(excess).toBeGreaterThan(-1e-6);
      expect(excess).toBeLessThan(converged ? 1e-5 : 0.5);
    }
  },
);
