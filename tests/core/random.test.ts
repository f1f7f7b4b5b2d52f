import { expect, test } from "vitest";
import { createRandom, mean, quantile, range, std } from "../../lib/index";
import numpy from "../reference/expected/core.json";

test.each(numpy.streams)("seed $seed gives NumPy's draws", (expected) => {
  const random = createRandom(expected.seed);
  expect(range(3).map(() => random.random())).toEqual(expected.random);
  expect([-4, 2, 1000, 2 ** 31, 2 ** 32 - 5].map((high) => random.randint(-5, high))).toEqual(
    expected.randint,
  );
  expect(range(5).map(() => random.normal(3, 2))).toEqual(expected.normal.map((x) => expect.closeTo(x, 12)));
  expect(random.permutation(700)).toEqual(expected.permutation);
  expect(random.choice([..."abcdefg"])).toBe(expected.choice);
});

test("mean, std and quantile agree with NumPy", () => {
  expect(mean(numpy.values)).toBeCloseTo(numpy.mean, 12);
  expect(std(numpy.values)).toBeCloseTo(numpy.std, 12);
  for (const [q, value] of numpy.quantiles) expect(quantile(numpy.values, q)).toBeCloseTo(value, 12);
});

test("a derived seed starts a stream of its own, the same each time", () => {
  const derive = () => createRandom(createRandom(1).seed()).permutation(20);
  expect(derive()).toEqual(derive());
  expect(derive()).not.toEqual(createRandom(1).permutation(20));
});
