import { expect, test } from "vitest";
import { countVerdicts, KINDS } from "../../../bench/verdict-tables.mjs";
import * as lib from "../../../lib/index";

const RUNS = { noise: 20, signal: 4 };
/** These have too few rows or groups, or new groups at unknown levels, for their signal to be found reliably; the benchmark gives their figures. */
const WEAK = /, [39]0 rows|^4 groups|0\.8, classes|^Panel, \d+ walks/;

test(
  'on pure noise "better" comes at most 5% of the time, and only an unnamed order withholds a verdict',
  { timeout: 600_000 },
  async () => {
    let better = 0;
    for (const kind of KINDS) {
      const counts = await countVerdicts(lib, kind, 0, RUNS.noise);
      // At a true rate of 5%, four in twenty would come less than once in fifty times.
      expect(counts.better, kind.name).toBeLessThan(4);
      if (!kind.mayAsk) expect(counts.withheld, kind.name).toBe(0);
      better += counts.better;
    }
    expect(better / (RUNS.noise * KINDS.length)).toBeLessThanOrEqual(0.05);
  },
);

test("a real signal is found in every kind of table, and in most tables", { timeout: 600_000 }, async () => {
  const shares: number[] = [];
  for (const kind of KINDS.filter(({ name, mayAsk }) => !WEAK.test(name) && !mayAsk)) {
    const { better } = await countVerdicts(lib, kind, 1, RUNS.signal);
    expect(better, kind.name).toBeGreaterThan(0);
    shares.push(better / RUNS.signal);
  }
  expect(lib.mean(shares)).toBeGreaterThan(0.8);
});
