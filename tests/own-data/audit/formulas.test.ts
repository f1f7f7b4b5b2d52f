import { expect, test } from "vitest";
import { type Random, range } from "../../../lib/index";
import { audit, generate, type Row, splitAtRandom } from "./tables";

type Columns = Record<"a" | "b" | "c" | "d" | "rate", number>;
type Label = (columns: Columns, random: Random) => number | string;

const round = (value: number, digits = 0): number => Number(value.toFixed(digits));

function tableOf(label: Label, n: number, seed: number): Row[] {
  return generate(n, seed, (r) => {
    const [a, b] = [r.randint(20, 200), round(r.normal(100, 25), 1)];
    const columns = {
      a,
      b,
      c: r.randint(1, 40),
      d: round(r.normal(), 2),
      rate: r.choice([0, 0.1, 0.3, 0.5]),
    };
    return { ...columns, city: r.choice(["甲", "乙", "丙"]), y: label(columns, r) };
  });
}

async function suspectsIn(rows: Row[], roles = {}): Promise<string> {
  const { findings } = await audit(...splitAtRandom(rows, 0), roles);
  return [...(findings.find(({ kind }) => kind === "target-leak")?.columns ?? [])].sort().join();
}

test.each<[string, Label, string]>([
  ["a sum", ({ a, b }) => a + b, "a,b"],
  ["a difference", ({ a, b }) => a - b, "a,b"],
  ["a weighted sum", ({ a, b, c }) => round(0.2 * a + 0.5 * b + c, 1), "a,b,c"],
  ["a sum with a few typing errors", ({ a, b }, r) => (a + b) * (r.random() < 0.03 ? 10 : 1), "a,b"],
  ["a product", ({ a, c }) => a * c, "a,c"],
  ["a product with a signed factor", ({ a, d }) => a * d, "a,d"],
  ["a ratio", ({ b, c }) => round(b / c, 2), "b,c"],
  ["a rounded ratio with a power", ({ a, b }) => round((1e4 * a) / b ** 2), "a,b"],
  ["a product plus a column", ({ a, b, c }) => a * c + 20 * b, "a,b,c"],
  ["a discounted total", ({ a, c, rate }) => round(a * c * (1 - rate), 2), "a,c,rate"],
  ["a share of a total", ({ a, b }) => round(a / (a + b), 4), "a,b"],
  ["a pass mark on a sum", ({ a, b }) => (a + 2 * b >= 300 ? "及格" : "不及格"), "a,b"],
  ["a comparison", ({ a, b }) => Number(a > b), "a,b"],
  ["a mark on three columns", ({ a, b, c }) => Number(a + 2 * b - 4 * c > 230), "a,b,c"],
  ["a mark that few reach", ({ a, b }) => Number(a + 2 * b > 400), "a,b"],
  ["a mark on a product", ({ a, c }) => Number(a * c > 1800), "a,c"],
  ["grades of a sum", ({ a, b }) => "DCBA"[[250, 310, 370].filter((mark) => a + 2 * b > mark).length], "a,b"],
  ["one mark or another", ({ a, b }) => Number(a >= 150 || b >= 115), "a,b"],
  ["three marks at once", ({ a, b, c }) => Number(a > 60 && b < 115 && c > 10), "a,b,c"],
])("a label that is %s is a leak, and its columns are named", async (_, label, names) => {
  for (const seed of range(3)) expect(await suspectsIn(tableOf(label, 400, seed))).toBe(names);
});

test("a sum with wild values in a column is found however the rows are split, with the share that it fits", async () => {
  const rows = generate(600, 0, (r, i) => {
    const [a, b] = [r.normal(), r.normal()];
    return {
      a: i % 20 ? a : 25 * Math.sign(r.normal()),
      b,
      c: r.normal(),
      y: 2 * a - 2 * b + r.normal(0, 0.03),
    };
  });
  for (const seed of range(6)) {
    const { findings } = await audit(...splitAtRandom(rows, seed));
    expect(findings[0].summary).toMatch(/“[ab]”“[ab]”四则运算，在 9[45]\.\d% 的行里.*误差是 0\.02/);
  }
});

test("a mark with a few wrong labels is found in a larger table", async () => {
  const rows = tableOf(({ a, b }, r) => Number(a + 2 * b > 310 !== r.random() < 0.01), 2000, 0);
  expect(await suspectsIn(rows)).toBe("a,b");
});

test("a sum is found among many columns, among gaps, and where it is nearly always zero", async () => {
  const wide = generate(400, 0, (r) => {
    const row = Object.fromEntries(range(80).map((j) => [`x${j}`, r.randint(100)]));
    return { ...row, y: row.x7 + row.x61 - row.x79 };
  });
  expect(await suspectsIn(wide)).toBe("x61,x7,x79");
  const gaps = tableOf(({ a, b }) => a + b, 400, 0).map((row, i) => ({ ...row, a: i % 4 ? row.a : null }));
  expect(await suspectsIn(gaps)).toBe("a,b");
  const costs = generate(3000, 0, (r) => {
    const [a, b] = r.random() < 0.03 ? [r.randint(9000), r.randint(9000)] : [0, 0];
    return { a, b, c: r.normal(), y: a + b };
  });
  expect(await suspectsIn(costs)).toBe("a,b");
});

test("in a series, yesterday's value is no leak, but today's change is", async () => {
  let y = 100;
  const rows = generate(400, 0, (r, day) => {
    const [yesterday, change] = [y, r.normal(0.3)];
    return { day, yesterday, change, y: (y += change) };
  });
  expect(await suspectsIn(rows, { time: "day", ignore: ["change"] })).toBe("");
  expect(await suspectsIn(rows, { time: "day", ignore: ["yesterday"] })).toBe("change");
});

test.each<[string, Label]>([
  ["a noisy sum", ({ a, b }, r) => a + 2 * b + r.normal(0, 8)],
  ["a noisy product", ({ a, c }, r) => a * c * r.normal(1, 0.1)],
  ["a noisy mark", ({ a, b }, r) => Number(a + 2 * b + r.normal(0, 20) > 310)],
  ["noise", (_, r) => r.randint(3)],
])("%s is no formula", async (_, label) => {
  for (const n of [80, 400])
    for (const seed of range(5)) expect(await suspectsIn(tableOf(label, n, seed))).toBe("");
});

test("classes with a gap between them are easy, and no formula", async () => {
  for (const seed of range(5)) {
    const rows = generate(400, seed, (r, i) => ({
      ...Object.fromEntries(range(6).map((j) => [`x${j}`, r.normal(2.5 * (i % 2))])),
      y: i % 2,
    }));
    expect(await suspectsIn(rows)).toBe("");
  }
});
