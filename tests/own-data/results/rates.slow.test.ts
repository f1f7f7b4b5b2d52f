import { expect, test } from "vitest";
import { CASES, measureRates } from "../../../bench/result-cases.mjs";
import * as lib from "../../../lib/index";

const RUNS = 200;
const SOME = /6 models|12 groups|Ratings, 20|AUC, 30|Mean absolute|huge errors|by RMSE/;

// With 200 runs a rate of 5% has a standard error of 1.5 points.
test.each(CASES.filter(({ name }) => SOME.test(name)))(
  "$name: equal models seldom get a verdict, and the intervals hold",
  async (which) => {
    const { falseVerdict, inSlices, noiseWins, difference, covered } = await measureRates(
      lib,
      which,
      RUNS,
      20_000,
    );
    expect(Math.max(falseVerdict, inSlices, noiseWins)).toBeLessThan(0.09);
    expect(Math.min(difference, ...Object.values(covered))).toBeGreaterThan(0.88);
  },
);
