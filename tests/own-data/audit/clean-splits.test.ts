import { expect, test } from "vitest";
import { createRandom, loadSentences, range } from "../../../lib/index";
import {
  audit,
  generate,
  houses,
  kindsOf,
  measurements,
  patients,
  reviews,
  type Roles,
  type Row,
  splitAtRandom,
  survey,
} from "./tables";

const imdb = loadSentences({ source: "imdb" });
// The data set has repeats of its own, such as "Avoid at all costs." and "Avoid at ALL costs!".
const sentences = [
  ...new Map(
    imdb.X.map((text, i) => [text.toLowerCase().replace(/\W/g, ""), { text, y: imdb.y[i] }]),
  ).values(),
];

const TABLES: [string, (seed: number) => Row[], Roles?][] = [
  ["measurements", (seed) => measurements(400, seed)],
  ["a survey of low-cardinality columns", (seed) => survey(400, seed)],
  ["patients with rounded and missing values", (seed) => patients(500, seed)],
  ["house prices", (seed) => houses(400, seed)],
  ["synthetic English reviews", (seed) => reviews(350, seed, "en"), { text: "text" }],
  ["synthetic Chinese reviews", (seed) => reviews(350, seed, "zh"), { text: "text" }],
  ["real sentences", (seed) => sentences.slice(6 * seed, 6 * seed + 350), { text: "text" }],
];

test.each(TABLES)("nothing is found in at least 95 of 100 random splits of %s", async (_, make, roles) => {
  const alarms: string[] = [];
  for (const seed of range(100)) {
    const kinds = kindsOf(await audit(...splitAtRandom(make(seed), seed), roles));
    if (kinds.length > 0) alarms.push(`seed ${seed}: ${kinds}`);
  }
  expect(alarms.length, alarms.join("; ")).toBeLessThanOrEqual(5);
});

test("groups that differ from each other are no shift when whole groups are split at random", async () => {
  let alarms = 0;
  for (const seed of range(100)) {
    const levels = generate(60, 1000 + seed, (r) => ({ level: r.normal(0, 3) }));
    const rows = measurements(480, seed).map((row, i) => ({
      ...row,
      user: i >> 3,
      c: Number(row.c) + Number(levels[i >> 3].level),
    }));
    const report = await audit(rows.slice(0, 320), rows.slice(320), { group: "user" });
    expect(report.checked).toContain("shift");
    if (report.findings.length > 0) alarms++;
  }
  expect(alarms).toBeLessThanOrEqual(5);
});

test("flights on the same route are no copies of each other", async () => {
  const routes = generate(300, 0, (r) => ({
    from: `A${r.randint(60)}`,
    to: `A${r.randint(60)}`,
    km: r.randint(3000),
  }));
  const flights = generate(1500, 1, (r) => ({ ...r.choice(routes), y: r.normal(10, 20) }));
  expect(kindsOf(await audit(...splitAtRandom(flights, 0)))).toEqual([]);
});

test("stock phrases that differ by a word are mentioned, but are no near duplicates", async () => {
  const report = await audit(...splitAtRandom(reviews(12_000, 0, "zh"), 0), { text: "text" });
  expect(kindsOf(report)).toEqual([]);
  expect(report.unchecked.map(({ reason }) => reason).join()).toMatch(/有 \d+ 对文本只差几个字/);
});

test.each<[string, Parameters<typeof generate>[2]]>([
  [
    "two of which are worked out from the others",
    (r) => {
      const [a, b] = [r.randint(30), r.randint(30)];
      return { a, b, c: (a + b) % 30, d: (a * b) % 17, y: Number(a + r.normal(0, 8) > 15) };
    },
  ],
  [
    "that describe one of many models, each sold at many prices",
    (r) => {
      const model = createRandom(r.randint(400));
      const parts = Object.fromEntries(range(6).map((j) => [`part${j}`, model.randint(12)]));
      return { ...parts, y: Math.round(r.normal(200, 30)) };
    },
  ],
])("rows that coincide in a few coarse columns, %s, are no copies", async (_, row) => {
  for (const seed of range(3))
    expect(kindsOf(await audit(...splitAtRandom(generate(600, seed, row), 0)))).toEqual([]);
});
