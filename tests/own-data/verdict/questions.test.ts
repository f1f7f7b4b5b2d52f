import { describe, expect, test } from "vitest";
import {
  DataError,
  DataFrame,
  evaluateTable,
  type EvaluateTableOptions,
  loadIris,
  mean,
  range,
  showVerdict,
  type TableVerdict,
} from "../../../lib/index";
import { useFakeHost } from "../../support/fake-host";
import { generate, houses, measurements, type Row } from "../audit/tables";

const kernel = useFakeHost();
type Options = Partial<EvaluateTableOptions>;

const one = (rows: Row[], options: Options = {}) =>
  evaluateTable({ data: new DataFrame(rows), label: "y", ...options });
const asked = ({ questions }: TableVerdict): string[] =>
  questions.map(({ option, about }) => about ?? option);
const outcome = (result: TableVerdict): string[] => [result.verdict, ...asked(result)];

function walks(n: number, seed: number): Row[] {
  let values = [0, 0, 0];
  return generate(n, seed, (r) => {
    const [a, b, y] = (values = values.map((value) => value + r.normal(0.2)));
    return { a, b, y };
  });
}

describe("a suspect column", () => {
  const flats = generate(400, 0, (r) => {
    const [area, price] = [r.randint(40, 160), r.randint(30, 120)];
    return { area, price, floor: r.randint(30), y: area * price };
  });

  test("is kept, scored with and without, and asked about", async () => {
    const result = await one(flats);
    expect(outcome(result)).toEqual(["withheld", "area", "price"]);
    expect(result.columns.filter(({ use }) => use === "dropped")).toEqual([]);
    expect(result.suspects[1].estimate).toBe((await one(flats, { ignore: ["price"] })).estimate);
    expect(result.estimate).toBe((await one(flats, { trusted: ["area", "price"] })).estimate);
    showVerdict(result);
    expect(kernel.outputs.map((bundle) => bundle["text/plain"]).join()).toMatch(
      /不用“price”[^]*known: {"price":false}/,
    );
  });

  test.each<[Options, string[]]>([
    [{ known: { price: false } }, ["better"]],
    [{ ignore: ["price"] }, ["better"]],
    [{ known: { area: true } }, ["withheld", "price"]],
    [{ known: { area: true }, trusted: ["price"] }, ["better"]],
    [{ known: { area: false, price: false } }, ["undecided"]],
  ])("with the answer %j gives %j", async (answers, expected) => {
    const result = await one(flats, answers);
    expect(outcome(result)).toEqual(expected);
    expect(result.answers.join()).toMatch(/“area”|“price”/);
  });

  test("that moves in step with a series is named", async () => {
    const rows = walks(400, 0).map(({ a, y }, day) => ({
      day,
      a,
      adjusted: Number(y) * (day < 200 ? 0.6 : 1) - 50,
      y,
    }));
    expect(outcome(await one(rows, { time: "day" }))).toEqual(["withheld", "adjusted"]);
  });

  test.each([100, -400])("that is last year's figure, from %i up, becomes the baseline", async (least) => {
    const rows = generate(200, 0, (r) =>
      ((last) => ({ last, y: last + r.normal(0, 5) }))(r.randint(least, least + 800)),
    );
    const result = await one(rows, { known: { last: true } });
    const copied = result.predictions.map(({ index, truth }) =>
      Math.abs(Number(truth) - Number(rows[Number(index)].last)),
    );
    expect(result.baseline).toBeCloseTo(mean(copied), 9);
    expect(result.verdict).not.toBe("better");
  });
});

describe("the order of time", () => {
  test("is asked about for walks with no column of time, and either answer gives a verdict", async () => {
    const rows = walks(300, 0);
    expect(outcome(await one(rows))).toEqual(["withheld", "inTimeOrder"]);
    const forecast = await one(rows, { inTimeOrder: true });
    expect(forecast.comparison!.name).toBe("照搬上一个值");
    expect(forecast.verdict).toMatch(/undecided|worse/);
    const unordered = await one(rows, { inTimeOrder: false });
    expect([unordered.verdict, unordered.reasons.join()]).toEqual([
      "better",
      expect.stringContaining("相邻各行"),
    ]);
  });

  test.each<[string, (day: number) => number | string]>([
    ["a date", (day) => new Date(2e12 + 864e5 * day).toISOString().slice(0, 10)],
    ["a year", (day) => 1720 + day],
    ["a running number", (day) => day + 1],
  ])("is asked about for %s in a shuffled file", async (_, clock) => {
    const timed = walks(300, 0).map((row, day) => ({ ...row, when: clock(day) }));
    const rows = range(300).map((i) => timed[(i * 113) % 300]);
    const result = await one(rows);
    expect(result.verdict).toBe("withheld");
    expect(result.questions).toMatchObject([
      { option: "time", choices: [{ value: "when" }, { value: false }] },
    ]);
    expect(outcome(await one(rows, { time: false }))).toEqual(["better"]);
  });

  test("is asked about for a yearbook, where everything grows, however its years are written", async () => {
    let values = [10, 50, 20];
    const rows = generate(25, 0, (r) => {
      const [a, b, y] = (values = values.map((value) => value * Math.exp(r.normal(0.08, 0.05))));
      return { a, b, y };
    });
    const dated = (write: (year: number) => number | string): Row[] =>
      rows.map((row, i) => ({ ...row, when: write(1995 + i) }));
    const trusted = ["a", "b"];
    expect(outcome(await one(rows, { trusted }))).toEqual(["withheld", "inTimeOrder"]);
    for (const table of [
      dated(Number),
      dated((year) => `${year}年`),
      dated((year) => (year > 1995 ? year : "不详")),
    ])
      expect(outcome(await one(table, { trusted }))).toEqual(["withheld", "time"]);
    const forecast = await one(
      dated((year) => `${year}年`),
      { trusted, time: "when" },
    );
    expect(forecast.verdict).toMatch(/undecided|worse/);
  });

  const { X, y } = loadIris();
  const by = (rows: Row[], name: string): Row[] => rows.sort((a, b) => Number(a[name]) - Number(b[name]));
  test.each<[string, Row[]]>([
    ["iris, numbered", X.map(([a, b, c, d], id) => ({ id, a, b, c, d, y: y[id] }))],
    ["a table sorted by its label", by(houses(200, 0), "y")],
    ["a table sorted by a feature", by(houses(200, 0), "area")],
  ])("is not asked about for %s", async (_, rows) => {
    expect(outcome(await one(rows))).toEqual(["better"]);
  });
});

describe("numbers that count the rows", () => {
  const batches = (name: string): Row[] =>
    generate(640, 0, (r, i) => ({
      [name]: 1 + (i % 500),
      x: r.normal(),
      y: Number(i % 500 > 300 || r.random() < 0.2),
    }));

  test("win no verdict, although the count begins again", async () => {
    expect((await one(batches("序号"))).verdict).toBe("undecided");
    expect(outcome(await one(batches("No."), { inTimeOrder: false }))).toEqual(["withheld", "No."]);
  });

  test("win none with gaps in the count either, if they are named as a count", async () => {
    const rows = batches("问卷编号").filter(({ x }) => Number(x) < 0.8);
    expect((await one([...rows, ...rows.map((row) => ({ ...row, x: -Number(row.x) }))])).verdict).toBe(
      "undecided",
    );
  });

  test("may be a dose", async () => {
    const rows = generate(100, 0, (r, i) => ({
      dose: (i * 37) % 100,
      y: ((i * 37) % 100) + r.normal(0, 20),
    }));
    expect(outcome(await one(rows))).toEqual(["withheld", "dose"]);
    expect(outcome(await one(rows, { known: { dose: true } }))).toEqual(["better"]);
  });
});

test("new users' own earlier labels reach neither the model nor the baseline, and known users' do", async () => {
  const labels = generate(150, 0, (r) => ({ y: r.randint(2) }));
  const rows = generate(900, 1, (r, day) => ({
    day,
    user: Math.floor(day / 6),
    x: r.normal(),
    ...labels[Math.floor(day / 6)],
  }));
  const spread = rows.map((row, i) => ({ ...row, day: i % 6 }));
  for (const table of [rows, spread]) {
    const result = await one(table, { group: "user", time: "day" });
    expect(Math.max(result.estimate!, result.baseline!)).toBeLessThan(0.7);
    expect([result.verdict, result.purpose]).toEqual([
      "undecided",
      expect.stringContaining("没见过的“user”"),
    ]);
  }
  expect(asked(await one(spread, { group: "user", time: "day" }))).toEqual(["forecastFor"]);
  const known = await one(spread, { group: "user", time: "day", forecastFor: "known" });
  expect(known).toMatchObject({
    baseline: 1,
    questions: [],
    purpose: expect.stringContaining("已有的“user”"),
  });
});

test("many blank labels are asked about, and may be a class, 0 or unknown", async () => {
  const rows = measurements(400, 0).map((row) => ({ ...row, y: row.y === "yes" ? "异常" : null }));
  expect(outcome(await one(rows))).toEqual(["withheld", "blankLabel"]);
  expect(await one(rows, { blankLabel: "class" })).toMatchObject({
    verdict: "better",
    steps: [{ testSize: 120 }],
  });
  const gaps = houses(300, 0).map((row, i) => ({ ...row, y: i % 3 ? row.y : null }));
  expect(asked(await one(gaps))).toEqual(["blankLabel"]);
  expect(await one(gaps, { blankLabel: "unknown" })).toMatchObject({
    verdict: "better",
    steps: [{ testSize: 60 }],
  });
  expect((await one(gaps, { blankLabel: "zero" })).predictions.map(({ truth }) => truth)).toContain(0);
});

test("the task is asked for where the model wins only at the other one", async () => {
  const rows = generate(400, 0, (r) => ((y) => ({ x: r.normal(y, 7), y }))(r.randint(18)));
  expect(outcome(await one(rows))).toEqual(["withheld", "task"]);
  expect(outcome(await one(rows, { task: "regression" }))).toEqual(["better"]);
});

test.each([["y_pred"], ["预测类别"], ["bert"]])(
  "predictions in a column %s are said to be that",
  async (name) => {
    const rows = generate(300, 0, (r, id) => ({
      id,
      y: id % 2,
      [name]: r.random() < 0.75 ? id % 2 : 1 - (id % 2),
    }));
    const result = await one(rows);
    expect([...outcome(result), result.reasons[0]]).toEqual([
      "withheld",
      "holdsPredictions",
      expect.stringContaining("评估结果"),
    ]);
    expect(outcome(await one(rows, { holdsPredictions: true }))).toEqual(["withheld"]);
    expect(outcome(await one(rows, { holdsPredictions: false }))).toEqual(["better"]);
  },
);

test("the answers to a question of multiple choice are not called a group", async () => {
  const rows = generate(900, 0, (r) => {
    const sports = ["跑步", "篮球", "游泳", "瑜伽", "骑行"].filter(() => r.random() < 0.5);
    return { sports: sports.join("┋") || "无", y: Number(sports.length + r.normal() > 2.5) };
  });
  const { verdict, reasons } = await one(rows);
  expect([verdict, reasons.length]).toEqual(["better", 1]);
});

test.each<[Row[], Options, RegExp]>([
  [measurements(30, 0).map((row) => ({ ...row, y: null })), {}, /不到 2 行填了“y”/],
  [measurements(30, 0), { task: "regression" }, /“y”里有文字（如“(yes|no)”）/],
  [measurements(30, 0), { known: { 没有: true } }, /“没有”/],
])("a fault of the table is told in Chinese (%#)", async (rows, options, text) => {
  const error: unknown = await one(rows, options).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(DataError);
  expect((error as DataError).text).toMatch(text);
});
