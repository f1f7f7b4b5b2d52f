import { expect, test } from "vitest";
import { signFlipPValue } from "../../lib/inference/sign-flip";
import { createRandom, range } from "../../lib/index";

test("equal gains give McNemar's exact p, whatever the ties", () => {
  expect(signFlipPValue([1, 1, 1, 1, 0, 0, 0], 0)).toBeCloseTo(0.125, 12);
  expect(signFlipPValue([0, 0], 0)).toBe(1);
});

test("a few gains are tested over every pattern of signs", () => {
  // The totals of 1 to 5 at least 13 from zero are ±15 and ±13.
  expect(signFlipPValue([-1, 2, 3, 4, 5], 0)).toBe(4 / 32);
});

test("many gains are resampled, to Fisher's exact answer for Darwin's fifteen pairs of maize plants", () => {
  const gains = [49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48];
  expect(signFlipPValue(gains, 0)).toBeCloseTo(1726 / 2 ** 15, 2);
});

test("gains that are added up in lots still give an even spread of p under chance", () => {
  const random = createRandom(0);
  const small = range(60).filter(
    (seed) =>
      signFlipPValue(
        range(600).map(() => random.normal()),
        seed,
      ) < 0.5,
  );
  expect(small.length).toBeGreaterThan(20);
  expect(small.length).toBeLessThan(40);
});
