import { describe, expect, test } from "vitest";
import { AMOUNTS, rateAmount } from "../../../bench/verdict-amounts.mjs";
import { PLOTLY_MIME } from "../../../lib/core/host";
import { attachNotices } from "../../../lib/own-data/read/notices";
import { present } from "../../../lib/display/present";
import {
  accuracy,
  DataFrame,
  evaluateTable,
  type EvaluateTableOptions,
  mean,
  range,
  readTable,
  showVerdict,
  type TableVerdict,
} from "../../../lib/index";
import * as lib from "../../../lib/index";
import { toGbk, useTableFiles } from "../read/table-files";
import { hurryClock, useFakeHost } from "../../support/fake-host";
import { generate, houses, kindsOf, measurements, reviews, type Row, splitAtRandom } from "../audit/tables";

const kernel = useFakeHost();
const { save } = useTableFiles();
type Options = Partial<EvaluateTableOptions>;

const one = (rows: Row[], options: Options = {}) =>
  evaluateTable({ data: new DataFrame(rows), label: "y", ...options });
const two = (train: Row[], test: Row[], options: Options = {}) =>
  evaluateTable({ train: new DataFrame(train), test: new DataFrame(test), label: "y", ...options });
const change = (rows: Row[], edit: (row: Row, i: number) => Row): Row[] =>
  rows.map((row, i) => ({ ...row, ...edit(row, i) }));
const useOf = (result: TableVerdict, name: string) => result.columns.find((column) => column.name === name)!;

function expectWithheld(result: TableVerdict, reason: RegExp): void {
  expect(result.verdict).toBe("withheld");
  expect(result.reasons.join()).toMatch(reason);
  expect(result.conditions).toEqual(expect.arrayContaining(result.reasons));
}

/** The label is each person's own level, which the features reveal only by telling people apart. */
function people(count: number, size: number, signal = 0): Row[] {
  const own = generate(count, 1, (r) =>
    Object.fromEntries(["level", "a", "b", "c"].map((name) => [name, r.normal()])),
  );
  return generate(count * size, 2, (r, i) => {
    const [person, x] = [Math.floor(i / size), r.normal()];
    const y = 10 * Number(own[person].level) + signal * x + r.normal();
    return { person: `P${person}`, ward: `W${person >> 1}`, a: r.normal(Number(own[person].a), 0.1), x, y };
  });
}

function walk(n: number, seed: number, signal = 0): Row[] {
  let y = 100 * (seed + 1);
  return generate(n, seed, (r, day) => {
    const [yesterday, x] = [y, r.normal()];
    return { day, yesterday, x, y: (y += r.normal(0.3) + signal * x) };
  });
}

describe("the verdict", () => {
  test("is better for an honest table, with a score that its predictions bear out", async () => {
    const result = await one(measurements(400, 0));
    expect(result).toMatchObject({
      verdict: "better",
      metric: "accuracy",
      steps: [{ trainSize: 280, testSize: 120 }],
    });
    const { predictions, estimate, low, high } = result;
    expect(estimate).toBe(
      accuracy(
        predictions.map((row) => row.truth),
        predictions.map((row) => row.predicted),
      ),
    );
    expect([low! < estimate!, estimate! < high!]).toEqual([true, true]);
    expect(await one(measurements(400, 0))).toEqual(result);
  });

  test("is worse where the relation turns round in the test set", async () => {
    const turned = change(measurements(200, 1), ({ y }) => ({ y: y === "yes" ? "no" : "yes" }));
    expect((await two(measurements(300, 0), turned)).verdict).toBe("worse");
  });

  test.each([
    [4, "undecided", 0.125],
    [5, "undecided", 0.0625],
    [6, "better", 0.03125],
  ])("after %i wins and no loss is %s", async (wins, verdict, pValue) => {
    const rows = (a: number, b: number) =>
      generate(a + b, a, (r, i) => ({ x: r.random() + 5 * Number(i >= a), y: i < a ? "甲" : "乙" }));
    const result = await two(rows(60, 40), rows(26, wins), { trusted: ["x"] });
    expect(result).toMatchObject({
      verdict,
      comparison: { wins, losses: 0, pValue: expect.closeTo(pValue, 9) },
    });
  });

  test("is not better for erring in the direction in which the test set has moved", async () => {
    const skewed = (n: number, by: number) =>
      generate(n, n, (r) => ({ x: r.normal(by), y: r.normal(by, 1) }));
    const train = change(skewed(300, 0), ({ x, y }) => ({ y: Number(y) + 0.3 * Number(x) }));
    const result = await two(train, skewed(200, 2));
    expect(result.comparison).toMatchObject({ pValue: expect.closeTo(0, 2) });
    expect(result.comparison!.gain).toBeGreaterThan(0);
    expect(result.verdict).toBe("undecided");
  });

  test("allows for huge errors of which the test set holds too few", async () => {
    // Student's interval alone holds the true error for about three in four of these.
    expect((await rateAmount(lib, AMOUNTS["Log-normal"], 100, 40)).covered).toBeGreaterThan(0.9);

    // The lead is clear with one mistyped feature, but a second would undo most of it.
    const rows = (n: number) => generate(n, n, (r) => ((x) => ({ x, y: r.normal(x) }))(r.normal()));
    const mistyped = change(rows(200), ({ x }, i) => ({ x: i === 0 ? 18 : x }));
    // One training row lies as far out, so the guess there is within its bounds.
    const result = await two([...rows(300), { x: 18, y: 18 }], mistyped);
    expect(result.verdict).toBe("undecided");
    expect(result.conditions.join()).toContain("留了余地");
    expect((await two(rows(300), rows(200))).verdict).toBe("better");
  });

  test("guesses no wild amount for a far-out feature, but follows a trend past the training rows", async () => {
    const rising = (n: number, from: number) =>
      generate(n, n, (r, i) => ({ x: from + i, y: r.normal(from + i, 3) }));
    const guessesFor = async (test: Row[]) =>
      (await two(rising(140, 0), test, { trusted: ["x"], inTimeOrder: false })).predictions.map(
        ({ predicted }) => Number(predicted),
      );
    const later = change(rising(100, 100), ({ x }, i) => ({ x: i === 0 ? 1e6 : x }));
    const guesses = await guessesFor(later);
    expect(guesses[0]).toBeLessThan(230);
    expect(guesses.at(-1)).toBeCloseTo(199, -1);
  });

  test("on a small table tests every row once, and keeps the classes level in each fold", async () => {
    const result = await one(generate(60, 0, (r, i) => ({ x: r.normal(2 * (i % 2)), y: i % 2 })));
    expect(result.predictions.map(({ index }) => Number(index)).sort((a, b) => a - b)).toEqual(range(60));
    expect(result).toMatchObject({ verdict: "better", baseline: 0.5 });
    expect(result.conditions.join()).toContain("3 折交叉验证");
  });

  test("says why a label that is mostly 0 is hard to win on", async () => {
    const rows = generate(600, 0, (r) =>
      ((x) => ({ x, y: x + r.normal() > 1 ? 100 * r.random() : 0 }))(r.normal()),
    );
    expect((await one(rows)).reasons.join()).toMatch(/都是 0.*不说明特征没有用/);
  });

  test.each([[[0.03]], [[0.05, 0.04]]])("for rare classes %j rests on balanced accuracy", async (shares) => {
    const rows = generate(1500, 0, (r) => {
      const k = 1 + shares.findIndex((share) => r.random() < share);
      return { a: r.normal(k === 1 ? 2 : 0), b: r.normal(k === 2 ? 2 : 0), y: k };
    });
    const result = await one(rows);
    expect(result).toMatchObject({
      verdict: "better",
      metric: "balancedAccuracy",
      baseline: 1 / (shares.length + 1),
    });
    const recalls = range(shares.length + 1).map((k) =>
      mean(
        result.predictions.filter(({ truth }) => truth === k).map(({ predicted }) => Number(predicted === k)),
      ),
    );
    expect(result.estimate).toBeCloseTo(mean(recalls), 12);
  });
});

describe("a series", () => {
  test("is set beside its previous value, which a drift alone does not beat", async () => {
    const rows = walk(2000, 0);
    const result = await one(rows, { time: "day" });
    expect(result.baseline).toBeCloseTo(
      mean(rows.slice(1400).map(({ y, yesterday }) => Math.abs(Number(y) - Number(yesterday)))),
      9,
    );
    expect(result.verdict).toBe("undecided");
    expect(useOf(result, "yesterday").use).toBe("number");
  });

  test("with a real signal is better", async () => {
    expect((await one(walk(400, 0, 1.5), { time: "day", ignore: ["yesterday"] })).verdict).toBe("better");
  });

  test.each<[Options]>([[{ group: "share", forecastFor: "known" }], [{}]])(
    "in a panel, with %j, is set beside each share's own previous value",
    async (roles) => {
      const panel = (signal: number) =>
        range(10).flatMap((k) => change(walk(60, k, signal), () => ({ share: `S${k}`, yesterday: 0 })));
      const noise = await one(panel(0), { time: "day", ...roles });
      expect(noise.comparison!.name).toContain("share");
      expect(noise.baseline).toBeLessThan(1);
      expect(noise.verdict).not.toBe("better");
      expect((await one(panel(2), { time: "day", ...roles })).verdict).toBe("better");
    },
  );

  test("is not suspected where the rows were only sorted by their label and numbered", async () => {
    const sorted = houses(300, 0).sort((a, b) => Number(a.y) - Number(b.y));
    const result = await one(change(sorted, (_, rank) => ({ rank })));
    expect([result.verdict, result.reasons.length]).toEqual(["better", 1]);
  });

  test("is asked about the day's high and low, but not about limits that were set the day before", async () => {
    const rows = generate(500, 3, (r, i) => ({ i, up: r.random(), down: r.random() }));
    const prices = change(walk(500, 0), ({ y, yesterday }, i) => ({
      high: Math.max(Number(y), Number(yesterday)) + Number(rows[i].up),
      low: Math.min(Number(y), Number(yesterday)) - Number(rows[i].down),
      ceiling: 1.1 * Number(yesterday),
      floor: 0.9 * Number(yesterday),
    }));
    const result = await one(prices, { time: "day" });
    expect(result.questions.map(({ about }) => about)).toEqual(["high", "low"]);
    expect((await one(prices, { time: "day", ignore: ["high", "low"] })).verdict).toBe("undecided");
  });

  test("in two files whose times cross is pooled and cut again, and that is said", async () => {
    const [train, held] = splitAtRandom(
      change(houses(400, 0), (_, day) => ({ day })),
      0,
    );
    expect((await two(train, held, { time: "day" })).conditions.join()).toMatch(/合并之后，按时间重新划分/);
  });
});

describe("groups", () => {
  test("are kept on one side, and what was learned of them no longer counts", async () => {
    const result = await one(people(100, 5), { group: "person" });
    expect(kindsOf(result.audit)).toContain("group-overlap");
    expect(result.steps[0].estimate).toBeLessThan(result.steps[0].baseline);
    expect(result.verdict).not.toBe("better");
    expect(result.comparison).toMatchObject({ unit: "组" });
  });

  test("take turns when they are few, and too few decide nothing", async () => {
    const options = { group: "person", ignore: ["ward", "a"], trusted: ["x"] };
    expect(await one(people(8, 30, 40), options)).toMatchObject({
      verdict: "better",
      comparison: { units: 8 },
    });
    const few = await one(people(4, 60, 40), options);
    expect([few.verdict, few.reasons.join()]).toEqual([
      "undecided",
      expect.stringMatching(/不足 6 组.*group/),
    ]);
  });

  test("that are spelled in two cases are the same groups, and that is said", async () => {
    const rows = people(40, 6);
    const lower = change(rows, ({ person }) => ({ person: String(person).toLowerCase() }));
    const result = await two(
      rows.filter((_, i) => i % 2),
      lower.filter((_, i) => i % 2 === 0),
      { group: "person" },
    );
    expect(kindsOf(result.audit)).toContain("group-overlap");
    expect(useOf(result, "person").note).toContain("有 40 组的写法只差大小写");
  });

  test("that were not named are pointed out beside the verdict", async () => {
    const result = await one(people(40, 6), { trusted: ["person"], ignore: ["ward"] });
    expect(result.reasons.join()).toMatch(/“person”.*只适用于见过的取值.*group/);
  });

  test("that one file pads with zeros are the same groups", async () => {
    const [train, held] = splitAtRandom(
      change(houses(400, 0), (_, i) => ({ agent: i % 80 })),
      0,
    );
    const padded = change(train, ({ agent }) => ({ agent: String(agent).padStart(3, "0") }));
    expect((await two(padded, held, { group: "agent" })).audit.findings[0]).toMatchObject({
      kind: "group-overlap",
      count: held.filter(({ agent }) => train.some((row) => row.agent === agent)).length,
    });
  });
});

test("each repair has a control with as many training rows, so lost rows are not taken for a leak", async () => {
  const rows = change(reviews(600, 0, "zh"), (_, i) => ({ day: i, user: i % 60 }));
  const { steps } = await one(rows, { text: "text", group: "user", time: "day" });
  expect(steps.map(({ name }) => name)).toEqual(["随机划分", "按时间划分", "按组划分"]);
  for (const { trainSize, control } of steps.slice(1)) expect(control!.trainSize).toBe(trainSize);
  expect(steps[2].trainSize).toBe(steps[1].trainSize / 2);
});

test("the control keeps the leak as strong as it was, although it has fewer training rows", async () => {
  const rows = generate(1200, 0, (r, i) => ({
    user: i % 300,
    alias: `U${i % 300}`,
    y: (i % 300) % 2,
    x: r.normal(),
  }));
  const { steps } = await two(rows.slice(0, 600), rows.slice(600), { group: "user" });
  expect(steps[1].trainSize).toBe(300);
  expect(steps[0].estimate).toBeGreaterThan(0.95);
  expect(steps[1].control!.estimate).toBeGreaterThan(0.95);
  expect(steps[1].estimate).toBeLessThan(0.6);
});

describe("it is withheld", () => {
  const rows = measurements(300, 0);
  const [train, held] = splitAtRandom(rows, 0);

  test.each<[string, (i: number) => Row[string], Options, RegExp]>([
    ["every group has one row", (i) => `R${i}`, { group: "k" }, /每组只有一行.*group/],
    ["all but one group have one row", (i) => `R${i || 1}`, { group: "k" }, /几乎每组只有一行/],
    ["most rows have no group", (i) => (i % 5 ? null : `R${i}`), { group: "k" }, /80\.0% 的行缺少“k”/],
    ["there is one group", () => "R", { group: "k" }, /同一组仍在两边.*group/],
    ["there is one time", () => "2024-01-01", { time: "k" }, /分不出先后.*time/],
    ["no feature is left", () => 0, { ignore: ["a", "b", "c"] }, /没有可用的特征/],
  ])("where %s", async (_, k, options, reason) => {
    expectWithheld(
      await one(
        change(rows, (_, i) => ({ k: k(i) })),
        options,
      ),
      reason,
    );
  });

  test("and groups of one row do not count as checked", async () => {
    const { audit } = await one(
      change(rows, (_, i) => ({ k: i })),
      { group: "k" },
    );
    expect(audit.checked).not.toContain("group-overlap");
  });

  test.each<[(yes: boolean) => Row[string], RegExp]>([
    [(yes) => (yes ? "yes." : "no."), /“yes\.”.*“yes”/],
    [(yes) => (yes ? "Yes" : "no"), /“Yes”.*“yes”/],
    [(yes) => Number(yes), /“1”.*“yes”/],
  ])("where the two files' labels do not match (%#)", async (spell, reason) => {
    expectWithheld(
      await two(
        train,
        change(held, ({ y }) => ({ y: spell(y === "yes") })),
      ),
      reason,
    );
  });

  test("but not where they differ only as numbers and text", async () => {
    const coded = (side: Row[], write: (k: number) => Row[string]) =>
      change(side, ({ y }) => ({ y: write(Number(y === "yes")) }));
    for (const write of [String, (k: number) => k.toFixed(1)]) {
      expect((await two(coded(train, Number), coded(held, write))).verdict).toBe("better");
    }
  });

  test("where the two files' quantities are in different units, or are one table", async () => {
    expectWithheld(
      await two(
        houses(200, 0),
        change(houses(80, 1), ({ y }) => ({ y: 1e4 * Number(y) })),
      ),
      /单位/,
    );
    expectWithheld(await two(rows, rows), /同一张表.*sheet/);
  });

  test("where the label holds many words, or its own total", async () => {
    const sold = houses(300, 0);
    expectWithheld(
      await one(change(sold, ({ y }, i) => ({ y: i % 4 ? y : "面议" }))),
      /75 个值不是（“面议”）/,
    );
    expectWithheld(await one(change(sold, ({ y }) => ({ y: `约${y}万` }))), /300 个类别/);
    expectWithheld(
      await one([...sold, { ...sold[0], y: 300 * mean(sold.map(({ y }) => Number(y))) }]),
      /行号为 300.*合计/,
    );
  });

  test("where one class is spelled in two ways, until the task is given", async () => {
    const rows = change(houses(300, 0), ({ area }, i) => ({
      y: Number(area) > 90 + (i % 30) ? (i % 2 ? "Yes" : "yes") : "no",
    }));
    expectWithheld(await one(rows), /只差大小写/);
    expect((await one(rows, { task: "classification" })).verdict).not.toBe("withheld");
  });

  test("where the later file counts in another unit", async () => {
    const rows = change(houses(300, 0), ({ y }, day) => ({ day, y: Number(y) * (day < 200 ? 1 : 1e4) }));
    expectWithheld(await two(rows.slice(0, 200), rows.slice(200), { time: "day" }), /单位是否一致/);
  });

  test("where a leak remains that no check could name, until every column is trusted", async () => {
    const priced = generate(400, 0, (r) => {
      const [kind, x] = [r.randint(5), r.normal(0, 20)];
      return { kind: `K${kind}`, x, y: [0, 40, 10, 60, 25][kind] + x };
    });
    expectWithheld(await one(priced), /分毫不差.*“kind”“x”/);
    expect((await one(priced, { trusted: ["kind", "x"] })).verdict).toBe("better");
  });

  test("where the reader doubts a column that is used", async () => {
    const data = new DataFrame(rows);
    attachNotices(data, [
      { kind: "formulas", column: "c", summary: "“c”是没有存值的公式。", message: "", affectsVerdict: true },
    ]);
    expectWithheld(await evaluateTable({ data, label: "y" }), /没有存值的公式.*ignore/);
    expect((await evaluateTable({ data, label: "y", ignore: ["c"] })).verdict).toBe("better");
  });
});

describe("columns", () => {
  test.each([
    [24, 0],
    [400, 10],
  ])("that add up to the label are found in %i rows with noise of %i", async (n, noise) => {
    const rows = generate(n, 0, (r) => {
      const [a, b] = [r.randint(900), r.randint(900)];
      return { a, b, weather: r.normal(), y: a + b + noise * r.normal() };
    });
    expect((await one(rows)).audit.findings.find(({ kind }) => kind === "target-leak")!.columns).toEqual([
      "a",
      "b",
    ]);
  });

  test("lose a unit that all their cells share, but classes such as 3班 stay classes", async () => {
    const rows = change(houses(300, 0), (_, i) => ({ room: `${i % 15}班` }));
    const result = await one(change(rows, ({ y, area }) => ({ y: `${y}万`, area: `${area} m2` })));
    expect(result.estimate).toBeCloseTo((await one(rows)).estimate!, 9);
    expect(useOf(result, "area").note).toContain("去掉单位“m2”");
    expect(useOf(result, "room").use).toBe("category");
  });

  test("that asText names stay categories, whatever they hold", async () => {
    const lines = houses(300, 0).map(({ y, area }, i) => `${i ? 100_100 + (i % 20) : "不详"},${area},${y}`);
    const data = await readTable(save(["zip,area,y", ...lines].join("\n"), "zips.csv"), { asText: ["zip"] });
    expect(useOf(await evaluateTable({ data, label: "y" }), "zip").use).toBe("category");
  });

  test("are IDs for their values, not their names, and every one that is dropped is listed", async () => {
    const rows = measurements(300, 0).map(({ a, b, c, y }, i) => ({
      mass_index: a,
      编号: b,
      price_index: Math.round(1e6 * Number(c)),
      row: i,
      code: `R${i}`,
      same: 1,
      day: "2024-01-0" + (1 + (i % 9)),
      y,
    }));
    const result = await one(rows);
    const dropped = result.columns.filter(({ use }) => use === "dropped").map(({ name }) => name);
    expect(dropped).toEqual(["row", "code", "same", "day"]);
    for (const name of dropped) expect(result.conditions.join()).toContain(`没有使用“${name}”`);
    expect(useOf(await one(rows, { trusted: ["row"] }), "row").use).toBe("number");
  });

  test.each(["y", "area"])("stay quantities despite one word in %s, whose row is named", async (name) => {
    const rows = houses(400, 0);
    const result = await one(change(rows, (row, i) => ({ [name]: i === 7 ? "面议" : String(row[name]) })));
    expect(result).toMatchObject({ verdict: "better", task: "regression" });
    expect(result.estimate).toBeLessThan(1.2 * (await one(rows)).estimate!);
    expect(result.conditions.join()).toMatch(new RegExp(`“${name}”：改按数字读入.*行号 7，`));
  });

  test("that are strong but no leak are kept and reported", async () => {
    const result = await one(generate(300, 0, (r) => ((x) => ({ x, y: 4 * x + r.normal() }))(r.normal())));
    expect([result.verdict, result.conditions.join()]).toEqual([
      "better",
      expect.stringContaining("“x”是很强的特征"),
    ]);
  });

  test("and rows that are left out are counted", async () => {
    const result = await one(
      change(measurements(300, 0), ({ y }, i) => ({ y: i < 3 ? null : i === 3 ? "yse" : y })),
    );
    expect(result.conditions.join()).toMatch(/3 行缺少“y”.*1 行的类别不足 5 行（如行号 3，/);
  });
});

test.each<[Options, RegExp]>([
  [{ trusted: ["中介费"] }, /a name in trusted is "中介费".*Did you mean "中介费（万元）"/],
  [{ ignore: ["aera"] }, /a name in ignore is "aera".*Did you mean "area"/],
  [{ group: "distrct" }, /Did you mean "district"/],
  [{ trusted: "area" as never }, /trusted is "area"\. Use an array/],
  [{ data: null }, /no table\. Give either data, or both train and test/],
  [{ train: new DataFrame([{ y: 1 }]) }, /given data and train/],
  [{ data: new DataFrame([{ x: 1, y: 1 }]) }, /fewer than 2 rows/],
  [{ testSize: 30 }, /testSize is 30\. Use a share/],
  [{ label: "district", task: "regression" }, /"district" holds text/],
])("bad input is refused with its cause (%#)", async (options, message) => {
  await expect(
    one(
      change(houses(50, 0), () => ({ "中介费（万元）": 1 })),
      options,
    ),
  ).rejects.toThrow(message);
});

test("tiny and ragged tables get a result that can be shown, and never better", async () => {
  for (const seed of range(120)) {
    const rows = generate(4 + (seed % 11), seed, (r, i) => ({
      x: r.choice([null, 0, 1, 2.5, Infinity]),
      word: r.choice([null, "", "好", "不 好"]),
      group: r.choice([null, "a", "b", "c", "d", "e", "f"]),
      day: r.choice([1, 2, 3, 4]),
      y: i > 2 && r.random() < 0.1 ? null : r.choice(seed % 2 ? ["是", "否", "?"] : [0, 1.5, 7, 9.25]),
    }));
    const result = await one(rows, {
      text: seed % 3 ? null : "word",
      group: seed % 4 ? null : "group",
      time: seed % 5 ? null : "day",
    });
    expect(result.verdict).not.toBe("better");
    expect(
      present(result)!
        .map((bundle) => bundle["text/plain"])
        .join(),
      `seed ${seed}`,
    ).not.toMatch(/NaN|undefined/);
  }
});

test("the result is shown with its verdict first, and the user's text stays text", async () => {
  const name = "<img src=x>*$a$";
  const result = await one(change(measurements(300, 0), ({ y }) => ({ [name]: y })));
  showVerdict(result);
  expect(kernel.outputs).toEqual(present(JSON.parse(JSON.stringify(result))));
  expect(kernel.outputs[0]["text/plain"]).toMatch(/暂不下结论[^]*<img/);
  expect(kernel.outputs.filter((bundle) => PLOTLY_MIME in bundle)).toHaveLength(1);
  expect(kernel.outputs.find((bundle) => PLOTLY_MIME in bundle)!["text/plain"]).toMatch(/^暂不下结论/);
  expect(kernel.outputs.map((bundle) => bundle["text/html"] ?? bundle["text/markdown"]).join()).not.toContain(
    "<img",
  );
});

test("a long evaluation shows progress and stops when it is interrupted", async () => {
  const rows = reviews(20_000, 0, "en");
  hurryClock(50);
  const running = one(rows, { text: "text" });
  const watch = setInterval(() => kernel.reports.length > 0 && kernel.cell.abort(new Error("stop")), 5);
  await expect(running)
    .rejects.toThrow("stop")
    .finally(() => clearInterval(watch));
  expect(kernel.reports[0]?.label).toBe("评估表格");
  expect(kernel.reports.at(-1)).toBeUndefined();
});

test("a result quotes no row of a GBK file whose first Chinese is in a row", async () => {
  const lines = houses(60, 0).map(({ y, area }, i) => `欧阳先生的第${i}套房子,${area},${y}`);
  const data = await readTable(save(toGbk(["owner,area,y", ...lines].join("\n")), "gbk.csv"));
  expect(data.column("owner").values[0]).toContain("欧阳");
  expect((await evaluateTable({ data, label: "y" })).conditions.join()).not.toContain("欧阳");
});
