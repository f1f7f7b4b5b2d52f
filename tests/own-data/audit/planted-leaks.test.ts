import { describe, expect, test } from "vitest";
import type { AuditReport, Finding } from "../../../lib/own-data/index";
import { createRandom, loadIris, loadSentences, range } from "../../../lib/index";
import {
  audit,
  generate,
  houses,
  kindsOf,
  measurements,
  patients,
  reviews,
  type Row,
  splitAtRandom,
  survey,
} from "./tables";

const TEXT = { text: "text" };

/** The report's one finding, which must be of this kind. */
function only(report: AuditReport, kind: string): Finding {
  expect(kindsOf(report)).toEqual([kind]);
  return report.findings[0];
}

describe("duplicate", () => {
  test("names the rows on both sides, even a single one", async () => {
    const [train, held] = splitAtRandom(measurements(500, 0), 0);
    const report = await audit(train, [...held, train[7]]);
    expect(only(report, "duplicate")).toMatchObject({ count: 1, rows: { train: [7], test: [150] } });
    expect(report.copyOf[500]).toBe(7);
  });

  test("a fresh ID does not hide a copy", async () => {
    const [train, held] = splitAtRandom(patients(600, 0), 0);
    const copies = train.slice(0, 60).map((row, i) => ({ ...row, id: `Q${i}` }));
    const report = await audit(train, [...held, ...copies]);
    expect(report.findings[0].kind).toBe("duplicate");
    expect(report.findings[0].rows.test).toEqual(expect.arrayContaining(range(180, 240)));
  });

  test("copies made before a random split are found", async () => {
    const rows = houses(400, 0);
    const report = await audit(...splitAtRandom([...rows, ...rows.slice(0, 200)], 0));
    expect(report.findings[0]).toMatchObject({ kind: "duplicate" });
    expect(report.findings[0].count).toBeGreaterThan(50);
  });

  test("plain features count as copies when the ID repeats too, and are otherwise only mentioned", async () => {
    const [train, held] = splitAtRandom(
      survey(500, 0).map((row, i) => ({ ...row, 编号: `A${i}` })),
      0,
    );
    const report = await audit(train, [...held, ...train.slice(0, 20)]);
    expect(only(report, "duplicate").rows.test).toEqual(range(150, 170));
    expect(report.unchecked.find(({ kind }) => kind === "duplicate")?.reason).toContain("碰巧相同");
  });

  test("a short text that many people write is no copy", async () => {
    const rows = reviews(500, 0, "zh").map((row, i) => (i % 10 ? row : { ...row, text: "还行。" }));
    expect(kindsOf(await audit(...splitAtRandom(rows, 0), TEXT))).toEqual([]);
  });
});

describe("near-duplicate", () => {
  const widen = (text: string) =>
    text.replace(/[a-z]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0));
  test.each<[string, "en" | "zh", (text: string) => string]>([
    ["case", "en", (text) => text.toUpperCase()],
    ["width", "en", widen],
    ["a typo", "en", (text) => text.replace(/(?<=.{15})[a-z]/, "q")],
    ["an added word", "en", (text) => `${text} lol`],
    ["punctuation", "zh", (text) => text.replace(/[，。]/g, "! ")],
    ["a wrong character", "zh", (text) => `${text.slice(0, 3)}砼${text.slice(4)}`],
    ["a prefix", "zh", (text) => `转发：${text}`],
  ])("finds texts that differ by %s", async (_, language, edit) => {
    const [train, held] = splitAtRandom(reviews(1000, 0, language), 0);
    const copies = train.slice(0, 30).map((row) => ({ ...row, text: edit(String(row.text)) }));
    const finding = only(await audit(train, [...held, ...copies], TEXT), "near-duplicate");
    expect(finding.rows).toEqual({ train: range(30), test: range(300, 330) });
  });

  test("finds one edited sentence among real ones, and shows its original", async () => {
    const { X, y } = loadSentences({ source: "imdb" });
    const rows = [...new Map(X.map((text, i) => [text, { text, y: y[i] }])).values()];
    const [train, held] = splitAtRandom(rows, 1);
    const at = train.findIndex(({ text }) => /^.{60,} the /.test(String(text)));
    const edited = { ...train[at], text: String(train[at].text).replace(" the ", " a ") };
    const finding = only(await audit(train, [...held, edited], TEXT), "near-duplicate");
    expect(finding.examples).toMatchObject([{ 测试集行号: held.length, 训练集行号: at }]);
  });
});

test("conflicting-label finds the same input with two labels, within one side too", async () => {
  const [train, held] = splitAtRandom(reviews(500, 0, "zh"), 0);
  const report = await audit([...train, { ...train[3], y: 1 - Number(train[3].y) }], held, TEXT);
  expect(only(report, "conflicting-label").rows).toEqual({ train: [3, 350], test: [] });
  const [numbers, others] = splitAtRandom(measurements(500, 0), 0);
  only(await audit([...numbers, { ...numbers[0], y: "maybe" }], others), "conflicting-label");
});

test("group-overlap matches 105 with '105', and never two missing groups", async () => {
  const [train, held] = splitAtRandom(measurements(500, 0), 0);
  const report = await audit(
    train.map((row, i) => ({ ...row, user: i === 0 ? null : String(i).padStart(3, "0") })),
    held.map((row, i) => ({ ...row, user: i === 0 ? null : 346 + i })),
    { group: "user" },
  );
  expect(only(report, "group-overlap").rows).toEqual({ train: [347, 348, 349], test: [1, 2, 3] });
});

describe("time-overlap", () => {
  const dated = (day: (i: number) => string | number): Row[] =>
    measurements(500, 0).map((row, i) => ({ ...row, day: day(i) }));

  test("finds the training rows that are later, comparing dates and not their spelling", async () => {
    const rows = dated((i) => (i === 5 ? "2024年11月1日" : i < 350 ? "2024/9/30" : "2024/10/1"));
    const finding = only(await audit(rows.slice(0, 350), rows.slice(350), { time: "day" }), "time-overlap");
    expect(finding).toMatchObject({ count: 150, rows: { train: [5] } });
  });

  test("a split in time order is sound, even within one day", async () => {
    const rows = dated((i) => i >> 4);
    expect(kindsOf(await audit(rows.slice(0, 350), rows.slice(350), { time: "day" }))).toEqual([]);
  });

  test("dates that can be read two ways are refused", async () => {
    const rows = dated(() => "3/4/2024");
    await expect(audit(rows, rows, { time: "day" })).rejects.toThrow(
      /"3\/4\/2024".*order of day and month.*dateOrder/,
    );
  });
});

describe("target-leak", () => {
  const random = createRandom(1);
  const yes = (row: Row): boolean => row.y === "yes";
  test.each<[string, (row: Row) => Row[string]]>([
    ["the label under other names", (row) => (yes(row) ? "已退款" : "无")],
    ["the label with 3% of mistakes", (row) => Number(yes(row) !== random.random() < 0.03)],
    ["a score", (row) => Number(yes(row)) + random.normal(0, 0.1)],
    ["a value that is missing for one class", (row) => (yes(row) ? random.random() : null)],
  ])("finds %s", async (_, leak) => {
    const rows = measurements(500, 0).map((row) => ({ ...row, leak: leak(row) }));
    expect(only(await audit(...splitAtRandom(rows, 0)), "target-leak").columns).toEqual(["leak"]);
  });

  test("finds a quantity that was rescaled or logged", async () => {
    const rows = houses(400, 0).map((row) => ({
      ...row,
      tax: 0.03 * Number(row.y) + random.normal(0, 0.1),
      log: Math.log(100 + Number(row.y)),
    }));
    const report = await audit(...splitAtRandom(rows, 0));
    expect(report.task).toBe("regression");
    expect(only(report, "target-leak").columns.sort()).toEqual(["log", "tax"]);
  });

  test("finds a column that leaks in training alone, and a text that spells out its label", async () => {
    const [train, held] = splitAtRandom(measurements(500, 0), 0);
    const leaky = train.map((row) => ({ ...row, leak: row.y }));
    only(
      await audit(
        leaky,
        held.map((row) => ({ ...row, leak: random.choice(["yes", "no"]) })),
      ),
      "target-leak",
    );
    const rows = reviews(400, 0, "zh").map(({ text, y }) => ({
      text: `【${y ? "好评" : "差评"}】${text}`,
      y: y ? "好评" : "差评",
    }));
    expect(only(await audit(...splitAtRandom(rows, 0), TEXT), "target-leak").columns).toEqual(["text"]);
  });

  test("the honest, strong columns of iris are no leak, and its one repeated row is chance", async () => {
    const { X, y } = loadIris();
    const rows = X.map(([a, b, c, d], i) => ({ a, b, c, d, y: y[i] }));
    for (const seed of range(20)) only(await audit(...splitAtRandom(rows, seed)), "small-test-set");
  });
});

describe("shift", () => {
  test("names the column that moved", async () => {
    const [train, held] = splitAtRandom(measurements(600, 0), 0);
    const moved = held.map((row) => ({ ...row, c: Number(row.c) + 1 }));
    expect(only(await audit(train, moved), "shift").columns).toEqual(["c"]);
  });

  test("finds many small moves that no column shows alone", async () => {
    const make = (n: number, by: number): Row[] =>
      generate(n, n, (r) => ({
        ...Object.fromEntries(range(30).map((j) => [`x${j}`, r.normal(by)])),
        y: r.randint(2),
      }));
    only(await audit(make(800, 0), make(600, 0.2)), "shift");
  });

  test.each([
    ["en", /food|service|waiter/],
    ["zh", /服务|菜/],
  ] as const)("names the words of another domain in %s", async (language, word) => {
    const report = await audit(reviews(400, 0, language), reviews(200, 1, language, "restaurant"), TEXT);
    expect(only(report, "shift").words?.join()).toMatch(word);
  });
});

describe("small-test-set", () => {
  const rows = measurements(500, 0);

  test("gives the width of the interval", async () => {
    expect(only(await audit(rows.slice(30), rows.slice(0, 30)), "small-test-set").summary).toContain("±16.8");
  });

  test("counts the rarer class, and the groups", async () => {
    const rare = rows.map((row, i) => ({ ...row, y: i % 50 === 0 ? "ill" : "well" }));
    expect(only(await audit(rare.slice(200), rare.slice(0, 200)), "small-test-set").summary).toContain(
      "只有 4 个",
    );
    const grouped = rows.map((row, i) => ({ ...row, site: Math.floor(i / 100) }));
    const report = await audit(grouped.slice(200), grouped.slice(0, 200), { group: "site" });
    expect(only(report, "small-test-set").summary).toContain("2 个组");
  });
});
