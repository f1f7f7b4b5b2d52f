import { expect, test } from "vitest";
import { CASES, measureRates } from "../../bench/comparison-cases.mjs";
import * as lib from "../../lib/index";
import { collectWarnings } from "../evaluation/helpers";

const RUNS = 200;
const isMisuse = ({ name }) => name.includes("not passed");

// With 200 runs a rate of 5% has a standard error of 1.5 points.
test.each(CASES.filter((which) => !isMisuse(which)))(
  "$metric on $name: few false alarms, and the interval holds the truth",
  async (which) => {
    collectWarnings();
    expect((await measureRates(lib, which, 0, RUNS)).significant).toBeLessThan(0.09);
    expect((await measureRates(lib, which, 0.5, RUNS)).covered).toBeGreaterThan(0.9);
  },
);

test("leaving the groups out gives too many false alarms", async () => {
  expect((await measureRates(lib, CASES.find(isMisuse), 0, RUNS)).significant).toBeGreaterThan(0.1);
});
